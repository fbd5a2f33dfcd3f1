"""From a Python function to a graph of ATen's ops that has no state and draws no numbers."""

import os
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from torch import fx
from torch._decomp import get_decompositions
from torch._export.utils import _compiling_state_context
from torch._subclasses import fake_tensor
from torch.fx import traceback as fx_traceback
from torch.fx.experimental.proxy_tensor import make_fx
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from .._diagnostics import CompileError, Diagnostic, Place, find_place

aten = torch.ops.aten

# A larger `torch.tensor(...)` is passed as an argument, like any weight.
_MAX_LITERAL_SIZE = 32

_SAMPLERS: dict[Any, Callable[..., torch.Tensor]] = {
    aten.rand: torch.rand,
    aten.rand_like: torch.rand,
    aten.randn: torch.randn,
    aten.randn_like: torch.randn,
}


def _bernoulli(like: torch.Tensor, p: Any = None) -> torch.Tensor:
    drawn = torch.rand(like.shape, device=like.device)
    return (drawn < (like if p is None else p)).to(like.dtype)


def _uniform(like: torch.Tensor, low: float = 0, high: float = 1) -> torch.Tensor:
    return low + (high - low) * torch.rand_like(like)


def _normal(like: torch.Tensor, mean: float = 0, std: float = 1) -> torch.Tensor:
    return mean + std * torch.randn_like(like)


def _diagonal_scatter(
    x: torch.Tensor, diagonal: torch.Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> torch.Tensor:
    """torch.func.jacrev makes its basis with this."""
    moved = x.movedim((dim1, dim2), (-2, -1))
    rows, columns = (torch.arange(extent, device=x.device) for extent in moved.shape[-2:])
    along = torch.minimum(rows[:, None], columns).clamp(max=diagonal.shape[-1] - 1)
    updated = torch.where(columns - rows[:, None] == offset, diagonal[..., along], moved)
    return updated.movedim((-2, -1), (dim1, dim2))


# Besides torch-mlir's own: for ops that it cannot lower, and to bring all draws down to two kinds.
_DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    **get_decomposition_table(),
    **get_decompositions(
        [aten.native_batch_norm, aten.native_batch_norm_backward, aten.native_dropout]
    ),
    aten.diagonal_scatter.default: _diagonal_scatter,
    aten.bernoulli.default: _bernoulli,
    aten.bernoulli.p: _bernoulli,
    aten.uniform.default: _uniform,
    aten.normal_functional.default: _normal,
}


class _State(threading.local):
    is_tracing = False


state = _State()

# While it traces, PyTorch patches classes and swaps a module's parameters, for all threads.
lock = threading.RLock()
os.register_at_fork(before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release)


def refuse(message: str, stack: list[Place] | None = None) -> CompileError:
    """The default place is the user's call."""
    stack = stack or find_place()
    return CompileError(str(Diagnostic("error", message, stack)))


def get_place(node: fx.Node) -> list[Place]:
    return list(node.meta.get("custom", {}).get("place", []))


class _RecordLines(TorchFunctionMode):
    """make_fx itself records only the lines of a module's `forward`."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        with fx_traceback.annotate({"place": find_place()}):
            return func(*args, **(kwargs or {}))


@contextmanager
def _tracing() -> Iterator[None]:
    was_tracing, state.is_tracing = state.is_tracing, True
    try:
        with (
            lock,
            fx_traceback.preserve_node_meta(),
            # Libraries such as transformers then skip the checks that read a tensor.
            _compiling_state_context(),
            # torch-mlir cannot lower the gradients of the fused kernels of attention.
            sdpa_kernel(SDPBackend.MATH),
        ):
            yield
    except (
        GuardOnDataDependentSymNode,
        fake_tensor.DataDependentOutputException,
        fake_tensor.DynamicOutputShapeException,
    ) as error:
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        message = "Python needs the value of a tensor here, which is not known; use torch.where"
        raise refuse(message, find_place(frames)) from error
    finally:
        state.is_tracing = was_tracing


def _make_input(graph: fx.Graph, node: fx.Node) -> fx.Node:
    """Puts a new last input in the place of `node`."""
    first = next(each for each in graph.nodes if each.op != "placeholder")
    with graph.inserting_before(first):
        input = graph.placeholder(f"{node.name}_input")
    input.meta["val"] = node.meta["val"]
    node.replace_all_uses_with(input)
    graph.erase_node(node)
    return input


def trace(
    function: Callable[..., Sequence[torch.Tensor]], example: Sequence[torch.Tensor]
) -> tuple[fx.GraphModule, list[torch.Tensor]]:
    """Returns the graph, and the tensors that the function has captured, which it takes last.

    Those are a module's parameters and buffers, whether persistent or not, and any in a closure.
    """

    def record(*inputs: torch.Tensor) -> Any:
        with _RecordLines():
            return tuple(function(*inputs))

    with _tracing():
        module = make_fx(record, tracing_mode="fake", _allow_non_fake_inputs=True)(*example)
    captured: dict[int, tuple[torch.Tensor, fx.Node]] = {}
    for node in list(module.graph.find_nodes(op="get_attr")):
        tensor = getattr(module, str(node.target))
        if not isinstance(tensor, torch.Tensor) or (
            tensor.numel() <= _MAX_LITERAL_SIZE
            and all(user.target == aten.lift_fresh_copy.default for user in node.users)
        ):
            continue
        if id(tensor) in captured:
            node.replace_all_uses_with(captured[id(tensor)][1])
            module.graph.erase_node(node)
        else:
            captured[id(tensor)] = tensor, _make_input(module.graph, node)
    # A new module leaves the captured tensors behind.
    return fx.GraphModule(module, module.graph), [tensor for tensor, _ in captured.values()]


@dataclass(frozen=True)
class Draw:
    """Random numbers that one example needs. PyTorch's generator makes them before each call."""

    sample: Callable[..., torch.Tensor]
    shape: torch.Size
    dtype: torch.dtype
    device: torch.device


def purify(module: fx.GraphModule, allows_draws: bool) -> tuple[fx.GraphModule, list[Draw]]:
    """Returns a graph that updates nothing in place, and takes its random numbers last."""
    types = [node.meta["val"] for node in module.graph.find_nodes(op="placeholder")]
    inputs = [
        torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device=x.device) for x in types
    ]

    def run(*inputs: torch.Tensor) -> Any:
        return fx.Interpreter(module).run(*inputs)

    with _tracing():
        functional = torch.func.functionalize(run)
        pure = make_fx(functional, _DECOMPOSITIONS, "fake", _allow_non_fake_inputs=True)(*inputs)
    draws = []
    for node in list(pure.graph.nodes):
        if node.target == aten.copy_.default:
            raise refuse(
                "this updates an argument or a buffer in place; return the new value instead, or "
                "for a norm's running statistics call the module's eval()",
                get_place(node.args[1]),
            )
        if torch.Tag.nondeterministic_seeded not in getattr(node.target, "tags", ()):
            continue
        if not allows_draws:
            message = "this draws random numbers; set randomness to 'different' or 'same'"
            raise refuse(message, get_place(node))
        if node.target.overloadpacket not in _SAMPLERS or node.kwargs.get("generator"):
            message = f"{node.target} is not supported; draw the numbers outside, and pass them"
            raise refuse(message, get_place(node))
        like = _make_input(pure.graph, node).meta["val"]
        draws.append(
            Draw(_SAMPLERS[node.target.overloadpacket], like.shape, like.dtype, like.device)
        )
    pure.graph.eliminate_dead_code()
    return pure, draws
