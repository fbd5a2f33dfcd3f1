"""torch.linalg and torch.fft, as our primitives. Where PyTorch would raise, they give NaN."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ._foreign import emit, type_of

aten = torch.ops.aten


def _no_failure(a: Tensor) -> Tensor:
    return a.new_zeros(a.shape[:-2], dtype=torch.int32)


def _expand(a: Tensor, b: Tensor) -> list[Tensor]:
    """Gives two stacks of matrices the same leading axes."""
    leading = torch.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return [each.expand(*leading, *each.shape[-2:]) for each in (a, b)]


def _cholesky(a: Tensor, *, upper: bool = False, check_errors: bool = False) -> Any:
    return *emit("vmap.cholesky", [a], type_of(a), lower=not upper), _no_failure(a)


def _solve_triangular(
    a: Tensor, b: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Tensor:
    a, b = _expand(a, b)
    flags = {"lower": not upper, "left_side": left, "unit_diagonal": unitriangular}
    return emit("vmap.triangular_solve", [a, b], type_of(b), **flags)[0]


def _cholesky_solve(b: Tensor, factor: Tensor, upper: bool = False) -> Tensor:
    lower = factor.mH if upper else factor
    return _solve_triangular(lower.mH, _solve_triangular(lower, b, upper=False), upper=True)


def _cholesky_inverse(factor: Tensor, upper: bool = False) -> Tensor:
    identity = torch.eye(factor.shape[-1], dtype=factor.dtype, device=factor.device)
    return _cholesky_solve(identity, factor, upper)


def _lu_factor(a: Tensor, *, pivot: bool = True, check_errors: bool = False) -> Any:
    if not pivot:
        return NotImplemented
    leading, rows, steps = a.shape[:-2], a.shape[-2], min(a.shape[-2:])
    orders = [((*leading, count), torch.int32) for count in (steps, rows)]
    lu, pivots, _ = emit("vmap.lu", [a], type_of(a), *orders)
    return lu, pivots + 1, _no_failure(a)


def _lu_solve(
    lu: Tensor, pivots: Tensor, b: Tensor, *, left: bool = True, adjoint: bool = False
) -> Tensor:
    if not left:
        return _lu_solve(lu, pivots, b.mH, adjoint=not adjoint).mH
    lu, b = _expand(lu, b)
    # Where each row ends up.
    places = torch.arange(lu.shape[-1], device=lu.device).expand(lu.shape[:-1])
    for row in range(lu.shape[-1]):
        other = pivots[..., row, None] - 1
        places = torch.where(places == row, other, torch.where(places == other, row, places))
    if adjoint:
        y = _solve_triangular(lu.mH, b, upper=False)
        y = _solve_triangular(lu.mH, y, upper=True, unitriangular=True)
        return y.gather(-2, places[..., None].expand(b.shape))
    y = b.gather(-2, places.argsort()[..., None].expand(b.shape))
    y = _solve_triangular(lu, y, upper=False, unitriangular=True)
    return _solve_triangular(lu, y, upper=True)


def _solve(a: Tensor, b: Tensor, *, left: bool = True, check_errors: bool = False) -> Any:
    is_vector = b.dim() == 1 or b.shape == a.shape[:-1]
    columns = b[..., None] if is_vector else b
    operands = _expand(a, columns if left else columns.mH)
    [x] = emit("vmap.solve", operands, type_of(operands[1]), adjoint=not left)
    return x[..., 0] if is_vector else x if left else x.mH, *_lu_factor(a)


def _inverse(a: Tensor, *, check_errors: bool = False) -> Any:
    return *emit("vmap.inverse", [a], type_of(a)), _no_failure(a)


def _factor_for_det(a: Tensor) -> Any:
    """PyTorch factors the transpose where that saves a copy, and its gradient counts on that."""
    return _lu_factor(a.mT if a.is_contiguous() and not a.is_complex() else a)[:2]


def _det(a: Tensor) -> Any:
    return *emit("vmap.det", [a], (a.shape[:-2], a.dtype)), *_factor_for_det(a)


def _slogdet(a: Tensor) -> Any:
    types = [(a.shape[:-2], dtype) for dtype in (a.dtype, a.dtype.to_real())]
    return *emit("vmap.slogdet", [a], *types), *_factor_for_det(a)


def _qr(a: Tensor, mode: str = "reduced") -> Any:
    *leading, rows, columns = a.shape
    inner = rows if mode == "complete" else min(rows, columns)
    types = ((*leading, rows, inner), a.dtype), ((*leading, inner, columns), a.dtype)
    q, r = emit("vmap.qr", [a], *types, full_matrices=mode == "complete")
    return a.new_zeros(0) if mode == "r" else q, r


def _eigh(a: Tensor, triangle: str = "L", has_vectors: bool = True) -> Any:
    values, lower = (a.shape[:-1], a.dtype.to_real()), triangle.upper() == "L"
    if has_vectors:
        return emit("vmap.eigh", [a], values, type_of(a), lower=lower)
    return *emit("vmap.eigvalsh", [a], values, lower=lower), a.new_zeros(0)


def _svd(a: Tensor, is_full: bool = False, has_vectors: bool = True, *, driver: Any = None) -> Any:
    *leading, rows, columns = a.shape
    least = min(rows, columns)
    values = (*leading, least), a.dtype.to_real()
    if not has_vectors:
        return a.new_zeros(0), *emit("vmap.svdvals", [a], values), a.new_zeros(0)
    left = (*leading, rows, rows if is_full else least), a.dtype
    right = (*leading, columns if is_full else least, columns), a.dtype
    s, u, vh = emit("vmap.svd", [a], values, left, right, full_matrices=is_full)
    return u, s, vh


def _transform(
    name: str, x: Tensor, axes: list[int], extent: int, dtype: torch.dtype, **attributes: object
) -> Tensor:
    """`extent` is that of the last of `axes` in the result."""
    last = list(range(-len(axes), 0))
    x = x.movedim(axes, last)
    [y] = emit(name, [x], ((*x.shape[:-1], extent), dtype), rank=len(axes), **attributes)
    return y.movedim(last, axes)


# ATen says what a transform is divided by: nothing, the root of its length, or its length.
_FORWARD_NORMS = ("backward", "ortho", "forward")
_INVERSE_NORMS = _FORWARD_NORMS[::-1]


def _fft(x: Tensor, axes: list[int], division: int, is_forward: bool) -> Tensor:
    norm = (_FORWARD_NORMS if is_forward else _INVERSE_NORMS)[division]
    extent = x.shape[axes[-1]]
    return _transform("vmap.fft", x, axes, extent, x.dtype, norm=norm, inverse=not is_forward)


def _rfft(x: Tensor, axes: list[int], division: int, is_one_sided: bool) -> Tensor:
    dtype = x.dtype.to_complex()
    if not is_one_sided:
        return _fft(x.to(dtype), axes, division, True)
    extent = x.shape[axes[-1]] // 2 + 1
    return _transform("vmap.rfft", x, axes, extent, dtype, norm=_FORWARD_NORMS[division])


def _irfft(x: Tensor, axes: list[int], division: int, length: int) -> Tensor:
    x, norm = x.narrow(axes[-1], 0, length // 2 + 1), _INVERSE_NORMS[division]
    return _transform("vmap.irfft", x, axes, length, x.dtype.to_real(), norm=norm, length=length)


# For the first trace, which alone is sure to have the strides that autograd sees.
DETERMINANTS: dict[Any, Callable[..., Any]] = {
    aten._linalg_det.default: _det,
    aten._linalg_slogdet.default: _slogdet,
}

DECOMPOSITIONS: dict[Any, Callable[..., Any]] = {
    aten._fft_c2c.default: _fft,
    aten._fft_c2r.default: _irfft,
    aten._fft_r2c.default: _rfft,
    aten._linalg_check_errors.default: lambda *args, **kwargs: None,
    aten._linalg_eigh.default: _eigh,
    aten._linalg_solve_ex.default: _solve,
    aten._linalg_svd.default: _svd,
    aten.cholesky_inverse.default: _cholesky_inverse,
    aten.cholesky_solve.default: _cholesky_solve,
    aten.linalg_cholesky_ex.default: _cholesky,
    aten.linalg_inv_ex.default: _inverse,
    aten.linalg_lu_factor_ex.default: _lu_factor,
    aten.linalg_lu_solve.default: _lu_solve,
    aten.linalg_qr.default: _qr,
    aten.linalg_solve_triangular.default: _solve_triangular,
}
