"""Times ragged batches: a layer against the packed product, and a block against JAX's padding."""

import argparse
import json
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray

SOURCE = Path(__file__).with_suffix(".mlir")
RAGGED = ["--in-axes=ragged,none...", "--out-axes=ragged"]
SHORTEST, LONGEST, WIDTH = 8, 512, 256
Array = NDArray[Any]


def draw_lengths(random: np.random.Generator, count: int) -> Array:
    """Log-normal around 48 tokens, with both limits among them."""
    lengths = np.clip(random.lognormal(np.log(48), 1, count), SHORTEST, LONGEST).astype(np.int64)
    lengths[:2] = SHORTEST, LONGEST
    return random.permutation(lengths)


def run(tool: Path, flags: list[str], inputs: Sequence[Array], count: int) -> tuple[float, Array]:
    """Returns the median time in milliseconds, and the first of `count` results."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(tool), str(SOURCE), "--benchmark", *flags]
        for position, array in enumerate(inputs):
            np.save(f"{folder}/in{position}.npy", array)
            command.append(f"--input={folder}/in{position}.npy")
        command += [f"--output={folder}/out{position}.npy" for position in range(count)]
        times = json.loads(subprocess.check_output(command))
        return times["median_ms"], np.load(f"{folder}/out0.npy")


def block(x: Any, length: Any, weights: Sequence[Any]) -> Any:
    """As in ragged.mlir, on one padded sequence."""
    gamma, beta, wq, wk, wv, wo, w1, w2 = weights

    def normalize(x: Any) -> Any:
        return jax.nn.standardize(x, epsilon=1e-5) * gamma + beta

    q, k, v = ((normalize(x) @ w).reshape(-1, 4, 64).swapaxes(0, 1) for w in (wq, wk, wv))
    scores = jax.nn.softmax(q @ k.swapaxes(1, 2) / 8, where=np.arange(LONGEST) < length)
    x = x + (scores @ v).swapaxes(0, 1).reshape(-1, WIDTH) @ wo
    return x + jax.nn.gelu(normalize(x) @ w1) @ w2


def run_padded(rows: Array, lengths: Array, weights: Sequence[Array]) -> tuple[float, Array]:
    is_token = np.arange(LONGEST) < lengths[:, None]
    padded = np.zeros((len(lengths), LONGEST, WIDTH), np.float32)
    padded[is_token] = rows
    arguments = jax.device_put((padded, lengths, weights))
    function = jax.jit(jax.vmap(block, (0, 0, None)))
    result = np.asarray(function(*arguments))
    times = []
    for _ in range(5):
        start = time.perf_counter()
        function(*arguments).block_until_ready()
        times.append(1000 * (time.perf_counter() - start))
    return float(np.median(times)), result[is_token]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/vmap-run"))
    parser.add_argument("--sequences", type=int, default=64)
    options = parser.parse_args()

    random = np.random.default_rng(0)
    lengths = draw_lengths(random, options.sequences)
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    rows = random.standard_normal((offsets[-1], WIDTH), np.float32)
    shapes = [(WIDTH,)] * 2 + [(WIDTH, WIDTH)] * 4 + [(WIDTH, 1024), (1024, WIDTH)]
    weights = [random.standard_normal(shape, np.float32) / 16 for shape in shapes]
    weights[0] += 1
    print(f"{len(lengths)} sequences of {lengths.mean():.0f} tokens on average")

    packed, expected = run(options.tool, ["--func=layer"], [rows, weights[2]], 1)
    ours, result = run(options.tool, ["--func=layer", *RAGGED], [rows, offsets, weights[2]], 2)
    np.testing.assert_allclose(result, expected, atol=1e-5)
    print(f"layer: {ours:.2f} ms, {ours / packed:.2f} times the {packed:.2f} ms on packed rows")

    ours, result = run(options.tool, ["--func=block", *RAGGED], [rows, offsets, *weights], 2)
    padded, expected = run_padded(rows, lengths, weights)
    np.testing.assert_allclose(result, expected, atol=1e-3)
    print(
        f"block: {ours:.1f} ms, {padded / ours:.1f} times as fast as JAX's {padded:.1f} ms padded"
    )


if __name__ == "__main__":
    main()
