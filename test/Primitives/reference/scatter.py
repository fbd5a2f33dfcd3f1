from sources import case, from_jax, from_mindspore, ms, np, ops


def update_copies(prefix, suffixes, x, i, u):
    """Applies primitives that update their input, each to its own copy."""
    results = []
    for suffix in suffixes.split():
        state = ms.Parameter(ms.Tensor(x.asnumpy().copy()))
        getattr(ops, prefix + suffix)()(state, i, u)
        results.append(state)
    return results


@from_mindspore
def scatter(x, i, u):
    return update_copies("Scatter", "Update Add Mul Div Max Min", x, i, u)


@from_mindspore
def scatter_integers(x, i, u):
    return update_copies("Scatter", "Div Max", x, i.astype(ms.int32), u)


case("scatter_integers", [7, -7, 7, -7], [0, 1, 2, 3, 3], [2, 2, -1, -2, -1])


@from_jax
def scatter_out_of_range(x, i, u):
    return x.at[:, i].add(u, mode="drop")


case("scatter_out_of_range", None, [-4, -3, -1, 2, 3, 2**31 - 1], None)


@from_mindspore
def index_fill(x, i, value):
    return ops.IndexFill()(x, ms.Tensor(-2, ms.int32), i, value)


@from_mindspore
def scatter_nd(x, i, u):
    return update_copies("ScatterNd", "Update Add Sub Mul Div Max Min", x, i, u)


@from_mindspore
def tensor_scatter(x, i, u):
    suffixes = ["Add", "Sub", "Mul", "Div", "Max"]
    return [getattr(ops, "TensorScatter" + suffix)()(x, i, u) for suffix in suffixes]


@from_mindspore
def scatter_into_zeros(i, u):
    return ops.ScatterNd()(i, u, (4, 3))


@from_jax
def scatter_nd_out_of_range(x, i, u):
    return x.at[i[:, 0], i[:, 1]].add(u, mode="drop")


@from_mindspore
def scatter_elements(x, i, u):
    return [ops.TensorScatterElements(-2, reduction)(x, i, u) for reduction in ("none", "add")]


def reduce_segments(suffixes, x, ids, count):
    return [getattr(ops, "UnsortedSegment" + each)()(x, ids, count) for each in suffixes.split()]


@from_mindspore
def segment_reduce(x, ids):
    return reduce_segments("Sum Prod Max Min", x, ids, 3)


case("segment_reduce", None, [2, 0, 1, 0, 2, 0])
case("segment_reduce", None, [-1, 1, 1, 0, -3, 2])


@from_mindspore
def segment_reduce_empty(x, ids):
    return reduce_segments("Sum Prod Max Min", x, ids, 5)


@from_mindspore
def segment_reduce_empty_f16(x, ids):
    return reduce_segments("Max Min", x, ids, 5)


case("segment_reduce_empty_f16", [1, -np.inf, np.inf, 2], [0, 1, 2, 0])


@from_mindspore
def no_repeat_ngram(tokens, p):
    return ops.NoRepeatNGram(3)(tokens, p)


@from_mindspore
def no_repeat_ngram_f16(tokens, p):
    return ops.NoRepeatNGram()(tokens, p), ops.NoRepeatNGram(2)(tokens, p)


case("no_repeat_ngram_f16", [[2, 2, 2], [2, 2, 1]], None)


@from_mindspore
def gather_elements_grad(i, dy):
    return ops.auto_generate.GatherDGradV2()(ops.zeros((2, 4)), 1, i, dy)


from_mindspore(lambda x, i, u: ops.IndexAdd(1)(ms.Parameter(x), i, u), row="index_add")


@from_mindspore
def update_rows(x, u):
    primitives = ops.InplaceAdd, ops.InplaceSub, ops.InplaceUpdate
    return [each((3, 1))(ms.Tensor(x.asnumpy().copy()), u) for each in primitives]
