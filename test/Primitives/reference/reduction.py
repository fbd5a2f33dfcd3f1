"""MindSpore's CPU kernels skip NaN in most reductions; those corners come from other libraries."""

from sources import (
    LazyModule,
    case,
    from_jax,
    from_mindspore,
    from_numpy,
    from_torch,
    jax,
    ms,
    np,
    ops,
    torch,
)

grad_ops = LazyModule("mindspore.ops.operations._grad_ops")
nan, inf = np.nan, np.inf


@from_mindspore
def reduce_sum(x):
    return (
        ops.ReduceSum()(x),
        ops.ReduceSum()(x, (-1, 0)),
        ops.ReduceSum(keep_dims=True)(x, 1),
    )


# This is ReduceSum with skip_mode, which the kernel does not honour.
from_numpy(lambda x: np.sum(x, axis=()), row="reduce_no_axes")


@from_mindspore
def reduce_kinds(x):
    return (
        ops.ReduceProd()(x, 1),
        ops.ReduceMean()(x, (0, 2)),
        ops.ReduceMax()(x, -1),
        ops.ReduceMin(keep_dims=True)(x),
    )


@from_mindspore
def reduce_integers(x):
    return [getattr(ops, "Reduce" + kind)()(x, 1) for kind in ("Sum", "Prod", "Mean", "Max", "Min")]


case("reduce_integers", [[-1, -2, -5], [1, 2, 5]])


@from_mindspore
def reduce_truth(flags, x):
    return ops.ReduceAll()(flags, 0), ops.ReduceAny()(flags, 0), ops.ReduceAll()(x)


case("reduce_truth", [[0, 0, 1], [0, 1, 1]], [1, 2, 0, 4, 5, 6])

from_torch(lambda x: (x.amax(0), x.amin(0)), row="reduce_nan")
case("reduce_nan", [[nan, 1, -inf], [1, nan, inf]])


@from_torch
def reduce_nothing(x):
    return x.sum(1), x.prod(1), x.mean(1), np.max(x.numpy(), 1, initial=-inf)


@from_mindspore
def reduce_std(x):
    return *ops.ReduceStd((0, 2))(x), *ops.ReduceStd((0, 1, 2), False, True)(x)


@from_mindspore
def lp_norm(x):
    return (
        ops.LpNorm(1)(x),
        ops.LpNorm((0, 2), p=1, keep_dims=True)(x),
        ops.LpNorm(-1, p=3, epsilon=0.75)(x),
        ops.LpNorm((0, 1, 2), p=0)(x),
    )


case("lp_norm", [0, 0.25, 0, -0.5])
from_mindspore(lambda x, y: ops.SquareSumAll()(x, y), row="square_sum_all")

from_mindspore(lambda x: (ops.Argmax()(x), ops.Argmin(1, ms.int64)(x)), row="arg")
case("arg", [0, 1, 1, 0])


@from_mindspore
def arg_with_value(x):
    return *ops.ArgMaxWithValue()(x), *ops.ArgMinWithValue(-2, True)(x)


from_numpy(lambda x, n: (x.argmax(1), x.max(1), x.argmin(1), n.argmax()), row="arg_corners")
case("arg_corners", [[1, nan, 2, nan], [-inf] * 4, [inf] * 4], -(2**31))

from_mindspore(lambda x: (*ops.Cummax(-1)(x), *ops.Cummin(0)(x)), row="cumulative")
case("cumulative", [[1, 1, nan, 2, nan], [1, -inf, 0, nan, nan]])
from_torch(lambda x: tuple(torch.cummin(x, 0)), row="cummin_integers")

from_mindspore(lambda x: ops.TopK()(x, 6), row="top_k")
case("top_k", [range(13), range(13, 0, -1)])
# Only JAX promises an order among equal elements.
from_jax(lambda x: jax.lax.top_k(x, 6), row="top_k_ties")
case("top_k_ties", [[1, 2, 0] * 4 + [2], [0] * 13])
from_torch(lambda x: tuple(torch.topk(x, 5, dim=0, largest=False)), row="top_k_smallest")
case("top_k_smallest", [[nan, 1], [inf, -inf], [-1, nan], [-2, 0], [3, 2]])
from_jax(lambda x: [each.sum() for each in jax.lax.top_k(x, 4)], row="top_k_unsorted")
from_torch(lambda x: (*torch.topk(x, 1), *torch.topk(x, 0)), row="top_k_one_or_none")
case("top_k_one_or_none", [[1, nan, inf], [-1, -3, -2]])

from_mindspore(lambda scores, targets: ops.InTopK(2)(scores, targets), row="in_top_k")
case("in_top_k", [1, 3, 2, 2, 0], [0, 1, 2, 3])
case("in_top_k", [[nan, 1, 2, 3, 4], [nan, 1, 2, 3, 4], [inf, 1, 2, 3, 4], range(5)], [0, 4, 0, 4])


@from_mindspore
def median(x):
    return *ops.Median(axis=1)(x), *ops.Median(axis=-1, keep_dims=True)(x)


@from_torch
def median_global(x):
    return x.median(), (x == x.median()).flatten().int().argmax()


case("median_global", [-128, 127, 127, 5])
from_torch(lambda x: (*x.median(1), *x.nanmedian(1)), row="median_nan")
case("median_nan", [[3, nan, 1, 2], [-inf, inf, -1, -0.0], [nan, -2, nan, nan]])

from_mindspore(lambda *xs: grad_ops.MedianGrad()(*xs), row="median_grad")


@from_mindspore
def median_grad_global(dy, x, y):
    unused = ms.Tensor(0, ms.int64)
    return grad_ops.MedianGrad(True)(dy, x.astype(ms.float32), y.astype(ms.float32), unused)


case("median_grad_global", None, [1, 2, 2, 3, 2, 0], 2)
