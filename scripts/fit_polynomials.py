"""Prints lib/Codegen/LLVM/Math/Coefficients.h: the polynomials of the math functions.

Each is the one of least degree whose weighted error is within its bound, by Remez's exchange.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from mpmath import mp, mpf

mp.prec = 256
Function = Callable[[mpf], mpf]
GRID_POINTS = 400


@dataclass
class Fit:
    name: str
    meaning: str
    function: Function
    low: mpf
    high: mpf
    # Turns the polynomial's error into the relative error of what it is used for.
    weight: Function
    # That error is at most 2 to the minus this.
    bits: float


def exchange(fit: Fit, size: int) -> tuple[list[mpf], mpf]:
    """Returns the best `size` coefficients, and their largest error."""
    middle, radius = (fit.low + fit.high) / 2, (fit.high - fit.low) / 2
    grid = [middle - radius * mp.cospi((i + mpf(0.5)) / GRID_POINTS) for i in range(GRID_POINTS)]
    values, weights = [fit.function(x) for x in grid], [fit.weight(x) for x in grid]
    extrema = [(2 * i + 1) * GRID_POINTS // (2 * size + 2) for i in range(size + 1)]
    for _ in range(4):
        rows = [
            [*(grid[i] ** n for n in range(size)), (-1) ** row / weights[i]]
            for row, i in enumerate(extrema)
        ]
        *coefficients, _ = mp.lu_solve(rows, [values[i] for i in extrema])
        errors = [
            (mp.polyval(coefficients[::-1], x) - value) * weight
            for x, value, weight in zip(grid, values, weights, strict=True)
        ]
        sizes = [abs(error) for error in errors]
        runs = groupby(range(GRID_POINTS), [error > 0 for error in errors].__getitem__)
        extrema = [max(run, key=sizes.__getitem__) for _, run in runs]
        while len(extrema) > size + 1:
            extrema.pop(0 if sizes[extrema[0]] < sizes[extrema[-1]] else -1)
    return coefficients, max(sizes)


def solve(fit: Fit) -> list[mpf]:
    size = 1
    while True:
        coefficients, error = exchange(fit, size)
        missing = mp.log(error, 2) + fit.bits
        if missing <= 0:
            return coefficients
        # No term of these is worth more than 12 bits.
        size += max(1, int(missing / 12))


def odd(name: str, f: Function, high: mpf, bits: float) -> Fit:
    """For f(x) = x + x^3 P(x^2), up to x = `high`."""

    def tail(z: mpf) -> mpf:
        return (f(mp.sqrt(z)) / mp.sqrt(z) - 1) / z

    meaning = f"{name.lower().partition('for')[0]}(x) = x + x^3 P(x^2)"
    return Fit(name, meaning, tail, mpf(0), high**2, lambda z: z / (1 + z * tail(z)), bits)


def exponential(name: str, bits: float) -> Fit:
    reach = mp.ln2 / 2 * 1.001
    return Fit(
        name,
        "exp(x) = 1 + x + x^2 P(x)",
        lambda x: (mp.expm1(x) - x) / x**2,
        -reach,
        reach,
        lambda x: abs(x**2 / mp.expm1(x)),
        bits,
    )


# The largest (m - 1) / (m + 1) for an m within a factor of sqrt(2) of 1.
LOG_REACH = 3 - 2 * mp.sqrt(2)


def get_fits(precision: int) -> Iterator[Fit]:
    is_double, bits = precision == 53, precision + 1.5
    yield exponential("Exp", precision + (4 if is_double else 1.5))
    yield odd("Atanh", mp.atanh, LOG_REACH, bits + 2)
    yield Fit(
        "Coth",
        "x coth(x) = 1 + x^2 P(x^2)",
        lambda z: (mp.sqrt(z) * mp.coth(mp.sqrt(z)) - 1) / z,
        mpf(0),
        (mp.ln2 / 4 * 1.001) ** 2,
        lambda z: z,
        bits + 1,
    )
    # The quotient by pi / 2 is rounded before it is rounded to an integer.
    reach = mp.pi / 4 * 1.02
    yield odd("Sin", mp.sin, reach, bits + 1)
    yield Fit(
        "Cos",
        "cos(x) = 1 - x^2 / 2 + x^4 P(x^2)",
        lambda z: (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2,
        mpf(0),
        reach**2,
        lambda z: z**2,
        bits + 1,
    )
    yield odd("Asin", mp.asin, mpf(0.5), bits + 1)
    yield odd("Atan", mp.atan, mpf(1), bits)
    yield Fit(
        "Erf",
        "erf(x) = x + x P(x^2), up to 1",
        lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z) - 1,
        mpf(0),
        mpf(1),
        lambda z: mpf(1),
        bits + 1,
    )
    radius = mpf(2.5 if is_double else 1.5)
    yield Fit(
        "ErfTail",
        f"erf({1 + radius} + x) = 1 - P(x), from 1 to {1 + 2 * radius}",
        lambda x: mp.erfc(1 + radius + x),
        -radius,
        radius,
        lambda x: mpf(1),
        bits + 1,
    )

    def scaled_erfc(t: mpf) -> mpf:
        x = 2 * (1 + t) / (1 - t)
        return (1 + 2 * x) * mp.exp(x**2) * mp.erfc(x) - 1

    yield Fit(
        "Erfc",
        "(1 + 2x) exp(x^2) erfc(x) = 1 + P((x - 2) / (x + 2)), from 0.5 on",
        scaled_erfc,
        mpf(-0.6),
        mpf(0.87 if is_double else 0.68),
        lambda t: mpf(1),
        bits + 1,
    )


def get_other_fits() -> Iterator[Fit]:
    root = mp.sqrt(2)
    yield Fit("Cbrt", "cbrt(x) = P(x), near 1", mp.cbrt, 1 / root, root, lambda x: mpf(1), 15)
    yield exponential("ExpForPowF32", 30)
    yield odd("AtanhForPowF32", mp.atanh, LOG_REACH, 36)
    yield Fit(
        "AtanhForPowF64",
        "atanh(x) = x + x^3 / 3 + x^5 P(x^2)",
        lambda z: (mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 1 - z / 3) / z**2,
        mpf(0),
        LOG_REACH**2,
        lambda z: z**2,
        67,
    )


def print_array(name: str, numbers: list[str]) -> None:
    print(f"inline constexpr double k{name}[] = {{{', '.join(numbers)}}};")


def main() -> None:
    print("//===- Coefficients.h - Polynomials of the math functions -------*- C++ -*-===//")
    print("//\n// Written by scripts/fit_polynomials.py. The constant term comes first.\n//")
    print(f"//==={'-' * 70}===//\n")
    guard = "VMAP_LIB_CODEGEN_LLVM_MATH_COEFFICIENTS_H"
    print(f"#ifndef {guard}\n#define {guard}\n\nnamespace mlir::vmap::codegen {{")
    for single, double in zip(get_fits(24), get_fits(53), strict=True):
        print(f"\n/// {single.meaning}")
        print_array(f"{single.name}F32", [str(np.float32(float(c))) for c in solve(single)])
        if double.meaning != single.meaning:
            print(f"/// {double.meaning}")
        print_array(f"{double.name}F64", [str(float(c)) for c in solve(double)])
    for fit in get_other_fits():
        print(f"\n/// {fit.meaning}")
        print_array(fit.name, [str(float(c)) for c in solve(fit)])
    with mp.workprec(1400):
        digits = f"{int(mp.ldexp(2 / mp.pi, 1280)):x}"
    print("\n/// The first bits of 2 / pi, in hexadecimal.")
    print(f'inline constexpr char kTwoOverPi[] = "{digits}";')
    print(f"\n}} // namespace mlir::vmap::codegen\n\n#endif // {guard}")


if __name__ == "__main__":
    main()
