"""A traced function and its gradient, compiled when they are first called."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import torch
from torch import fx

from .._arrays import name_dtype
from .._compiled import Compiled
from .._diagnostics import CompileError
from .._source import Source, format_axes
from ._export import export
from ._purify import Draw, purify
from ._trace import refuse, trace

Tensors = Sequence[torch.Tensor]
OutDim = int | Literal["sum"] | None

_EXCHANGE = torch.Tensor.__dlpack_c_exchange_api__


@dataclass
class Kernel:
    """A graph with its axes. It takes the numbers that it draws after its other operands."""

    graph: fx.GraphModule
    in_dims: list[int | None]
    out_dims: list[OutDim]
    randomness: str
    options: dict[str, Any]

    @cached_property
    def _pure(self) -> tuple[fx.GraphModule, list[Draw]]:
        return purify(self.graph, allows_draws=self.randomness != "error")

    def _list_values(self, op: str) -> list[torch.Tensor]:
        nodes = self.graph.graph.find_nodes(op=op)
        return [node.meta["val"] for node in (nodes[0].args[0] if op == "output" else nodes)]

    @cached_property
    def _dtypes(self) -> list[torch.dtype]:
        return [value.dtype for value in self._list_values("output")]

    @cached_property
    def _device(self) -> torch.device:
        devices = [value.device for value in self._list_values("placeholder")]
        device = next((each for each in devices if each.type != "cpu"), devices[0])
        if device.type not in ("cpu", "cuda"):
            raise refuse(f"there is no code generator for the device {device}")
        return device

    @cached_property
    def source(self) -> Source:
        graph, draws = self._pure
        in_axes = [*self.in_dims, *[None if self.randomness == "same" else 0] * len(draws)]
        out_axes = [None if dim == "sum" else dim for dim in self.out_dims]
        text = export(graph, [dim == "sum" for dim in self.out_dims])
        axes = {"in_axes": format_axes(in_axes), "out_axes": format_axes(out_axes)}
        return Source(text, {**self.options, **axes, "func": "main"}).on(
            self._device.type == "cuda"
        )

    @cached_property
    def _compiled(self) -> Compiled:
        return self.source.compile()

    def draw(self, size: int) -> list[torch.Tensor]:
        batch = () if self.randomness == "same" else (size,)
        return [
            each.sample(batch + each.shape, dtype=each.dtype, device=self._device)
            for each in self._pure[1]
        ]

    @cached_property
    def _is_on_cpu(self) -> bool:
        return bool(self._device.type == "cpu")

    @cached_property
    def _takes_complex(self) -> bool:
        return any(value.is_complex() for value in self._list_values("placeholder"))

    @cached_property
    def _gives_bits(self) -> bool:
        """torch-mlir drops the signs of integers, and a call the kinds of the rarer floats."""
        return any(
            name_dtype(dtype) != result.dtypes[0] or not result.is_numpys
            for dtype, result in zip(self._dtypes, self._compiled.results, strict=True)
        )

    def __call__(self, operands: Tensors) -> list[torch.Tensor]:
        if self._is_on_cpu:
            if self._takes_complex or any(map(torch.Tensor.is_neg, operands)):
                operands = [each.resolve_conj().resolve_neg() for each in operands]
            plain = list(map(torch.Tensor.contiguous, operands))
            results = self._compiled.function.call_through(_EXCHANGE, plain)
        else:
            # PyTorch lets a scalar on the host meet tensors on a device.
            operands = [each if each.dim() else each.to(self._device) for each in operands]
            with torch.no_grad():
                results = self._compiled.launch(operands[0], operands)
        if self._gives_bits:
            return [each.view(dtype) for each, dtype in zip(results, self._dtypes, strict=True)]
        return results


def _check_independent(tensors: Tensors) -> None:
    """While tracing, autograd would go on from one of them to another, and so count it twice."""
    edges = {torch.autograd.graph.get_gradient_edge(tensor).node for tensor in tensors}
    seen, waiting = set(), list(edges)
    while waiting:
        for node, _ in waiting.pop().next_functions:
            if node in edges:
                raise refuse(
                    "the function closes over two tensors of which one is computed from the other; "
                    "to get their gradients, pass them as arguments"
                )
            if node is not None and node not in seen:
                seen.add(node)
                waiting.append(node)


class Gradient:
    """The map of one example's vector-Jacobian product, summed for each shared operand."""

    def __init__(
        self,
        function: Callable[..., Tensors],
        example: Tensors,
        captured: Tensors,
        results: Tensors,
        forward: Kernel,
    ) -> None:
        _check_independent([tensor for tensor in captured if tensor.requires_grad])
        self._seeded = [at for at, result in enumerate(results) if result.requires_grad]
        self._count = len(example)
        self._operands = len(example) + len(captured)
        self._reached: list[int] = []

        def pull_back(*inputs: torch.Tensor) -> Tensors:
            arguments, seeds = inputs[: len(example)], inputs[len(example) :]
            results = function(*arguments)
            wanted = {at: x for at, x in enumerate([*arguments, *captured]) if x.requires_grad}
            gradients = torch.autograd.grad(
                [results[at] for at in self._seeded],
                list(wanted.values()),
                seeds,
                allow_unused=True,
            )
            found = {at: x for at, x in zip(wanted, gradients, strict=True) if x is not None}
            self._reached = list(found)
            return list(found.values())

        seeds = [make_example(results[at], None).detach() for at in self._seeded]
        graph, used = trace(pull_back, [*example, *seeds])
        positions = {id(tensor): len(example) + at for at, tensor in enumerate(captured)}
        # Each is an operand of the forward call, or a tensor that only the backward pass has.
        self._used = [positions.get(id(tensor), tensor) for tensor in used]
        self._seed_dims = [forward.out_dims[at] for at in self._seeded]
        in_dims = forward.in_dims[: len(example)]
        in_dims += [None if dim == "sum" else dim or 0 for dim in self._seed_dims]
        out_dims: list[OutDim] = [
            "sum" if forward.in_dims[at] is None else forward.in_dims[at] for at in self._reached
        ]
        in_dims += [None] * len(used)
        self._kernel = Kernel(graph, in_dims, out_dims, forward.randomness, forward.options)

    def __call__(self, operands: Tensors, cotangents: Tensors, size: int) -> list[Any]:
        seeds = []
        for at, dim in zip(self._seeded, self._seed_dims, strict=True):
            seed = cotangents[at]
            if dim is None:
                # A shared result exists once, so only one example takes its cotangent.
                seed = seed.new_zeros(size, *seed.shape)
                seed[:1] = cotangents[at]
            seeds.append(seed)
        used = [operands[each] if isinstance(each, int) else each for each in self._used]
        inputs = [*operands[: self._count], *seeds, *used, *operands[self._operands :]]
        found = dict(zip(self._reached, self._kernel(inputs), strict=True))
        return [found.get(at) for at in range(len(operands))]


def make_example(tensor: torch.Tensor, dim: int | None) -> torch.Tensor:
    """Returns a tensor with the type of one example, whose elements are never touched."""
    shape = [extent for at, extent in enumerate(tensor.shape) if at != dim]
    return torch.empty(
        shape, dtype=tensor.dtype, device=tensor.device, requires_grad=tensor.requires_grad
    )


class Program:
    def __init__(
        self,
        function: Callable[..., Tensors],
        example: Tensors,
        in_dims: Sequence[int | None],
        get_out_dims: Callable[[], list[OutDim]],
        randomness: str,
        options: dict[str, Any],
    ) -> None:
        results: list[torch.Tensor] = []

        def record(*inputs: torch.Tensor) -> Tensors:
            results.extend(function(*inputs))
            return results

        graph, self.captured = trace(record, example)
        in_dims = [*in_dims, *[None] * len(self.captured)]
        self.forward = Kernel(graph, in_dims, get_out_dims(), randomness, options)
        self.differentiable = [torch.is_grad_enabled() and each.requires_grad for each in results]
        # It is traced now, while the function is as it was. A failure matters only to `backward`.
        self.gradient: Gradient | str | None = None
        if any(self.differentiable):
            try:
                self.gradient = Gradient(function, example, self.captured, results, self.forward)
            except Exception as error:
                self.gradient = str(error)

    def __call__(self, operands: Tensors, size: int) -> Tensors:
        if not self.differentiable:
            return []
        if self.forward.randomness != "error":
            operands = [*operands, *self.forward.draw(size)]
        if self.gradient:
            results: Tensors = _Call.apply((self, size), *operands)
            return results
        return self.forward(operands)


class _Call(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, call: tuple[Program, int], *operands: torch.Tensor) -> Any:
        program, _ = ctx.call = call
        ctx.save_for_backward(*operands)
        results = program.forward(operands)
        if not all(program.differentiable):
            pairs = zip(results, program.differentiable, strict=True)
            ctx.mark_non_differentiable(*[result for result, has_one in pairs if not has_one])
        return tuple(results)

    @staticmethod
    def backward(ctx: Any, *cotangents: torch.Tensor) -> Any:
        program, size = ctx.call
        if isinstance(program.gradient, str):
            raise CompileError(
                f"the gradient of the batched function cannot be traced: {program.gradient}"
            )
        if torch.is_grad_enabled():
            raise refuse(
                "create_graph is not supported; take the first gradient inside the batched "
                "function, with torch.func.grad"
            )
        return None, *program.gradient(ctx.saved_tensors, cotangents, size)
