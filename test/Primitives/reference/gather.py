from sources import F, case, from_jax, from_mindspore, from_numpy, from_torch, jnp, np, ops, torch


@from_mindspore
def gather(x, i):
    return ops.Gather()(x, i, -2)


@from_mindspore
def gather_batch_dims(x, i):
    return ops.Gather(batch_dims=1)(x, i, 2)


@from_numpy
def gather_one(x, i):
    return x[i]


@from_jax
def gather_out_of_range(x, i):
    return x.at[i].get(mode="fill", fill_value=0)


case("gather_out_of_range", [[np.nan, np.inf], [1, 2], [3, 4]], [-4, -3, -1, 2, 3, 2**31 - 1])


@from_mindspore
def gather_nd(x, i):
    return ops.GatherNd()(x, i)


@from_jax
def gather_nd_out_of_range(x, i):
    return x.at[i[..., 0], i[..., 1]].get(mode="fill", fill_value=0)


@from_mindspore
def gather_elements(x, i):
    return ops.GatherD()(x, -2, i)


@from_torch
def embedding(i, w):
    return F.embedding(i, w)


@from_torch
def embedding_max_norm(i, w):
    updated = w.clone()
    return (
        F.embedding(i, updated, max_norm=0.9),
        updated,
        F.embedding(i, w.clone(), max_norm=1.1, norm_type=1.5),
        F.embedding(i, w.clone(), max_norm=0.7, norm_type=np.inf),
    )


@from_mindspore
def one_hot(i, on, off):
    return ops.OneHot()(i, 4, on, off), ops.OneHot(axis=1)(i, 4, on, off)


case("one_hot", [-1, 0, 1, 3, 4, -4], None, None)


@from_mindspore
def masked_select_grad(x, mask, dy):
    return ops.auto_generate.MaskedSelectGrad()(x, mask, dy)


case("masked_select_grad", None, [1, 0, 1, 1], None)


# MindSpore's kernel ignores `right`.
@from_torch
def search_sorted(s, v):
    return torch.searchsorted(s, v), torch.searchsorted(s, v, right=True)


case("search_sorted", [[-0.75, -0.5, 0, 0.25, 0.5], [-0.25, 0, 0.125, 0.5, 0.75]], None)
case(
    "search_sorted", [[-1, 0, 0, 0, 1], [-np.inf, 0, 1, 1, 2]], [[0, -1, 1, 2], [-np.inf, -3, 1, 2]]
)


@from_numpy
def search_sorted_sorter(s, v, sorter):
    return np.searchsorted(s, v, "left", sorter), np.searchsorted(s, v, "right", sorter)


case("search_sorted_sorter", [0.5, -0.5, 0.25, 0], None, [1, 3, 2, 0])
case("search_sorted_sorter", [np.nan, 0, np.inf, 0], [np.nan, np.inf, 0, -1, 1, -0.0], [1, 3, 2, 0])


@from_mindspore
def nonzero(x):
    positions = ops.NonZero()(x)
    return positions, positions.shape[0]


case("nonzero", [0, np.nan, -0.0, 2, 0, -np.inf])
case("nonzero", 0)


@from_jax
def nonzero_capacity(x):
    return jnp.argwhere(x, size=5, fill_value=-1), jnp.count_nonzero(x)


case("nonzero_capacity", 1)
case("nonzero_capacity", 0)


@from_mindspore
def unique_consecutive(x):
    values, inverse, lengths = ops.UniqueConsecutive(True, True)(x)
    return values, inverse, lengths, lengths.shape[0]


case("unique_consecutive", [1, 1, np.nan, np.nan, 2, 2])
case("unique_consecutive", [1, 2, 2, 2, 1, 1])


def fit_runs(x, axis, capacity):
    """Pads or cuts the last axis of MindSpore's lists to the capacity."""

    def fit(tensor):
        array = tensor.asnumpy()
        return np.pad(array, [(0, 0)] * (array.ndim - 1) + [(0, capacity)])[..., :capacity]

    values, inverse, lengths = ops.UniqueConsecutive(True, True, axis)(x)
    return fit(values), inverse, fit(lengths), lengths.shape[0]


from_mindspore(lambda x: fit_runs(x, None, 4), row="unique_consecutive_capacity")
case("unique_consecutive_capacity", [1, 2, 1, 2, 1, 2])
case("unique_consecutive_capacity", 7)

from_mindspore(lambda x: fit_runs(x, 1, 5), row="unique_consecutive_axis")
case("unique_consecutive_axis", [[1, 1, 1, 2, 2, 2], [1, 1, 2, 2, 2, 1]])


def select_up_to(capacity, x, mask):
    values = ops.MaskedSelect()(x, mask).asnumpy()
    return np.pad(values, (0, capacity or 0))[:capacity], len(values)


from_mindspore(lambda x, mask: select_up_to(None, x, mask), row="masked_select")
case("masked_select", None, [True, False, True])
from_mindspore(lambda x, mask: select_up_to(7, x, mask), row="masked_select_capacity")
case("masked_select_capacity", None, True)
case("masked_select_capacity", None, [False, False, True, False])


def unique_up_to(capacity, x):
    values, inverse = (each.asnumpy() for each in ops.Unique()(x.flatten()))
    fitted = [
        np.pad(each, (0, capacity or 0))[:capacity] for each in (values, np.bincount(inverse))
    ]
    return fitted[0], inverse.reshape(x.shape), fitted[1], len(values)


from_mindspore(lambda x: unique_up_to(None, x), row="unique")
case("unique", [5, 2, 5, 7, 2, -1, 2, np.inf, 7])
from_mindspore(lambda x: unique_up_to(5, x), row="unique_capacity")
case("unique_capacity", [0, 1, -0.0, 1, np.nan, 0, np.nan, 1])
from_mindspore(lambda x, padding: ops.UniqueWithPad()(x, int(padding)), row="unique_with_pad")
