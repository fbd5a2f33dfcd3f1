"""Indices that are tensors, as in `scores[label]`."""

from collections.abc import Callable
from types import EllipsisType
from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten


def _confine(indices: Tensor, least: int, extent: int) -> Tensor:
    if indices.numel() == 0:
        return indices
    confined = indices.clamp(least, extent - 1)
    aten._assert_async((confined != indices).sum() == 0, "an index is out of range")
    return confined


def check_indices(op: Any, args: Any) -> Any:
    """Returns the arguments for `op`. torch-mlir would read wherever an index points."""
    if op == aten.index_select.default and args[0].dim() > 0:
        x, axis, indices = args
        return x, axis, _confine(indices, 0, x.shape[axis])
    if op == aten.take.default:
        x, indices = args
        return x, _confine(indices, -x.numel(), x.numel())
    if op != aten.index.Tensor:
        return args
    x, axis, checked = args[0], 0, []
    for index in args[1]:
        is_integer = index is not None and index.dtype in (torch.int32, torch.int64)
        checked.append(_confine(index, -x.shape[axis], x.shape[axis]) if is_integer else index)
        axis += 1 if index is None else _count_axes(index)
    return x, checked


def _count_axes(index: Any) -> int:
    """Returns how many axes an entry of a subscript stands for."""
    if isinstance(index, Tensor) and index.dtype in (torch.bool, torch.uint8):
        return int(index.dim())
    return 0 if index is None or index is ... or isinstance(index, bool) else 1


def _is_label(index: Any) -> bool:
    return isinstance(index, Tensor) and index.dim() == 0 and _count_axes(index) == 1


def _list_if_labelled(subscript: Any) -> list[Any] | None:
    indices = list(subscript) if isinstance(subscript, tuple) else [subscript]
    is_plain = all(isinstance(each, Tensor | int | slice | EllipsisType | None) for each in indices)
    return indices if is_plain and any(map(_is_label, indices)) else None


def _select(x: Tensor, indices: list[Any]) -> Tensor:
    axis = 0
    for position, index in enumerate(indices):
        if index is ...:
            axis = x.dim() - sum(map(_count_axes, indices[position:]))
        elif _is_label(index):
            label = index.long()[None]
            x = x.index_select(axis, torch.where(label < 0, label + x.shape[axis], label))
        axis += _count_axes(index)
    return x[tuple(0 if _is_label(index) else index for index in indices)]


def _set_item(x: Tensor, subscript: Any, value: Any) -> None:
    if not (indices := _list_if_labelled(subscript)):
        x[subscript] = value
        return
    places = _select(torch.arange(x.numel(), device=x.device).view(x.shape), indices)
    updates = x.new_zeros(places.shape)
    updates[...] = value
    x.copy_(x.flatten().scatter(0, places.flatten(), updates.flatten()).view(x.shape))


def _get_base(x: Tensor) -> Tensor:
    return x if x._base is None else x._base


class Labels:
    """Takes the subscripts for which PyTorch would read a label, to make a view."""

    def __init__(self) -> None:
        # Our view is of a copy. With each copy come the subscript's operands and its result.
        self._views: dict[int, tuple[Tensor, Tensor, Any, Tensor]] = {}

    def call(self, function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
        if function is Tensor.__getitem__ and (indices := _list_if_labelled(args[1])):
            view = _select(args[0], indices)
            # With other tensors in the subscript, PyTorch's result is a copy too.
            if all(_is_label(each) or not isinstance(each, Tensor | bool) for each in indices):
                self._views[id(_get_base(view))] = _get_base(view), args[0], args[1], view
            return view
        target = args[0] if args and isinstance(args[0], Tensor) and self._views else None
        entry = self._views.get(id(_get_base(target))) if target is not None else None
        version = entry and entry[0]._version
        result = (_set_item if function is Tensor.__setitem__ else function)(*args, **kwargs)
        if entry and entry[0]._version != version:
            self.call(Tensor.__setitem__, entry[1:], {})
        return result
