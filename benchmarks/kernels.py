"""Times single ops over their sizes, beside JAX. docs/performance.md has the method."""

import argparse
import functools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from compare import KEEP_MEMORY
from peer import time_calls
from report import format_number, format_table
from workloads import Array

ELEMENTS = {"float32": "f32", "complex64": "complex<f32>", "int32": "i32"}


@dataclass(frozen=True)
class Case:
    name: str
    size: int
    # The op, with its operands as %0, %1, ... Without one, it is what JAX exports.
    op: str | None
    in_jax: Callable[..., Any]
    draw: Callable[[], list[Array]]
    # What is compared of the results, where their signs are free.
    invariant: Callable[..., Any] = lambda *results: results


def draw(*shape: int) -> Array:
    return np.random.default_rng(0).standard_normal(shape, dtype=np.float32)


def list_factorizations(n: int) -> Iterator[Case]:
    batch = min(20000, max(4, 2**21 // n**2))

    def general() -> list[Array]:
        return [draw(batch, n, n)]

    def definite() -> list[Array]:
        a = draw(batch, n, n)
        return [a @ a.swapaxes(1, 2) / n + np.eye(n, dtype=np.float32)]

    def system() -> list[Array]:
        # Well conditioned, and yet each step has to pivot.
        return [np.roll(definite()[0], 1, axis=1), draw(batch, n)]

    yield Case("solve", n, "vmap.solve %0, %1", jnp.linalg.solve, system)
    yield Case(
        "cholesky",
        n,
        "vmap.cholesky %0",
        lambda a: jnp.linalg.cholesky(a, symmetrize_input=False),
        definite,
    )
    yield Case("qr", n, "vmap.qr %0", jnp.linalg.qr, general, lambda q, r: [q @ r, abs(r)])
    yield Case(
        "eigh",
        n,
        "vmap.eigh %0",
        lambda a: jnp.linalg.eigh(a, symmetrize_input=False),
        definite,
        lambda w, v: [w, v * w[:, None] @ v.swapaxes(1, 2)],
    )
    yield Case(
        "svd",
        n,
        "vmap.svd %0",
        lambda a: [jnp.linalg.svd(a)[position] for position in (1, 0, 2)],
        general,
        lambda s, u, vh: [s, u * s[:, None] @ vh],
    )


def list_transforms(n: int) -> Iterator[Case]:
    batch = 2**20 // n
    yield Case(
        "fft", n, "vmap.fft %0", jnp.fft.fft, lambda: [draw(batch, 2 * n).view(np.complex64)]
    )
    yield Case("rfft", n, "vmap.rfft %0", jnp.fft.rfft, lambda: [draw(batch, n)])


def list_sorts(n: int) -> Iterator[Case]:
    batch = max(8, 2**19 // n)

    def floats() -> list[Array]:
        return [draw(batch, n)]

    def integers() -> list[Array]:
        return [np.random.default_rng(0).integers(-(2**31), 2**31, (batch, n), np.int32)]

    yield Case("sort", n, None, jnp.sort, floats)
    yield Case("sort integers", n, None, jnp.sort, integers)
    yield Case("argsort", n, None, jnp.argsort, floats)
    for k in (1, 8, 100):
        if k < n:
            op = f"vmap.top_k %0 {{k = {k}}}"
            yield Case(f"top {k} of", n, op, functools.partial(jax.lax.top_k, k=k), floats)


def list_cases() -> Iterator[Case]:
    for n in (3, 4, 6, 8, 16, 32, 128, 512):
        yield from list_factorizations(n)
    for n in (64, 256, 1000, 1009, 1021, 4096, 65536):
        yield from list_transforms(n)
    for n in (16, 64, 256, 4096, 100000):
        yield from list_sorts(n)


def describe(batch: Array) -> str:
    """Returns the type of one example."""
    return f"tensor<{''.join(f'{n}x' for n in batch.shape[1:])}{ELEMENTS[batch.dtype.name]}>"


def write_program(case: Case, inputs: list[Array], results: list[Array]) -> str:
    if case.op is None:
        return str(jax.jit(case.in_jax).lower(*(batch[0] for batch in inputs)).as_text())
    operands, types = [*map(describe, inputs)], ", ".join(map(describe, results))
    arguments = ", ".join(f"%{position}: {type_}" for position, type_ in enumerate(operands))
    names = ", ".join(f"%result{position}" for position in range(len(results)))
    return f"""func.func @f({arguments}) -> ({types}) {{
      {names} = {case.op} : ({", ".join(operands)}) -> ({types})
      return {names} : {types}
    }}"""


def measure(case: Case, options: argparse.Namespace, folder: Path) -> list[str]:
    inputs = case.draw()
    compiled, on_device = jax.jit(jax.vmap(case.in_jax)), [*map(jnp.asarray, inputs)]
    expected = [np.asarray(leaf) for leaf in jax.tree.leaves(compiled(*on_device))]

    (folder / "f.mlir").write_text(write_program(case, inputs, expected))
    command = [options.tool, f"{folder}/f.mlir", "--in-axes=0...", "--fp-contract"]
    for position, array in enumerate(inputs):
        np.save(folder / f"in{position}.npy", array)
        command.append(f"--input={folder}/in{position}.npy")
    outputs = [folder / f"out{position}.npy" for position in range(len(expected))]
    subprocess.run(command + [f"--output={path}" for path in outputs], check=True)
    for ours, theirs in zip(
        case.invariant(*map(np.load, outputs)), case.invariant(*expected), strict=True
    ):
        if not np.linalg.norm(ours - theirs) <= 1e-4 * np.linalg.norm(theirs):
            raise RuntimeError(f"{case.name} of {case.size} differs from JAX")

    rounds = []
    for _ in range(options.rounds):
        report = json.loads(subprocess.check_output([*command, "--benchmark"]))
        peer = time_calls(lambda: jax.block_until_ready(compiled(*on_device)), options.seconds)
        rounds.append((report["median_ms"], peer, peer / report["median_ms"]))
    medians = map(statistics.median, zip(*rounds, strict=True))
    return [case.name, str(case.size), str(len(inputs[0])), *map(format_number, medians)]


def main() -> None:
    if not KEEP_MEMORY.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | KEEP_MEMORY)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", default="build/bin/vmap-run")
    parser.add_argument("--filter", default="", help="a pattern for names such as 'solve 32'")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.3, help="of JAX's calls in a round")
    options = parser.parse_args()

    print(format_table(["op", "size", "batch", "ours, ms", "JAX, ms", "JAX / ours"], []), end="")
    with tempfile.TemporaryDirectory() as folder:
        for case in list_cases():
            if re.search(options.filter, f"{case.name} {case.size}"):
                print(f"| {' | '.join(measure(case, options, Path(folder)))} |", flush=True)


if __name__ == "__main__":
    main()
