from sources import case, from_jax, from_numpy, jax, jnp, np

from_jax(lambda x: jnp.sort(x), row="sort")
case("sort", [[0.0, -0.0, np.inf, -np.inf, 1, -1, 0.0], [3, 2, 1, 1, 2, 3, -1]])


@from_numpy
def sort_is_stable(x, y):
    order = np.argsort(-x, axis=0, kind="stable")
    return np.take_along_axis(x, order, 0), np.take_along_axis(y, order, 0)


from_numpy(lambda x: np.sort(x.astype(np.uint32)), row="sort_unsigned")
from_numpy(lambda x: np.sort(x)[::-1], row="sort_long")
from_jax(lambda x, y: jax.lax.sort((x, y), num_keys=2), row="sort_by_two_keys")


@from_numpy
def sort_by_distance(x, center):
    return x[np.argsort(abs(x - center), kind="stable")]


@from_numpy
def sort_by_table(x, table):
    return np.take_along_axis(x, np.argsort(table[x], kind="stable"), 1)


from_jax(lambda x: jnp.cumsum(x, 1), row="scan")


@from_jax
def scan_recurrence(x, y):
    def compose(first, second):
        return first[0] * second[0], first[1] * second[0] + second[1]

    return jax.lax.associative_scan(compose, (x, y), reverse=True)


@from_jax
def scan_up_to_a_limit(x, limits):
    return jax.lax.associative_scan(lambda a, b: jnp.minimum(a + b, limits[1]), x)


def gather_runs(x, starts, size):
    layout = jax.lax.GatherDimensionNumbers((1,), (), (0,))
    return jax.lax.gather(x, starts[:, None], layout, (size,), mode="promise_in_bounds")


from_jax(lambda x, i: gather_runs(x, i, 2), row="gather_windows")
case("gather_windows", None, [-(2**31), 2**31 - 1, 4, 5, 0])
from_jax(lambda x, i, _: gather_runs(x, i.astype("uint32"), 3), row="gather_windows_unsigned")

# JAX has the vector of indices on the last axis.
BATCHED = (0, 2), (0,), (3, 0), (1,), (1,)


@from_jax
def gather_windows_batched(x, i):
    layout = jax.lax.GatherDimensionNumbers(*BATCHED)
    return jax.lax.gather(x, i.swapaxes(1, 2), layout, (1, 1, 3, 2), mode="clip")


@from_jax
def scatter_windows(x, i, u):
    layout = jax.lax.ScatterDimensionNumbers((1,), (), (0,))
    return jax.lax.scatter_add(x, i[:, None], u, layout, mode="drop")


case("scatter_windows", None, [-(2**31), 2**31 - 1, 4, 5, -1], None)


@from_jax
def scatter_windows_batched(x, i, u):
    layout = jax.lax.ScatterDimensionNumbers(*BATCHED)
    return jax.lax.scatter_add(x, i.swapaxes(1, 2), u, layout, mode="drop")


@from_jax
def scatter_windows_of_rows(x, i, u):
    layout = jax.lax.ScatterDimensionNumbers((0,), (0,), (0, 1))
    return jax.lax.scatter_sub(x, i, u, layout, mode="drop")


case("scatter_windows_of_rows", None, [[1, 0], [1, 2], [2, 3], [-1, 0]], None)


@from_numpy
def scatter_windows_partial(x, y, i, u, v, weight):
    targets = i[:, None] + np.arange(3)
    inside = (targets >= 0) & (targets < 6)
    x[targets[inside]] = u[inside]
    np.add.at(y, targets[inside], v[inside] * weight)
    return x, y


case("scatter_windows_partial", None, None, [-1, 5, 2, 2, 6], None, None, 2)
