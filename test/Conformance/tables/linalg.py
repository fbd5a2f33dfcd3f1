"""The ops of linalg, against NumPy."""

import math
from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from edges import combinations, edges, sample
from rows import Refusal, get_width, round_to
from tensors import EXAMPLES, MAIN_PATHS, Numbers, Scalar, Tensor, index, make_row

numbers = Numbers()
# A dynamic shape keeps a map out of the lanes, and a convolution is slow to unroll.
BATCHED = ("chunks", "loops")


def named(op, inputs, init, expected, attributes="", body="", **options):
    """A row of `op ins(...) outs(...)`. A leading space puts `attributes` after the operands."""
    count = range(len(inputs))
    ins = f"ins({', '.join(f'$x{i}' for i in count)} : {', '.join(f'@{i}' for i in count)})"
    operands = f"{ins if inputs else ''} outs($x{len(inputs)} : @{len(inputs)})"
    if attributes.startswith(" "):
        code = f"$y0 = linalg.{op} {operands}{attributes} {body}"
    else:
        code = f"$y0 = linalg.{op} {attributes} {operands} {body} -> @r0"
    ops = " ".join(f"linalg.{name}" for name in (op, "yield", "index") if f"linalg.{name}" in code)
    result = replace(init, values=expected, shared=False)
    options.setdefault("note", attributes)
    return make_row(ops, code, [*inputs, init], [result], **options)


def maps(loops, *indices):
    listed = ", ".join(f"affine_map<({', '.join(loops)}) -> ({each})>" for each in indices)
    return f"indexing_maps = [{listed}]"


def generic(loops, *indices):
    """The attributes of a generic, whose last `indices` are those of its result."""
    kinds = ", ".join('"parallel"' if loop in indices[-1] else '"reduction"' for loop in loops)
    return f"{{{maps(loops, *indices)}, iterator_types = [{kinds}]}}"


def without_sign(element, values):
    return values.view(f"uint{get_width(element)}")


def widen(tensor, is_unsigned=False):
    """Returns the elements of each example in a type that holds their sums."""
    values = without_sign(tensor.element, tensor.values) if is_unsigned else tensor.values
    if tensor.shared:
        values = np.broadcast_to(values, (EXAMPLES, *values.shape))
    return values.astype({"f": float, "c": complex, "b": bool}.get(values.dtype.kind, np.int64))


def maximum(x, y):
    return np.where(x == y, np.where(np.signbit(x), y, x), np.maximum(x, y))


def minimum(x, y):
    return -maximum(-x, -y)


UNARY = {
    "abs": (np.abs, 0),
    "ceil": (np.ceil, 0),
    "erf": (np.vectorize(math.erf), 4),
    "exp": (np.exp, 4),
    "floor": (np.floor, 0),
    "log": (np.log, 4),
    "negf": (np.negative, 0),
    "reciprocal": (np.reciprocal, 0),
    "round": (lambda x: np.copysign(np.floor(np.abs(x) + np.longdouble(0.5)), x), 0),
    "rsqrt": (lambda x: 1 / np.sqrt(x), 4),
    "sqrt": (np.sqrt, 0),
    "square": (np.square, 0),
    "tanh": (np.tanh, 4),
}
FLOAT_BINARY = {
    "add": (np.add, 0),
    "sub": (np.subtract, 0),
    "mul": (np.multiply, 0),
    "div": (np.divide, 0),
    "max": (maximum, 0),
    "min": (minimum, 0),
    "powf": (np.power, 4),
}
INTEGER_BINARY = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": lambda x, y: (x - np.fmod(x, y)) // y,
    "max": np.maximum,
    "min": np.minimum,
    "div_unsigned": np.floor_divide,
    "max_unsigned": np.maximum,
    "min_unsigned": np.minimum,
}


def pointwise(name, element, arrays, expected, as_kind=False, **options):
    """Each example has four of the elements."""

    def cut(values):
        return np.resize(values, (-(-len(values) // 4), 4))

    inputs = [Tensor("i1" if x.dtype == bool else element, cut(x)) for x in arrays]
    init = Tensor(element, np.ones(cut(expected).shape))
    if not as_kind:
        return named(name, inputs, init, cut(expected), **options)
    kind = f"kind=#linalg.elementwise_kind<{name}{'_signed' * (name in ('max', 'min'))}>"
    return named("elementwise", inputs, init, cut(expected), kind, **options)


def elementwise():
    """The tables of arith and math have the scalar ops in every type."""
    variants = [("f32", False, MAIN_PATHS), ("f32", True, ["chunks"])]
    variants += [("f16", False, ["chunks"]), ("bf16", True, ["lanes"]), ("f64", False, ["plain"])]
    for element, as_kind, paths in variants:
        x = edges(element)
        for name, (function, ulps) in UNARY.items():
            y = function(x.astype(float))
            yield pointwise(name, element, [x], y, as_kind, paths=paths, ulps=ulps)
        pair = combinations(x, x)
        for name, (function, ulps) in FLOAT_BINARY.items():
            y = function(*(each.astype(float) for each in pair))
            yield pointwise(name, element, pair, y, as_kind, paths=paths, ulps=ulps)

    for element, as_kind, paths in [("i32", False, MAIN_PATHS), ("i8", True, ["chunks"])]:
        for name, function in INTEGER_BINARY.items():
            x, y = combinations(edges(element), edges(element))
            if "div" in name:
                is_defined = (y != 0) & ((y != -1) | (x != np.iinfo(x.dtype).min))
                x, y = x[is_defined], y[is_defined]
            pair = [without_sign(element, v) if "unsigned" in name else v for v in (x, y)]
            is_kind = as_kind or name in ("max_unsigned", "min_unsigned")
            yield pointwise(name, element, [x, y], function(*pair), is_kind, paths=paths)

    flags = combinations([False, True], [False, True])
    yield pointwise("add", "i1", flags, flags[0] | flags[1])
    yield pointwise("mul", "i1", flags, flags[0] & flags[1])
    pair = combinations(np.array([1 + 2j, -3j, 4, -2 + 0.5j]), np.array([1j, 2, 1 + 1j, -4j]))
    for name in ("add", "sub", "mul", "div"):
        y = FLOAT_BINARY[name][0](*pair)
        yield pointwise(name, "complex<f32>", pair, y, paths=BATCHED, ulps=2)
    for element, as_kind in [("f32", False), ("i64", True), ("f16", False)]:
        arrays = combinations([False, True], edges(element), edges(element)[-2:])
        yield pointwise("select", element, arrays, np.where(*arrays), as_kind, paths=MAIN_PATHS)

    for dynamic in (False, True):
        x, y, init = numbers("f32", 3, 2), numbers("f32", 3, shared=True), numbers("f32", 2, 3)
        attributes = f"kind=#linalg.elementwise_kind<sub> {maps('ij', 'j, i', 'j', 'i, j')}"
        expected = x.values.swapaxes(1, 2) - y.values
        yield named("elementwise", [x, y], init, expected, attributes, dynamic=dynamic)
        x, y = numbers("i32", 2, 3), numbers("i32", 2, 3)
        body = "($a: i32, $b: i32, $c: i32) { $d = arith.subi $a, $b : i32 linalg.yield $d : i32 }"
        yield named("map", [x, y], y, x.values - y.values, " ", body, dynamic=dynamic)


def casts():
    x = np.array([0, 1, -1, 127, -128, 100, -7, 2])
    for source, target in [("i8", "i32"), ("i64", "i8"), ("i8", "f32"), ("i32", "f16")]:
        values = round_to(source, x * (1 if source == "i8" else 3))
        for cast in ("cast_signed", "cast_unsigned"):
            seen = without_sign(source, values) if cast == "cast_unsigned" else values
            yield named(
                "copy",
                [Tensor(source, values.reshape(2, 4))],
                Tensor(target, np.ones((2, 4))),
                seen.reshape(2, 4),
                f"{{cast = #linalg.type_fn<{cast}>}}",
                paths=MAIN_PATHS,
            )
    fractions = np.array([[0.9, -0.9, 2.5, -100.75]])
    for source, target, values, expected in [
        ("f32", "i16", fractions, np.trunc(fractions)),
        ("f64", "f16", sample("f64", (3, 8)), sample("f64", (3, 8))),
        ("bf16", "f64", sample("bf16", (3, 8)), sample("bf16", (3, 8))),
        ("i1", "i32", np.array([[True, False]]), np.array([[-1, 0]])),
        ("index", "i32", x[None], x[None]),
    ]:
        init = Tensor(target, np.ones(values.shape))
        yield named("copy", [Tensor(source, values)], init, expected, paths=MAIN_PATHS)


def movement():
    for element in ("f32", "i1", "ui8", "bf16", "complex<f64>"):
        for dynamic in (False, True) if element == "f32" else (False,):
            options = {"dynamic": dynamic, "paths": None if element == "f32" else MAIN_PATHS}
            x = Tensor(element, sample(element, (EXAMPLES, 2, 3, 4)))
            init, expected = numbers(element, 3, 4, 2), x.values.transpose(0, 2, 3, 1)
            yield named("transpose", [x], init, expected, " permutation = [1, 2, 0]", **options)
            x = Tensor(element, sample(element, (EXAMPLES, 4)))
            expected = np.broadcast_to(x.values[:, None, :, None], expected.shape)
            yield named("broadcast", [x], init, expected, " dimensions = [0, 2]", **options)
            x = Scalar(element, edges(element))
            init = numbers(element, 2, 2, shared=True)
            expected = np.tile(x.values[:, None, None], (1, 2, 2))
            yield named("fill", [x], init, expected, **options)

    # Two steps of the generator that the op's definition gives, for each element.
    seed = Scalar("i32", np.int32([0, 42, -1]))
    state = seed.values[:, None, None]
    for position in np.indices((3, 4), np.int32):
        state = (position + state) * np.int32(1103515245) + np.int32(12345)
    expected = (state + 2147483647.0) * ((5 - -3) * 2.3283064e-10) + -3
    inputs = [Scalar("f64", -3.0, shared=True), Scalar("f64", 5.0, shared=True), seed]
    yield named("fill_rng_2d", inputs, numbers("f32", 3, 4), expected, ulps=1)


PRODUCTS = {
    "dot": "k,k->",
    "matvec": "mk,k->m",
    "vecmat": "k,kn->n",
    "matmul": "mk,kn->mn",
    "batch_matvec": "bmk,bk->bm",
    "batch_vecmat": "bk,bkn->bn",
    "batch_matmul": "bmk,bkn->bmn",
    "batch_reduce_matmul": "bmk,bkn->mn",
    "mmt4d": "mkMK,nkNK->mnMN",
    "batch_mmt4d": "bmkMK,bnkNK->bmnMN",
    "quantized_matmul": "mk,kn->mn",
    "quantized_batch_matmul": "bmk,bkn->bmn",
}
EXTENTS = {"b": 2, "m": 3, "n": 2, "k": 4, "M": 2, "N": 1, "K": 2}


def subtract_zero_points(x, y):
    """Returns the operands that a quantized op takes besides, and what it multiplies."""
    points = [Scalar("i32", np.int32([3, -128, 0])), Scalar("i32", np.int32(-2), shared=True)]
    return points, (x.T - points[0].values).T, y + 2


def product(op, types, formula=None, attributes="", extents=EXTENTS, shared=(), high=4, **options):
    formula = formula or PRODUCTS[op]
    layouts = formula.replace("->", ",").split(",")
    lhs, rhs, init = (
        numbers(element, *map(extents.get, layout), high=high, shared=i in shared)
        for i, (element, layout) in enumerate(zip(types, layouts, strict=True))
    )
    points, x, y = [], *(widen(each, "cast_unsigned" in attributes) for each in (lhs, rhs))
    if op.startswith("quantized"):
        points, x, y = subtract_zero_points(x, y)
    expected = widen(init) + np.einsum("z{},z{}->z{}".format(*layouts), x, y)
    options.setdefault("note", f"{formula} {attributes[:38]} {shared or ''}")
    return named(op, [lhs, rhs, *points], init, expected, attributes, **options)


def products():
    for op in PRODUCTS:
        types = ("i8", "i8", "i32") if op.startswith("quantized") else ["f32"] * 3
        yield product(op, types, paths=None if op == "matmul" else MAIN_PATHS)
        yield product(op, types, shared=[1], dynamic=True, paths=["chunks"])
    for element in ("i1", "i8", "i64", "f64", "complex<f32>"):
        yield product("matmul", [element] * 3, high=100, paths=MAIN_PATHS)
    for types in [("f16", "bf16", "f32"), ("i8", "f32", "f64"), ("f32", "f32", "f16")]:
        yield product("matvec", types, shared=[0], paths=MAIN_PATHS)

    unsigned = "{cast = #linalg.type_fn<cast_unsigned>}"
    for op in ("matmul", "batch_matmul", "batch_reduce_matmul"):
        for total in ("i32", "f32"):
            yield product(op, ("i8", "i8", total), None, unsigned, shared=[0], paths=BATCHED)
    attributes = f"{maps('mnk', 'm, k', 'k, n', 'm, n')} {unsigned}"
    yield product("contract", ("i8", "i8", "i32"), "mk,kn->mn", attributes, paths=BATCHED)
    for op, loops, formula in [
        ("matmul", "mnk", "km,kn->mn"),
        ("matmul", "mnk", "mk,nk->mn"),
        ("matmul", "mnk", "k,kn->mn"),
        ("batch_matmul", "bmnk", "bkm,kn->bmn"),
        ("batch_reduce_matmul", "bmnk", "bmk,bnk->mn"),
        ("contract", "bmnkK", "mbKk,knKb->nbm"),
    ]:
        attributes = maps(loops, *map(", ".join, formula.replace("->", ",").split(",")))
        for shared in ([], [1]):
            yield broadcast_product(op, formula, attributes, shared)

    # These are large enough for the tuned kernels.
    large = {"m": 20, "n": 33, "k": 40}
    for element in ("f32", "f64", "f16"):
        for dynamic in (False, True):
            options = {"extents": large, "dynamic": dynamic, "paths": ["chunks", "gpu"]}
            yield product("matmul", [element] * 3, shared=[1] * dynamic, **options)
    empty = EXTENTS | {"k": 0}
    for dynamic in (False, True):
        yield product("matmul", ["f32"] * 3, extents=empty, dynamic=dynamic, note="of no terms")


def broadcast_product(op, formula, attributes, shared):
    """Unlike einsum, a product may have an axis that only its result has."""
    lhs, rhs, result = formula.replace("->", ",").split(",")
    x, init = (numbers("f32", *map(EXTENTS.get, layout)) for layout in (lhs, result))
    y = numbers("f32", *map(EXTENTS.get, rhs), shared=bool(shared))
    ones = np.ones_like(init.values)
    expected = init.values + np.einsum(
        f"z{lhs},z{rhs},z{result}->z{result}", widen(x), widen(y), ones
    )
    options = {"dynamic": bool(shared), "paths": ["chunks"] if shared else MAIN_PATHS}
    return named(op, [x, y], init, expected, attributes, note=formula, **options)


CONVOLUTIONS = [
    "conv_1d",
    "conv_2d",
    "conv_3d",
    "conv_1d_ncw_fcw",
    "conv_1d_nwc_wcf",
    "conv_2d_nchw_fchw",
    "conv_2d_nchw_fchw_q",
    "conv_2d_ngchw_fgchw",
    "conv_2d_ngchw_gfchw",
    "conv_2d_ngchw_gfchw_q",
    "conv_2d_nhwc_fhwc",
    "conv_2d_nhwc_fhwc_q",
    "conv_2d_nhwc_hwcf",
    "conv_2d_nhwc_hwcf_q",
    "conv_2d_nhwgc_gfhwc",
    "conv_2d_nhwgc_gfhwc_q",
    "conv_3d_ncdhw_fcdhw",
    "conv_3d_ndhwc_dhwcf",
    "conv_3d_ndhwc_dhwcf_q",
    "depthwise_conv_1d_ncw_cw",
    "depthwise_conv_1d_nwc_wc",
    "depthwise_conv_1d_nwc_wcm",
    "depthwise_conv_2d_nchw_chw",
    "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwc_q",
    "depthwise_conv_2d_nhwc_hwcm",
    "depthwise_conv_2d_nhwc_hwcm_q",
    "depthwise_conv_3d_ncdhw_cdhw",
    "depthwise_conv_3d_ndhwc_dhwc",
    "depthwise_conv_3d_ndhwc_dhwcm",
]
POOLS = [
    "nchw_max",
    "nchw_sum",
    "ncw_max",
    "ncw_sum",
    "ndhwc_max",
    "ndhwc_min",
    "ndhwc_sum",
    "nhwc_max",
    "nhwc_max_unsigned",
    "nhwc_min",
    "nhwc_min_unsigned",
    "nhwc_sum",
    "nwc_max",
    "nwc_max_unsigned",
    "nwc_min",
    "nwc_min_unsigned",
    "nwc_sum",
]
CHANNELS = {"n": 1, "g": 2, "c": 2, "f": 3, "m": 2}
# For each axis that a window moves along: the input's extent, and the window's size, stride and
# dilation. The last element of each row is never read.
WINDOWS = {"d": (3, 2, 1, 1), "h": (4, 2, 1, 2), "w": (8, 2, 2, 2)}


def get_windows(values, layout, takes_steps=True):
    """Adds an axis for each axis of the windows. Also returns those, and the op's attributes."""
    spatial = [axis for axis in layout if axis in WINDOWS]
    steps = {axis: WINDOWS[axis][2:] if takes_steps else (1, 1) for axis in spatial}
    for axis, (stride, dilation) in steps.items():
        position = 1 + layout.index(axis)
        values = sliding_window_view(values, (WINDOWS[axis][1] - 1) * dilation + 1, position)
        values = values[(slice(None),) * position + (slice(None, None, stride),)][..., ::dilation]
    listed = [
        f"{name} = dense<{list(each)}> : tensor<{len(each)}xi64>"
        for name, each in zip(
            ("strides", "dilations"), zip(*steps.values(), strict=True), strict=True
        )
    ]
    return values, "".join(spatial).upper(), f"{{{', '.join(listed)}}}" * takes_steps


def get_shape(layout, column):
    return [WINDOWS[axis][column] if axis in WINDOWS else CHANNELS[axis] for axis in layout]


def convolution(op, element, total, shared=False, **options):
    words = op.removeprefix("depthwise_").removesuffix("_q").split("_")
    image, kernel = words[2:] or ["dhw"[-int(words[1][0]) :]] * 2
    result = image + "m" * ("m" in kernel) if "depthwise" in op else image.replace("c", "f")
    lhs = numbers(element, *get_shape(image, 0))
    rhs = numbers(element, *get_shape(kernel, 1), shared=shared)
    points, x, y = [], widen(lhs), widen(rhs)
    if op.endswith("_q"):
        points, x, y = subtract_zero_points(x, y)
    windows, taps, attributes = get_windows(x, image, takes_steps=len(words) > 2)
    kernel = "".join(axis.upper() if axis in WINDOWS else axis for axis in kernel)
    sums = np.einsum(f"z{image}{taps},z{kernel}->z{result}", windows, y)
    init = numbers(total, *sums.shape[1:])
    inputs = [lhs, rhs, *points]
    return named(op, inputs, init, widen(init) + sums, attributes, note="", **options)


def pool(name, element, total, **options):
    layout, kind, *is_unsigned = name.split("_")
    x = numbers(element, *get_shape(layout, 0), low=-100, high=100)
    if element == "f32" and kind != "sum":
        x.values[0, 0].flat[:3] = np.nan, -np.inf, np.inf
    windows, taps, attributes = get_windows(widen(x, is_unsigned), layout)
    init = numbers(total, *windows.shape[1 : -len(taps)])
    combine = {"max": np.maximum, "min": np.minimum, "sum": np.add}[kind]
    pooled = combine.reduce(windows, axis=tuple(range(-len(taps), 0)))
    window = Tensor("f32", np.zeros(windows.shape[-len(taps) :]), shared=True)
    expected = combine(widen(init, is_unsigned), pooled)
    return named(f"pooling_{name}", [x, window], init, expected, attributes, note="", **options)


def windowed():
    for op in CONVOLUTIONS:
        types = ("i8", "i32") if op.endswith("_q") else ("f32", "f32")
        yield convolution(op, *types, paths=None if op == "conv_1d_nwc_wcf" else BATCHED)
        yield convolution(op, *types, shared=True, dynamic=True, paths=["chunks"])
    for types in [("f16", "f16"), ("i8", "i16"), ("bf16", "f32"), ("complex<f32>",) * 2]:
        yield convolution("conv_1d_ncw_fcw", *types, shared=True, paths=MAIN_PATHS)
    for name in POOLS:
        types = ("i8", "i32") if "unsigned" in name else ("f32", "f32")
        yield pool(name, *types, paths=MAIN_PATHS if name.startswith("nwc") else BATCHED)
        yield pool(name, "i8", "i16", dynamic=True, paths=["chunks"])


def narrow_sums():
    """In their own types these sums stop growing, and these products lose their low bits."""
    for element, count, paths in [("f16", 3000, None), ("bf16", 400, MAIN_PATHS)]:
        x = numbers(element, count, low=1, high=3)
        ones = Tensor(element, np.ones(count), shared=True)
        init = numbers(element)
        total = widen(x).sum(1) + init.values
        add = f"($a: {element}, $s: {element}) {{ $t = arith.addf $a, $s : {element}"
        add += f" linalg.yield $t : {element} }}"
        yield named("reduce", [x], init, total, " dimensions = [0]", add, paths=paths)
        yield named("dot", [x, ones], init, total, paths=paths)
        yield named("dot", [x, ones], init, total, dynamic=True, paths=BATCHED)
        first = replace(init, values=init.values[:, None])
        yield named("conv_1d", [x, ones], first, total[:, None], paths=BATCHED)
        image = replace(x, values=x.values[:, None, :, None])
        first = replace(init, values=init.values[:, None, None, None])
        yield named(
            "pooling_nwc_sum", [image, ones], first, total[:, None, None, None], paths=BATCHED
        )

        body = f"""{{ ^bb0($a: {element}, $s: {element}):
            $two = arith.constant 2.0 : {element}
            $is_small = arith.cmpf ole, $a, $two : {element}
            $t = arith.subf $s, $a : {element}
            $u = arith.select $is_small, $t, $s : {element}
            linalg.yield $u : {element} }}"""
        expected = init.values - np.where(x.values <= 2, widen(x), 0).sum(1)
        attributes = generic("i", "i", "")
        yield named("generic", [x], init, expected, attributes, body, note="masked", paths=BATCHED)

        step = 2.0 ** (-10 if element == "f16" else -7)
        x = Tensor(element, np.array([[1 + step, 1]]))
        y = Tensor(element, np.array([[1 + step, -1 - 2 * step]]))
        yield named("dot", [x, y], Tensor(element, np.zeros(1)), np.array([step**2]), paths=paths)


def generics():
    for dynamic in (False, True):
        options = {"dynamic": dynamic}
        x = Tensor("f32", sample("f32", (EXAMPLES, 3, 4, 2)))
        init, body = numbers("f32", 4), "($a: f32, $m: f32) { $t = arith.maximumf $a, $m : f32"
        expected = np.maximum(x.values.max((1, 3)), init.values)
        body += " linalg.yield $t : f32 }"
        yield named("reduce", [x], init, expected, " dimensions = [0, 2]", body, **options)

        # The order of these steps matters.
        x, init = numbers("i32", 2, 5), numbers("i32", 2)
        body = """{ ^bb0($a: i32, $s: i32):
            $k = linalg.index 1 : index
            $n = arith.index_cast $k : index to i32
            $ten = arith.constant 10 : i32
            $t = arith.muli $s, $ten : i32
            $u = arith.addi $a, $n : i32
            $v = arith.addi $t, $u : i32
            linalg.yield $v : i32 }"""
        digits = np.concatenate([init.values[..., None], x.values + np.arange(5)], -1)
        attributes, expected = generic("ik", "i, k", "i"), digits @ 10 ** np.arange(5, -1, -1)
        yield named("generic", [x], init, expected, attributes, body, note="digits", **options)

        copy = "{ ^bb0($a: f32, $old: f32): linalg.yield $a : f32 }"
        x, init = numbers("f32", 5), numbers("f32", 7)
        for formula, positions in [
            ("4 - i floordiv 2", 4 - np.arange(7) // 2),
            ("(i * 2) mod 5", np.arange(7) * 2 % 5),
        ]:
            attributes, expected = generic("i", formula, "i"), x.values[:, positions]
            yield named("generic", [x], init, expected, attributes, copy, note=formula, **options)

        # The elements that these do not write keep their values.
        x, init = numbers("f32", 3), numbers("f32", 3, 3)
        for formula, where in [("i, i", np.eye(3, dtype=bool)), ("1, i", np.c_[[0, 1, 0]] > 0)]:
            attributes = generic("i", "i", formula)
            expected = np.where(where, x.values[:, None], init.values)
            yield named("generic", [x], init, expected, attributes, copy, note=formula, **options)
        x, attributes = numbers("f32", 3, 3), generic("i", "i, i", "i, i")
        expected = np.where(np.eye(3), x.values, init.values)
        yield named("generic", [x], init, expected, attributes, copy, note="diagonals", **options)
        for count in (0, 4):
            x, init = numbers("f32", count), numbers("f32")
            expected, attributes = x.values[:, -1] if count else init.values, generic("i", "i", "")
            note = f"last of {count}"
            yield named("generic", [x], init, expected, attributes, copy, note=note, **options)

    x = numbers("f32", 9, low=-20, high=20)
    code = """$low = arith.constant dense<-99.0> : tensor<f32>
        $none = arith.constant dense<-1> : tensor<i64>
        $y0, $y1 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>,
            affine_map<(i) -> ()>], iterator_types = ["reduction"]}
            ins($x0 : @0) outs($low, $none : @r0, @r1) {
        ^bb0($a: f32, $best: f32, $at: i64):
            $i = linalg.index 0 : index
            $here = arith.index_cast $i : index to i64
            $wins = arith.cmpf ogt, $a, $best : f32
            $b = arith.select $wins, $a, $best : f32
            $c = arith.select $wins, $here, $at : i64
            linalg.yield $b, $c : f32, i64
        } -> (@r0, @r1)"""
    results = [Tensor("f32", x.values.max(1)), Tensor("i64", x.values.argmax(1))]
    yield make_row("linalg.generic", code, [x], results, note="argmax")


def softmax():
    for element, shape, axis, options in [
        ("f32", (3, 4), 0, {}),
        ("f32", (3, 4), 1, {"dynamic": True, "paths": BATCHED}),
        ("f64", (5,), 0, {"paths": MAIN_PATHS}),
        ("f16", (3000,), 0, {"paths": BATCHED}),
        ("bf16", (2, 400), 1, {"paths": BATCHED}),
    ]:
        x = numbers(element, *shape, low=-1, high=1)
        x.values[0].flat[0] = -np.inf
        x.values[1] += 128
        weights = np.exp(widen(x) - widen(x).max(1 + axis, keepdims=True))
        expected = weights / weights.sum(1 + axis, keepdims=True)
        ulps = 8 if get_width(element) > 16 else 0.6
        yield named("softmax", [x], x, expected, f"dimension({axis})", ulps=ulps, **options)
    yield Refusal(
        "linalg.softmax",
        """func.func @f(%x: tensor<4xi32>) -> tensor<4xi32> {
          %y = linalg.softmax dimension(0) ins(%x : tensor<4xi32>) outs(%x : tensor<4xi32>)
              -> tensor<4xi32>
          return %y : tensor<4xi32>
        }""",
        "has a meaning only on tensors of floats",
    )


def tile(values, axes, sizes, order, padding):
    """Packs each example of `values`, one tile at a time."""
    rank = values.ndim - 1
    for axis, size in zip(axes, sizes, strict=True):
        margin = list(values.shape)
        margin[1 + axis] = -margin[1 + axis] % size
        filler = np.broadcast_to(padding, margin[::-1]).T.astype(values.dtype)
        values = np.concatenate([values, filler], 1 + axis)
        tiles = np.split(values, values.shape[1 + axis] // size, 1 + axis)
        values = np.stack([np.moveaxis(each, 1 + axis, -1) for each in tiles], 1 + axis)
    return values.transpose(0, *(1 + axis for axis in order), *range(1 + rank, values.ndim))


def packing():
    for element, shape, axes, sizes, order, extents in [
        ("f32", (4, 6), [0, 1], [2, 3], [0, 1], None),
        ("f32", (3, 2, 5), [2, 0], [2, 2], [1, 2, 0], None),
        ("i1", (1, 3), [0, 1], [2, 1], [1, 0], None),
        ("complex<f32>", (3,), [0], [4], [0], None),
        ("i16", (2, 3), [], [], [1, 0], None),
        ("f32", (3, 2, 5), [2, 0], [2, 2], [1, 2, 0], "?x?x?x2x2"),
        ("i64", (5, 4), [1, 0], [2, 3], [1, 0], "?x?x?x?"),
    ]:
        x = numbers(element, *shape, low=1, high=99)
        padding = Scalar(element, numbers(element).values)
        tiled = Tensor(element, tile(x.values, axes, sizes, order, padding.values), extents=extents)
        has_dynamic_tiles = extents is not None and extents.endswith("?")
        tiles = "[$x3, $x4]" if has_dynamic_tiles else sizes
        rest = [padding, *(map(index, sizes) if has_dynamic_tiles else [])]
        form = f"outer_dims_perm = {order} inner_dims_pos = {axes} inner_tiles = {tiles}"
        form += " into $x1 : @0 -> @1"
        is_padded = tiled.values.size > x.values.size
        options = {"dynamic": bool(extents), "paths": None if element == "f32" else MAIN_PATHS}
        code = f"$y0 = linalg.pack $x0 {'padding_value($x2 : @2)' * is_padded} {form}"
        init = replace(tiled, values=np.zeros_like(tiled.values))
        yield make_row("linalg.pack", code, [x, init, *rest], [tiled], **options)
        code, init = f"$y0 = linalg.unpack $x0 {form}", replace(x, values=np.zeros_like(x.values))
        yield make_row("linalg.unpack", code, [tiled, init, *rest], [x], **options)


def winograd():
    """The transforms leave their matrices open. Together they are a convolution."""
    for element, m, r, error in [
        ("f32", 2, 3, 0),
        ("f32", 4, 3, 1e-3),
        ("f64", 2, 5, 1e-10),
        ("f64", 4, 3, 1e-10),
        ("f16", 2, 3, 0),
    ]:
        a = m + r - 1
        x, kernel = numbers(element, 1, a, m + a, 2), numbers(element, 3, r, r, 2, shared=True)
        init = numbers(element, 1, m, 2 * m, 3)
        windows = sliding_window_view(widen(x), (r, r), (2, 3))
        expected = init.values + np.einsum("znhwcHW,fHWc->znhwf", windows, kernel.values)
        filters, images, sums = (
            f"tensor<{a}x{a}x{rest}x{element}>" for rest in ("2x3", "1x2x1x2", "1x2x1x3")
        )
        fmr = f"fmr(F_{m}_{r})"
        code = f"""$e = tensor.empty() : {filters}
            $f = linalg.winograd_filter_transform {fmr} ins($x1 : @1) outs($e : {filters})
                -> {filters}
            $g = tensor.empty() : {images}
            $i = linalg.winograd_input_transform {fmr} ins($x0 : @0) outs($g : {images})
                -> {images}
            $zeros = arith.constant dense<0.0> : {sums}
            $s = linalg.contract
                {maps("abhwnfc", "a, b, h, w, n, c", "a, b, c, f", "a, b, h, w, n, f")}
                ins($i, $f : {images}, {filters}) outs($zeros : {sums}) -> {sums}
            $y0 = linalg.winograd_output_transform {fmr} ins($s : {sums}) outs($x2 : @2) -> @r0"""
        ops = " ".join(
            f"linalg.winograd_{each}_transform" for each in ("filter", "input", "output")
        )
        results = [Tensor(element, expected)]
        yield make_row(ops, code, [x, kernel, init], results, absolute=error, paths=BATCHED)
    yield Refusal(
        "linalg.winograd_filter_transform",
        """!in = tensor<?x3x3x1xf32>
        !out = tensor<4x4x1x?xf32>
        func.func @f(%x: !in, %e: !out) -> !out {
          %y = linalg.winograd_filter_transform fmr(F_2_3) ins(%x : !in) outs(%e : !out) -> !out
          return %y : !out
        }""",
        "needs static shapes",
    )


def table():
    groups = elementwise, casts, movement, products, windowed, narrow_sums, generics, softmax
    for group in (*groups, packing, winograd):
        yield from group()
