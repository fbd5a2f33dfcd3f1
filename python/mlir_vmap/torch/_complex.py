"""Arithmetic on complex tensors, of which torch-mlir has little, as that on their parts."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import torch
from torch import Tensor

aten = torch.ops.aten

# The real and the imaginary part.
Parts = tuple[Any, Any]


def _split(x: Any) -> Parts:
    if not isinstance(x, Tensor):
        return x.real, x.imag
    return torch.view_as_real(x).unbind(-1) if x.is_complex() else (x, None)


def _join(real: Tensor, imaginary: Tensor | None) -> Tensor:
    parts = torch.broadcast_tensors(
        real, torch.zeros_like(real) if imaginary is None else imaginary
    )
    return torch.view_as_complex(torch.stack(parts, -1))


def _is_zero(part: Any) -> bool:
    return not isinstance(part, Tensor) and not part


def _add(x: Any, y: Any, *, alpha: float = 1) -> Tensor:
    (a, b), (c, d) = _split(x), _split(y)
    imaginary = b if _is_zero(d) else alpha * d if _is_zero(b) else b + alpha * d
    return _join(a + alpha * c, torch.zeros_like(a) + (0 if imaginary is None else imaginary))


def _multiply(x: Any, y: Any) -> Tensor:
    (a, b), (c, d) = _split(x), _split(y)
    if _is_zero(d):
        return _join(a * c, b * c)
    return _join(a * c, a * d) if _is_zero(b) else _join(a * c - b * d, a * d + b * c)


def _divide(x: Any, y: Any) -> Tensor:
    (a, b), (c, d) = _split(x), _split(y)
    if _is_zero(d):
        return _join(a / c, b / c)
    if not isinstance(y, Tensor):
        return _multiply(x, 1 / y)
    length = _abs(y)
    return _divide(_multiply(x, _join(c / length, -d / length)), length)


def _abs(x: Tensor) -> Tensor:
    return torch.hypot(*_split(x))


def _sign(x: Tensor) -> Tensor:
    length = _abs(x)
    return _divide(x, torch.where(length == 0, 1, length))


def _conjugate(x: Tensor | complex) -> Any:
    if not isinstance(x, Tensor):
        return x.conjugate()
    real, imaginary = _split(x)
    return _join(real, -imaginary)


def _equals(x: Tensor, y: complex) -> Any:
    real, imaginary = _split(x - y)
    return (real == 0) & (imaginary == 0)


def _power(x: Tensor, exponent: complex) -> Any:
    if exponent not in (1, 2, 3, 4):
        return NotImplemented
    return reduce(_multiply, [x] * int(exponent.real))


def _exp(x: Tensor) -> Tensor:
    real, imaginary = _split(x)
    return _polar(real.exp(), imaginary)


def _polar(length: Tensor, angle: Tensor) -> Tensor:
    return _join(length * angle.cos(), length * angle.sin())


def _convert(x: Tensor, *, dtype: torch.dtype | None = None, **_: Any) -> Tensor:
    real, imaginary = _split(x)
    dtype = dtype or x.dtype
    if not dtype.is_complex:
        return (real != 0) | (imaginary != 0) if dtype == torch.bool else real.to(dtype)
    return _join(
        real.to(dtype.to_real()), imaginary if imaginary is None else imaginary.to(dtype.to_real())
    )


def _by_parts(op: Any, values: set[int], *args: Any, **kwargs: Any) -> Tensor:
    """For an op that only moves or adds up the arguments at the positions `values`."""
    if kwargs.get("dtype"):
        kwargs["dtype"] = kwargs["dtype"].to_real()

    def take(part: int, x: Any) -> Any:
        return torch.zeros_like(x) if (taken := _split(x)[part]) is None else taken

    real, imaginary = (
        op(*(take(part, x) if at in values else x for at, x in enumerate(args)), **kwargs)
        for part in range(2)
    )
    return _join(real, imaginary)


def _is_complex(x: Any) -> bool:
    if isinstance(x, Tensor | torch.dtype):
        return bool(getattr(x, "dtype", x).is_complex)
    return isinstance(x, complex)


def _if_complex(formula: Callable[..., Tensor], other: Any, *args: Any, **kwargs: Any) -> Any:
    if any(map(_is_complex, (*args, *kwargs.values()))):
        return formula(*args, **kwargs)
    return other(*args, **kwargs) if other else NotImplemented


_FORMULAS: dict[Any, Callable[..., Tensor]] = {
    aten._conj.default: _conjugate,
    aten._conj_physical.default: _conjugate,
    aten._to_copy.default: _convert,
    aten.abs.default: _abs,
    aten.add.Tensor: _add,
    aten.angle.default: lambda x: torch.atan2(*_split(x)[::-1]),
    aten.div.Tensor: _divide,
    aten.eq.Scalar: _equals,
    aten.exp.default: _exp,
    aten.mul.Scalar: _multiply,
    aten.mul.Tensor: _multiply,
    aten.neg.default: lambda x: _multiply(x, -1),
    aten.pow.Tensor_Scalar: _power,
    aten.sgn.default: _sign,
    aten.sub.Tensor: lambda x, y, alpha=1: _add(x, y, alpha=-alpha),
    torch.ops.prims.convert_element_type.default: lambda x, dtype: _convert(x, dtype=dtype),
}
_FORMULAS |= {
    op: partial(_by_parts, op, values)
    for op, values in {
        aten.constant_pad_nd.default: {0, 2},
        aten.empty_strided.default: set(),
        aten.full.default: {1},
        aten.full_like.default: {0, 1},
        aten.scalar_tensor.default: {0},
        aten.slice_scatter.default: {0, 1},
        aten.sum.dim_IntList: {0},
        aten.where.self: {1, 2},
    }.items()
}


def extend(others: dict[Any, Callable[..., Any]]) -> dict[Any, Callable[..., Any]]:
    """Returns decompositions that leave only real operands to `others`."""
    ours = {op: partial(_if_complex, each, others.get(op)) for op, each in _FORMULAS.items()}
    return others | ours | {aten.complex.default: _join, aten.polar.default: _polar}
