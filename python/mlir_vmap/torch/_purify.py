"""To a graph that has no state, draws no numbers, and has only ops that can be lowered."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import torch
from torch import fx
from torch._decomp import get_decompositions
from torch.fx.experimental.proxy_tensor import make_fx
from torch_mlir.extras.fx_decomp_util import get_decomposition_table

from . import _complex, _linalg, _primitives, _ranks, _resampling, _subscripts, _views
from ._trace import get_place, refuse, replace_with_input, tracing

aten = torch.ops.aten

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


_OURS = _linalg.DECOMPOSITIONS | _primitives.DECOMPOSITIONS | _resampling.DECOMPOSITIONS

# Besides torch-mlir's own: for ops that it cannot lower, and to bring all draws down to two kinds.
_COMMON: dict[Any, Callable[..., Any]] = {
    **{op: each for op, each in get_decomposition_table().items() if op not in _OURS},
    **get_decompositions(
        [aten.native_batch_norm, aten.native_batch_norm_backward, aten.native_dropout]
    ),
    aten._is_all_true.default: torch.all,
    aten.bernoulli.default: _bernoulli,
    aten.bernoulli.p: _bernoulli,
    aten.uniform.default: _uniform,
    aten.normal_functional.default: _normal,
}
_LAST = _complex.extend(_COMMON | _OURS | _views.WITHOUT_STRIDES)


@dataclass(frozen=True)
class Draw:
    """Random numbers that one example needs. PyTorch's generator makes them before each call."""

    sample: Callable[..., torch.Tensor]
    shape: torch.Size
    dtype: torch.dtype


class _Replay(fx.Interpreter):
    """Runs a graph as torch-mlir knows it best: on the CPU, and with no axis left out."""

    def run_node(self, node: fx.Node) -> Any:
        self._node = node
        return super().run_node(node)

    def get_attr(self, target: Any, args: Any, kwargs: Any) -> Any:
        value = super().get_attr(target, args, kwargs)
        return value.cpu() if isinstance(value, torch.Tensor) else value

    def call_function(self, target: Any, args: Any, kwargs: Any) -> Any:
        if target == torch.ops.prims.device_put.default:
            return args[0].clone()
        if kwargs.get("device"):
            kwargs = {**kwargs, "device": torch.device("cpu")}
        if target in (aten._assert_async.default, aten._assert_async.msg):
            return target(args[0].bool().reshape(()), *args[1:])
        args = _subscripts.check_indices(target, args)
        if _ranks.lacks_axis(self._node):
            return _ranks.call_with_axis(self._node, args, kwargs)
        return super().call_function(target, args, kwargs)


def _needs_help(node: fx.Node) -> bool:
    value: Any = node.meta.get("val")
    if node.target == aten.constant_pad_nd.default and min(node.args[1], default=0) >= 0:
        return bool(value.is_complex())
    if node.target in _views.WITHOUT_STRIDES and not (value.numel() and value.is_contiguous()):
        return True
    return node.target in _OURS or (isinstance(value, torch.Tensor) and value.is_complex())


def _trace_again(
    module: fx.GraphModule, run: Callable[..., Any], decompositions: dict[Any, Callable[..., Any]]
) -> fx.GraphModule:
    types = [node.meta["val"] for node in module.graph.find_nodes(op="placeholder")]
    inputs = [torch.empty_strided(x.shape, x.stride(), dtype=x.dtype, device="cpu") for x in types]
    with tracing():
        record = make_fx(lambda *xs: run(*xs), decompositions, "fake", _allow_non_fake_inputs=True)
        return record(*inputs)


def purify(module: fx.GraphModule, allows_draws: bool) -> tuple[fx.GraphModule, list[Draw]]:
    """Returns a graph that updates nothing in place, and takes its random numbers last."""
    functional = torch.func.functionalize(_Replay(module).run)
    pure = _trace_again(module, functional, _COMMON | _views.DECOMPOSITIONS)
    if any(map(_needs_help, pure.graph.nodes)):
        # Our results may have other strides, and nothing is written through a view any more.
        for view in aten.view.default, aten._unsafe_view.default:
            for node in pure.graph.find_nodes(op="call_function", target=view):
                node.target = aten.reshape.default
        pure = _trace_again(pure, fx.Interpreter(pure).run, _LAST)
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
        like = replace_with_input(pure.graph, node).meta["val"]
        draws.append(Draw(_SAMPLERS[node.target.overloadpacket], like.shape, like.dtype))
    pure.graph.eliminate_dead_code()
    return pure, draws
