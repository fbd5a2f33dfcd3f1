"""Prints lib/Conversion/Primitives/SpecialCoefficients.h: the polynomials of the special functions.

Each function is a series up to a boundary, and a polynomial in 1 / x beyond it. Both are fitted as
in fit_polynomials.py.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np
from mpmath import mp, mpf

from fit_polynomials import Fit, Function, solve

mp.prec = 128

# A series reaches as far as its terms do not cancel, or magnify the rounding of x^2.
BOUNDARIES = {"I": 3, "J": 2, "K": 1, "Erfinv": 6}

besseli, besselj, besselk, bessely = map(cache, (mp.besseli, mp.besselj, mp.besselk, mp.bessely))


def one(_: mpf) -> mpf:
    return mpf(1)


def series(name: str, meaning: str, f: Function, boundary: int, weight: Function = one) -> Fit:
    return Fit(name, meaning, cache(lambda z: f(mp.sqrt(z))), mpf(0), mpf(boundary**2), weight, 0)


def tail(name: str, meaning: str, f: Function, boundary: int) -> Fit:
    @cache
    def function(u: mpf) -> mpf:
        x = 2 * boundary / (u + 1)
        return mp.sqrt(x) * f(x)

    return Fit(name, meaning, function, mpf(-1), mpf(1), lambda u: 1 / abs(function(u)), 0)


def get_bessel_fits(n: int) -> Iterator[Fit]:
    i, j, k = (BOUNDARIES[kind] for kind in "IJK")
    lead = "x / 2 " * n
    yield series(
        f"I{n}Series",
        f"I{n}(x) = {lead}(1 + x^2 P(x^2))",
        lambda x: (besseli(n, x) / (x / 2) ** n - 1) / x**2,
        i,
        lambda z: z / besseli(0, mp.sqrt(z) / (n + 1)),
    )
    yield series(
        f"J{n}Series",
        f"J{n}(x) = {lead}(1 + x^2 P(x^2))",
        lambda x: (besselj(n, x) / (x / 2) ** n - 1) / x**2,
        j,
        lambda z: 2 * z,
    )
    yield series(
        f"K{n}Series",
        ["K0(x) = P(x^2) - log(x) I0(x)", "K1(x) = x P(x^2) + log(x) I1(x) + 1 / x"][n],
        lambda x: (besselk(n, x) + (-1) ** n * mp.log(x) * besseli(n, x) - n / x) / x**n,
        k,
        lambda z: mpf(2),
    )
    yield series(
        f"Y{n}Series",
        [
            "Y0(x) = P(x^2) + 2 / pi log(x) J0(x)",
            "Y1(x) = x P(x^2) + 2 / pi (log(x) J1(x) - 1 / x)",
        ][n],
        lambda x: (bessely(n, x) - 2 / mp.pi * (mp.log(x) * besselj(n, x) - n / x)) / x**n,
        j,
        lambda z: mpf(2 + 2 * n),
    )
    yield tail(
        f"I{n}Tail", f"I{n}(x) = exp(x) P(u) / sqrt(x)", lambda x: besseli(n, x) / mp.exp(x), i
    )
    yield tail(
        f"K{n}Tail", f"K{n}(x) = exp(-x) P(u) / sqrt(x)", lambda x: besselk(n, x) * mp.exp(x), k
    )
    yield tail(
        f"Wave{n}Cos",
        f"J{n}(x) cos(x) + Y{n}(x) sin(x) = P(u) / sqrt(x)",
        lambda x: besselj(n, x) * mp.cos(x) + bessely(n, x) * mp.sin(x),
        j,
    )
    yield tail(
        f"Wave{n}Sin",
        f"J{n}(x) sin(x) - Y{n}(x) cos(x) = P(u) / sqrt(x)",
        lambda x: besselj(n, x) * mp.sin(x) - bessely(n, x) * mp.cos(x),
        j,
    )


def get_erfinv_fits(precision: int) -> Iterator[Fit]:
    @cache
    def ratio(w: mpf) -> mpf:
        x = mp.sqrt(-mp.expm1(-w))
        return mp.erfinv(x) / x

    def relative(name: str, meaning: str, f: Function, low: mpf, high: mpf) -> Fit:
        return Fit(name, meaning, f, low, high, lambda t: 1 / f(t), 0)

    middle = mpf(BOUNDARIES["Erfinv"]) / 2
    meaning = f"erfinv(x) = x P(w - {int(middle)}), where w = -log(1 - x^2)"
    yield relative("ErfinvCentre", meaning, lambda t: ratio(t + middle), -middle, middle)
    # The greatest w is that of the last number below 1.
    low, high = mp.sqrt(2 * middle), mp.sqrt((precision - 1) * mp.ln2)
    shift = 4 if precision == 53 else 3
    meaning = "erfinv(x) = x P(sqrt(w) - c), where c is 3 for f32 and 4 for f64"
    yield relative(
        "ErfinvTail", meaning, lambda t: ratio((t + shift) ** 2), low - shift, high - shift
    )


def main() -> None:
    print("//===- SpecialCoefficients.h - Polynomials of special functions -*- C++ -*-===//")
    print("//\n// Written by scripts/fit_special_functions.py. The constant term comes first.")
    print("// Beyond a function's boundary b, u is 2 b / x - 1.\n//")
    print(f"//==={'-' * 70}===//\n")
    guard = "VMAP_LIB_CONVERSION_PRIMITIVES_SPECIALCOEFFICIENTS_H"
    print(f"#ifndef {guard}\n#define {guard}\n\n#include <initializer_list>\n")
    print("namespace mlir::vmap::special {\n")
    print("struct Polynomial {\n  std::initializer_list<double> forF32, forF64;\n};\n")
    for kind, boundary in BOUNDARIES.items():
        print(f"inline constexpr double k{kind}Boundary = {boundary};")

    bessel = [*get_bessel_fits(0), *get_bessel_fits(1)]
    for single, double in zip(
        [*bessel, *get_erfinv_fits(24)], [*bessel, *get_erfinv_fits(53)], strict=True
    ):
        for_f32 = [str(np.float32(float(c))) for c in solve(replace(single, bits=26))]
        for_f64 = [str(float(c)) for c in solve(replace(double, bits=55))]
        print(f"\n/// {single.meaning}")
        print(f"inline constexpr Polynomial k{single.name} = ", end="")
        print(f"{{{{{', '.join(for_f32)}}}, {{{', '.join(for_f64)}}}}};", flush=True)
    print(f"\n}} // namespace mlir::vmap::special\n\n#endif // {guard}")


if __name__ == "__main__":
    main()
