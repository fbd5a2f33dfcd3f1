"""values.py FILE: runs the functions of values.mlir on a batch, against NumPy on each example."""

import subprocess
import sys
import tempfile

import numpy as np

BATCH = 5
rng = np.random.default_rng(0)


def floats(*shape):
    return rng.standard_normal((BATCH, *shape), np.float32)


def choose(values, dtype, *shape):
    return rng.choice(np.array(values, dtype), (BATCH, *shape))


def check(*inputs):
    def run(reference):
        examples = [reference(*example) for example in zip(*inputs, strict=True)]
        expected = [np.stack(result) for result in zip(*examples, strict=True)]
        with tempfile.TemporaryDirectory() as folder:
            for position, array in enumerate(inputs):
                np.save(f"{folder}/x{position}.npy", array)
            subprocess.run(
                ["vmap-run", sys.argv[1], f"--func={reference.__name__}", "--in-axes=0", "--strict"]
                + [f"--input={folder}/x{position}.npy" for position in range(len(inputs))]
                + [f"--output={folder}/y{position}.npy" for position in range(len(expected))],
                check=True,
            )
            for position, array in enumerate(expected):
                actual = np.load(f"{folder}/y{position}.npy")
                np.testing.assert_allclose(actual, array, atol=1e-5, err_msg=reference.__name__)

    return run


@check(floats(4, 3), floats(3), choose([-1, 2, 3], np.int32, 6), choose([1, 5], np.int32))
def scan(x, start, y, one):
    products = np.cumprod([one, *y[:-1]])
    return x.cumsum(0), x.sum(0), products, products[-1]


@check(
    floats(4, 6),
    choose(range(-4, 4), np.int64, 5, 2),
    floats(5),
    choose(range(-4, 4), np.int32, 3, 1),
    floats(3, 1, 6),
)
def scatter(x, at, u, rows, v):
    lessened, replaced = x.copy(), x.copy()
    np.subtract.at(lessened, (at[:, 1], at[:, 0]), u)
    replaced[rows] = v
    return lessened, replaced


@check(choose([-1, 0, 2, np.nan], np.float32, 7, 2), choose(range(99), np.int64, 7, 2))
def sort(x, y):
    order = np.argsort(-np.nan_to_num(x, nan=np.inf), 0, kind="stable")
    return np.take_along_axis(x, order, 0), np.take_along_axis(y, order, 0)


@check(
    choose([1, 2, np.inf, np.inf], np.float32, 6),
    choose(range(99), np.int32, 6),
    -np.sort(-choose([0, 2, np.inf], np.float32, 3)),
    np.sort(choose(range(99), np.int32, 3)),
)
def topk(x, labels, best, known):
    least = np.argsort(x, kind="stable")[:3]
    values, indices = np.concatenate([x, best]), np.concatenate([labels, known])
    return x[least], least, indices[np.lexsort((indices, -values))[:3]]


@check(floats(2, 5, 8), floats(2, 7, 8), floats(2, 7, 4), floats(2, 5, 7), floats(2, 5, 7) > 1)
def attention(q, k, v, bias, mask):
    def attend(weights):
        return weights @ v / np.maximum(weights.sum(-1, keepdims=True), 1e-300)

    scores = q.astype(np.float64) @ k.swapaxes(1, 2)
    scaled = np.exp(scores / np.sqrt(8))
    return attend(np.exp(0.7 * scores)), attend(scaled * np.exp(bias)), attend(scaled * mask)
