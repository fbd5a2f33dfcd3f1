"""The complex dialect, against NumPy in extended precision.

The dialect does not say what a function gives for an infinity or NaN.
"""

import numpy as np

from edges import COMPLEXES, combinations, edges
from functions import MAX_ULPS
from packs import Pack
from rows import get_spacing, round_to


def expm1(z):
    x, y = z.real, z.imag
    return np.expm1(x) * np.cos(y) - 2 * np.sin(y / 2) ** 2 + 1j * np.exp(z).imag


def log1p(z):
    """NumPy's adds 1 first."""
    shifted = z.copy()
    shifted.real += 1
    return np.where(np.abs(z) < 1e-5, z - z**2 / 2 + z**3 / 3 - z**4 / 4, np.log(shifted))


FUNCTIONS = {
    **{name: getattr(np, name) for name in ("cos", "exp", "log", "sin", "sqrt", "tan", "tanh")},
    "expm1": expm1,
    "log1p": log1p,
    "rsqrt": lambda z: 1 / np.sqrt(z),
    "sign": lambda z: np.where(z == 0, z, z / np.abs(z)),
}


def get_part(type):
    return type[len("complex<") : -1]


def get_random(type, size, seed, decades=2):
    rng = np.random.default_rng(seed)
    parts = rng.normal(size=(2, size)) * 10 ** rng.uniform(-decades, decades, (2, size))
    return round_to(type, parts[0] + 1j * parts[1])


def check_function(pack, code, type, expected, operands, ulps=MAX_ULPS):
    is_open = ~np.isfinite([*operands, round_to(type, np.abs(expected))]).all(axis=0)
    pack.check(code, type, expected, ulps=ulps, is_unspecified=is_open)


def unary_ops(type):
    part = get_part(type)
    largest, least = np.finfo(round_to(part, 0).dtype).max, get_spacing(part, 0.0)
    extremes = [largest / 2 * (1 - 1j), least * (3 + 4j), 0.6 + 0.8j, -1 + 1e-9j, 88.9 + 0.8j]
    extremes = round_to(type, [*extremes, 709.9 + 0.8j, 1 + 400j, -400 + 1j])
    a = np.concatenate([edges(type), extremes, get_random(type, 300, 0)]).astype(np.clongdouble)
    pack = Pack(f"unary of {type}")
    x = pack.operand(type, a)
    for op, function in FUNCTIONS.items():
        check_function(pack, f"complex.{op} {x} : {type}", type, function(a), [a])
    for op, expected in {"abs": np.abs(a), "angle": np.angle(a)}.items():
        pack.check(f"complex.{op} {x} : {type}", part, expected, ulps=MAX_ULPS)
    for op, expected in {"re": a.real, "im": a.imag}.items():
        pack.check(f"complex.{op} {x} : {type}", part, expected)
    for op, expected in {"neg": -a, "conj": np.conj(a)}.items():
        pack.check(f"complex.{op} {x} : {type}", type, expected)
    constant = f"complex.constant [1.5 : {part}, -2.0 : {part}] : {type}"
    pack.check(constant, type, np.full(len(a), 1.5 - 2j))

    whole = f"i{2 * int(part[1:])}"
    bits = [int.from_bytes(each.tobytes(), "little") for each in round_to(type, a)]
    code = f"complex.bitcast {x} : {type} to {whole}"
    pack.check(code, whole, np.array(bits, object), is_unspecified=np.isnan(a))
    integer = pack.operand(whole, np.array(bits, object))
    pack.check(f"complex.bitcast {integer} : {whole} to {type}", type, a)
    return pack.row(max_constants=4)


def binary_ops(type):
    a, b = combinations(edges(type), edges(type))
    a, b = np.append(a, get_random(type, 300, 1)), np.append(b, get_random(type, 300, 2))
    pack = Pack(f"binary of {type}")
    x, y = pack.operand(type, a), pack.operand(type, b, [0, 1])
    pack.check(f"complex.add {x}, {y} : {type}", type, a + b)
    pack.check(f"complex.sub {x}, {y} : {type}", type, a - b)
    pack.check(f"complex.eq {x}, {y} : {type}", "i1", a == b)
    pack.check(f"complex.neq {x}, {y} : {type}", "i1", a != b)
    for first, second, expected in (("add", "sub", a + b - b), ("sub", "add", a - b + b)):
        between = pack.define(f"complex.{first} {x}, {y} : {type}")
        pack.check(f"complex.{second} {between}, {y} : {type}", type, expected)
    a, b = a.astype(np.clongdouble), b.astype(np.clongdouble)
    check_function(pack, f"complex.mul {x}, {y} : {type}", type, a * b, [a, b])
    check_function(pack, f"complex.div {x}, {y} : {type}", type, a / b, [a, b])
    return pack.row(max_constants=12)


def compositions(type):
    """These are defined by other functions, whose errors they magnify."""
    a, b = (get_random(type, 200, seed, decades=0.3).astype(np.clongdouble) for seed in (3, 4))
    a[:3], b[:3] = [0, 0, 2 + 10j], [0, 2, 1]
    n = np.resize([0, 2, -3, 5, 1], len(a))
    pack = Pack(f"compositions of {type}")
    x, y, exponent = pack.operand(type, a), pack.operand(type, b), pack.operand("i8", n)
    for code, power in {
        f"pow {x}, {y} : {type}": b,
        f"powi {x}, {exponent} : {type}, i8": n,
    }.items():
        # The error grows with the logarithm of the result, which is below 16 here.
        ulps = MAX_ULPS if type == "complex<f32>" else 16 * MAX_ULPS
        check_function(pack, f"complex.{code}", type, np.power(a, power), [a], ulps)
    near_one = MAX_ULPS * float(get_spacing(get_part(type), 1.0))
    angle = -1j * np.log((b + 1j * a) / np.sqrt(a * a + b * b))
    code = f"complex.atan2 {x}, {y} : {type}"
    pack.check(code, type, angle, ulps=MAX_ULPS, absolute=near_one, is_unspecified=np.isnan(angle))
    # The logarithm takes the imaginary part to within pi of 0.
    power = pack.define(f"complex.exp {x} : {type}")
    code = f"complex.log {power} : {type}"
    pack.check(code, type, np.log(np.exp(a)), ulps=MAX_ULPS, absolute=near_one)
    return pack.row(max_constants=4)


def narrow_parts(part):
    type = f"complex<{part}>"
    random = get_random("complex<f32>", 40, 5, decades=0.5)
    re, im = round_to(part, random.real), round_to(part, random.imag)
    a = re.astype(np.longdouble) + 1j * im.astype(np.longdouble)
    pack = Pack(type)
    x = pack.define(f"complex.create {pack.operand(part, re)}, {pack.operand(part, im)} : {type}")
    for code, expected in {
        f"mul {x}, {x}": a * a,
        f"exp {x}": np.exp(a),
        f"conj {x}": a.conj(),
    }.items():
        result = pack.define(f"complex.{code} : {type}")
        pack.check(f"complex.re {result} : {type}", part, expected.real, ulps=1)
        pack.check(f"complex.im {result} : {type}", part, expected.imag, ulps=1)
    return pack.row(max_constants=4)


def table():
    for type in COMPLEXES:
        yield from (unary_ops(type), binary_ops(type), compositions(type))
    yield from map(narrow_parts, ("f16", "bf16"))
