"""Ops on images that torch-mlir lacks, as sums of a few taps along each axis."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten

# For each element of a result, a position that it reads, and the weight or None for 1.
Tap = tuple[Tensor, Tensor | None]
# Takes the positions of a result, and the extent of the input. The last is the axis, from the end.
TapsFn = Callable[[Tensor, int, int], list[Tap]]


def _weigh(x: Tensor, weights: Tensor | None, axis: int) -> Tensor:
    return x if weights is None else x * weights.to(x.dtype).view(-1, *[1] * (-1 - axis))


def _resample(x: Tensor, sizes: Sequence[int], get_taps: TapsFn) -> Tensor:
    for axis in range(-1, -1 - len(sizes), -1):
        taps = get_taps(torch.arange(sizes[axis], device=x.device), x.shape[axis], axis)
        terms = [_weigh(x.index_select(axis, at), weights, axis) for at, weights in taps]
        x = sum(terms[1:], terms[0])
    return x


def _resample_backward(grad: Tensor, sizes: Sequence[int], get_taps: TapsFn) -> Tensor:
    for axis in range(-len(sizes), 0):
        total = grad.new_zeros(*grad.shape[:axis], sizes[axis], *grad.shape[axis:][1:])
        positions = torch.arange(grad.shape[axis], device=grad.device)
        for at, weights in get_taps(positions, sizes[axis], axis):
            total = total.index_add(axis, at, _weigh(grad, weights, axis))
        grad = total
    return grad


def _cubic(distance: Tensor, a: float = -0.75) -> Tensor:
    """Keys' kernel, with PyTorch's parameter."""
    near = ((a + 2) * distance - (a + 3)) * distance * distance + 1
    return torch.where(distance <= 1, near, ((distance - 5) * distance + 8) * distance * a - 4 * a)


def _get_interpolation(
    mode: str, dtype: torch.dtype, aligns: bool, scales: Sequence[float | None]
) -> TapsFn:
    def get_taps(positions: Tensor, extent: int, axis: int) -> list[Tap]:
        scale, count = scales[axis], len(positions)
        # For some sizes PyTorch disregards the factor that they were rounded from.
        if count in {"linear": [extent], "nearest": [extent, 2 * extent]}.get(mode, []):
            scale = None
        step = 1 / scale if scale else extent / count
        at = positions.to(torch.promote_types(dtype, torch.float32))
        if mode.startswith("nearest"):
            at = at + 0.5 if mode == "nearest-exact" else at
            return [((at * step).long().clamp(max=extent - 1), None)]
        at = at * ((extent - 1) / max(count - 1, 1)) if aligns else (at + 0.5) * step - 0.5
        if mode == "linear":
            at = at.clamp(min=0)
        below = at.floor()
        if mode == "cubic":
            weights = {shift: _cubic((at - below - shift).abs()) for shift in range(-1, 3)}
        else:
            weights = {0: 1 - (at - below), 1: at - below}
        return [((below.long() + k).clamp(0, extent - 1), each) for k, each in weights.items()]

    return get_taps


def _pad_scales(scales: Sequence[float | None], rank: int) -> list[float | None]:
    """A graph leaves out the last arguments if they are None."""
    return [*scales, *[None] * rank][:rank]


def _upsample(mode: str, x: Tensor, sizes: list[int], aligns: bool, *scales: float) -> Tensor:
    taps = _get_interpolation(mode, x.dtype, aligns, _pad_scales(scales, len(sizes)))
    return _resample(x, sizes, taps)


def _upsample_backward(
    mode: str, grad: Tensor, sizes: list[int], shape: list[int], *rest: Any
) -> Tensor:
    if mode == "cubic" and list(sizes) == list(shape[2:]):
        return grad.clone()  # As PyTorch does, whatever the factor.
    aligns, *scales = (False, *rest) if mode.startswith("nearest") else rest
    taps = _get_interpolation(mode, grad.dtype, aligns, _pad_scales(scales, len(sizes)))
    return _resample_backward(grad, shape[2:], taps)


def _replication_pad_backward(grad: Tensor, x: Tensor, padding: list[int]) -> Tensor:
    def get_taps(positions: Tensor, extent: int, axis: int) -> list[Tap]:
        return [((positions - padding[-2 - 2 * axis]).clamp(0, extent - 1), None)]

    return _resample_backward(grad, x.shape[-len(padding) // 2 :], get_taps)


def _pad(x: Tensor, padding: list[int], value: float = 0) -> Any:
    """torch-mlir takes no negative amounts, which a gradient has."""
    if min(padding, default=0) >= 0:
        return NotImplemented
    x = aten.constant_pad_nd(x, [max(amount, 0) for amount in padding], value)
    for axis in range(-len(padding) // 2, 0):
        before, after = (max(-padding[side - 2 * axis], 0) for side in (-2, -1))
        x = x.narrow(axis, before, x.shape[axis] - before - after)
    return x


def _find_windows(count: int, extent: int, device: torch.device) -> tuple[Tensor, Tensor]:
    """Returns where each window of an adaptive pool begins and ends, as columns."""
    windows = torch.arange(count, device=device)[:, None]
    return windows * extent // count, ((windows + 1) * extent + count - 1) // count


def _adaptive_avg_pool_backward(rank: int, grad: Tensor, x: Tensor) -> Tensor:
    for axis in range(-rank, 0):
        count, extent = grad.shape[axis], x.shape[axis]
        begin, end = _find_windows(count, extent, x.device)
        positions = torch.arange(extent, device=x.device)
        shares = grad.movedim(axis, -1)[..., None] / (end - begin)
        grad = torch.where((begin <= positions) & (positions < end), shares, 0).sum(-2)
        grad = grad.movedim(-1, axis)
    return grad


def _adaptive_max_pool(x: Tensor, sizes: Sequence[int]) -> tuple[Tensor, Tensor]:
    """torch-mlir takes only windows that are evenly spaced."""
    image = x.shape[-len(sizes) :]
    places = torch.arange(image.numel(), device=x.device).view(image).expand(x.shape)
    for axis in range(-1, -1 - len(sizes), -1):
        count, extent = sizes[axis], image[axis]
        begin, end = _find_windows(count, extent, x.device)
        taps = torch.minimum(begin + torch.arange(extent // count + 2, device=x.device), end - 1)
        x, places = (
            each.index_select(axis, taps.flatten()).unflatten(axis, taps.shape)
            for each in (x, places)
        )
        x, best = x.max(axis)
        places = places.gather(axis, best.unsqueeze(axis)).squeeze(axis)
    return x, places


def _max_pool_backward(rank: int, grad: Tensor, x: Tensor, *rest: Any) -> Tensor:
    """The positions of the maxima come last."""
    total = torch.zeros_like(x.flatten(-rank))
    return total.scatter_add(-1, rest[-1].flatten(-rank), grad.flatten(-rank)).reshape(x.shape)


DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    aten._adaptive_avg_pool2d_backward.default: partial(_adaptive_avg_pool_backward, 2),
    aten._adaptive_avg_pool3d_backward.default: partial(_adaptive_avg_pool_backward, 3),
    aten._upsample_nearest_exact1d_backward.default: partial(_upsample_backward, "nearest-exact"),
    aten._upsample_nearest_exact2d_backward.default: partial(_upsample_backward, "nearest-exact"),
    aten._upsample_nearest_exact3d_backward.default: partial(_upsample_backward, "nearest-exact"),
    aten.adaptive_max_pool2d.default: _adaptive_max_pool,
    aten.adaptive_max_pool2d_backward.default: partial(_max_pool_backward, 2),
    aten.adaptive_max_pool3d.default: _adaptive_max_pool,
    aten.adaptive_max_pool3d_backward.default: partial(_max_pool_backward, 3),
    aten.constant_pad_nd.default: _pad,
    aten.max_pool3d_with_indices_backward.default: partial(_max_pool_backward, 3),
    aten.replication_pad1d_backward.default: _replication_pad_backward,
    aten.replication_pad2d_backward.default: _replication_pad_backward,
    aten.replication_pad3d_backward.default: _replication_pad_backward,
    aten.upsample_bicubic2d.default: partial(_upsample, "cubic"),
    aten.upsample_bicubic2d_backward.default: partial(_upsample_backward, "cubic"),
    aten.upsample_bilinear2d.default: partial(_upsample, "linear"),
    aten.upsample_bilinear2d_backward.default: partial(_upsample_backward, "linear"),
    aten.upsample_linear1d.default: partial(_upsample, "linear"),
    aten.upsample_linear1d_backward.default: partial(_upsample_backward, "linear"),
    aten.upsample_nearest1d_backward.default: partial(_upsample_backward, "nearest"),
    # torch-mlir has this one, but it is wrong unless the factors are whole.
    aten.upsample_nearest2d_backward.default: partial(_upsample_backward, "nearest"),
    aten.upsample_nearest3d_backward.default: partial(_upsample_backward, "nearest"),
    aten.upsample_trilinear3d.default: partial(_upsample, "linear"),
    aten.upsample_trilinear3d_backward.default: partial(_upsample_backward, "linear"),
}
