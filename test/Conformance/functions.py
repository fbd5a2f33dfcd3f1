"""The math functions in extended precision, from NumPy and mpmath."""

import math

import mpmath
import numpy as np

MAX_ULPS = 4


def from_mpmath(number):
    mantissa, exponent = mpmath.frexp(number)
    high = float(mantissa)
    return np.ldexp(np.longdouble(high) + float(mantissa - high), max(min(exponent, 9999), -9999))


def by_mpmath(name):
    def apply(x):
        # The C library has the limits, and the sign of a zero.
        if not 0 < abs(x) < 30:
            return getattr(math, name)(x)
        with mpmath.workprec(80):
            return from_mpmath(getattr(mpmath, name)(float(x)))

    return np.vectorize(apply, [np.longdouble])


UNARY = {
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "log", "log2", "log10")},
    **{name: getattr(np, name) for name in ("log1p", "sin", "cos", "tan", "sinh", "cosh", "tanh")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sinh", "cosh", "tanh")},
    "cbrt": np.cbrt,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "erf": by_mpmath("erf"),
    "erfc": by_mpmath("erfc"),
}
BINARY = {"atan2": np.arctan2, "powf": np.power}
