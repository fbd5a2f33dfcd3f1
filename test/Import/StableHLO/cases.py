"""The ops of StableHLO, as JAX emits them. record.py turns each group into a module."""

from functools import partial

import jax
import jax.numpy as jnp
import jax.scipy.linalg
import numpy as np
from jax import lax, random
from jax._src.lib.mlir.dialects import chlo
from jax.extend.random import threefry2x32_p
from jax.interpreters import mlir

from groups import (
    GROUPS,  # noqa: F401
    apply_each,
    case,
    convolve,
    each,
    exact,
    group,
    integers,
    listed,
    normal,
    one_op,
    pairs,
    shared,
    spelled,
    symbolic,
    with_gradients,
)

inf, nan = np.inf, np.nan
MIN, MAX = -(2**31), 2**31 - 1


def through(dtype, function):
    """For a type that no file can hold."""
    return lambda *xs: jax.tree.map(jnp.float32, function(*(x.astype(dtype) for x in xs)))


def from_chlo(build):
    """For the ops of CHLO that JAX expands by itself."""
    primitive = jax.extend.core.Primitive("from_chlo")
    primitive.def_abstract_eval(lambda x, *_: x)
    mlir.register_lowering(primitive, lambda _, *operands: [build(*operands)])
    return primitive.bind


comparisons = apply_each(lax.eq, lax.ne, lax.lt, lax.le, lax.gt, lax.ge)

group("integers")
shifts = [lax.shift_left, lax.shift_right_arithmetic, lax.shift_right_logical]
for dtype, values in {
    "i4": [MIN, -7, -1, 0, 1, 3, 31, 32, MAX],
    "u1": [0, 1, 7, 8, 128, 255],
}.items():
    x, y = pairs(values, dtype)
    exact(f"arithmetic {dtype}", apply_each(lax.add, lax.sub, lax.mul, lax.div, lax.rem), x, y)
    exact(f"order {dtype}", apply_each(lax.max, lax.min, comparisons), x, y)
    exact(f"bits {dtype}", apply_each(jnp.bitwise_xor, lax.mulhi, *shifts), x, y)
    exact(f"unary {dtype}", apply_each(lax.neg, lax.clz, lax.population_count, jnp.invert), x)
    exact(f"clamp {dtype}", lambda x, y: lax.clamp(x, y, x.dtype.type(8)), x, y)
exact("sign", apply_each(lax.abs, lax.sign), listed([MIN, -7, 0, 5], "i4"))
logic = apply_each(jnp.logical_and, jnp.logical_or, jnp.logical_xor, lax.max, lax.min, lax.gt)
exact("logic", logic, *pairs([False, True], "?"))
power = """func.func @main(%x: tensor<49xi32>, %y: tensor<49xi32>) -> tensor<49xi32> {
  %z = stablehlo.power %x, %y : tensor<49xi32>
  return %z : tensor<49xi32>
}"""
exact("power", spelled(power), *pairs([-3, -2, -1, 0, 1, 2, 21], "i4"))

group("conversions", generic=True)
wild = listed([nan, inf, -inf, -0.0, 0.9, -0.9, -1.5, 255.5, 3e9, -3e9, 2.0**31, 1e19, 1e30])
for dtype in ["?", "i1", "u1", "i4", "u4", "i8", "u8", "f2", "f8", "c8"]:
    exact(f"f4 to {dtype}", partial(lax.convert_element_type, new_dtype=np.dtype(dtype)), wild)
for source, values in {"i1": [-128, -1, 0, 127], "u4": [0, 2**31 + 129, 2**32 - 1]}.items():
    casts = [partial(jnp.asarray, dtype=dtype) for dtype in ["?", "u2", "i8", "f4"]]
    exact(f"from {source}", apply_each(*casts), listed(values, source))
for dtype in [jnp.bfloat16, jnp.float8_e4m3fn, jnp.float8_e5m2, jnp.int4]:
    exact(dtype.__name__, through(dtype, lambda x: x), normal(8))
words = integers(0, 2**30, 2, 4, dtype="u4")
for dtype in ["f4", "u1", "i2"]:
    exact(f"bits as {dtype}", partial(lax.bitcast_convert_type, new_dtype=dtype), words)
exact("joined", lambda x: lax.bitcast_convert_type(x.reshape(4, 2), jnp.float64), words)
fine = listed([nan, -inf, -0.0, 1.00390625, 1.01171875, 65519, 65520, 6e-5, 7e-5, -3.4e38])
for bits in [(5, 10), (8, 7), (2, 0)]:
    exact(f"precision {bits}", lambda x, bits=bits: lax.reduce_precision(x, *bits), fine)

group("floats")
x, y = pairs([nan, -inf, -2.5, -0.0, 0.0, 0.5, 3.0, inf])
exact("arithmetic", apply_each(lax.add, lax.sub, lax.mul, lax.div, lax.rem), x, y)
exact("comparisons", comparisons, x, y)
case("extremes", apply_each(lax.max, lax.min), x, y)
exact("total order", lambda x, y: lax.lt_to_p.bind(x, y), x, y)
exact("next after", lambda x, y: lax.bitcast_convert_type(lax.nextafter(x, y), "i4"), x, y)
case("binary", apply_each(lax.pow, lax.atan2), x, y)
x = listed([nan, -inf, -20, -2.5, -1, -0.5, -0.0, 0.0, 0.3, 1, 1.5, 2.5, 30, inf])
even = partial(lax.round, rounding_method=lax.RoundingMethod.TO_NEAREST_EVEN)
exact("whole", apply_each(lax.floor, lax.ceil, lax.round, even, lax.sign, lax.abs, lax.neg), x)
exact("finite", lax.is_finite, x)
NAMES = "exp exp2 expm1 log log1p logistic sqrt rsqrt square sin cos tan tanh sinh cosh"
NAMES += " asin acos atan asinh acosh atanh"
for name in [*NAMES.split(), "cbrt", "erf", "erfc"]:
    case(name, getattr(lax, name), x)
case("bf16", through(jnp.bfloat16, lambda x: lax.logistic(x) * x), normal(8), tolerance=2e-2)
rest = """func.func @main(%x: tensor<14xf32>)
    -> (tensor<14xi1>, tensor<14xi1>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>,
        tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>) {
  %0 = chlo.is_inf %x : tensor<14xf32> -> tensor<14xi1>
  %1 = chlo.is_neg_inf %x : tensor<14xf32> -> tensor<14xi1>
  %2 = chlo.is_pos_inf %x : tensor<14xf32> -> tensor<14xi1>
  %3 = stablehlo.logistic %x : tensor<14xf32>
  %4 = chlo.tan %x : tensor<14xf32> -> tensor<14xf32>
  %c = chlo.constant dense<0.25> : tensor<14xf32>
  %5 = stablehlo.fma %x, %x, %c : tensor<14xf32>
  %6 = stablehlo.log2 %x : tensor<14xf32>
  %7 = stablehlo.exp2 %x : tensor<14xf32>
  %8 = stablehlo.imag %x : tensor<14xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<14xi1>, tensor<14xi1>, tensor<14xi1>,
      tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>
}"""
case("not emitted", spelled(rest), x)

group("special")
x = listed([nan, -7.25, -3, -0.5, 0, 1e-9, 0.3, 1, 1.4616, 2, 9.9, 10, 171.5, 1e12], "f8")
for op in [chlo.erfc, chlo.lgamma, chlo.digamma, chlo.bessel_i1e]:
    case(op.__name__, from_chlo(op), x, tolerance=1e-12)
case("called", apply_each(lax.lgamma, lax.digamma), x, tolerance=1e-12)
x = listed([nan, -1, -0.999, -0.3, 0, 0.7, 1, 2], "f8")
case("erf_inv", from_chlo(chlo.erf_inv), x, tolerance=1e-12)
x, y = pairs([-2, -1.5, 0, 0.5, 1, 2, 3, 7.5, 40], "f8")
case("zeta", from_chlo(chlo.zeta), x, y, tolerance=1e-11)
case("polygamma", from_chlo(chlo.polygamma), x, y, tolerance=1e-11)

group("complex")
x, y = normal(12, dtype="c8"), normal(12, dtype="c8")
for name in [*NAMES.split(), "abs", "sign", "neg", "real", "imag"]:
    case(name, getattr(lax, name), x, tolerance=1e-4)
case("conj", from_chlo(chlo.conj), x)
case("binary", apply_each(lax.add, lax.sub, lax.mul, lax.div, lax.pow, lax.atan2), x, y)
exact("equal", apply_each(lax.eq, lax.ne), *pairs([1, 1j, 1 + 1j], "c8"))
case("scalar", lambda a, b: lax.complex(a, b) * (2 + 1j), normal(), normal())
case("sum and product", apply_each(jnp.sum, jnp.prod, lambda x: x @ x, jnp.cumsum), x)

group("layout")
x, fill = normal(3, 4, 5), normal()
exact("transpose", lambda x: x.transpose(2, 0, 1).reshape(15, 4).reshape(5, 3, 2, 2), x)
exact("broadcast", lambda x: lax.broadcast_in_dim(x[:, :1, 0], (2, 3, 2), (1, 2)), x)
exact("slices", lambda x: (x[1:, ::3, 1:5:2], x[2, 1, 3], x[:, 2:2], lax.rev(x, (0, 2))), x)
exact("concatenate", lambda x: lax.concatenate([x, x[:, :0], -x[:, :2]], 1), x)
exact("stack", lambda x, a: jnp.stack([a, x[0, 0, 0], a]), x, fill)
exact("iota", lambda a: [a * lax.broadcasted_iota(t, (2, 3), 1) for t in ["u1", "f4"]], fill)
for config in [(1, 2, 0), (0, 1, 2), (-1, -2, 1), (-6, 3, 0), (2, -6, 0)]:
    exact(f"pad {config}", lambda x, a, c=config: lax.pad(x[0], a, [(1, 0, 0), c]), x, fill)
exact("pad nothing", lambda x, a: lax.pad(x[0, :0], a, [(1, 1, 1), (0, 0, 0)]), x, fill)
for start in [each([-2, 1, MAX]), each([2**64 - 1, 0, 2], "u8"), each([200, 1, 3], "u1")]:
    options = {"allow_negative_indices": False}
    read = partial(lax.dynamic_slice, **options)
    write = partial(lax.dynamic_update_slice, **options)
    exact("window", lambda x, i, f=read: [f(x[0], (i, i), n) for n in [(2, 3), (1, 1)]], x, start)
    exact("update", lambda x, i, f=write: f(x[0], x[1, :2, :3], (i, i)), x, start)
    exact("update one", lambda x, i, f=write: f(x[0], x[1, :1, :1], (i, i)), x, start)
rest = """func.func @main(%x: tensor<3x4x5xf32>)
    -> (tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>) {
  %0 = stablehlo.broadcast %x, sizes = [2] : (tensor<3x4x5xf32>) -> tensor<2x3x4x5xf32>
  %1 = stablehlo.broadcast_in_dim %x, dims = [3, 2, 0] : (tensor<3x4x5xf32>) -> tensor<5x2x4x3xf32>
  %2 = stablehlo.get_dimension_size %x, dim = 1 : (tensor<3x4x5xf32>) -> tensor<i32>
  %3 = "stablehlo.map"(%x, %x) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.multiply %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {dimensions = array<i64: 0, 1, 2>}
      : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
  return %0, %1, %2, %3 : tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>
}"""
exact("not emitted", spelled(rest), x)

group("indexing", generic=True)
x, places = normal(4, 5, 3), integers(-2, 6, 4, 2)
Gather, Scatter = lax.GatherDimensionNumbers, lax.ScatterDimensionNumbers
unchecked = {"mode": "promise_in_bounds"}
for name, numbers, sizes in [
    ("points", Gather((1,), (0, 1), (0, 1)), (1, 1, 3)),
    ("windows", Gather((0, 2, 3), (), (2, 1)), (3, 2, 2)),
    ("batched", Gather((1,), (2,), (1, 2), (0,), (0,)), (1, 2, 1)),
]:
    gather = partial(lax.gather, dimension_numbers=numbers, slice_sizes=sizes, **unchecked)
    exact(f"gather {name}", gather, x, places)
exact("gather filled", lambda x, i: x.at[i].get(mode="fill"), x, places)
exact("gather shared", lambda x, i: x[i], shared(normal(6, 2)), integers(0, 255, 4, dtype="u1"))
rows = Scatter((1,), (0, 1), (0, 1))
for scatter in [lax.scatter_add, lax.scatter_mul, lax.scatter_min]:
    case(scatter.__name__, partial(scatter, dimension_numbers=rows), x, places, normal(4, 3))
batched = partial(lax.scatter_add, dimension_numbers=Scatter((), (1, 2), (2, 1), (0,), (0,)))
case("scatter batched", batched, x, places, normal(4))
windows = partial(lax.scatter_add, dimension_numbers=Scatter((0, 2, 3), (), (1, 0)))
case("scatter windows", windows, x, integers(0, 2, 4, 2), normal(2, 4, 3, 3))
exact("set", lambda x, i: (x.at[i].set(1), x.at[0, 1, i].set(2)), x, each([1, -1, 9]))
case("apply", lambda x, i: x.at[i].apply(jnp.sin), x, each([1, -1, 9]))
exact("count", lambda i: jnp.bincount(i, length=4), integers(0, 5, 9))
x = listed([1, nan, -0.0, 0.0, -inf, 1, -nan, inf, -3, 0.0])
exact("sort", apply_each(jnp.sort, jnp.argsort, partial(lax.top_k, k=10)), x)
keys = integers(0, 2, 7, 2, dtype="u1"), integers(-1, 1, 7, 2), normal(7, 2)
exact("sort by two keys", lambda *xs: lax.sort(xs, 0, num_keys=2), *keys)
exact("top unsigned", partial(lax.top_k, k=3), listed([0, 255, 128, 127, 255], "u1"))
exact(
    "approximate",
    apply_each(*(partial(f, k=2) for f in [lax.approx_max_k, lax.approx_min_k])),
    normal(2, 9),
)

group("reductions")
x, counts = normal(4, 5, 6), integers(0, 3, 4, 5, dtype="u1")
case("sums", lambda x: (x.sum(), x.sum((2, 0)), x[:0].sum(0), x.prod(1), x.max(0)), x)
exact("unsigned", lambda n: ((-n).max(1), n.min(), (n > 0).all(0), (n > 2).any()), counts)
exact("arguments", apply_each(jnp.argmax, jnp.argmin), listed([1, 3, nan, 3, nan, -2]))
exact("tied arguments", lambda n: (n.argmax(0), n.argmin(1)), counts)
case("any body", lambda x: lax.reduce(x, -inf, jnp.logaddexp, (1,)), normal(2, 3, dtype="f8"))
for name in ["cumsum", "cumprod", "cummax", "cumlogsumexp"]:
    scan = getattr(lax, name)
    case(name, apply_each(partial(scan, axis=1), partial(scan, axis=2, reverse=True)), x)
for name, window in {
    "strided": ((1, 2, 3), (1, 2, 2), "SAME"),
    "cut": ((2, 2, 1), (1, 1, 1), [(-1, 2), (0, 0), (0, -2)]),
    "dilated": ((1, 2, 2), (2, 1, 3), [(0, 0), (1, 2), (0, 1)], (1, 2, 3), (1, 3, 1)),
    "too wide": ((5, 1, 1), (1, 1, 1), "VALID"),
}.items():
    case(f"sum {name}", lambda x, w=window: lax.reduce_window(x, 0.0, lax.add, *w), x)
    exact(f"max {name}", lambda x, w=window: lax.reduce_window(x, -inf, lax.max, *w), x)


def keep_larger(a, b):
    return tuple(jnp.where(a[0] >= b[0], left, right) for left, right in zip(a, b, strict=True))


def pool_pairs(x):
    start = (np.float32(-inf), np.float32(0))
    return lax.reduce_window((x, -x), start, keep_larger, (2, 1, 3), (2, 1, 3), "VALID")


def pool_gradient(n, padding):
    pooled, back = jax.vjp(
        lambda x: lax.reduce_window(x, -inf, lax.max, (2, 3), (1, 2), padding), jnp.float32(n)
    )
    return back(jnp.arange(1, pooled.size + 1, dtype="f4").reshape(pooled.shape))


exact("window of pairs", pool_pairs, x)
for padding in ["VALID", "SAME"]:
    exact(f"tied maxima {padding}", partial(pool_gradient, padding=padding), counts)
rest = """!x = tensor<4x5x6xf32>
!v = tensor<5xf32>
func.func @main(%x: !x, %g: !x, %a: !v, %b: !v) -> (!x, !v, !v, !x, !x, !v, !v, !x) {
  %t:3 = "stablehlo.batch_norm_training"(%x, %a, %b) {epsilon = 0.1 : f32, feature_index = 1}
      : (!x, !v, !v) -> (!x, !v, !v)
  %i = "stablehlo.batch_norm_inference"(%g, %a, %b, %t#1, %t#2)
      {epsilon = 0.1 : f32, feature_index = 1} : (!x, !v, !v, !v, !v) -> !x
  %d:3 = "stablehlo.batch_norm_grad"(%x, %a, %t#1, %t#2, %g)
      {epsilon = 0.1 : f32, feature_index = 1} : (!x, !v, !v, !v, !x) -> (!x, !v, !v)
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %source = stablehlo.slice %g [0:4, 0:3, 0:3] : (!x) -> tensor<4x3x3xf32>
  %s = "stablehlo.select_and_scatter"(%x, %source, %zero) ({
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %r = stablehlo.compare LT, %p, %q : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %r : tensor<i1>
  }, {
  ^bb0(%p: tensor<f32>, %q: tensor<f32>):
    %r = stablehlo.maximum %p, %q : tensor<f32>
    stablehlo.return %r : tensor<f32>
  }) {window_dimensions = array<i64: 1, 3, 2>, window_strides = array<i64: 1, 2, 2>,
      padding = dense<[[0, 0], [1, 1], [1, 0]]> : tensor<3x2xi64>}
      : (!x, tensor<4x3x3xf32>, tensor<f32>) -> !x
  return %t#0, %t#1, %t#2, %i, %d#0, %d#1, %d#2, %s : !x, !v, !v, !x, !x, !v, !v, !x
}"""
case("not emitted", spelled(rest), x, normal(4, 5, 6), normal(5), normal(5))

group("products")
x, y = normal(2, 3, 4), normal(4, 2, 5)
for subscripts in ["bik,kbj->bij", "bik,kbj->ij", "abc,def->abcdef", "bik,kbj->bkij"]:
    case(subscripts, partial(jnp.einsum, subscripts), x, y)
case("of nothing", lambda x, y: lax.dot(x[0, :, :0], y[:0, 0]), x, y)
case("algorithm", lambda x, y: lax.dot(x[0], y[:, 0], precision="F32_F32_F32"), x, y)
for dtype, high in {"i1": 127, "u1": 255, "?": 1}.items():
    wide = partial(lax.dot, preferred_element_type="?" if dtype == "?" else "i4")
    exact(
        f"of {dtype}", wide, integers(0, high, 3, 4, dtype=dtype), integers(0, high, 4, dtype=dtype)
    )
exact("long bf16", through(jnp.bfloat16, lambda x: x @ x), listed(512 * [1]))


x, w = normal(2, 5, 4, 4), normal(3, 2, 4, 6)
for name, function in {
    "strided": convolve("NHWC HWIO NHWC", (2, 1), "SAME"),
    "dilated": convolve("NHWC HWIO HCWN", (1, 2), [(2, -1), (1, 3)], rhs_dilation=(2, 3)),
}.items():
    case(name, with_gradients(function), x, w, tolerance=1e-4)
spread = {"padding": [(-1, 4), (1, 0)], "lhs_dilation": (2, 3), "rhs_dilation": (2, 1)}
case("transposed", convolve("NWHC HWIO CNHW", **spread), x, w)
case("spread and strided", convolve("NHWC WHIO NCHW", (2, 1), **spread), x, w)
grouped = with_gradients(convolve("NHWC OIHW NHWC", feature_group_count=2))
case("feature groups", grouped, x, normal(6, 2, 2, 3), tolerance=1e-4)
case("batch groups", convolve("NHWC HWIO NCHW", batch_group_count=2), x, shared(normal(2, 2, 4, 6)))
exact("integers", convolve("NCH OIH NCH", (2,)), integers(-9, 9, 1, 2, 7), integers(-9, 9, 3, 2, 3))
case("no spatial axis", convolve("NC IO CN", ()), normal(2, 3), normal(3, 4))
rest = """
func.func @main(%x: tensor<1x7x2xf32>, %w: tensor<3x2x4xf32>,
                %a: tensor<2x3xf32>, %v: tensor<3xf32>)
    -> (tensor<1x5x4xf32>, tensor<2xf32>) {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {reverse = [true]} {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x7x2xf32>, tensor<3x2x4xf32>) -> tensor<1x5x4xf32>
  %1 = stablehlo.dot %a, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<1x5x4xf32>, tensor<2xf32>
}"""
case("not emitted", spelled(rest), normal(1, 7, 2), normal(3, 2, 4), normal(2, 3), normal(3))

group("spread", constraints=("m >= 3", "k <= 3"))
x, w = normal(2, 5, 4, 4), normal(3, 2, 4, 6)
grouped = convolve("NHWC OIHW NCHW", feature_group_count=2, **spread)
case("feature groups", grouped, x, normal(6, 2, 2, 3))
case("batch groups", convolve("NHWC HWIO NHWC", batch_group_count=2, **spread), x, shared(w))
case("strides", convolve("NHWC HWIO NHWC", (1, 2), **spread), x, w)
transposed = convolve("NHWC HWIO NHWC", **spread)
case("halves", lambda x, w: transposed(x.astype("f2"), w.astype("f2")), x, w, tolerance=2e-3)
case("dynamic", transposed, symbolic(x, "n, m, 4, 4"), w)
case("dynamic kernel", transposed, x, symbolic(normal(2, 2, 4, 6), "k, 2, 4, 6"))
case("complex", transposed, normal(1, 5, 4, 2, dtype="c8"), normal(3, 2, 2, 3, dtype="c8"))
x, w = integers(-9, 9, 1, 2, 7), integers(-9, 9, 3, 2, 5)
for stride, gap, dilation, padding in [
    (1, 2, 1, (4, 4)),
    (2, 2, 1, (1, 0)),
    (6, 4, 6, (2, 9)),
    (5, 3, 2, (-4, 3)),
    (2, 7, 3, (11, -5)),
    (3, 19, 2, (5, 2)),
    (1, 40, 1, (0, -220)),
]:
    options = {"lhs_dilation": (gap,), "rhs_dilation": (dilation,)}
    line = convolve("NCH OIH NCH", (stride,), [padding], **options)
    exact(f"integers {stride, gap, dilation}", line, x, w)

group("rare", platform="cuda")


for config, shapes, result in [
    ("abc,cd->dba", [(2, 3, 4), (4, 5)], "5x3x2x"),
    ("...ab,...b->...", [(2, 3, 4), (2, 4)], "2x"),
    ("...a,...a->...", [(3, 1, 4), (2, 1, 5, 4)], "2x3x5x"),
    ("aab,b->a", [(3, 3, 2), (2,)], "3x"),
    ("abc->ca", [(2, 3, 4)], "4x2x"),
    ("aa->", [(3, 3)], ""),
]:
    op = f'stablehlo.{"unary_" * (len(shapes) == 1)}einsum einsum_config = "{config}"'
    operands = " ".join("x".join([*map(str, shape), "f32"]) for shape in shapes)
    function = one_op(op, operands, result + "f32", partial(jnp.einsum, config))
    case(config, function, *(normal(*shape) for shape in shapes))
x, places = normal(2, 3, 4, 2), integers(0, 2, 2, 5)
for axis, batch, result in [(2, 1, "2x3x5x2xf32"), (1, 0, "2x2x5x4x2xf32")]:
    op = f"stablehlo.torch_index_select dim = {axis}, batch_dims = {batch}"
    exact(op, one_op(op, "2x3x4x2xf32 2x5xi32", result), x, places)
x, v, counts = normal(2, 1, 3), normal(2), integers(1, 2**32 - 1, 4, 1, dtype="u4")
on_first = "chlo.broadcast_subtract broadcast_dimensions = array<i64: 0>"
case(
    "axes",
    one_op(on_first, "2xf32 2x1x3xf32", "2x1x3xf32", lambda v, x: v[:, None, None] - x),
    v,
    x,
)
case(
    "as in NumPy", one_op("chlo.broadcast_atan2", "2x1x3xf32 4x1xf32", "2x4x3xf32"), x, normal(4, 1)
)
divide = one_op("chlo.broadcast_divide", "4x1xui32 3xui32", "4x3xui32")
exact("unsigned", divide, counts, integers(1, 9, 3, dtype="u4"))
less = "chlo.broadcast_compare comparison_direction = #chlo<comparison_direction LT>"
less = one_op(less, "2xf32 f32", "2xi1")
choose = one_op("chlo.broadcast_select", "2xi1 3x1xf32 f32", "3x2xf32")
exact("choice", lambda v, x: choose(*less(v, v[0] * v[1]), x[0].T, v[0]), v, x)
exact("like", one_op("chlo.constant_like value = 2.5 : f32", "2xf32", "2xf32"), v)
sizes = listed([2, 0, 3], "i4")
case(
    "ragged",
    lambda x, w, n: with_gradients(partial(lax.ragged_dot, group_sizes=n))(x, w),
    normal(6, 4),
    normal(3, 4, 2),
    sizes,
)
numbers = lax.RaggedDotDimensionNumbers((([2], [2]), ([0], [1])), [1], [0])
batched = partial(lax.ragged_dot_general, ragged_dot_dimension_numbers=numbers)
case("ragged batch", batched, normal(2, 6, 4), shared(normal(3, 2, 4, 5)), integers(0, 2, 2, 3))
for name, sides, counts in [
    ("by batch", (([2], [1]), ([0], [0])), integers(0, 3, 2, 3)),
    ("by outer sum", (([0, 2], [0, 1]), ([], [])), integers(0, 3, 2, 3)),
    ("uneven", (([2], [1]), ([0], [0])), listed([[9, 0, 0], [1, 1, 7]], "i4")),
]:
    numbers = lax.RaggedDotDimensionNumbers(sides, [2], [])
    summed = partial(lax.ragged_dot_general, ragged_dot_dimension_numbers=numbers)
    case(f"ragged sums {name}", summed, normal(2, 4, 9), normal(2, 9, 5), counts)
kernel = """!z = tensor<6xcomplex<f32>>
!x = tensor<6xf32>
func.func @main(%a: !x, %b: !x) -> (!x, !x) {
  %z = stablehlo.complex %a, %b : !z
  %w = chlo._asin_acos_kernel %z : !z -> !z
  %re = stablehlo.real %w : (!z) -> !x
  %im = stablehlo.imag %w : (!z) -> !x
  return %re, %im : !x, !x
}"""
case("kernel of asin", spelled(kernel), normal(6), normal(6))
closest = lambda x: [lax.convert_element_type(jnp.exp(x.astype("f8")), "f4")]  # noqa: E731
accurate = """func.func @main(%x: tensor<99xf32>) -> tensor<99xf32> {
  %y = stablehlo.exponential %x {result_accuracy = #stablehlo.result_accuracy<
      ulps = 1, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<99xf32>
  return %y : tensor<99xf32> }"""
exact("accuracy", spelled(accurate, closest), normal(99))
floats = """func.func @main(%s: tensor<2xui64>) -> tensor<5xui32> {
  %t, %x = stablehlo.rng_bit_generator %s, algorithm = PHILOX
      : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xf32>)
  %y = stablehlo.bitcast_convert %x : (tensor<5xf32>) -> tensor<5xui32>
  return %y : tensor<5xui32> }"""
draw = partial(lax.rng_bit_generator, shape=(5,), algorithm=lax.RandomAlgorithm.RNG_PHILOX)
exact("bits of floats", spelled(floats, lambda s: draw(s)[1:]), integers(0, 2**40, 2, dtype="u8"))
best = [partial(f, k=3, reduction_dimension=0) for f in [lax.approx_max_k, lax.approx_min_k]]
exact("best of columns", apply_each(*best), normal(40, 2))
algorithm = partial(jnp.dot, precision=lax.DotAlgorithmPreset.F32_F32_F32)
case("algorithm", algorithm, v, v)

group("control")
x, n = normal(4), each([-1, 1, 5])
case("cond", lambda x, n: lax.cond(n > 0, jnp.sin, jnp.cos, x), x, n)
case("switch", lambda x, n: lax.switch(n, [jnp.sum, jnp.max, jnp.min], x), x, n)
case("fori", lambda x, n: lax.fori_loop(0, n, lambda i, y: y * x + i, x), x, n)
case("scan", lambda x: lax.scan(lambda s, y: (s + y, s * x), x[0], x, reverse=True), x)


def collatz(n):
    def step(state):
        n, count = state
        return lax.cond(n % 2 == 0, lambda: n // 2, lambda: 3 * n + 1), count + 1

    return lax.while_loop(lambda state: state[0] != 1, step, (n, 0))


def sharded(x):
    mesh = jax.make_mesh((1,), ("a",), (jax.sharding.AxisType.Auto,))
    x = lax.with_sharding_constraint(x, jax.NamedSharding(mesh, jax.P("a")))

    def on_device(x):
        moved = lax.ppermute(x, "a", [(0, 0)]) + lax.axis_index("a")
        return lax.psum(moved, "a") + lax.psum_scatter(lax.all_gather(x, "a"), "a")

    return jax.shard_map(on_device, mesh=mesh, in_specs=jax.P("a"), out_specs=jax.P("a"))(x)


exact("while", collatz, each([1, 6, 27], "u4"))
case("composite", partial(lax.composite(lambda x, *, by: x * by, "test.scale"), by=2.0), x)
exact("barrier", lax.optimization_barrier, x)
case("sharded", sharded, x)
rest = """!x = tensor<4xf32>
!pair = tuple<!x, tuple<tensor<i32>>>
func.func private @pack(%x: !x, %n: tensor<i32>) -> !pair {
  %inner = stablehlo.tuple %n : tuple<tensor<i32>>
  %pair = stablehlo.tuple %x, %inner : !pair
  return %pair : !pair
}
func.func @main(%x: !x, %n: tensor<i32>) -> (!x, !x, tensor<i32>) {
  %0 = "stablehlo.case"(%n) ({
    stablehlo.return %x : !x
  }, {
    %y = stablehlo.negate %x : !x
    stablehlo.return %y : !x
  }, {
    %y = stablehlo.add %x, %x : !x
    stablehlo.return %y : !x
  }) : (tensor<i32>) -> !x
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %positive = stablehlo.compare GT, %n, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %chosen = "stablehlo.if"(%positive) ({
    stablehlo.return %x : !x
  }, {
    stablehlo.return %0 : !x
  }) : (tensor<i1>) -> !x
  %pair = func.call @pack(%chosen, %n) : (!x, tensor<i32>) -> !pair
  %token = stablehlo.create_token : !stablehlo.token
  %after = stablehlo.after_all %token, %token : !stablehlo.token
  %1 = stablehlo.get_tuple_element %pair[0] : (!pair) -> !x
  %rest = stablehlo.get_tuple_element %pair[1] : (!pair) -> tuple<tensor<i32>>
  %2 = stablehlo.get_tuple_element %rest[0] : (tuple<tensor<i32>>) -> tensor<i32>
  return %0, %1, %2 : !x, !x, tensor<i32>
}"""
exact("not emitted", spelled(rest), x, n)

group("random")
key = integers(0, 2**32 - 1, 2, dtype="u4")
exact("threefry", lambda key: (random.bits(key, (5,), "u4"), random.uniform(key, (3,), "f4")), key)
state = each([[1, 2], [2**64 - 5, 2**64 - 2], [2**40, 2**33]], "u8")
for algorithm, draws in {
    "RNG_THREE_FRY": [("u4", ()), ("u4", (3, 4)), ("u4", (3, 5, 1)), ("u8", (3,)), ("u1", (5,))],
    "RNG_PHILOX": [("u4", (3, 5)), ("u8", (3,))],
    "RNG_DEFAULT": [("u2", (6,))],
}.items():
    for dtype, shape in draws:
        options = {"shape": shape, "dtype": dtype, "algorithm": lax.RandomAlgorithm[algorithm]}
        exact(f"{algorithm} {dtype} {shape}", partial(lax.rng_bit_generator, **options), state)


def add_linear_algebra():
    """Where factors are not unique, these compare what is."""
    a, tall, b = normal(4, 4), normal(2, 5, 3), normal(4, 2)
    z = normal(3, 3, dtype="c8")
    add = partial(case, tolerance=5e-4)

    def rebuild_svd(a, **options):
        u, s, vh = lax.linalg.svd(a, **options)
        k = s.shape[-1]
        return s, (u[..., :k] * s[..., None, :]) @ vh[..., :k, :], u.mT.conj() @ u

    def rebuild_eigh(a):
        vectors, values = lax.linalg.eigh(a, lower=False, symmetrize_input=False)
        return values, abs(vectors)

    add("lu", lax.linalg.lu, tall)
    add("solve", jnp.linalg.solve, a, b)
    add("cholesky", lambda a: [jnp.linalg.cholesky(m) for m in (a @ a.T + jnp.eye(4), -a @ a.T)], a)
    solve = partial(lax.linalg.triangular_solve, transpose_a=True)
    add("triangular", lambda a, b: solve(a, b.T, lower=True, unit_diagonal=True), a, b)
    add("adjoint", lambda z: solve(z, z, left_side=True, conjugate_a=True), z)
    add("qr", lambda a, z: (jnp.linalg.qr(a), jnp.linalg.qr(z)), tall, z)
    reflect = [
        partial(lax.linalg.ormqr, left=left, transpose=left == (index % 2))
        for index, left in enumerate([True, True, False, False])
    ]
    add("ormqr", lambda z: apply_each(*reflect)(z, z[0, :2], z.T), z)
    add("real ormqr", lambda a: lax.linalg.ormqr(a, a[:, 0], a[..., :2]), tall)
    add("eigh", lambda a, z: (rebuild_eigh(a), rebuild_eigh(z)), a, z)
    add("svd", lambda a, z: (rebuild_svd(a), rebuild_svd(z, full_matrices=False)), tall, z)
    add("wide svd", lambda b: rebuild_svd(b.T, algorithm=lax.linalg.SvdAlgorithm.QR), b)
    polar = {"algorithm": lax.linalg.SvdAlgorithm.POLAR, "compute_uv": False}
    on_each = {"cuda": partial(lax.linalg.svd, **polar), "cpu": jnp.linalg.svdvals}
    add("polar", lambda a: lax.platform_dependent(a, **on_each), a)
    add("values", lambda a: (jnp.linalg.svdvals(a), jnp.linalg.eigvalsh(a)), a)
    diagonals = normal(3, 4, dtype="f8"), normal(4, 2, dtype="f8")
    add("tridiagonal", lambda d, b: lax.linalg.tridiagonal_solve(*d, b), *diagonals)
    perturbed = partial(lax.linalg.tridiagonal_solve, perturb_singular=True)
    add("perturbed", lambda d, b: perturbed(*d, b), *diagonals)
    add(
        "singular", lambda d, b: jnp.isfinite(perturbed(*(d * (jnp.arange(4) != 1)), b)), *diagonals
    )


def add_unsymmetric():
    a, z = normal(4, 4), normal(3, 3, dtype="c8")
    add = partial(case, tolerance=5e-4)

    def order(values):
        return jnp.argsort(values.real + values.imag / 1024)

    def describe_eig(a):
        values, left, right = lax.linalg.eig(a)
        return [x[..., order(values)] for x in (values, abs(left), abs(right))]

    add("eig", lambda a, z: (describe_eig(a), describe_eig(z)), a, z)
    add("eigvals", lambda a: (lambda values: values[order(values)])(jnp.linalg.eigvals(a)), a)
    reduce = [partial(lax.linalg.tridiagonal, lower=lower) for lower in (True, False)]
    add("sytrd", lambda a, z: (reduce[0](a), reduce[1](z)), a, z)
    add("pivoted qr", lambda a: lax.linalg.qr(a[:, :3], pivoting=True), a)
    add("update", lambda a: lax.linalg.cholesky_update(jnp.triu(a), a[1]), a)
    add("syrk", lambda a: lax.linalg.symmetric_product(a[:, :2], a + a.T, alpha=2, beta=3), a)
    return add, a, z


def rebuild_schur(a):
    t, z = lax.linalg.schur(a)
    return z @ t @ z.conj().T, jnp.tril(t, -2)


group("unsymmetric-cuda", platform="cuda")
add_unsymmetric()

group("unsymmetric")
add, a, z = add_unsymmetric()
add("schur", lambda a, z: (rebuild_schur(a), rebuild_schur(z)), a, z)
add("hessenberg", lambda a, z: (lax.linalg.hessenberg(a), lax.linalg.hessenberg(z)), a, z)

group("lapack")
add_linear_algebra()
x = normal(2, 3, 6)
case("fft", lambda x: (jnp.fft.fft(x), jnp.fft.ifftn(x), jnp.fft.rfft2(x)), x)
case("irfft", lambda x: [jnp.fft.irfft(jnp.fft.rfft(x), n) for n in (6, 7)], x)
rest = """func.func @main(%a: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %0 = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}"""
cholesky = spelled(rest)
case("not emitted", lambda a: jnp.tril(cholesky(a @ a.T + jnp.eye(3, dtype="f4"))[0]), normal(3, 3))

group("cuda", platform="cuda")
add_linear_algebra()
case("scan", lambda x: (lax.cumsum(x, 1), lax.cummax(x[0], 0)), normal(2, 40))

called = """!x = tensor<3xui32>
func.func @main(%a: !x, %b: !x, %x: tensor<3xf32>) -> (!x, !x, tensor<3xf32>, tensor<3xf32>) {
  %0:2 = stablehlo.custom_call @cu_threefry2x32_ffi(%a, %b, %b, %a) : (!x, !x, !x, !x) -> (!x, !x)
  %1 = stablehlo.custom_call @cu_lgamma_ffi(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = stablehlo.custom_call @hip_digamma_ffi(%x) : (tensor<3xf32>) -> tensor<3xf32>
  return %0#0, %0#1, %1, %2 : !x, !x, tensor<3xf32>, tensor<3xf32>
}"""
kernels = {
    "cuda": spelled(called),
    "cpu": lambda a, b, x: [*threefry2x32_p.bind(a, b, b, a), lax.lgamma(x), lax.digamma(x)],
}
words = [integers(0, 2**32 - 1, 3, dtype="u4") for _ in range(2)]
case("kernels", partial(lax.platform_dependent, **kernels), *words, normal(3), tolerance=1e-4)

group("dynamic", constraints=("n >= 4", "m >= 3", "k >= 4*m"))
x, v = symbolic(normal(6, 5), "n, m"), symbolic(normal(5), "m")
case("broadcast", lambda x, v: jax.nn.softmax(x * v) + jnp.arange(v.size), x, v)
case("product", lambda x, v: (x @ v, x.T @ x, x.mean()), x, v)
exact("reshape", lambda x: (x.ravel(), x.reshape(x.shape[::-1]), jnp.concatenate([x, x])), x)
exact("slices", lambda x: (x[1:, ::2], x[::-1], x[-1], x.argmax(0)), x)
exact("pad", lambda x: lax.pad(x, np.float32(1), [(x.shape[1], -1, 1), (0, 0, 0)]), x)
exact("gather", lambda x, i: (x[i], x.at[i].set(0), jnp.take(x, i, 1)), x, integers(0, 2, 2))
exact("window", lambda x, i: lax.dynamic_slice_in_dim(x, i, x.shape[0] - 2), x, each([0, 1, 9]))
case("cumsum", lambda x: jnp.cumsum(x, 0), x)
case("pool", lambda x: lax.reduce_window(x, -inf, lax.max, (2, 2), (2, 1), "SAME"), x)
exact("sort", lambda v: (jnp.sort(v), lax.top_k(v, 2), lax.top_k(v, v.size - 1)), v)
long = symbolic(integers(0, 30, 80), "k")
exact("best few", lambda x, v: [lax.top_k(x, v.size * by) for by in (1, 3, 4)], long, v)
exact("approximate", lambda v: lax.approx_max_k(v, v.size - 1), v)
image = convolve("NHC HIO NHC", (2,), "SAME")
case("convolution", lambda x, w: image(x[None, :, :2], w), x, normal(3, 2, 2))
case("scan", lambda x: lax.scan(lambda s, row: (s + row, s.sum()), x[0], x), x)
case("cholesky", lambda x: jnp.linalg.cholesky(x.T @ x + jnp.eye(x.shape[1])), x)
bits = lambda state, v: lax.rng_bit_generator(state, v.shape)  # noqa: E731
exact("bits", bits, integers(0, 2**40, 2, dtype="u8"), v)
