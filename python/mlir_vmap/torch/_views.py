"""What is left of updates through views, once a graph is pure."""

from collections.abc import Callable
from typing import Any

import torch

aten = torch.ops.aten


def _diagonal_scatter(
    x: torch.Tensor, diagonal: torch.Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> torch.Tensor:
    """torch.func.jacrev makes its basis with this."""
    moved = x.movedim((dim1, dim2), (-2, -1))
    rows, columns = (torch.arange(extent, device=x.device) for extent in moved.shape[-2:])
    along = torch.minimum(rows[:, None], columns).clamp(max=diagonal.shape[-1] - 1)
    updated = torch.where(columns - rows[:, None] == offset, diagonal[..., along], moved)
    return updated.movedim((-2, -1), (dim1, dim2))


def _list_places(x: torch.Tensor, sizes: list[int], strides: list[int], offset: Any) -> Any:
    places = torch.full((), offset or 0, device=x.device)
    for size, stride in zip(sizes, strides, strict=True):
        places = places[..., None] + torch.arange(size, device=x.device) * stride
    return places.reshape(-1)


def _find_storage_order(x: torch.Tensor) -> list[int] | None:
    """Returns the axes from the outermost, unless `x` is only a part of its storage."""
    order = sorted(range(x.dim()), key=x.stride, reverse=True)
    return None if x.storage_offset() or not x.permute(order).is_contiguous() else order


def _as_strided(x: torch.Tensor, sizes: list[int], strides: list[int], offset: Any = 0) -> Any:
    """The gradient of an assignment to a slice has this and the next."""
    if (order := _find_storage_order(x)) is None:
        return NotImplemented
    return x.permute(order).reshape(-1)[_list_places(x, sizes, strides, offset)].view(sizes)


def _as_strided_scatter(
    x: torch.Tensor, part: torch.Tensor, sizes: list[int], strides: list[int], offset: Any = 0
) -> Any:
    if (order := _find_storage_order(x)) is None:
        return NotImplemented
    stored, places = x.permute(order), _list_places(x, sizes, strides, offset)
    updated = stored.reshape(-1).scatter(0, places, part.reshape(-1))
    return updated.view(stored.shape).movedim(tuple(range(x.dim())), order)


def _empty(sizes: list[int], strides: list[int], **options: Any) -> Any:
    return aten.empty.memory_format(sizes, **options)


def _new_empty(x: torch.Tensor, sizes: list[int], strides: list[int], **options: Any) -> Any:
    return torch.empty(sizes, dtype=options.get("dtype") or x.dtype, device=x.device)


# These need the strides that PyTorch itself would have.
DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    aten.as_strided.default: _as_strided,
    aten.as_strided_scatter.default: _as_strided_scatter,
    aten.diagonal_scatter.default: _diagonal_scatter,
}

# After that, strides mean nothing, and torch-mlir takes only the usual ones.
WITHOUT_STRIDES: dict[Any, Callable[..., Any]] = {
    aten.empty_strided.default: _empty,
    aten.new_empty_strided.default: _new_empty,
}
