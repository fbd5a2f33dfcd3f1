"""TOSA's ops, against NumPy that follows the pseudocode of the specification.

Each reference takes one example. Integers are int64 there, and floats float64.
"""

import functools
import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from edges import FLOATS, edges, sample, signed, unsigned
from rows import Operand, Refusal, Result, Row, get_width, round_to, tensor_type

INTEGERS = ("i8", "i16", "i32", "i64")
NAN_MODES = ("PROPAGATE", "IGNORE")
EXAMPLES = 3
# No .npy file holds these, so they are cast from and to a type that has all of their values.
CARRIERS = {"i4": "i8", "i48": "i64"} | dict.fromkeys(
    ("f8E4M3FN", "f8E5M2", "f8E8M0FNU", "f4E2M1FN", "f6E2M3FN"), "f32"
)


# Writing rows


@dataclass
class Tensor:
    """An operand that is known when running. `values` has the examples on its first axis."""

    element: str
    values: np.ndarray
    # The axes whose extents the type does not give.
    dynamic: tuple = ()
    constants: tuple = ()
    shared: bool = False


@dataclass
class Constant:
    code: str
    type: str
    value: np.ndarray


def constant(element, values):
    type = tensor_type([np.size(values)], element)
    values = np.array(values, float if "f" in element else np.int64, ndmin=1)
    code = f'"tosa.const"() {{values = dense<{values.tolist()}> : {type}}} : () -> {type}'
    return Constant(code, type, values)


def shape(*entries):
    values = f"dense<{list(entries) or ''}> : tensor<{len(entries)}xindex>"
    type = f"!tosa.shape<{len(entries)}>"
    return Constant(f"tosa.const_shape {{values = {values}}} : () -> {type}", type, entries)


def integers(element, extents, seed=0, low=None, high=None):
    """Returns examples that span an integer type, or small whole floats, whose sums are exact."""
    if low is None:
        low, high = (-4, 4) if "f" in element else get_limits(element)
    values = np.random.default_rng(seed).integers(low, high, (EXAMPLES, *extents), endpoint=True)
    return Tensor(element, values)


def extremes(element, extents, seed=0):
    return Tensor(element, sample(element, (EXAMPLES, *extents), seed))


def dynamic(tensor, *axes):
    return replace(tensor, dynamic=axes or tuple(range(tensor.values.ndim - 1)))


def get_limits(element):
    count = 1 << get_width(element)
    return (0, count - 1) if element[0] == "u" else (-count // 2, count // 2 - 1)


def hide(extents, axes):
    return ["?" if axis in axes else extent for axis, extent in enumerate(extents)]


def format_attribute(name, value):
    if name in ("nan_mode", "rounding_mode", "block_size"):
        return f"{name} = #tosa.{name}<{value}>"
    if name == "mode":
        return f"mode = #tosa.resize_mode<{value}>"
    if isinstance(value, bool):
        return f"{name} = {str(value).lower()}"
    if isinstance(value, int):
        return f"{name} = {value} : i32"
    if isinstance(value, tuple):
        return f"{name} = array<{'i32' if name == 'perms' else 'i64'}: {str(list(value))[1:-1]}>"
    return f"{name} = {value}"


def row(name, inputs, element, reference, *, allow=None, note="", **attributes):
    """Returns a row of one op. Its results are dynamic wherever they can be, if an operand is."""
    lines, names, types, operands, values = [], [], [], [], []
    for position, x in enumerate(inputs):
        if isinstance(x, Constant):
            lines.append(f"$c{position} = {x.code}")
            names.append(f"$c{position}")
            types.append(x.type)
            values.append(itertools.repeat(x.value))
            continue
        extents = hide(x.values.shape[1:], x.dynamic)
        carried = tensor_type(extents, CARRIERS.get(x.element, x.element))
        names.append(f"$x{len(operands)}")
        types.append(tensor_type(extents, x.element))
        operands.append(Operand(carried, x.values[0] if x.shared else x.values, x.shared))
        operands[-1].constants = x.constants
        if x.element in CARRIERS:
            lines.append(f"$n{position} = tosa.cast {names[-1]} : ({carried}) -> {types[-1]}")
            names[-1] = f"$n{position}"
        held = operands[-1].values
        held = held.astype({"f": np.float64, "b": bool}.get(held.dtype.kind, np.int64))
        values.append(itertools.repeat(held) if x.shared else held)

    examples = [reference(*example) for example in zip(*values, strict=False)]
    if not isinstance(examples[0], tuple):
        examples = [(example,) for example in examples]
    stacks = [np.array(stack) for stack in zip(*examples, strict=True)]
    extents = stacks[0].shape[1:]
    if any(isinstance(x, Tensor) and x.dynamic for x in inputs):
        extents = ["?" if extent != 1 else 1 for extent in extents]
    type, carried = (tensor_type(extents, e) for e in (element, CARRIERS.get(element, element)))

    results = "$r" if element in CARRIERS else ", ".join(f"$y{i}" for i in range(len(stacks)))
    formatted = ", ".join(itertools.starmap(format_attribute, attributes.items()))
    lines.append(
        f'{results} = "tosa.{name}"({", ".join(names)}) {{{formatted}}}'
        f" : ({', '.join(types)}) -> ({', '.join([type] * len(stacks))})"
    )
    if element in CARRIERS:
        lines.append(f"$y0 = tosa.cast $r : ({type}) -> {carried}")
    results = [Result(carried, stack) for stack in stacks]
    note = " ".join([note, *(str(value) for value in attributes.values())])
    return Row(f"tosa.{name}", "\n".join(lines), operands, list(map(allow or exact, results)), note)


def exact(result):
    return result


def within(ulps=0, absolute=0):
    return lambda result: replace(result, ulps=ulps, absolute=absolute)


def either_zero(result):
    """TOSA does not say which of two zeros is the larger."""
    expected = result.expected
    return replace(result, alternative=np.where(expected == 0, -expected, expected))


# Elementwise ops


def all_edges(element):
    values = edges(element)
    return Tensor(element, np.array([values, values[::-1]]))


def all_pairs(element, seconds=None):
    """Each example has every edge as its first operand, and one as its second."""
    firsts = edges(element)
    seconds = firsts if seconds is None else round_to(element, seconds)
    # These are what TOSA's folders look for.
    constants = tuple([value] for value in seconds[:3]) if element in ("f32", "i32") else ()
    return [
        Tensor(element, np.tile(firsts, (len(seconds), 1))),
        Tensor(element, seconds[:, None], constants=constants),
    ]


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


def unary():
    rounded = {"abs": np.abs, "ceil": np.ceil, "floor": np.floor, "reciprocal": np.reciprocal}
    approximate = {"cos": np.cos, "sin": np.sin, "exp": np.exp, "log": np.log, "tanh": np.tanh}
    approximate |= {"erf": np.vectorize(math.erf), "rsqrt": lambda x: 1 / np.sqrt(x)}
    for element in FLOATS:
        x, zero = all_edges(element), constant(element, 0)
        for name, reference in rounded.items():
            yield row(name, [x], element, reference)
        for name, reference in approximate.items():
            yield row(name, [x], element, reference, allow=within(4))
        yield row("negate", [x, zero, zero], element, lambda x, *_: -x)
        # In f16 the exponential of 12 overflows, though the sigmoid of -12 is not 0.
        x = Tensor(element, np.append(x.values, [[-12], [12]], axis=1))
        yield row("sigmoid", [x], element, sigmoid, allow=within(4))

    for element in INTEGERS:
        x, width = all_edges(element), get_width(element)
        low, high = get_limits(element)
        held = Tensor(element, np.maximum(x.values, low + 1))
        count = np.vectorize(lambda n, width=width: width - (int(n) % (1 << width)).bit_length())
        yield row("abs", [held], element, np.abs)
        yield row("bitwise_not", [x], element, np.invert)
        yield row("clz", [x], element, count)
        zeros = [-100, 27] if element == "i8" else [0, 0]
        yield row(
            "negate",
            [x if width < 32 else held, *(constant(element, zero) for zero in zeros)],
            element,
            lambda x, before, after, limits=(low, high): np.clip(after - (x - before), *limits),
        )
    yield row(
        "negate",
        [
            all_edges("i8"),
            Tensor("i8", np.array([[-128], [5]])),
            Tensor("i8", np.array([[127], [0]])),
        ],
        "i8",
        lambda x, before, after: np.clip(after - (x - before), -128, 127),
    )
    yield row("abs", [all_edges("ui8")], "ui8", np.abs)
    yield row("logical_not", [all_edges("i1")], "i1", np.logical_not)


def shift_right_rounding(x, count):
    return (x >> count) + ((count > 0) & (x >> np.maximum(count - 1, 0) & 1))


def apply_scale(value, multiplier, shift, double_round=False):
    value, multiplier, shift = (np.asarray(x).astype(object) for x in (value, multiplier, shift))
    half = (1 << shift) >> 1
    if double_round:
        half = half + (shift > 31) * np.where(value >= 0, 1 << 30, -(1 << 30)).astype(object)
    return np.asarray((value * multiplier + half) >> shift).astype(np.int64)


def binary():
    no_shift = constant("i8", 0)
    for element in (*FLOATS, *INTEGERS, "ui8"):
        pair = all_pairs(element)
        yield row("add", pair, element, np.add)
        yield row("sub", pair, element, np.subtract)
        yield row("equal", pair, "i1", np.equal)
        yield row("greater", pair, "i1", np.greater)
        yield row("greater_equal", pair, "i1", np.greater_equal)
        product = "i32" if element in ("i8", "i16", "ui8") else element
        yield row("mul", [*pair, no_shift], product, lambda x, y, _: x * y)
        for name, ignoring in (("maximum", np.fmax), ("minimum", np.fmin)):
            yield row(name, pair, element, getattr(np, name), allow=either_zero)
            if element in FLOATS:
                yield row(name, pair, element, ignoring, allow=either_zero, nan_mode="IGNORE")
        if element in FLOATS:
            yield row("pow", pair, element, np.power, allow=within(4))

    for element in INTEGERS:
        pair, width = all_pairs(element), get_width(element)
        for name in ("bitwise_and", "bitwise_or", "bitwise_xor"):
            yield row(name, pair, element, getattr(np, name))
        pair = all_pairs(element, [0, 1, 2, 3, width - 2, width - 1])
        yield row("logical_left_shift", pair, element, np.left_shift)
        yield row(
            "logical_right_shift",
            pair,
            element,
            lambda x, count, width=width: unsigned(x, width) >> count.astype(object),
        )
        yield row("arithmetic_right_shift", pair, element, np.right_shift, round=False)
        yield row("arithmetic_right_shift", pair, element, shift_right_rounding, round=True)
    for element in ("i32", "i64"):
        pair = all_pairs(element, [1, 2, -2, 7, -7, *get_limits(element)])
        yield row("intdiv", pair, element, lambda x, y: (x - np.fmod(x, y)) // y)
    for name in ("logical_and", "logical_or", "logical_xor"):
        yield row(name, all_pairs("i1"), "i1", getattr(np, name))

    factors = [extremes("i32", [12], seed) for seed in (1, 2)]
    yield row("mul", [*factors, constant("i8", 32)], "i32", apply_scale)
    yield row("mul", [*factors, Tensor("i8", np.array([[0], [31], [63]]))], "i32", apply_scale)


def broadcasting():
    x, y = integers("f32", [3, 1, 4]), integers("f32", [3, 2, 1], 1)
    flags = integers("i1", [1, 2, 4], 2)
    yield row("sub", [integers("f32", []), integers("f32", [], 1)], "f32", np.subtract)
    yield row("sub", [x, y], "f32", np.subtract)
    # A dynamic extent that turns out to be 1 stretches too.
    yield row("sub", [dynamic(x), dynamic(y)], "f32", np.subtract)
    yield row("sub", [dynamic(x), replace(y, shared=True)], "f32", np.subtract)
    yield row("sub", [dynamic(x), dynamic(integers("f32", [3, 1, 4], 1))], "f32", np.subtract)
    yield row("select", [dynamic(flags), dynamic(x), dynamic(y, 2)], "f32", np.where)
    for element in ("i1", *INTEGERS, *FLOATS):
        choices = [extremes(element, [3, 1, 4]), extremes(element, [3, 2, 1], 1)]
        yield row("select", [flags, *choices], element, np.where)


def clamps():
    for element, mode in itertools.product(FLOATS, NAN_MODES):
        larger, smaller = (np.fmax, np.fmin) if mode == "IGNORE" else (np.maximum, np.minimum)
        yield row(
            "clamp",
            [all_edges(element)],
            element,
            lambda x, larger=larger, smaller=smaller: smaller(larger(x, -1), 2.5),
            min_val=f"-1.0 : {element}",
            max_val=f"2.5 : {element}",
            nan_mode=mode,
        )
    # Neither is the identity: the first removes infinities, and the second NaNs.
    largest = float(np.finfo(np.float32).max)
    for limit, bits, mode in ((largest, "7F7FFFFF", "PROPAGATE"), (np.inf, "7F800000", "IGNORE")):
        yield row(
            "clamp",
            [all_edges("f32")],
            "f32",
            lambda x, limit=limit: np.clip(
                np.fmax(x, -limit) if limit == np.inf else x, -limit, limit
            ),
            min_val=f"0xF{bits[1:]} : f32",
            max_val=f"0x{bits} : f32",
            nan_mode=mode,
        )
    for element in (*INTEGERS, "ui8"):
        low, high = (
            limit + inwards for limit, inwards in zip(get_limits(element), (2, -1), strict=True)
        )
        yield row(
            "clamp",
            [all_edges(element)],
            element,
            lambda x, limits=(low, high): np.clip(x, *limits),
            min_val=f"{low} : {element}",
            max_val=f"{high} : {element}",
        )


def cast(x, element):
    if element == "i1":
        return x != 0
    if "f" in element or x.dtype.kind != "f":
        return x
    low, high = get_limits(element)
    return np.array([max(low, min(high, round(min(max(v, -1e30), 1e30)))) for v in x], object)


def casts():
    for source, target in itertools.permutations(("i1", *INTEGERS, "ui8", *FLOATS), 2):
        x = all_edges(source)
        if source in FLOATS and target not in (*FLOATS, "i1"):
            # The integer of a NaN is unpredictable.
            near = [limit + step for limit in get_limits(target) for step in (-0.5, 0, 0.5)]
            values = np.array([*edges(source)[:-1], 1.5, 2.5, -0.5, -1.5, 0.75, *near])
            x = Tensor(source, np.array([values, -values]))
        yield row("cast", [x], target, functools.partial(cast, element=target))

    # Each is followed by a cast back, and the two do not cancel.
    x = Tensor(
        "f32", np.array([[1.0625, 1.07, 1.1875, -3.3, 448, 2**-10], [0, -0.0, 1, 2, 3, 464]])
    )
    eighths = {1.0625: 1, 1.07: 1.125, 1.1875: 1.25, -3.3: -3.25, 2**-10: 0, 464: 448}
    nearest = np.vectorize(lambda x: eighths.get(round(x, 10 if abs(x) < 1 else 4), x), [float])
    yield row("cast", [x], "f8E4M3FN", nearest)
    yield row("cast", [all_edges("i64")], "i48", lambda x: signed(x, 48))
    yield row("cast", [all_edges("i8")], "i4", lambda x: signed(x, 4))
    yield row("cast", [dynamic(integers("i32", [2, 3]))], "f32", lambda x: x)


def rescale_row(x, target, multipliers, shifts, zeros=(0, 0), mode="SINGLE_ROUND", is_unsigned=""):
    """`is_unsigned` names the side whose signless integers are read as unsigned."""
    from_unsigned = is_unsigned == "input" or x.element[0] == "u"
    to_unsigned = is_unsigned == "output" or target[0] == "u"

    def reference(value, multiplier, shift, before, after):
        if from_unsigned:
            value, before = (unsigned(each, get_width(x.element)) for each in (value, before))
        if to_unsigned:
            after = unsigned(after, get_width(target))
        scaled = apply_scale(value - before[0], multiplier, shift, mode == "DOUBLE_ROUND")
        limits = get_limits("u" + target if to_unsigned else target)
        return np.clip(scaled + after[0], *limits).reshape(value.shape)

    zeros = [
        zero if isinstance(zero, Tensor) else constant(element, zero)
        for zero, element in zip(zeros, (x.element, target), strict=True)
    ]
    is_constant = isinstance(shifts, Constant)
    return row(
        "rescale",
        [x, multipliers, shifts, *zeros],
        target,
        reference,
        scale32="i32" in (multipliers.type if is_constant else multipliers.element),
        rounding_mode=mode,
        per_channel=(shifts.value if is_constant else shifts.values).shape[-1] > 1,
        input_unsigned=from_unsigned,
        output_unsigned=to_unsigned,
    )


def fixed_point():
    half, third = constant("i32", 1 << 30), constant("i32", 1431655765)
    for source, target in itertools.product(("i8", "i16", "i32"), repeat=2):
        zeros = [zero * (element == "i8") for zero, element in ((-128, source), (9, target))]
        shift = constant("i8", 32 + max(get_width(source) - get_width(target) - 2, 0))
        yield rescale_row(all_edges(source), target, third, shift, zeros)
    # Quarters, which rounding twice takes for halves.
    x = Tensor("i32", np.arange(-12, 12).reshape(2, 12))
    yield rescale_row(x, "i8", half, constant("i8", 32))
    yield rescale_row(x, "i8", half, constant("i8", 32), mode="DOUBLE_ROUND")
    yield rescale_row(x, "i8", half, constant("i8", 31), mode="DOUBLE_ROUND")
    yield rescale_row(x, "i8", constant("i32", 715827883), constant("i8", 31), mode="INEXACT_ROUND")
    shift = constant("i8", 30)
    yield rescale_row(all_edges("ui8"), "i8", half, shift, (200, -3))
    yield rescale_row(all_edges("i8"), "ui8", half, shift, (-3, 200))
    yield rescale_row(all_edges("i8"), "i16", half, shift, (-56, 0), is_unsigned="input")
    yield rescale_row(all_edges("i16"), "i16", half, shift, (0, -32768), is_unsigned="output")
    yield rescale_row(integers("i48", [9]), "i16", constant("i16", 30000), constant("i8", 46))
    yield rescale_row(integers("i8", []), "i8", third, constant("i8", 31), (1, 2))

    x = integers("i8", [2, 3])
    yield rescale_row(
        x, "i8", constant("i32", [1 << 30, 0, 2**31 - 1]), constant("i8", [29, 9, 62])
    )
    scales = [integers("i32", [3], 1, 0, 2**31 - 1), integers("i8", [3], 2, 29, 34)]
    zeros = [integers("i8", [1], seed) for seed in (3, 4)]
    yield rescale_row(dynamic(x, 0), "i8", *scales, zeros, "DOUBLE_ROUND")

    scales = [
        integers("i32", [9]),
        integers("i32", [9], 1, 0, 2**31 - 1),
        integers("i8", [9], 2, 31, 40),
    ]
    for mode in ("SINGLE_ROUND", "DOUBLE_ROUND"):
        reference = functools.partial(apply_scale, double_round=mode == "DOUBLE_ROUND")
        yield row("apply_scale", scales, "i32", reference, rounding_mode=mode)
    yield Row(
        "tosa.apply_scale",
        "$y0 = tosa.apply_scale $x0, $x1, $x2 {rounding_mode = DOUBLE_ROUND}"
        " : (i32, i32, i8) -> i32",
        [Operand(x.element, x.values[0]) for x in scales],
        [Result("i32", apply_scale(*(x.values[0] for x in scales), True))],
    )

    def interpolate(x, table):
        base, following = table[(x + 32768) >> 7], table[((x + 32768) >> 7) + 1]
        return (base << 7) + (following - base) * (x & 127)

    table = integers("i8", [256])
    yield row("table", [extremes("i8", [12]), table], "i8", lambda x, table: table[x + 128])
    table = replace(integers("i16", [513], 0, -16000, 16000), shared=True)
    yield row("table", [dynamic(extremes("i16", [3, 5])), dynamic(table)], "i32", interpolate)


# Reductions and windows


def awkward_rows(element):
    """Has, in each example, a row that is all one edge, and rows of several."""
    values = edges(element)
    rows = sample(element, (len(values), 3, 4))
    rows[:, 0] = values[:, None]
    rows[:, 1, :2] = values[-1]
    rows[:, 1, 2:] = values[:, None]
    return Tensor(element, rows)


def argmax(x, axis, mode):
    """The first NaN wins, or no NaN does."""
    if mode == "PROPAGATE" or x.dtype.kind != "f":
        return x.argmax(axis)
    return (x == np.fmax.reduce(x, axis, keepdims=True)).argmax(axis)


def along(ufunc, axis):
    return functools.partial(ufunc.reduce, axis=axis, keepdims=True)


def reductions():
    for element in (*FLOATS, *INTEGERS, "ui8"):
        x = awkward_rows(element)
        for mode in NAN_MODES[: 1 + (element in FLOATS)]:
            larger, smaller = (np.fmax, np.fmin) if mode == "IGNORE" else (np.maximum, np.minimum)
            options = {"allow": either_zero, "axis": 1, "nan_mode": mode}
            yield row("reduce_max", [x], element, along(larger, 1), **options)
            yield row("reduce_min", [x], element, along(smaller, 1), **options)
            reference = functools.partial(argmax, axis=1, mode=mode)
            yield row("argmax", [x], "i32", reference, axis=1, nan_mode=mode)
    for element in (*FLOATS, "i32", "i64"):
        x = integers(element, [3, 4])
        yield row("reduce_sum", [x], element, along(np.add, 0), axis=0)
        yield row("reduce_product", [x], element, along(np.multiply, 1), axis=1)
    x = integers("i1", [2, 8])
    yield row("reduce_all", [x], "i1", along(np.logical_and, 0), axis=0)
    yield row("reduce_any", [x], "i1", along(np.logical_or, 0), axis=0)

    x = dynamic(integers("f32", [2, 70, 3]))
    yield row("reduce_sum", [x], "f32", along(np.add, 1), axis=1)
    yield row("reduce_max", [x], "f32", along(np.maximum, 2), axis=2)
    yield row("argmax", [x], "i64", lambda x: x.argmax(1), axis=1)
    yield row("argmax", [integers("i8", [300], 0, -9, 9)], "i32", np.argmax, axis=0)

    # A total of 16 bits would stop growing, or overflow on the way.
    for element in ("f16", "bf16"):
        x = integers(element, [1, 1, 3000], 0, 1, 2)
        zero = constant(element, 0)
        yield row("reduce_sum", [x], element, along(np.add, 2), axis=2)
        column = Tensor(element, x.values.reshape(-1, 1, 3000, 1))
        yield row("matmul", [x, column, zero, zero], element, lambda x, y, *_: x @ y)
    x = Tensor("f16", np.array([[256, 512, 1 / 1024], [2**-14, 2**-14, 2**14]]))
    yield row("reduce_product", [x], "f16", along(np.multiply, 0), axis=0)


def windows(image, kernel, pad, stride, dilation=(1, 1, 1)):
    """Yields each position of the result, with the taps that lie in the image and their pixels."""
    axes = []
    for i, taps in enumerate(kernel):
        extent, before, after = image.shape[i + 1], pad[2 * i], pad[2 * i + 1]
        count = (extent - 1 + before + after - (taps - 1) * dilation[i]) // stride[i] + 1
        starts = [position * stride[i] - before for position in range(count)]
        pixels = [[(tap, start + tap * dilation[i]) for tap in range(taps)] for start in starts]
        axes.append([[pair for pair in each if 0 <= pair[1] < extent] for each in pixels])
    for window in itertools.product(*axes):
        pairs = [tuple(zip(*choice, strict=True)) for choice in itertools.product(*window)]
        yield [len(axis) for axis in axes], [(tap, image[:, *pixel]) for tap, pixel in pairs]


def slide(image, combine, *window):
    counts, results = zip(
        *((c, combine(pairs)) for c, pairs in windows(image, *window)), strict=True
    )
    return np.stack(results, 1).reshape(len(image), *counts[0], -1)


def max_pool_row(x, mode="PROPAGATE", kernel=(2, 3), pad=(1, 0, 2, 1), stride=(1, 2)):
    larger = np.fmax if mode == "IGNORE" else np.maximum

    def reference(image):
        return slide(image, lambda pairs: larger.reduce([p for _, p in pairs]), kernel, pad, stride)

    window = {"kernel": kernel, "pad": pad, "stride": stride}
    return row("max_pool2d", [x], x.element, reference, allow=either_zero, nan_mode=mode, **window)


def avg_pool_row(x, zeros=None, acc_type="f32", kernel=(2, 3), pad=(1, 0, 2, 1), stride=(1, 2)):
    def reference(image, before, after):
        def average(pairs):
            total, count = sum(pixel - before for _, pixel in pairs), len(pairs)
            if x.element in FLOATS:
                return total / count
            bits = (count - 1).bit_length()
            mean = apply_scale(total, (((1 << 30) + 1) << bits) // count, 30 + bits)
            return np.clip(mean + after, *get_limits(x.element))

        return slide(image, average, kernel, pad, stride)

    inputs = [x, *(zeros or [constant(x.element, 0)] * 2)]
    window = {"kernel": kernel, "pad": pad, "stride": stride}
    return row("avg_pool2d", inputs, x.element, reference, acc_type=acc_type, **window)


def pools():
    extents = [1, 3, 4, 2]
    for element in (*FLOATS, "i8", "i16", "ui8"):
        x = extremes(element, extents)
        x.values[0] = -np.inf if element in FLOATS else get_limits(element)[0]
        for mode in NAN_MODES[: 1 + (element in FLOATS)]:
            yield max_pool_row(x, mode)
    for element in FLOATS:
        yield avg_pool_row(integers(element, extents))
    yield avg_pool_row(integers("f16", extents, 0, 30000, 60000), acc_type="f16")
    yield avg_pool_row(integers("i8", extents), [constant("i8", -128), constant("i8", 9)], "i32")
    yield avg_pool_row(integers("i16", extents), acc_type="i32")
    zeros = [integers("i8", [1], seed) for seed in (1, 2)]
    yield avg_pool_row(dynamic(integers("i8", extents)), zeros, "i32")
    # The last column is in no window.
    x = dynamic(integers("f32", [2, 5, 7, 3]))
    yield max_pool_row(x)
    yield avg_pool_row(x)
    yield avg_pool_row(x, kernel=(2, 2), pad=(0, 0, 0, 0), stride=(2, 2))


# Sums of products


def convolve(image, weight, bias, image_zero, weight_zero, *, pad, stride, dilation):
    def combine(pairs):
        products = (pixel @ (weight - weight_zero)[:, *tap].T for tap, pixel in pairs)
        return sum(products, np.zeros((len(image), len(weight)), image.dtype))

    return slide(image - image_zero, combine, weight.shape[1:-1], pad, stride, dilation) + bias


def convolve_depthwise(image, weight, bias, image_zero, weight_zero, *, pad, stride, dilation):
    def combine(pairs):
        return sum(pixel[..., None] * (weight - weight_zero)[tap] for tap, pixel in pairs)

    return slide(image - image_zero, combine, weight.shape[:2], pad, stride, dilation) + bias


def convolve_transposed(image, weight, bias, image_zero, weight_zero, *, out_pad, stride):
    sizes = [
        (image.shape[i + 1] - 1) * stride[i] + sum(out_pad[2 * i : 2 * i + 2]) + weight.shape[i + 1]
        for i in (0, 1)
    ]
    sums = np.zeros((len(image), *sizes, len(weight)), image.dtype)
    for y, x, dy, dx in np.ndindex(*image.shape[1:3], *weight.shape[1:3]):
        target = y * stride[0] + out_pad[0] + dy, x * stride[1] + out_pad[2] + dx
        if 0 <= target[0] < sizes[0] and 0 <= target[1] < sizes[1]:
            sums[:, *target] += (image[:, y, x] - image_zero) @ (weight[:, dy, dx] - weight_zero).T
    return sums + bias


def convolutions():
    plane = {"pad": (1, 0, 2, 1), "stride": (2, 1), "dilation": (1, 2)}
    space = {"pad": (0, 1, 1, 0, 2, 1), "stride": (1, 2, 1), "dilation": (1, 1, 2)}
    spread = {"out_pad": (-1, 2, 1, -2), "stride": (3, 2)}
    # The op, its reference and window, and the extents of the image, the weight and the bias.
    kinds = [
        ("conv2d", convolve, plane, [1, 3, 4, 2], [3, 2, 3, 2], 3),
        ("conv3d", convolve, space, [1, 2, 3, 3, 2], [3, 2, 2, 2, 2], 3),
        ("depthwise_conv2d", convolve_depthwise, plane, [1, 3, 4, 2], [2, 3, 2, 2], 4),
        ("transpose_conv2d", convolve_transposed, spread, [1, 2, 3, 2], [3, 2, 3, 2], 3),
    ]
    # The elements of the image, the weight, the result and the accumulator.
    modes = [("f32",) * 4, ("f16",) * 4, ("bf16", "bf16", "bf16", "f32")]
    modes += [("i8", "i8", "i32", "i32"), ("i16", "i8", "i48", "i48"), ("i8", "i4", "i32", "i32")]
    modes += [("f8E4M3FN", "f8E4M3FN", "f16", "f16"), ("f64", "f64", "f64", "f32")]
    for name, convolution, window, image, weight, channels in kinds:
        reference = functools.partial(convolution, **window)
        for source, factor, target, acc_type in modes if name == "conv2d" else modes[:5]:
            inputs = [integers(source, image), integers(factor, weight, 1)]
            inputs += [integers(target, [channels], 2, -99, 99)]
            inputs += [constant(x, zero * (x == "i8")) for x, zero in ((source, -128), (factor, 3))]
            yield row(name, inputs, target, reference, acc_type=acc_type, **window)

        inputs = [dynamic(integers("f32", [2, *image[1:]]))]
        inputs += [replace(dynamic(integers("f32", weight, 1)), shared=True)]
        inputs += [dynamic(integers("f32", [1], 2)), constant("f32", 0), constant("f32", 0)]
        yield row(name, inputs, "f32", reference, acc_type="f32", **window)
        inputs = [integers("i8", image), replace(integers("i8", weight, 1), shared=True)]
        inputs += [constant("i32", 7), integers("i8", [1], 2), integers("i8", [1], 3)]
        yield row(name, inputs, "i32", reference, acc_type="i32", **window)


def matrix_products():
    def multiply(lhs, rhs, lhs_zero, rhs_zero):
        return (lhs - lhs_zero) @ (rhs - rhs_zero)

    modes = [(element, element) for element in FLOATS] + [("f16", "f32"), ("bf16", "f32")]
    for source, target in [*modes, ("i8", "i32"), ("i16", "i48"), ("f8E5M2", "f16")]:
        inputs = [integers(source, [2, 3, 4]), integers(source, [2, 4, 2], 1)]
        inputs += [constant(source, zero * (source == "i8")) for zero in (-128, 127)]
        yield row("matmul", inputs, target, multiply)
    inputs = [dynamic(integers("i8", [2, 3, 4])), dynamic(integers("i8", [2, 4, 2], 1))]
    yield row("matmul", [*inputs, integers("i8", [1], 2), constant("i8", 0)], "i32", multiply)

    def expand(data, scales):
        return data * np.repeat(scales, 32, -1)

    def multiply_scaled(lhs, lhs_scales, rhs, rhs_scales):
        return expand(lhs, lhs_scales) @ expand(rhs, rhs_scales).swapaxes(1, 2)

    def scaled(element, *extents):
        powers = integers("i8", [*extents, 2], 1, -3, 3).values
        return [integers(element, [*extents, 64]), Tensor("f8E8M0FNU", 2.0**powers)]

    size = {"block_size": "BLOCK_SIZE_32"}
    for element in ("f8E4M3FN", "f6E2M3FN", "f4E2M1FN"):
        yield row("cast_from_block_scaled", scaled(element, 2), "f32", expand, **size)
    inputs = [*scaled("f8E5M2", 2, 3), *scaled("f8E5M2", 1, 2)]
    yield row("matmul_t_block_scaled", inputs, "f32", multiply_scaled, **size)


def fourier_transforms():
    def split(spectrum):
        return spectrum.real, spectrum.imag

    def forward(real, imaginary):
        return split(np.fft.fft2(real + 1j * imaginary))

    def inverse(real, imaginary):
        return split(np.fft.ifft2(real + 1j * imaginary, norm="forward"))

    parts = [integers("f32", [2, 4, 8], seed) for seed in (0, 1)]
    close = within(absolute=2e-5)
    yield row("fft2d", parts, "f32", forward, allow=close, inverse=False)
    yield row("fft2d", list(map(dynamic, parts)), "f32", inverse, allow=close, inverse=True)
    for x, allow in [
        (parts[0], close),
        (dynamic(integers("f64", [1, 2, 16])), within(absolute=1e-13)),
        (integers("f16", [1, 8, 1]), within(1, 1e-5)),
    ]:
        yield row("rfft2d", [x], x.element, lambda x: split(np.fft.rfft2(x)), allow=allow)


# Moving elements


def layouts():
    def pad(x, padding, fill):
        return np.pad(x, np.reshape(padding, (-1, 2)), constant_values=fill[0])

    def cut(x, starts, sizes):
        ends = [
            None if size < 0 else start + size for start, size in zip(starts, sizes, strict=True)
        ]
        return x[tuple(map(slice, starts, ends))]

    def gather(values, indices):
        return np.take_along_axis(values, indices[..., None], 1)

    def scatter(values, indices, updates):
        values = values.copy()
        np.put_along_axis(values, indices[..., None], updates, 1)
        return values

    rows = np.array([[[2, 0], [1, 2]], [[0, 1], [0, 2]], [[1, 0], [2, 1]]])
    elements = [
        (element, False) for element in ("i1", "i8", "ui8", "i16", "i32", "f16", "bf16", "f32")
    ]
    for element, is_dynamic in [*elements, ("f64", True), ("i64", True)]:
        x, y = extremes(element, [2, 3, 2]), extremes(element, [2, 2, 2], 1)
        indices = Tensor("i64" if is_dynamic else "i32", rows)
        if is_dynamic:
            x, y, indices = map(dynamic, (x, y, indices))
        yield row("identity", [x], element, lambda x: x)
        yield row("concat", [x, y, x], element, lambda *parts: np.concatenate(parts, 1), axis=1)
        yield row("pad", [x, shape(0, 1, 2, 0, 1, 1), extremes(element, [1], 2)], element, pad)
        yield row("reshape", [x, shape(3, -1)], element, np.reshape)
        yield row("reverse", [x], element, lambda x: x[:, ::-1], axis=1)
        yield row("slice", [x, shape(1, 1, 0), shape(1, 2, -1)], element, cut)
        yield row("tile", [x, shape(2, 1, 3)], element, np.tile)
        yield row("transpose", [x], element, lambda x: x.transpose(1, 2, 0), perms=(1, 2, 0))
        yield row("gather", [x, indices], element, gather)
        yield row("scatter", [x, indices, y], element, scatter)

    x = integers("f32", [2, 1, 6])
    for extents in ((12,), (2, 2, 3, 1), (2, 1, 6)):
        yield row("reshape", [x, shape(*extents)], "f32", np.reshape)
    yield row("reshape", [integers("f32", []), shape(1, 1)], "f32", np.reshape)
    yield row("reshape", [dynamic(integers("f32", [1, 1])), shape()], "f32", np.reshape)
    yield row("concat", [x], "f32", lambda x: x, axis=0)
    yield row("pad", [x, shape(0, 0, 1, 0, 0, 0), constant("f32", -0.0)], "f32", pad)
    yield row("tile", [x, shape(1, 3, 1)], "f32", np.tile)
    table = replace(integers("f32", [2, 3, 5]), shared=True)
    yield row("gather", [table, Tensor("i32", rows)], "f32", gather)
    yield row(
        "scatter", [table, Tensor("i32", rows), integers("f32", [2, 2, 5], 1)], "f32", scatter
    )


def resize(image, scale, offset, border, *, mode):
    axes = []
    for i in (0, 1):
        extent, unit, step = image.shape[i + 1], scale[2 * i], scale[2 * i + 1]
        count = ((extent - 1) * unit - offset[i] + border[i]) // step + 1
        pixel, rest = np.divmod(np.arange(count) * step + offset[i], unit)
        before, after = np.maximum(pixel, 0), np.minimum(pixel + 1, extent - 1)
        if mode == "NEAREST_NEIGHBOR":
            axes.append([(np.where(2 * rest >= unit, after, before), np.ones(count, int))])
        elif image.dtype.kind == "f":
            axes.append([(before, 1 - rest / unit), (after, rest / unit)])
        else:
            axes.append([(before, unit - rest), (after, rest)])
    return sum(
        image[:, y][:, :, x] * weight_y[:, None, None] * weight_x[:, None]
        for (y, weight_y), (x, weight_x) in itertools.product(*axes)
    )


def resizes():
    # Larger along one axis, smaller along the other, and past the borders.
    mixed = [shape(6, 2, 2, 3), shape(-2, 1), shape(2, -1)]
    for mode in ("NEAREST_NEIGHBOR", "BILINEAR"):
        reference = functools.partial(resize, mode=mode)
        close = within(1, 2e-6) if mode == "BILINEAR" else either_zero
        for element in (*FLOATS, "i8", "i16"):
            target = {"i8": "i32", "i16": "i48"}.get(element) if mode == "BILINEAR" else None
            inputs = [integers(element, [1, 2, 5, 2]), *mixed]
            yield row("resize", inputs, target or element, reference, allow=close, mode=mode)
        inputs = [dynamic(integers("f32", [2, 3, 5, 2])), *mixed]
        yield row("resize", inputs, "f32", reference, allow=close, mode=mode)
        # Integers are scaled though nothing moves.
        inputs = [integers("i8", [1, 1, 2, 2]), shape(3, 1, 2, 2), shape(0, 0), shape(2, 0)]
        yield row("resize", inputs, "i32" if mode == "BILINEAR" else "i8", reference, mode=mode)


def shapes():
    """Each row has a shape computed from the extents 7 and 3, and tiles a number by it."""
    one, two = "!tosa.shape<1>", "!tosa.shape<2>"
    start = f"""
        $rows = tosa.dim $x0 {{axis = 0 : i32}} : (TYPE) -> {one}
        $columns = tosa.dim $x0 {{axis = 1 : i32}} : (TYPE) -> {one}
        $four = {shape(4).code}
        $a = tosa.concat_shape $rows, $four : ({one}, {one}) -> {two}
        $b = tosa.concat_shape $columns, $columns : ({one}, {one}) -> {two}
        $two = {constant("i32", 2).code}
        $one = {constant("i32", 1).code}"""
    entries = {"add": (10, 7), "sub": (4, 1), "mul": (21, 12), "div_floor": (2, 1), "mod": (1, 1)}
    entries |= {"div_ceil": (3, 2), "max": (7, 4), "min": (3, 3)}
    codes = dict.fromkeys(entries, f"$a, $b : ({two}, {two})")
    entries |= {"exp2": (128, 16), "log2_ceil": (3, 2), "log2_floor": (2, 2), "slice": (4, 3)}
    codes["slice"] = "$both, $one, $two : (!tosa.shape<4>, tensor<1xi32>, tensor<1xi32>)"
    start += f"\n$both = tosa.concat_shape $a, $b : ({two}, {two}) -> !tosa.shape<4>"

    numbers = integers("i8", [1, 1]).values
    for (name, extents), is_dynamic in itertools.product(entries.items(), (False, True)):
        type = "tensor<?x?xi8>" if is_dynamic else "tensor<7x3xi8>"
        yield Row(
            f"tosa.{name}_shape tosa.dim tosa.concat_shape tosa.const_shape",
            f"""{start.replace("TYPE", type)}
            $s = tosa.{name}_shape {codes.get(name, f"$a : ({two})")} -> {two}
            $y0 = tosa.tile $x1, $s : (tensor<1x1xi8>, {two}) -> tensor<?x?xi8>""",
            [Operand(type, np.zeros((EXAMPLES, 7, 3))), Operand("tensor<1x1xi8>", numbers)],
            [Result("tensor<?x?xi8>", np.tile(numbers, (1, *extents)))],
        )

    x, type = integers("f32", [4, 3]).values, "tensor<?x?xf32>"
    yield Row(
        "tosa.reshape tosa.slice",
        f"""{start.replace("TYPE", type)}
        $turned = tosa.concat_shape $columns, $rows : ({one}, {one}) -> {two}
        $y0 = tosa.reshape $x0, $turned : ({type}, {two}) -> {type}
        $extents = tosa.concat_shape $rows, $columns : ({one}, {one}) -> {two}
        $corner = tosa.sub_shape $extents, $b : ({two}, {two}) -> {two}
        $y1 = tosa.slice $x0, $corner, $b : ({type}, {two}, {two}) -> {type}""",
        [Operand(type, x)],
        [Result(type, x.reshape(-1, 3, 4)), Result(type, x[:, 1:])],
        "by computed shapes",
    )
    yield Row(
        "tosa.abs tosa.reduce_max",
        """$a = tosa.abs $x0 : (tensor<4x3xf32>) -> tensor<*xf32>
        $m = tosa.reduce_max $a {axis = 1 : i32} : (tensor<*xf32>) -> tensor<*xf32>
        $y0 = tosa.sub $a, $m : (tensor<*xf32>, tensor<*xf32>) -> tensor<4x3xf32>""",
        [Operand("tensor<4x3xf32>", x)],
        [Result("tensor<4x3xf32>", abs(x) - abs(x).max(2, keepdims=True))],
        "through unranked values",
    )


# Control flow, constants and quantized types


def control_flow():
    x, flags = integers("f32", [3]).values, np.array([True, False, True])
    for extents, type in (
        ([], "tensor<3xf32>"),
        ([1, 1], "tensor<3xf32>"),
        (["?"], "tensor<?xf32>"),
    ):
        condition = tensor_type(extents, "i1")
        yield Row(
            "tosa.cond_if tosa.yield",
            f"""$y0 = tosa.cond_if $x0 ($a = $x1) : {condition} ({type}) -> {type} {{
            ^bb0($a: {type}):
              $abs = tosa.abs $a : ({type}) -> {type}
              tosa.yield $abs : {type}
            }} else {{
            ^bb0($a: {type}):
              tosa.yield $a : {type}
            }}""",
            [Operand(condition, flags.reshape(-1, *[1] * len(extents))), Operand(type, x)],
            [Result(type, np.where(flags[:, None], abs(x), x))],
        )

    counts = np.array([3, 0, 1])
    for extents, element in (([], "f32"), ([1], "ui8")):
        count, flag = tensor_type(extents, "i32"), tensor_type(extents, "i1")
        type = tensor_type([3], element)
        yield Row(
            "tosa.while_loop tosa.const",
            f"""$one = "tosa.const"() {{values = dense<1> : {count}}} : () -> {count}
            $left, $y0 = tosa.while_loop ($n = $x0, $a = $x1)
                : ({count}, {type}) -> ({count}, {type}) {{
              $more = tosa.greater_equal $n, $one : ({count}, {count}) -> {flag}
              tosa.yield $more : {flag}
            }} do {{
            ^bb0($n: {count}, $a: {type}):
              $fewer = tosa.sub $n, $one : ({count}, {count}) -> {count}
              $twice = tosa.add $a, $a : ({type}, {type}) -> {type}
              tosa.yield $fewer, $twice : {count}, {type}
            }}""",
            [Operand(count, counts.reshape(-1, *extents)), Operand(type, abs(x))],
            [Result(type, abs(x) << counts[:, None])],
        )


def globals_that_are_read():
    x, type = integers("f32", [3]).values, "tensor<3xf32>"
    weights = "dense<[1.0, 0.0, 3.0]> : tensor<3xf32>"
    sources = {
        "tosa.variable tosa.variable_read": (
            f"tosa.variable @variable = {weights}",
            f"tosa.variable_read @variable : {type}",
        ),
        "ml_program.global_load_const": (
            f"ml_program.global public @fixed({weights}) : {type}",
            f"ml_program.global_load_const @fixed : {type}",
        ),
        "ml_program.global_load": (
            f"ml_program.global private mutable @unwritten({weights}) : {type}",
            f"ml_program.global_load @unwritten : {type}",
        ),
        "ml_program.global dense_resource": (
            f"ml_program.global private @stored(dense_resource<blob> : {type}) : {type}\n"
            '{-# dialect_resources: {builtin: {blob: "0x040000000000803F0000000000004040"}} #-}',
            f"ml_program.global_load_const @stored : {type}",
        ),
        "tosa.const sparse": (
            "",
            f'"tosa.const"() {{values = sparse<[[0], [2]], [1.0, 3.0]> : {type}}} : () -> {type}',
        ),
    }
    for ops, (prelude, load) in sources.items():
        body = f"$w = {load}\n$y0 = tosa.add $x0, $w : ({type}, {type}) -> {type}"
        yield Row(
            ops, body, [Operand(type, x)], [Result(type, np.add(x, [1, 0, 3]))], prelude=prelude
        )


def quantization():
    x = np.array([[0.24, 0.25, 0.75, -0.75], [63.5, -1e30, np.inf, 7]])
    x = np.array([x, -x, x / 16])
    real = "tensor<2x4xf32>"
    blocks = np.repeat([[0.5, 1], [2, 4]], 2, 1), np.repeat([[0, 1], [2, -3]], 2, 1)
    for parameters, element, scale, zero, limits in [
        ("i8:f32, 0.5:-3", "i8", 0.5, -3, (-128, 127)),
        ("u8:f32, 0.5:128", "i8", 0.5, 128, (0, 255)),
        ("i8<-7:7>:f32, 0.5", "i8", 0.5, 0, (-7, 7)),
        ("i32:f32, 0.5", "i32", 0.5, 0, get_limits("i32")),
        ("i16:f32:0, {0.5:1, 2.0:-4}", "i16", [[0.5], [2]], [[1], [-4]], get_limits("i16")),
        ("i8:f32:{0:1, 1:2}, {{0.5, 1.0:1}, {2.0:2, 4.0:-3}}", "i8", *blocks, (-128, 127)),
    ]:
        type, stored = f"tensor<2x4x!quant.uniform<{parameters}>>", f"tensor<2x4x{element}>"
        codes = np.clip(np.rint(x / scale + zero), *limits).astype(np.int64)
        yield Row(
            "quant.qcast quant.dcast quant.scast",
            f"""$q = quant.qcast $x0 : {real} to {type}
            $y0 = quant.scast $q : {type} to {stored}
            $y1 = quant.dcast $q : {type} to {real}""",
            [Operand(real, x)],
            [Result(stored, codes), Result(real, (codes - zero) * scale)],
            parameters,
        )

    type = "!quant.uniform<i8:f16, 0.5:1>"
    yield Row(
        "quant.qcast quant.dcast",
        f"$q = quant.qcast $x0 : f16 to {type}\n$y0 = quant.dcast $q : {type} to f16",
        [Operand("f16", [0.3, 1000, -np.inf])],
        [Result("f16", np.array([0.5, 63, -64.5]))],
    )
    # TOSA computes on the stored integers, which are unsigned here.
    type, codes = "tensor<4x!quant.uniform<u8:f32, 0.5:3>>", extremes("ui8", [4]).values
    yield Row(
        "tosa.maximum tosa.const",
        f"""$q = quant.scast $x0 : tensor<4xi8> to {type}
        $least = "tosa.const"() {{values = dense<[0, 100, 200, 255]> : tensor<4xui8>}}
            : () -> {type}
        $max = tosa.maximum $q, $least : ({type}, {type}) -> {type}
        $y0 = quant.scast $max : {type} to tensor<4xi8>""",
        [Operand("tensor<4xi8>", codes)],
        [Result("tensor<4xi8>", np.maximum(codes, [0, 100, 200, 255]))],
        "quantized",
    )


def refusals():
    def refusal(op, code, message, prelude=""):
        start = f"{prelude}\nfunc.func @f(%x: tensor<32xf32>) -> tensor<32xf32> {{"
        return Refusal(op, f"{start}\n{code}\nreturn %x : tensor<32xf32>\n}}", message)

    yield refusal(
        "tosa.custom",
        'tosa.custom %x {operator_name = "a", domain_name = "b", implementation_attrs = ""}'
        " : (tensor<32xf32>) -> ()",
        "only the backend of 'b' knows what 'a' computes",
    )
    yield refusal(
        "tosa.variable_write",
        "tosa.variable_write @v, %x : tensor<32xf32>",
        "compiled code keeps no state between calls",
        "tosa.variable @v = dense<0.0> : tensor<32xf32>",
    )
    yield refusal(
        "tosa.cast_to_block_scaled",
        "%y:2 = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32}"
        " : (tensor<32xf32>) -> (tensor<32xf8E5M2>, tensor<1xf8E8M0FNU>)",
        "drafts of TOSA 1.1 differ on the scale that it chooses",
    )


def table():
    groups = [unary, binary, broadcasting, clamps, casts, fixed_point, reductions, pools]
    groups += [convolutions, matrix_products, fourier_transforms, layouts, resizes, shapes]
    groups += [control_flow, globals_that_are_read, quantization, refusals]
    for group in groups:
        yield from group()
