from sources import case, from_jax, from_mindspore, from_numpy, from_torch, jax, jnp, ms, np, ops


@from_mindspore
def reshape(x):
    return [ops.Reshape()(x, shape) for shape in [(-1, 2, 2), (3, 8), (2, -1, 1)]]


@from_mindspore
def reshape_units(x, y):
    scalar = ops.Reshape()(x, ())
    return scalar, ops.Reshape()(scalar, (-1,)), ops.Reshape()(y, (2, 1, 1, 3))


from_mindspore(lambda x: ops.ExpandDims()(x, -2), row="expand_dims")
from_mindspore(lambda x: ops.Squeeze()(x), row="squeeze")
from_mindspore(lambda x: ops.Flatten()(x), row="flatten")


@from_mindspore
def transpose(x):
    return ops.Transpose()(x, (2, 0, 1)), ops.auto_generate.TransposeExtView()(x, 0, -1)


from_mindspore(lambda x: ops.BroadcastTo((2, -1, 4))(x), row="broadcast_to")


@from_mindspore
def tile(x):
    return ops.Tile()(x, (2,)), ops.Tile()(x, (2, 3, 1))


from_mindspore(lambda x, y: ops.Concat(1)((x, y)), row="concat")


@from_mindspore
def stack(x, y):
    return ops.Stack()((x, y)), ops.Stack(-1)((x, y, x))


@from_mindspore
def meshgrid(x, y, z):
    return [*ops.Meshgrid()((x, y, z)), *ops.Meshgrid("ij")((x, y))]


@from_mindspore
def reverse_sequence(x, n):
    return ops.ReverseSequence(2)(x, n), ops.ReverseSequence(0, 2)(x, n)


case("reverse_sequence", None, [4, 0, 3, 2])

from_mindspore(lambda x: ops.Split(-2, 2)(x), row="split")
from_mindspore(lambda x: ops.Unstack(1)(x), row="unstack")
from_mindspore(lambda x: ops.Slice()(x, (1, 2), (2, -1)), row="slice")


@from_mindspore
def slice_grad(dy):
    return ops.operations._grad_ops.SliceGrad()(dy, ops.zeros((4, 5)), (1, 2), (2, 3))


@from_mindspore
def strided_slice(x):
    masked = ops.StridedSlice(begin_mask=1, end_mask=2, shrink_axis_mask=4)
    return (
        ops.StridedSlice()(x, (1, -1), (9, 0), (1, -2)),
        masked(x, (1, 2, -3), (-1, 1, -2), (1, -1, 1)),
    )


# MindSpore 2.7's CPU kernel reads the wrong elements after a new axis.
@from_numpy
def strided_slice_ellipsis(x):
    return x[1, None, ..., ::-3, None], x[..., -9:9:2], x[2:1]


def subscript_grad(shape, subscript, dy):
    _, backward = jax.vjp(lambda x: x[subscript], jnp.zeros(shape, dy.dtype))
    return backward(dy)


# MindSpore 2.7's CPU kernel fails on these strides.
@from_jax
def strided_slice_grad(dy):
    return subscript_grad((3, 5, 4), np.s_[1:9, -1:0:-2], dy)


@from_jax
def strided_slice_grad_ellipsis(dy):
    return subscript_grad((3, 4, 5), np.s_[1, None, ..., ::-3, None], dy)


from_mindspore(lambda value: ops.FillV2()((2, 3), value), row="fill")
from_torch(lambda x, value: x.fill_(value), row="fills")
from_mindspore(lambda x: ops.TensorShape()(x), row="tensor_shape")


@from_mindspore
def linspace(start, stop):
    return ops.LinSpace()(start, stop, 6), ops.LinSpace()(start, stop, 1)


def count_range(*bounds):
    values = ops.Range()(*(float(bound) for bound in bounds)).astype(ms.float32)
    return values, values.shape[0]


from_mindspore(count_range, row="range")
case("range", 0, 2, 0.5)
case("range", 1, -1, -0.75)


@from_numpy
def range_capacity(start, stop, step):
    values = np.arange(int(start), int(stop), int(step))
    return np.pad(values, (0, 4))[:4], len(values)


case("range_capacity", -128, 127, 50)
case("range_capacity", 5, -1, -2)
case("range_capacity", 5, 9, -2)
case("range_capacity", 3, 3, 1)

from_mindspore(lambda x: ops.SpaceToBatchND((2, 3), [[1, 0], [0, 2]])(x), row="space_to_batch")
from_mindspore(lambda x: ops.BatchToSpaceND((2, 3), [[1, 0], [2, 2]])(x), row="batch_to_space")
