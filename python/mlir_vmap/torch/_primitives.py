"""ATen's ops that torch-mlir lacks, or lowers badly, as our own ops."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table

from ._foreign import emit, type_of

aten = torch.ops.aten


def _repeat(values: Sequence[int], count: int) -> list[int]:
    """One entry stands for all axes."""
    return list(values) * (count // len(values))


def _describe_windows(rank: int, strides: list[int], padding: list[int]) -> dict[str, object]:
    both_sides = [each for each in _repeat(padding, rank) for _ in range(2)]
    return {"strides": _repeat(strides, rank), "pad_mode": "pad", "padding": both_sides}


def _convolution_backward(
    grad: Tensor,
    x: Tensor,
    weight: Tensor,
    bias_shape: Any,
    strides: list[int],
    padding: list[int],
    dilations: list[int],
    is_transposed: bool,
    output_padding: Any,
    groups: int,
    wanted: list[bool],
) -> Any:
    rank = x.dim() - 2
    windows = _describe_windows(rank, strides, padding)
    windows |= {"dilations": _repeat(dilations, rank), "groups": groups}
    if is_transposed:
        [of_x] = emit("vmap.conv", [grad, weight], type_of(x), **windows)
    else:
        size = x.shape[2:]
        [of_x] = emit(
            "vmap.conv_transpose", [grad, weight], type_of(x), output_size=size, **windows
        )
    [of_weight] = emit(
        "vmap.conv_weight_grad",
        [grad, x] if is_transposed else [x, grad],
        type_of(weight),
        kernel=weight.shape[2:],
        **windows,
    )
    gradients = of_x, of_weight, grad.sum([0, *range(2, x.dim())])
    return [each if is_wanted else None for each, is_wanted in zip(gradients, wanted, strict=True)]


def _avg_pool_backward(
    rank: int,
    grad: Tensor,
    x: Tensor,
    kernel: list[int],
    strides: list[int],
    padding: list[int],
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int | None,
) -> Tensor:
    kernel, padding = _repeat(kernel, rank), _repeat(padding, rank)
    strides = _repeat(strides or kernel, rank)
    # Our op divides by the elements that a window has of the image.
    if divisor or (counts_padding and any(padding)):
        for axis in range(-rank, 0):
            begin = torch.arange(grad.shape[axis], device=x.device) * strides[axis] - padding[axis]
            end = (begin + kernel[axis]).clamp(max=x.shape[axis] + padding[axis])
            inside = (end.clamp(max=x.shape[axis]) - begin.clamp(min=0)).to(x.dtype)
            share = inside if divisor else inside / (end - begin)
            grad = grad * share.view(-1, *[1] * (-1 - axis))
        grad = grad / (divisor or 1)
    operands = [each if each.dim() == rank + 2 else each[None] for each in (x, grad)]
    [result] = emit(
        "vmap.avg_pool_grad",
        operands,
        (operands[0].shape, x.dtype),
        kernel=kernel,
        ceil_mode=ceil_mode,
        **_describe_windows(rank, strides, padding),
    )
    return result.reshape(x.shape)


def _describe_sampling(padding: int, aligns: bool) -> dict[str, object]:
    padding_mode = ("zeros", "border", "reflection")[padding]
    return {"mode": "linear", "padding_mode": padding_mode, "align_corners": aligns}


def _grid_sample(x: Tensor, grid: Tensor, mode: int, padding: int, aligns: bool) -> Any:
    """Only mode 0, the linear one, is the same in our op."""
    if mode and x.dim() == 4:
        return decomposition_table[aten.grid_sampler_2d.default](x, grid, mode, padding, aligns)
    if mode:
        return NotImplemented
    result = (*x.shape[:2], *grid.shape[1:-1]), x.dtype
    return emit("vmap.grid_sample", [x, grid], result, **_describe_sampling(padding, aligns))[0]


def _grid_sample_backward(
    grad: Tensor, x: Tensor, grid: Tensor, mode: int, padding: int, aligns: bool, wanted: Any
) -> Any:
    if mode:
        return NotImplemented
    types = [type_of(each) for each in (x, grid)]
    sampling = _describe_sampling(padding, aligns)
    return emit("vmap.grid_sample_grad", [grad, x, grid], *types, **sampling)


def _cdist(x: Tensor, y: Tensor, p: float, method: Any) -> Tensor:
    leading = torch.broadcast_shapes(x.shape[:-2], y.shape[:-2])
    result = (*leading, x.shape[-2], y.shape[-2]), x.dtype
    return emit("vmap.cdist", [x, y], result, p=float(p))[0]


def _cdist_backward(grad: Tensor, x: Tensor, y: Tensor, p: float, distances: Tensor) -> Tensor:
    result = (*grad.shape[:-2], *x.shape[-2:]), x.dtype
    return emit("vmap.cdist_grad", [grad, x, y], result, p=float(p))[0]


def _running_extremum(name: str, x: Tensor, axis: int) -> Any:
    return emit(name, [x], type_of(x), (x.shape, torch.int64), axis=axis)


def _median_along(ignores_nan: bool, x: Tensor, axis: int, keeps_axis: bool = False) -> Any:
    shape = x.select(axis, 0).shape
    types = (shape, x.dtype), (shape, torch.int64)
    results = emit("vmap.median", [x], *types, axes=[axis], ignore_nan=ignores_nan)
    return [each.unsqueeze(axis) if keeps_axis else each for each in results]


def _median(ignores_nan: bool, x: Tensor) -> Any:
    return _median_along(ignores_nan, x.reshape(-1), 0)[0]


def _searchsorted(
    sequence: Tensor,
    values: Tensor,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    dtype = torch.promote_types(sequence.dtype, values.dtype)
    operands = [sequence.to(dtype), values.to(dtype), *([] if sorter is None else [sorter])]
    result = values.shape, torch.int64
    [places] = emit("vmap.search_sorted", operands, result, right=right or side == "right")
    return places.int() if out_int32 else places


def _scatter(reduction: str, x: Tensor, axis: int, indices: Tensor, updates: Tensor) -> Tensor:
    """torch-mlir crashes on some of these."""
    for each, extent in enumerate(indices.shape):
        updates = updates.narrow(each, 0, extent)
    operands = [torch.atleast_1d(each) for each in (x, indices, updates)]
    result = operands[0].shape, x.dtype
    return emit("vmap.scatter_elements", operands, result, axis=axis, reduction=reduction)[
        0
    ].reshape(x.shape)


def _elementwise(name: str, x: Tensor) -> Tensor:
    x = x if x.is_floating_point() else x.to(torch.get_default_dtype())
    return emit(name, [x], type_of(x))[0]


def _copysign(x: Tensor, sign: Tensor) -> Tensor:
    dtype = torch.result_type(x, sign)
    dtype = dtype if dtype.is_floating_point else torch.get_default_dtype()
    operands = [each.to(dtype) for each in torch.broadcast_tensors(x, sign)]
    return emit("math.copysign", operands, (operands[0].shape, dtype))[0]


def _fmod(x: Tensor, divisor: float) -> Tensor:
    return x.fmod(torch.full_like(x, divisor, dtype=torch.result_type(x, divisor)))


def _hypot(x: Tensor, y: Tensor) -> Tensor:
    large, small = torch.maximum(x.abs(), y.abs()), torch.minimum(x.abs(), y.abs())
    length = torch.where(large == 0, 0, large * (1 + (small / large) ** 2).sqrt())
    return torch.where(x.isinf() | y.isinf(), torch.inf, length)


DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    aten._cdist_backward.default: _cdist_backward,
    aten._cdist_forward.default: _cdist,
    aten.avg_pool2d_backward.default: partial(_avg_pool_backward, 2),
    aten.avg_pool3d_backward.default: partial(_avg_pool_backward, 3),
    aten.bucketize.Tensor: lambda x, edges, **flags: _searchsorted(edges, x, **flags),
    aten.convolution_backward.default: _convolution_backward,
    aten.copysign.Tensor: _copysign,
    aten.cummax.default: partial(_running_extremum, "vmap.cummax"),
    aten.cummin.default: partial(_running_extremum, "vmap.cummin"),
    aten.digamma.default: partial(_elementwise, "chlo.digamma"),
    aten.erfc.default: partial(_elementwise, "math.erfc"),
    aten.erfinv.default: partial(_elementwise, "vmap.erfinv"),
    aten.fmod.Scalar: _fmod,
    aten.grid_sampler_2d.default: _grid_sample,
    aten.grid_sampler_2d_backward.default: _grid_sample_backward,
    aten.grid_sampler_3d.default: _grid_sample,
    aten.grid_sampler_3d_backward.default: _grid_sample_backward,
    aten.hardshrink_backward.default: lambda grad, x, limit: torch.where(x.abs() <= limit, 0, grad),
    aten.hypot.default: _hypot,
    aten.i0.default: partial(_elementwise, "vmap.bessel_i0"),
    aten.lgamma.default: partial(_elementwise, "chlo.lgamma"),
    aten.median.default: partial(_median, False),
    aten.median.dim: partial(_median_along, False),
    aten.nanmedian.default: partial(_median, True),
    aten.nanmedian.dim: partial(_median_along, True),
    aten.scatter.src: partial(_scatter, "none"),
    aten.scatter_add.default: partial(_scatter, "add"),
    aten.searchsorted.Tensor: _searchsorted,
    aten.special_i0e.default: partial(_elementwise, "vmap.bessel_i0e"),
    aten.special_i1.default: partial(_elementwise, "vmap.bessel_i1"),
    aten.special_i1e.default: partial(_elementwise, "vmap.bessel_i1e"),
}
