"""Where MindSpore's CPU kernels depart from its documentation, other libraries give the corners."""

from sources import (
    LazyModule,
    case,
    from_jax,
    from_mindspore,
    from_numpy,
    from_torch,
    jnp,
    ms,
    np,
    ops,
    torch,
)

grad_ops = LazyModule("mindspore.ops.operations._grad_ops")
nan, inf = np.nan, np.inf


def primitives(row, names, library=ops):
    """The row gives the results of these primitives, each on all of its arguments."""
    from_mindspore(lambda *xs: [getattr(library, name)()(*xs) for name in names.split()], row=row)


primitives("trigonometric", "Sin Cos Tan")
case("trigonometric", [0, inf, nan, 100, -3, 1e-3])
primitives("inverse_trigonometric", "Asin ACos Atan")
case("inverse_trigonometric", [1, -1, 0, 2, -inf, nan])
primitives("hyperbolic", "Sinh Cosh Asinh Atanh")
case("hyperbolic", [1, -1, 0, 2, -5, nan])
primitives("exponential", "Exp Expm1 Erf Erfc")
primitives("logarithmic", "Log Log1p Acosh Sqrt Rsqrt")
case("logarithmic", [0, 1, -1, -2, 0.25, 1000])
primitives("to_integral", "Floor Ceil Trunc Rint")
case("to_integral", [0.5, 1.5, 2.5, -0.5, -1.5, -2.5])
primitives("classify", "IsFinite IsInf IsNan")
case("classify", [0, inf, -inf, nan, 1, -1])
primitives("like", "ZerosLike OnesLike Identity")
primitives("complex_parts", "Real Imag")


@from_mindspore
def algebraic(x):
    np.testing.assert_allclose(ops.Inv()(x).asnumpy(), ops.Reciprocal()(x).asnumpy(), rtol=1e-6)
    return ops.Abs()(x), ops.Neg()(x), ops.Square()(x), ops.Reciprocal()(x)


case("algebraic", [0, 1, -inf, nan, 2, -3])


@from_mindspore
def bits(x, flags):
    inverted = ops.Invert()(x.astype(ms.int16))
    return inverted, ops.LogicalNot()(flags), ops.PopulationCount()(x)


@from_mindspore
def float_arithmetic(x, y):
    np.testing.assert_allclose(ops.Div()(x, y).asnumpy(), ops.RealDiv()(x, y).asnumpy(), rtol=1e-6)
    return ops.Add()(x, y), ops.Sub()(x, y), ops.Mul()(x, y), ops.Div()(x, y)


primitives("float_functions", "Pow Atan2")
case("float_functions", [[-2, -2, 0], [0, 4, -1]], [3, 0.5, 0])


@from_mindspore
def remainder(x, y):
    result = ops.TruncateMod()(x, y)
    np.testing.assert_allclose(ops.Mod()(x, y).asnumpy(), result.asnumpy(), atol=1e-6)
    return result


case("remainder", [[7, 7, 1], [-7, -7, 0]], [2, -2, 0.25])

from_torch(lambda x, y: (torch.maximum(x, y), torch.minimum(x, y)), row="extremes")
case("extremes", [[nan, 1, inf], [1, nan, -inf]], [1, nan, 0])
primitives("compare", "Equal NotEqual Less LessEqual Greater GreaterEqual")
case("compare", [[1, nan, -0.0], [nan, 1, inf]], [1, nan, 0])
primitives("bitwise", "BitwiseAnd BitwiseOr BitwiseXor")
primitives("logical", "LogicalAnd LogicalOr")
case("logical", [[0, 0, 1], [1, 1, 0]], [0, 1, 1])
primitives("integer_arithmetic", "Add Sub Mul TruncateMod Maximum Minimum Pow")
primitives("select", "Select")
primitives("both_stretch", "Sub")

from_mindspore(lambda x: [ops.Cast()(x, t) for t in (ms.int32, ms.bool_, ms.float16)], row="cast")
case("cast", [0, 0.5, -0.5, 1.75, -1.75, 2.5])
from_jax(lambda x: [x.astype(t) for t in (jnp.int8, jnp.int32, jnp.int64)], row="cast_saturates")
case("cast_saturates", [nan, inf, -inf, 2.0**31, -(2.0**31), 1e19])
case("cast_saturates", [127.5, 128, -128.5, -129, 2.0**31 - 128, -1e19])


@from_mindspore
def cast_integers(x, flags):
    return ops.Cast()(x, ms.int8), ops.Cast()(x, ms.float64), ops.Cast()(flags, ms.int32)


from_jax(lambda x, n: (jnp.sign(x), jnp.sign(n)), row="sign")
case("sign", [0, -0.0, nan, inf, -inf, 2], [0, 1, -1, 100, -100, 2])
primitives("round", "Round")
case("round", [0.5, 1.5, 2.5, -0.5, -1.5, -2.5])
from_torch(lambda x: [torch.round(x, decimals=n) for n in (2, -1)], row="round_decimals")
case("round_decimals", [0.125, 0.375, 15, 25, -inf, nan])
from_mindspore(lambda x: (ops.Logit()(x), ops.Logit(0.25)(x)), row="logit")
case("logit", [0, 1, -1, 2, 0.5, nan])
from_mindspore(lambda *xs: [np.log2(ops.Eps()(x).asnumpy()) for x in xs], row="eps")


@from_mindspore
def data_format_dim_map(x):
    return ops.DataFormatDimMap()(x), ops.DataFormatDimMap("NCHW", "NHWC")(x)


case("data_format_dim_map", range(-4, 4))

primitives("divide", "FloorDiv FloorMod TruncateDiv")
case("divide", [7, -7], [2, -2, 3.5])
primitives("divide_integers", "FloorDiv TruncateDiv")
case("divide_integers", [[7, 7, 7], [-7, -7, -7]], [2, -2, 7])
case("divide_integers", [[0, 6, -(2**31)], [-6, -6, 0]], [2, -3, 1])
primitives("floor_div_by_zero", "FloorDiv")
case("floor_div_by_zero", [7, 0, -7], 0)


@from_numpy
def divide_corners(x, y, m, n):
    with np.errstate(all="ignore"):
        return x // y, x % y, m % n


case(
    "divide_corners",
    [1, 1, -1, 0, inf, 1, -1, nan],
    [0.1, 0, 0, 0, 2, inf, inf, 1],
    [7, 7, -7, -7, 7, -(2**31)],
    [2, -2, 2, -2, 0, -1],
)

primitives("keep_zeros", "Xdivy Xlogy")
case("keep_zeros", [[0, 0, 0], [1, -1, 2]], [1, 2, 3])
from_torch(lambda x, y: torch.xlogy(x, y), row="xlogy_corners")
case("xlogy_corners", [0, 0, 0, 1], [0, -1, inf, 0])


@from_mindspore
def is_close(x, y):
    return ops.IsClose(equal_nan=True)(x, y), ops.IsClose(0.5, 0.25, False)(x, y)


case("is_close", [inf, nan, 1], [[inf, nan, inf], [-inf, 1, 1]])
case("is_close", [1, 4, 1000], [[2, 2, 1000.005], [0.5, 8, 1000.02]])
from_torch(lambda x, y: torch.isclose(x, y, rtol=0.5, atol=1), row="is_close_integers")
from_mindspore(lambda x, y: ops.ApproximateEqual(0.5)(x, y), row="approximate_equal")
case("approximate_equal", [0, 0, 0, nan, inf, 1], [0.5, 0.25, -0.25, nan, inf, 1])
from_mindspore(lambda *xs: ops.AddN()(xs), row="add_n")
primitives("add_scaled", "Addcmul Addcdiv")
primitives("lerp", "Lerp")
case("lerp", None, None, [0, 1])
primitives("masked_fill", "MaskedFill")
case("masked_fill", None, [1, 0, 1], -inf)

primitives("abs_grad", "AbsGrad", grad_ops)
case("abs_grad", [0, -0.0, nan, inf, -inf, 1], None)


@from_mindspore
def power_grads(y, dy):
    inverse = grad_ops.ReciprocalGrad()(y, dy)
    np.testing.assert_allclose(grad_ops.InvGrad()(y, dy).asnumpy(), inverse.asnumpy(), rtol=1e-6)
    return grad_ops.SqrtGrad()(y, dy), grad_ops.RsqrtGrad()(y, dy), inverse


from_mindspore(lambda *xs: [grad_ops.LogitGrad(eps)(*xs) for eps in (-1.0, 0.25)], row="logit_grad")
case("logit_grad", None, [0, 1, -1, 0.25, 0.75, nan])
from_mindspore(lambda *xs: grad_ops.MaximumGrad()(*xs), row="maximum_grad")
case("maximum_grad", [1, 2, 0, nan, 1, -inf], 1, None)
from_mindspore(lambda *xs: grad_ops.MinimumGrad()(*xs), row="minimum_grad")
case("minimum_grad", [0, 1, 2] * 4, [1, 2], None)


@from_mindspore
def assign(variable, value):
    results = []
    for update in (ops.Assign(), ops.AssignAdd(), ops.AssignSub()):
        results.append(ms.Parameter(variable.asnumpy().copy()))
        update(results[-1], value)
    return results


from_torch(lambda x, y: (x.clone().copy_(y), x.clone().sub_(y)), row="assign_broadcast")


from_mindspore(lambda *xs: grad_ops.MaximumGradGrad()(*xs)[2], row="maximum_grad_grad")
from_mindspore(lambda *xs: grad_ops.MinimumGradGrad()(*xs)[2], row="minimum_grad_grad")


# MindSpore gives a tie to one side here, although its MaximumGrad halves it.
@from_torch
def extremum_grad_grad_ties(x, y, ddx, ddy):
    return [torch.func.jvp(f, (x, y), (ddx, ddy))[1] for f in (torch.maximum, torch.minimum)]


case("extremum_grad_grad_ties", [1, 2, 0, -inf], [1, 1, 1, -inf], None, None)
