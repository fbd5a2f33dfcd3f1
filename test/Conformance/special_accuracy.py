"""Measures the error of the special functions against mpmath, as docs/accuracy.md reports it."""

import argparse
import sys
import tempfile
from functools import cache

import numpy as np
from mpmath import mp, mpf

from accuracy import get_errors
from functions import MAX_ULPS
from rows import DTYPES, get_spacing, round_to
from run import PATHS, vmap_run

mp.prec = 80
inf, nan = np.inf, np.nan
BESSEL = ["i0", "i0e", "i1", "i1e", "j0", "j1", "k0", "k0e", "k1", "k1e", "y0", "y1"]
NAMES = ["erfinv", *(f"bessel_{name}" for name in BESSEL)]

# Each function at 0, -0, infinity and minus infinity.
LIMITS = {
    "erfinv": [0.0, -0.0, nan, nan],
    "bessel_i0": [1, 1, inf, inf],
    "bessel_i0e": [1, 1, 0, 0],
    "bessel_i1": [0.0, -0.0, inf, -inf],
    "bessel_i1e": [0.0, -0.0, 0.0, -0.0],
    "bessel_j0": [1, 1, 0, 0],
    "bessel_j1": [0.0, -0.0, 0.0, -0.0],
    **{f"bessel_k{name}": [inf, inf, 0, nan] for name in ("0", "0e", "1", "1e")},
    **{f"bessel_y{name}": [-inf, -inf, 0, nan] for name in "01"},
}


@cache
def bessel(kind, order, x):
    return getattr(mp, f"bessel{kind}")(order, mpf(x))


def compute(name, x):
    if name == "erfinv":
        return mp.erfinv(x) if abs(x) <= 1 else mp.nan
    kind, order = name[7], int(name[8])
    if x < 0:
        return mp.nan if kind in "ky" else (-1) ** order * compute(name, -x)
    scale = mp.exp(x if kind == "k" else -x) if name.endswith("e") else 1
    return scale * bessel(kind, order, x)


def to_wide(value):
    if abs(value) > mpf(2) ** 2000 or abs(value) < mpf(2) ** -2000:
        return (
            np.longdouble(float(value))
            if abs(value) > 1 or not value
            else np.longdouble(2) ** -2000
        )
    return np.longdouble(mp.nstr(value, 24))


def draw(rng, type, size):
    """Returns the operands of the Bessel functions, and those of erfinv."""
    info, quarter = np.finfo(DTYPES[type]), size // 4
    bits = np.frombuffer(rng.bytes(quarter * info.bits // 8), info.dtype)
    bits = np.where(np.isfinite(bits), bits, info.max)
    # The boundaries, and where I is finite although exp is not.
    edges = [1, 2, 3, *np.nextafter(info.dtype.type([1, 2, 3]), 4), np.log(info.max) + 2]
    spread = 2 ** rng.uniform(-8, 10, quarter)
    near_one = 1 - 2 ** rng.uniform(-info.nmant - 1, 0, 2 * quarter)
    return [
        np.concatenate([round_to(type, np.array(each)) for each in parts])
        for parts in (
            [edges, bits, spread, rng.uniform(-0.5, 6, 2 * quarter)],
            [
                [-1, 1, 1 - info.epsneg, 0.5, 0.997, 0.999, 2],
                bits,
                rng.uniform(-1, 1, quarter),
                near_one,
            ],
        )
    ]


def evaluate(type, x, p, flags):
    lines = [f"func.func @f(%x: tensor<{type}>, %p: tensor<{type}>)"]
    types = ", ".join([f"tensor<{type}>"] * len(NAMES))
    lines.append(f"-> ({types}) {{")
    for name in NAMES:
        operand = "%p" if name == "erfinv" else "%x"
        lines.append(f"%{name} = vmap.{name} {operand} : (tensor<{type}>) -> tensor<{type}>")
    lines.append(f"return {', '.join('%' + name for name in NAMES)} : {types} }}")
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/x.npy", x)
        np.save(f"{folder}/p.npy", p)
        files = [f"--input={folder}/{name}.npy" for name in "xp"]
        files += [f"--output={folder}/{name}.npy" for name in NAMES]
        done = vmap_run("\n".join(lines), ["--in-axes=0", *flags, *files])
        if done.returncode != 0:
            sys.exit(done.stderr)
        return {name: np.load(f"{folder}/{name}.npy") for name in NAMES}


def measure(type, options):
    """Returns the greatest error of each function, and where it is."""
    limits = round_to(type, np.array([0.0, -0.0, inf, -inf, nan]))
    x, p = draw(np.random.default_rng(0), type, options.samples)
    flags = [*PATHS["lanes"][2], *([f"--cpu={options.cpu}"] if options.cpu else [])]
    results = evaluate(type, np.append(x, limits), np.append(p, limits), flags)
    worst = {}
    for name, actual in results.items():
        points = p if name == "erfinv" else x
        expected = [to_wide(compute(name, float(each))) for each in points]
        expected = np.array([*expected, *LIMITS[name], nan], np.longdouble)
        errors = get_errors(type, actual, expected)
        if name[7:8] in ("j", "y"):
            # These have zeros, so their error counts against their amplitude.
            for i in np.flatnonzero((np.abs(x) > 0.5) & np.isfinite(expected[: len(x)])):
                parts = (bessel(kind, int(name[8]), abs(float(x[i]))) for kind in "jy")
                spacing = get_spacing(type, np.array([to_wide(mp.hypot(*parts))]))[0]
                errors[i] = abs(actual[i] - expected[i]) / spacing
        worst[name] = errors.max(), np.append(points, limits)[errors.argmax()]
    return worst


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=80, help="for each function and type")
    parser.add_argument("--cpu", help="LLVM's name of the processor to compile for")
    options = parser.parse_args()
    with np.errstate(all="ignore"):
        worst = {type: measure(type, options) for type in ("f32", "f64")}
    print("| op | `f32` | `f64` |\n|---|---|---|")
    for name in sorted(NAMES):
        print(f"| `{name}` | {worst['f32'][name][0]:.1f} | {worst['f64'][name][0]:.1f} |")
    failures = [
        f"{name} of {where} in {type} is off by {error:.1f} ULP"
        for type, errors in worst.items()
        for name, (error, where) in errors.items()
        if not error <= MAX_ULPS
    ]
    return "\n".join(failures) or 0


if __name__ == "__main__":
    sys.exit(main())
