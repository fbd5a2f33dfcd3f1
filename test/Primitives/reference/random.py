"""The keys, bits and uniform numbers are JAX's. Where our op then samples by another method than
JAX does, this file applies that method to them, and distributions.test checks the method."""

from sources import case, from_jax, jax, jnp, np, published

nan, inf = np.nan, np.inf


def wrap(key):
    return jax.random.wrap_key_data(key.view(jnp.uint32), impl="threefry2x32")


def bits(key, count):
    return [int(each) for each in jax.random.bits(wrap(key), (count,), jnp.uint64)]


for key, counter, words in [
    ([0, 0], 0, [0x6B200159, 0x99BA4EFE]),
    ([0xFFFFFFFF, 0xFFFFFFFF], 0xFFFFFFFF_FFFFFFFF, [0x1CB996FC, 0xBB002BE7]),
    ([0x13198A2E, 0x03707344], 0x243F6A88_85A308D3, [0xC4923A9C, 0x483DF7A0]),
]:
    published("threefry", "Random123 kat_vectors", inputs=[key, counter], outputs=[words])


@from_jax
def derive_key(key, data):
    return jnp.stack([jax.random.key_data(jax.random.fold_in(wrap(key), each)) for each in data])


from_jax(lambda key: jax.random.uniform(wrap(key), (2, 3), jnp.float32), row="uniform")
from_jax(lambda key: jax.random.uniform(wrap(key), (), jnp.float64), row="uniform_f64")


@from_jax
def normal(key):
    words = np.array([divmod(each, 2**32) for each in bits(key, 6)])
    u, v = ((words % 2**31 + 0.5) / 2**31).T
    return (np.sqrt(-2 * np.log(u)) * np.cos(2 * np.pi * v)).reshape(2, 3)


@from_jax
def uniform_int(key, low, high):
    counts = [max(int(each) - int(low), 0) for each in high] * 2
    offsets = [word * count >> 64 for word, count in zip(bits(key, 6), counts, strict=True)]
    return int(low) + np.reshape(offsets, (2, 3))


case("uniform_int", None, -(2**31), [2**31 - 1, 0, -(2**31)])
case("uniform_int", None, 5, [6, 5, -5])


@from_jax
def uniform_i64(key, low, high):
    words = bits(key, 16)
    fractions = [a << 64 | b for a, b in zip(words[::2], words[1::2], strict=True)]
    return np.array([int(low) + (each * (int(high) - int(low)) >> 128) for each in fractions])


case("uniform_i64", None, -(2**63), 2**63 - 1)

from_jax(lambda key, like, p: jax.random.bernoulli(wrap(key), p, like.shape), row="bernoulli")
case("bernoulli", None, None, [0, 1, nan, 0.5])


@from_jax
def categorical(key, logits):
    sums = jax.nn.softmax(logits.astype(jnp.float64)).cumsum(-1)
    fractions = jax.random.uniform(wrap(key), (3, 4), jnp.float64)
    return (sums[:, None, :] <= fractions[:, :, None]).sum(-1)


case("categorical", None, [[-inf, 0, -inf, 0, -inf], [1000, 1001, 0, 0, 0], [-999] * 5])


def dropout_row(row, keep_prob, mask_shape):
    def compute(key, x):
        mask = jax.random.bernoulli(wrap(key), jnp.float32(keep_prob), mask_shape)
        return jnp.where(mask, x / keep_prob, 0), jnp.broadcast_to(mask, x.shape)

    from_jax(compute, row=row)
    case(row, None, inf)


dropout_row("dropout", 0.75, (3, 4))
dropout_row("dropout_2d", 0.5, (2, 4, 1, 1))
dropout_row("dropout_3d", 0.5, (1, 4, 1, 1, 1))


def candidates_row(row, wanted, unique=False, avoids_hits=False, classes=7):
    def compute(key, true_classes):
        avoided = set(np.ravel(true_classes)) & set(range(classes)) if avoids_hits else set()
        if classes - len(avoided) < wanted:
            avoided = set()
        found, draws, words = [], 0, bits(key, 1000)
        while len(found) < wanted:
            drawn = words[draws] * classes >> 64
            draws += 1
            if not unique or drawn not in avoided.union(found):
                found.append(drawn)
        count = wanted / classes if draws == wanted else 1 - (1 - 1 / classes) ** draws
        return np.array(found), np.full(true_classes.shape, count), np.full(wanted, count)

    from_jax(compute, row=row)


candidates_row("candidates", 4)
candidates_row("candidates_unique", 5, unique=True)
candidates_row("candidates_avoid_hits", 4, unique=True, avoids_hits=True)
case("candidates_avoid_hits", None, [0, 3, 3, 6, -1, 7])
case("candidates_avoid_hits", None, range(6))

from_jax(lambda key: jax.random.laplace(wrap(key), (2, 3), jnp.float32), row="laplace")

from_jax(lambda key, weights: categorical(key, jnp.log(weights)), row="multinomial")
case("multinomial", None, [[0, 1, 0, 1, 0], [1e30, 1e30, 0, 0, 0], [0, 0, 0, 0, 1e-30]])


@from_jax
def choice_with_mask(key, mask):
    order = []
    for seen, (position, word) in enumerate(zip(np.argwhere(mask), bits(key, 12), strict=False)):
        slot = word * (seen + 1) >> 64
        order.append(position)
        order[seen], order[slot] = order[slot], order[seen]
    return np.array([*order, *[[0, 0]] * 5][:5]), np.arange(5) < len(order)


case("choice_with_mask", None, True)
case("choice_with_mask", None, np.eye(3, 4))
case("choice_with_mask", None, False)
