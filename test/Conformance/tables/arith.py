"""The arith dialect, against Python's integers and NumPy."""

import itertools

import numpy as np

import integers
from edges import FLOATS, INTEGERS, combinations, edges, integer_edges, sample, signed, unsigned
from packs import WIDE_FLOATS, Pack, to_long_double
from rows import Operand, Result, Row, get_width, round_to
from small_floats import FORMATS, MODES, choose, get_magnitudes, get_values, round_small

ODD_INTEGERS = ("i4", "i17", "i128")
FIXED_INTEGERS = sorted({*INTEGERS, *ODD_INTEGERS} - {"index"}, key=get_width)


def get_float_edges(type):
    if type not in FORMATS:
        return edges("f64" if type in WIDE_FLOATS else type).astype(np.float64)
    values = get_values(type)
    half = len(values) // 2
    return values[sorted({0, 1, 3, half // 2, half // 2 + 3, half - 2, half - 1, half, half + 5})]


def round_float(type, values):
    if type in FORMATS or type == "tf32":
        return round_small(type, values)
    return round_to("f64" if type in WIDE_FLOATS else type, values)


def integer_casts(source):
    width = get_width(source)
    a = integer_edges(width)
    # Just past a tie of bf16, f32 and f64, where rounding twice would see a tie.
    past_ties = [(1 << width - 2) + (1 << width - 2 - p) + 1 for p in (8, 24, 53) if width > p + 4]
    a = np.array([*a, *past_ties, *(-n for n in past_ties)], object)
    pack = Pack(f"casts from {source}")
    x = pack.operand(source, a)
    for target in FIXED_INTEGERS if source == "index" else ["index"]:
        for op, read in (("index_cast", signed), ("index_castui", unsigned)):
            there = f"arith.{op} {x} : {source} to {target}"
            pack.check(there, target, read(a, width))
            back = f"arith.{op} {pack.define(there)} : {target} to {source}"
            pack.check(back, source, read(read(a, width), get_width(target)))
    if source == "index":
        return pack.row()
    for target in FIXED_INTEGERS:
        if get_width(target) < width:
            pack.check(f"arith.trunci {x} : {source} to {target}", target, a)
        elif get_width(target) > width:
            pack.check(f"arith.extsi {x} : {source} to {target}", target, a)
            pack.check(f"arith.extui {x} : {source} to {target}", target, unsigned(a, width))
    for op, read in (("sitofp", signed), ("uitofp", unsigned)):
        exact = np.array([to_long_double(n) for n in read(a, width)])
        for target in FLOATS if source in INTEGERS else (*FLOATS, "f8E5M2"):
            pack.check(f"arith.{op} {x} : {source} to {target}", target, round_float(target, exact))
        for first, second in (("f64", "f32"), ("f32", "bf16")):
            wide = pack.define(f"arith.{op} {x} : {source} to {first}")
            pack.check(f"arith.truncf {wide} : {first} to {second}", second, round_to(first, exact))
        # A comparison with a constant folds to one of integers.
        for type, bound, predicate in (
            ("f32", 2.5, "olt"),
            ("f32", -1.0, "oge"),
            ("f16", 7.0, "oeq"),
        ):
            real = pack.define(f"arith.{op} {x} : {source} to {type}")
            limit = pack.define(f"arith.constant {bound} : {type}")
            expected = integers.PREDICATES.get(f"s{predicate[1:]}", np.equal)(exact, bound)
            pack.check(f"arith.cmpf {predicate}, {real}, {limit} : {type}", "i1", expected)
    return pack.row()


def float_arithmetic(type):
    a, b = combinations(get_float_edges(type), get_float_edges(type))
    pack = Pack(f"arithmetic of {type}")
    neutral = [0, -0.0, 1, np.inf, -np.inf, np.nan] if type in ("bf16", "f32") else []
    x, y = pack.operand(type, a, neutral[:1]), pack.operand(type, b, neutral)
    # A type with no NaN has no answer where that is the result.
    has_nan = type[:2] not in ("f4", "f6")
    zeros = (a == 0) & (b == 0)
    greater_zero = np.where(np.signbit(a), b, a)
    lesser_zero = np.where(np.signbit(a), a, b)
    for op, expected in {
        "addf": a + b,
        "subf": a - b,
        "mulf": a * b,
        "divf": a / b,
        "remf": np.fmod(a, b),
        "maximumf": np.where(zeros, greater_zero, np.maximum(a, b)),
        "minimumf": np.where(zeros, lesser_zero, np.minimum(a, b)),
        "maxnumf": np.where(zeros, a, np.fmax(a, b)),
        "minnumf": np.where(zeros, a, np.fmin(a, b)),
    }.items():
        pack.check(
            f"arith.{op} {x}, {y} : {type}",
            type,
            round_float(type, expected),
            ulps=1 if type == "f80" else 0,
            is_unspecified=np.isnan(expected) & (not has_nan),
            alternative=np.where(zeros, b, round_float(type, expected)) if "num" in op else None,
        )
    pack.check(f"arith.negf {x} : {type}", type, round_float(type, -a))

    ordered = ~np.isnan(a) & ~np.isnan(b)
    tests = {"eq": a == b, "ne": a != b, "lt": a < b, "le": a <= b, "gt": a > b, "ge": a >= b}
    predicates = {"ord": ordered, "uno": ~ordered, "true": ordered | True, "false": ordered & False}
    predicates |= {f"o{name}": holds & ordered for name, holds in tests.items()}
    predicates |= {f"u{name}": holds | ~ordered for name, holds in tests.items()}
    for name in predicates if type in FLOATS else ("oeq", "ult"):
        pack.check(f"arith.cmpf {name}, {x}, {y} : {type}", "i1", predicates[name])
    is_less = pack.define(f"arith.cmpf olt, {x}, {y} : {type}")
    pack.check(f"arith.select {is_less}, {x}, {y} : {type}", type, np.where(a < b, a, b))

    # Each op rounds.
    if type not in WIDE_FLOATS:
        product = pack.define(f"arith.mulf {x}, {y} : {type}")
        expected = round_float(type, round_float(type, a * b).astype(np.float64) - a)
        pack.check(f"arith.subf {product}, {x} : {type}", type, expected)
    return pack.row(max_constants=12)


def wide_precision(type):
    a = np.ldexp(1.0, -np.array([53, 63, 64, 112, 113]))
    pack = Pack(f"precision of {type}")
    one = pack.define(f"arith.constant 1.0 : {type}")
    total = pack.define(f"arith.addf {pack.operand(type, a)}, {one} : {type}")
    last_bit = 2.0 ** (-63 if type == "f80" else -112)
    pack.check(f"arith.subf {total}, {one} : {type}", type, np.where(a >= last_bit, a, 0))
    for mode, step in (("upward", 2.0**-52), ("downward", 0)):
        rounded = f"arith.truncf {total} {mode} : {type} to f64"
        pack.check(rounded, "f64", np.where(a >= last_bit, 1 + step, 1))
    return pack.row()


def get_hard_cases(source, magnitudes):
    """Returns what `source` has at and around some of `magnitudes`, and halfway between them."""
    last = len(magnitudes) - 2
    index = np.array(sorted({0, 1, 2, last // 2, last // 2 + 1, last - 1, last}))
    points = np.concatenate([magnitudes[index], (magnitudes[index] + magnitudes[index + 1]) / 2])
    nudge = {"f16": 2.0**-10, "bf16": 2.0**-7, "f32": 2.0**-23, "f64": 2.0**-52}[source]
    points = np.outer(points, [1, -1, 1 + nudge, -1 - nudge, 1 - nudge]).ravel()
    return np.concatenate([round_to(source, points), edges(source)]).astype(np.float64)


def round_to_f32(a, mode):
    nearest = np.abs(a).astype(np.float32)
    below = np.where(nearest > np.abs(a), np.nextafter(nearest, np.float32(0)), nearest)
    above = np.minimum(np.nextafter(below, np.float32(np.inf)).astype(np.float64), 2.0**128)
    goes_up = choose(mode, a.astype(np.longdouble), below, above, below.view(np.int32) % 2 == 0)
    return np.copysign(np.where(goes_up, above, below), a)


def truncation(source, target, modes):
    if target == "f32":
        codes = np.array([0, 1, 2, 0x3F800000, 0x3F800001, 0x3F800002, 0x7F7FFFFF], np.int32)
        magnitudes = np.append(codes.view(np.float32), 2.0**128)
    else:
        magnitudes = get_magnitudes(target)
    a = get_hard_cases(source, magnitudes)
    pack = Pack(f"{source} to {target}")
    x, is_open = pack.operand(source, a), np.isnan(a) & (target[:2] in ("f4", "f6"))
    for mode in modes:
        expected = round_to_f32(a, mode) if target == "f32" else round_small(target, a, mode)
        code = f"arith.truncf {x} {mode} : {source} to {target}"
        pack.check(code, target, expected, is_unspecified=is_open)
    there = pack.define(f"arith.truncf {x} fastmath<contract> : {source} to {target}")
    back = f"arith.extf {there} fastmath<contract> : {target} to {source}"
    pack.check(back, source, round_float(target, a), is_unspecified=is_open)
    return pack.row(max_constants=6)


def extensions():
    pack = Pack("every small float")
    codes = np.arange(256).astype(object)
    byte = pack.operand("i8", codes)
    for type in FORMATS:
        values, bits = get_values(type), f"i{type[1]}"
        x = byte if bits == "i8" else pack.define(f"arith.trunci {byte} : i8 to {bits}")
        x = pack.define(f"arith.bitcast {x} : {bits} to {type}")
        for target in ("f32", "f16"):
            pack.check(f"arith.extf {x} : {type} to {target}", target, np.resize(values, 256))
    return pack.row(max_constants=12)


def float_casts(source):
    a = np.concatenate([get_float_edges(source), [-0.75, 127.5, -128, 255, 2.0**31, 2.0**63, 1e30]])
    a = round_float(source, a).astype(np.float64)
    pack = Pack(f"casts from {source}")
    x = pack.operand(source, a)
    whole = np.array([int(each) if np.isfinite(each) else 1 << 200 for each in a], object)
    for target in ("i1", "i8", "i17", "i32", "i64", "i128"):
        for op, read in (("fptosi", signed), ("fptoui", unsigned)):
            is_poison = (read(whole, get_width(target)) != whole).astype(bool)
            code = f"arith.{op} {x} : {source} to {target}"
            pack.check(code, target, whole, is_unspecified=is_poison)
    for target in ("f32", "f64"):
        if get_width(target) > get_width(source):
            pack.check(f"arith.extf {x} : {source} to {target}", target, a)
    if source in FLOATS:
        width, stored = get_width(source), round_to(source, a)
        bits = stored.view(f"i{stored.itemsize}") >> (8 * stored.itemsize - width)
        code = f"arith.bitcast {x} : {source} to i{width}"
        pack.check(code, f"i{width}", bits, is_unspecified=np.isnan(a))
        other = pack.define(f"arith.bitcast {pack.operand(source, -a)} : {source} to i{width}")
        zero = pack.define(f"arith.constant 0 : i{width}")
        code = f"arith.cmpi slt, {other}, {zero} : i{width}"
        pack.check(code, "i1", bits >= 0, is_unspecified=np.isnan(a))
    return pack.row(max_constants=12)


def scaling():
    a, scale = combinations(np.array([0, -0.5, 1.5, 6]), np.array([2.0**-3, 1, 16, np.nan]))
    pack = Pack("scaling")
    for scale_type in ("f8E8M0FNU", "f32"):
        by = pack.operand(scale_type, scale)
        for type in ("bf16", "f32"):
            small, wide = pack.operand("f4E2M1FN", a), pack.operand(type, a * 1.25)
            code = f"arith.scaling_extf {small}, {by} : f4E2M1FN, {scale_type} to {type}"
            pack.check(code, type, a * scale)
            code = f"arith.scaling_truncf {wide}, {by} upward : {type}, {scale_type} to f8E5M2"
            pack.check(code, "f8E5M2", round_small("f8E5M2", a * 1.25 / scale, "upward"))
    return pack.row(max_constants=6)


def tensors(extent):
    """The ops that are rewritten before they become loops, and folds that make a constant."""

    def of(element):
        return f"tensor<2x{extent}x{element}>"

    a, b, x = sample("i32", (5, 2, 9)), sample("i32", (5, 2, 9), 1) | 1, sample("f32", (5, 2, 9))
    a[0, 0, 0], b[0, 0, 0] = -(2**31), -1
    body = f"""
        $y0 = arith.remsi $x0, $x1 : {of("i32")}
        $y1 = arith.subi $x0, $x0 : {of("i32")}
        $y2 = arith.cmpi sle, $x0, $x0 : {of("i32")}
        $index = arith.index_cast $x0 : {of("i32")} to {of("index")}
        $byte = arith.index_castui $index : {of("index")} to {of("i8")}
        $y3 = arith.index_castui $byte : {of("i8")} to {of("index")}
        $small = arith.truncf $x2 downward : {of("f32")} to {of("f8E5M2")}
        $y4 = arith.extf $small : {of("f8E5M2")} to {of("f32")}
        $y5 = arith.select $y2, $x0, $x1 : {of("i1")}, {of("i32")}
        $y6, $y7 = arith.mulsi_extended $x0, $x1 : {of("i32")}"""
    product = a.astype(np.int64) * b
    expected = [("i32", np.fmod(a.astype(np.int64), b)), ("i32", a - a), ("i1", a <= a)]
    expected += [("index", a & 255), ("f32", round_small("f8E5M2", x, "downward")), ("i32", a)]
    expected += [("i32", product), ("i32", product >> 32)]
    return Row(
        "arith.remsi arith.subi arith.cmpi arith.index_castui arith.truncf",
        body,
        [Operand(of("i32"), a), Operand(of("i32"), b), Operand(of("f32"), x)],
        [Result(of(element), values) for element, values in expected],
    )


def table():
    for type in (*INTEGERS, *ODD_INTEGERS):
        yield from integers.get_rows(type, lambda op, x, y, t=type: f"arith.{op} {x}, {y} : {t}")
        yield integer_casts(type)
    for type in (*FLOATS, "f8E4M3FN", "f8E5M2FNUZ", "f4E2M1FN", *WIDE_FLOATS):
        yield float_arithmetic(type)
    for type in (*FLOATS, "f8E5M2", *WIDE_FLOATS):
        yield float_casts(type)
    yield from map(wide_precision, WIDE_FLOATS)
    for source, target in [("f64", "f32"), *itertools.product(("f64", "f32"), ("f16", "bf16"))]:
        yield truncation(source, target, MODES)
    for target, source, mode in zip(FORMATS, itertools.cycle(FLOATS), itertools.cycle(MODES[1:])):
        yield truncation(source, target, [mode])
        yield truncation("f32", target, [])
    yield truncation("f32", "tf32", ["upward"])
    yield extensions()
    yield scaling()
    yield from map(tensors, (9, "?"))
