"""Measures the error of the math functions, and fails if it is more than docs/accuracy.md allows.

It also fails if a whole result is not exact, or if two paths give different bits.
"""

import argparse
import sys
import tempfile

import numpy as np

from functions import BINARY, MAX_ULPS, UNARY
from rows import DTYPES, get_spacing, round_to
from run import PATHS, vmap_run

# Where each function does more than overflow, or stay at a limit.
DOMAINS = {
    **dict.fromkeys(("asin", "acos", "atanh"), (-1, 1)),
    **dict.fromkeys(("log", "log2", "log10", "rsqrt"), (0, 4)),
    **dict.fromkeys(("erf", "tanh"), (-6, 6)),
    "acosh": (1, 4),
    "log1p": (-1, 3),
}


def draw(rng, type, name, size):
    """A quarter each: any bits, magnitudes near 1, the domain evenly, and the hardest region."""
    info, quarter = np.finfo(DTYPES[type]), size // 4
    bits = np.frombuffer(rng.bytes(quarter * info.bits // 8), info.dtype)
    near_one = rng.choice([-1, 1], quarter) * 2 ** rng.uniform(-12, 6, quarter)
    even = rng.uniform(*DOMAINS.get(name, (-4, 4)), quarter)
    if name in ("sin", "cos", "tan"):
        turns = np.rint(2 ** rng.uniform(0, info.nmant, quarter)).astype(np.longdouble)
        hard = turns * np.arctan(np.longdouble(1)) * 2
        # Of all f32 and f64, these are the nearest to a multiple of pi / 2.
        hard[0] = 16367173 * 2.0**72 if type == "f32" else 6381956970095103 * 2.0**797
    elif name in ("exp", "exp2", "expm1", "sinh", "cosh", "erfc"):
        reach = info.nmant - info.minexp + 2
        hard = rng.uniform(-1, 1, quarter) * (reach**0.5 if name == "erfc" else reach)
    else:
        hard = 1 + rng.choice([-1, 1], quarter) * 2 ** rng.uniform(-info.nmant, 0, quarter)
    return np.concatenate([round_to(type, each) for each in (bits, near_one, even, hard)])


def get_whole_cases(type):
    """Returns, for each function, operands and the whole numbers that they give."""
    digits = np.finfo(DTYPES[type]).nmant + 1
    powers = [(b, n, b**n) for b in range(-100, 101) for n in range(1, 128) if abs(b) ** n < 2**127]
    powers = [each for each in powers if int(round_to(type, float(each[2]))) == each[2]]
    roots = [(power, 0.5, abs(base)) for base, n, power in powers if n == 2]
    exponents = range(np.finfo(DTYPES[type]).minexp - digits + 1, np.finfo(DTYPES[type]).maxexp)
    sides = np.unique(np.linspace(1, int(2 ** (digits / 3)), 500).astype(int))
    return {
        "powf": powers + roots,
        "exp2": [(n, 2.0**n) for n in exponents],
        "log2": [(2.0**n, n) for n in exponents],
        "log10": [(power, n) for base, n, power in powers if base == 10],
        "cbrt": [(side**3 * 8.0**n, side * 2.0**n) for side in sides for n in (0, 7)],
    }


def evaluate(type, operands, flags):
    """Takes and returns a dictionary by the name of the function."""
    arguments, body, results, files = [], [], [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, arrays in operands.items():
            names = [f"%{name}_{position}" for position in range(len(arrays))]
            for argument, array in zip(names, arrays, strict=True):
                np.save(f"{folder}/{argument[1:]}.npy", array)
                files.append(f"--input={folder}/{argument[1:]}.npy")
            files.append(f"--output={folder}/{name}.npy")
            arguments += [f"{argument}: {type}" for argument in names]
            body.append(f"%{name} = math.{name} {', '.join(names)} : {type}")
            results.append(f"%{name}")
        types = ", ".join([type] * len(results))
        source = "\n".join(
            [
                f"func.func @f({', '.join(arguments)}) -> ({types}) {{",
                *body,
                f"return {', '.join(results)} : {types} }}",
            ]
        )
        done = vmap_run(source, ["--in-axes=0", *flags, *files])
        if done.returncode != 0:
            sys.exit(done.stderr)
        return {name: np.load(f"{folder}/{name}.npy") for name in operands}


def get_errors(type, actual, expected):
    rounded = round_to(type, expected)
    errors = np.abs(actual - expected) / get_spacing(type, expected)
    is_special = ~np.isfinite(rounded) | (expected == 0)
    is_same = (actual == rounded) & (np.signbit(actual) == np.signbit(rounded))
    is_same |= np.isnan(actual) & np.isnan(rounded)
    return np.where(is_special, np.where(is_same, 0, np.inf), np.nan_to_num(errors, nan=np.inf))


def measure(type, options):
    """Returns the greatest error of each function, and what went wrong."""
    rng, size = np.random.default_rng(0), options.samples // 4 * 4
    operands = {name: [draw(rng, type, name, size)] for name in UNARY | BINARY}
    operands["atan2"].append(rng.permutation(draw(rng, type, "atan2", size)))
    # Half of the powers are spread over all that the type holds.
    reach = np.finfo(DTYPES[type]).maxexp * 1.1
    spread = rng.uniform(-reach, reach, size) / np.log2(np.abs(operands["powf"][0]).astype(float))
    small = rng.integers(-40, 40, size) / 2
    operands["powf"].append(round_to(type, np.where(rng.random(size) < 0.5, spread, small)))
    wholes = {name: np.array(cases, float).T for name, cases in get_whole_cases(type).items()}
    for name, (*arrays, _) in wholes.items():
        for operand, array in zip(operands[name], arrays, strict=True):
            operand[1 : len(array) + 1] = array

    flags = [f"--cpu={options.cpu}"] if options.cpu else []
    results = evaluate(type, operands, [*PATHS["lanes"][2], *flags])
    worst, failures = {}, []
    for name, function in (UNARY | BINARY).items():
        wide = [array.astype(np.longdouble) for array in operands[name]]
        errors = get_errors(type, results[name], function(*wide))
        worst[name] = errors.max()
        if worst[name] > MAX_ULPS:
            where = [float(array[errors.argmax()]) for array in wide]
            failures.append(f"{name} of {where} in {type} is off by {worst[name]:.1f} ULP")
    for name, (*_, expected) in wholes.items():
        if (results[name][1 : len(expected) + 1] != expected).any():
            failures.append(f"{name} in {type} misses a whole number")

    # Each example has other neighbours, or none.
    order = rng.permutation(size)
    shuffled = {name: [array[order] for array in arrays] for name, arrays in operands.items()}
    for path in options.same_bits:
        for name, other in evaluate(type, shuffled, [*PATHS[path][2], *flags]).items():
            if not np.array_equal(other, results[name][order], equal_nan=True):
                failures.append(f"{name} in {type} has other bits on the path {path}")
    return worst, failures


def check_constant_powers(type, options):
    """These exponents have formulas of their own. Returns what went wrong."""
    x = draw(np.random.default_rng(0), type, "powf", options.samples // 4 * 4)
    x[:6] = 0.0, -0.0, np.inf, -np.inf, np.nan, 1 / 16
    exponents = [-1.5, -0.5, 0.5, 1.5, 2.0, 3.0]
    exponents += [float(round_to(type, y)) for y in (-0.799, -0.2, 1 / 2.2, 0.799, 1.4, 2.2, 2.799)]
    source = f"func.func @f(%x: {type}) -> tensor<{len(exponents)}x{type}> {{\n"
    for i, exponent in enumerate(exponents):
        source += f"%e{i} = arith.constant {exponent} : {type}\n"
        source += f"%y{i} = math.powf %x, %e{i} : {type}\n"
    row = f"tensor<{len(exponents)}x{type}>"
    source += (
        f"%y = tensor.from_elements {', '.join(f'%y{i}' for i in range(len(exponents)))} : {row}"
    )
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/x.npy", x)
        flags = ["--in-axes=0", f"--input={folder}/x.npy", f"--output={folder}/y.npy"]
        done = vmap_run(f"{source}\nreturn %y : {row} }}", flags)
        if done.returncode != 0:
            sys.exit(done.stderr)
        actual = np.load(f"{folder}/y.npy")
    # With an array for the exponent, NumPy takes no root.
    expected = np.power(
        *np.meshgrid(x.astype(np.longdouble), np.longdouble(exponents), indexing="ij")
    )
    errors = get_errors(type, actual, expected).max(0)
    return [
        f"the power {exponent} in {type} is off by {error:.1f} ULP"
        for exponent, error in zip(exponents, errors, strict=True)
        if error > MAX_ULPS
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=8000, help="for each function and type")
    parser.add_argument("--cpu", help="LLVM's name of the processor to compile for")
    parser.add_argument("--same-bits", nargs="*", default=[], choices=PATHS, metavar="PATH")
    options = parser.parse_args()
    with np.errstate(all="ignore"):
        (single, failures), (double, more) = measure("f32", options), measure("f64", options)
        more += check_constant_powers("f32", options) + check_constant_powers("f64", options)
    print("| op | `f32` | `f64` |\n|---|---|---|")
    for name in sorted(single):
        print(f"| `{name}` | {single[name]:.1f} | {double[name]:.1f} |")
    return "\n".join(failures + more) or 0


if __name__ == "__main__":
    sys.exit(main())
