"""The math dialect, against Python's integers, NumPy and mpmath. accuracy.py tries more values."""

from fractions import Fraction

import numpy as np

from edges import FLOATS, INTEGERS, combinations, edges, integer_edges, sample, unsigned
from functions import BINARY, MAX_ULPS, UNARY
from packs import WIDE_FLOATS, Pack, to_long_double
from rows import Operand, Result, Row, get_spacing, get_width, round_to
from small_floats import FORMATS, get_values, round_small

LEAST_NORMALS = {"f16": 2.0**-14, "bf16": 2.0**-126, "f32": 2.0**-126, "f64": 2.0**-1022}
LEAST_NORMALS |= {"f8E5M2": 2.0**-14, "f80": 2.0**-1074, "f128": 2.0**-1074}


def get_operands(type, *more):
    if type in FORMATS:
        return np.concatenate([get_values(type)[::23], round_small(type, [np.inf, -0.0, *more])])
    type = "f64" if type in WIDE_FLOATS else type
    return np.concatenate([edges(type), round_to(type, more)]).astype(np.longdouble)


def check_function(pack, code, type, expected):
    if type in FORMATS:
        return pack.check(code, type, round_small(type, expected))
    # A zero, an infinity or NaN must be just that.
    pack.check(code, type, expected, ulps=MAX_ULPS if type in ("f32", "f64") else 1)


def integer_ops(type):
    width = get_width(type)
    a, n = combinations(integer_edges(width), integer_edges(width))
    is_defined = ((a != 0) | (n >= 0)).astype(bool)
    a, n = a[is_defined], n[is_defined]
    pack = Pack(type)
    x, y = pack.operand(type, a), pack.operand(type, n)
    bits = [f"{each:0{width}b}" for each in unsigned(a, width)]
    for op, expected in {
        "absi": abs(a),
        "ctlz": [width - len(each.lstrip("0")) for each in bits],
        "cttz": [width - len(each.rstrip("0")) for each in bits],
        "ctpop": [each.count("1") for each in bits],
    }.items():
        pack.check(f"math.{op} {x} : {type}", type, np.array(expected, object))
    powers = [
        pow(base, abs(exponent), 1 << width) if exponent >= 0 or abs(base) == 1 else 0
        for base, exponent in zip(a, n, strict=True)
    ]
    pack.check(f"math.ipowi {x}, {y} : {type}", type, np.array(powers, object))
    return pack.row()


def unary_ops(type):
    almost_half = 0.5 - get_spacing(type if type in FLOATS else "f64", 0.25)
    a = get_operands(type, almost_half, -0.75, 1.5, 2, 10, -20, 89, 710, 1e-6, 3e9)
    pack = Pack(f"unary of {type}")
    x = pack.operand(type, a)
    for op, function in UNARY.items():
        check_function(pack, f"math.{op} {x} : {type}", type, function(a))
    if type not in FORMATS:
        both = (type, np.sin(a)), (type, np.cos(a))
        pack.check_both(f"math.sincos {x} : {type}", *both, ulps=MAX_ULPS)
    root = np.sqrt(a.astype(np.float64))
    for op, expected in {
        "absf": np.abs(a),
        "ceil": np.ceil(a),
        "floor": np.floor(a),
        "trunc": np.trunc(a),
        "roundeven": np.rint(a),
        "round": np.copysign(np.trunc(np.abs(a) + 0.5), a),
        "sqrt": round_small(type, root) if type in FORMATS else root,
    }.items():
        pack.check(f"math.{op} {x} : {type}", type, expected, ulps=op == "sqrt" and type == "f80")
    for op, expected in {
        "isnan": np.isnan(a),
        "isinf": np.isinf(a),
        "isfinite": np.isfinite(a),
        "isnormal": np.isfinite(a) & (np.abs(a) >= LEAST_NORMALS[type]),
    }.items():
        pack.check(f"math.{op} {x} : {type}", "i1", expected)
    if type in FLOATS:
        # Each op rounds, and no function cancels its inverse.
        power = pack.define(f"math.exp {x} : {type}")
        is_moderate = (np.abs(a) >= 2.0**-60) & (np.abs(a) < 800)
        code, expected = f"math.log {power} : {type}", np.log(round_to(type, np.exp(a)))
        pack.check(code, type, expected, is_unspecified=is_moderate)
        root = pack.define(f"math.sqrt {x} : {type}")
        twice = np.sqrt(round_to(type, np.sqrt(a.astype(np.float64))).astype(np.float64))
        pack.check(f"math.sqrt {root} : {type}", type, twice)
    return pack.row(max_constants=26 if type in ("f32", "f64") else 4)


def binary_ops(type):
    a, b = combinations(*[get_operands(type, 2, -3)] * 2)
    pack = Pack(f"binary of {type}")
    constants = [0, 2, 3] if type == "f32" else []
    x, y = pack.operand(type, a, constants[:1]), pack.operand(type, b, constants)
    for op, function in BINARY.items():
        check_function(pack, f"math.{op} {x}, {y} : {type}", type, function(a, b))
    code = f"math.copysign {x}, {y} : {type}"
    pack.check(code, type, np.copysign(a, b), is_unspecified=np.isnan(b))
    return pack.row(max_constants=len(a) if type == "f32" else 8)


def powers_of_integers(type, integer):
    a, n = combinations(get_operands(type, 1.5), integer_edges(get_width(integer)))
    pack = Pack(f"{type} to the power of {integer}")
    x, y = pack.operand(type, a), pack.operand(integer, n)
    size = np.power(np.abs(a), n.astype(np.int64).astype(np.longdouble))
    expected = np.where(n % 2 == 1, np.copysign(size, a), size)
    check_function(pack, f"math.fpowi {x}, {y} : {type}, {integer}", type, expected)
    return pack.row(max_constants=8)


def fuse(a, b, c):
    if not np.isfinite([a, b, c]).all():
        return a * b + c
    exact = Fraction(float(a)) * Fraction(float(b)) + Fraction(float(c))
    return to_long_double(exact) if exact else a * b + c


def ternary_ops(type):
    values = get_operands(type, 1.5)
    a, b, c = np.random.default_rng(0).choice(values, (3, 300))
    # The product is a tie, which the least addend breaks.
    step = get_spacing(type if type in FLOATS else "f64", 1.0)
    if type in FLOATS:
        a[:2], b[:2], c[:2] = 1 + step, 1.5, np.array([1, -1]) * get_spacing(type, 0.0)
    pack = Pack(f"ternary of {type}")
    x, y, z = (pack.operand(type, each) for each in (a, b, c))
    expected = np.array([fuse(*each) for each in zip(a, b, c, strict=True)])
    code = f"math.fma {x}, {y}, {z} : {type}"
    if type in FLOATS:
        pack.check(code, type, expected)
    else:
        check_function(pack, code, type, expected)
    clamped = np.clip(a, b, c)
    code = f"math.clampf {x} to [{y}, {z}] : {type}"
    other_zero = np.where(clamped == 0, -clamped, clamped)
    pack.check(code, type, clamped, is_unspecified=b > c, alternative=other_zero)
    return pack.row(max_constants=12)


def tensors(extent):
    type = f"tensor<2x{extent}xf32>"
    a, b = sample("f32", (5, 2, 9)), sample("f32", (5, 2, 9), 1)
    a[0], b[0] = 0, -0.0
    body = f"""
        $y0 = math.atan2 $x0, $x1 : {type}
        $high = math.absf $x1 : {type}
        $low = arith.negf $high : {type}
        $y1 = math.clampf $x0 to [$low, $high] : {type}
        $y2, $y3 = math.sincos $x0 : {type}"""
    wide, clamped = a.astype(np.longdouble), np.clip(a, -np.abs(b), np.abs(b))
    expected = np.arctan2(wide, b), np.sin(wide), np.cos(wide)
    results = [Result(type, each, ulps=MAX_ULPS) for each in expected]
    results.insert(1, Result(type, clamped, alternative=np.where(clamped == 0, -clamped, clamped)))
    return Row(
        "math.atan2 math.clampf math.sincos", body, [Operand(type, a), Operand(type, b)], results
    )


def table():
    yield from map(integer_ops, (*INTEGERS, "i4", "i17", "i128"))
    for type in (*FLOATS, "f8E5M2", *WIDE_FLOATS):
        yield from (unary_ops(type), binary_ops(type), ternary_ops(type))
    for pair in ("f16 i8", "bf16 i1", "f32 i32", "f32 index", "f64 i16", "f64 i64", "f80 i32"):
        yield powers_of_integers(*pair.split())
    yield from map(tensors, (9, "?"))
