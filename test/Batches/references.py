"""For each function of Inputs/: its arguments for a batch of n, and NumPy's results.

A ragged value is a Ragged. The results are those of the whole batch.
"""

from dataclasses import dataclass

import numpy as np

random = np.random.default_rng(0)

# Their sums over the batch may round in another way on several ranks.
SUMS_OVER_BATCH = {"scatter", "reduce", "meet"}


@dataclass
class Ragged:
    examples: list
    # A value with no rows, which tells the type of an empty batch.
    like: np.ndarray

    def map(self, function):
        return Ragged([function(x) for x in self.examples], function(self.like))

    def pack(self):
        offsets = np.cumsum([0] + [len(x) for x in self.examples], dtype=np.int64)
        return [np.concatenate([self.like, *self.examples]), offsets]


def floats(*shape, dtype=np.float32):
    return random.uniform(-1, 1, shape).astype(dtype)


def integers(end, *shape, dtype=np.int64):
    return random.integers(0, max(end, 1), shape).astype(dtype)


def ragged(n, *shape, lengths=(0, 3, 1, 0, 0, 40, 2), draw=floats):
    return Ragged([draw(lengths[i % len(lengths)], *shape) for i in range(n)], draw(0, *shape))


def softmax(x, axis):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def gather(n):
    x, k, w = floats(3, n), integers(999, n, dtype=np.int16), floats(2)
    return [x, k, w], [x.T @ np.tanh(x), x.T, k, np.tile(w, (n, 1))]


def ring(n):
    held = x = floats(n, 4)
    for _ in range(3):
        held = np.roll(held, -1, 0) + x
    return [x], [held, np.full(n, 8)]


def receive(n):
    source, x, flag = integers(n, n), floats(5, 2, n, dtype=np.float16), floats(n) > 0
    z, u = floats(n) + 1j * floats(n, dtype=np.float64), integers(256, n, 3, dtype=np.uint8)
    return [source, x, flag, z, u], [
        x[..., source].swapaxes(1, 2),
        *(y[source] for y in (flag, z, u)),
    ]


def swap(n):
    x, k = floats(n, n, 2), integers(128, n, n, dtype=np.int8)
    return [x, k], [np.exp(x).swapaxes(0, 1), k]


def scatter(n):
    x, k, h = floats(n, n, 2), integers(128, n, n, dtype=np.int8), floats(n, n, dtype=np.float16)
    x[-1:, :1, 0] = np.nan
    mean = (h.sum(0, dtype=np.float32) / max(n, 1)).astype(np.float16)
    return [x, k, h], [x.sum(0), x.max(0, initial=-np.inf), k.sum(0, dtype=np.int8), mean]


def reduce(n):
    x, flag, h = floats(n, 3, dtype=np.float64), np.arange(n) == 1, floats(n, dtype=np.float16)
    x[-1:, 0] = x[:1, 1] = np.nan
    extremes = [x.max(0, initial=-np.inf), x.min(0, initial=np.inf), flag.any(), flag.all()]
    return [x, flag, h], [
        x - x.sum(0) / max(n, 1),
        *extremes,
        h.min(initial=np.inf),
        np.arange(n).sum(),
    ]


def levels(n):
    x, source, y = floats(n, 3, n), integers(n, n, 3), floats(n, 3, 3)
    gathered = np.broadcast_to(x.swapaxes(0, 1), (n, 3, n, n))
    most = x.max(0, initial=-np.inf).T
    return [x, source, y], [
        gathered,
        x[source, np.arange(3)],
        x.swapaxes(0, 2),
        most,
        y.swapaxes(1, 2),
    ]


def layer(n):
    x, w, b = ragged(n, 4), floats(3, 4), floats(3)
    return [x, w, b], [x.map(lambda x: np.maximum(x @ w.T + b, 0))]


def attend(n):
    x, w = ragged(n, 4), floats(4, 4)
    return [x, w], [x.map(lambda x: softmax(x @ w @ x.T, 1) @ x @ w + x)]


def pool(n):
    x, shift, w = ragged(n, 5), floats(5, n), floats(5, 2)
    sums = np.array([one.sum(0) for one in x.examples], np.float32).reshape(n, 5)
    return [x, shift, w], [((sums + shift.T) @ w).T, np.diff(x.pack()[1]), np.arange(n)]


def positions(n):
    x = ragged(n, 2)
    numbered = x.map(lambda x: x + np.arange(len(x), dtype=np.float32)[:, None])
    return [x], [numbered, x.map(lambda x: x * np.float32(len(x))), x.map(lambda x: softmax(x, 0))]


def lengths(n):
    x, y, count = ragged(n), ragged(n, lengths=(2, 0, 5)), integers(4, n)
    both = Ragged(
        [np.concatenate(pair) for pair in zip(x.examples, y.examples, strict=True)], x.like
    )
    ranges = Ragged([np.arange(end) for end in count], np.arange(0))
    return [x, y, count], [both, x.map(lambda x: x[x > 0]), ranges]


def embed(n):
    tokens = ragged(n, draw=lambda length: integers(5, length, dtype=np.int32))
    x, table = ragged(n, 2), floats(5, 2)
    sums = [table[i] + rows for i, rows in zip(tokens.examples, x.examples, strict=True)]
    return [tokens, x, table], [Ragged(sums, x.like)]


def inner(n):
    x, w = ragged(n, 3), floats(3)
    dots = x.map(lambda x: x @ w)
    return [x, w], [dots, dots.map(lambda dots: dots - dots.max(initial=-np.inf))]


def meet(n):
    x = ragged(n, lengths=(2, 0, 9))
    total = (2 * x.pack()[0]).sum()
    return [x], [x.map(lambda x: np.tile(x, 2) - total), total, np.full(n, 4)]


def descend(n):
    x, w = ragged(n), np.float32(0)
    for _ in range(3):
        w = (x.pack()[0] - w).max(initial=0)
    return [x], [w]
