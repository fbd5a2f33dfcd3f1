"""From a Python function to a graph of ATen's ops."""

import os
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import fx
from torch._export.utils import _compiling_state_context
from torch._subclasses import fake_tensor
from torch.fx import traceback as fx_traceback
from torch.fx.experimental.proxy_tensor import make_fx
from torch.fx.experimental.symbolic_shapes import GuardOnDataDependentSymNode
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.overrides import TorchFunctionMode

from .._diagnostics import CompileError, Diagnostic, Place, find_place
from . import _unfused
from ._linalg import DETERMINANTS
from ._subscripts import Labels

aten = torch.ops.aten

_DECOMPOSITIONS = DETERMINANTS | _unfused.DECOMPOSITIONS
# A larger `torch.tensor(...)` is passed as an argument, like any weight.
_MAX_LITERAL_SIZE = 32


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

    def __init__(self) -> None:
        super().__init__()
        self._labels = Labels()

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        with fx_traceback.annotate({"place": find_place()}):
            return self._labels.call(_unfused.FUNCTIONS.get(func, func), args, kwargs or {})


@contextmanager
def _without(library: Any) -> Iterator[None]:
    was_enabled, library.enabled = library.enabled, False
    try:
        yield
    finally:
        library.enabled = was_enabled


@contextmanager
def tracing() -> Iterator[None]:
    was_tracing, state.is_tracing = state.is_tracing, True
    try:
        with (
            lock,
            fx_traceback.preserve_node_meta(),
            # Libraries such as transformers then skip the checks that read a tensor.
            _compiling_state_context(),
            # torch-mlir cannot lower the gradients of the fused kernels of attention.
            sdpa_kernel(SDPBackend.MATH),
            # Nor the layers of oneDNN and cuDNN.
            _without(torch.backends.mkldnn),
            _without(torch.backends.cudnn),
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


def make_input(graph: fx.Graph, name: str, like: torch.Tensor) -> fx.Node:
    """Adds a last input."""
    first = next(each for each in graph.nodes if each.op != "placeholder")
    with graph.inserting_before(first):
        input = graph.placeholder(f"{name}_input")
    input.meta["val"] = like
    return input


def replace_with_input(graph: fx.Graph, node: fx.Node) -> fx.Node:
    input = make_input(graph, node.name, node.meta["val"])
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

    with tracing():
        module = make_fx(record, _DECOMPOSITIONS, "fake", _allow_non_fake_inputs=True)(*example)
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
            captured[id(tensor)] = tensor, replace_with_input(module.graph, node)
    # A new module leaves the captured tensors behind.
    return fx.GraphModule(module, module.graph), [tensor for tensor, _ in captured.values()]
