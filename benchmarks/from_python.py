"""What Python adds: to one small call, and to JAX programs under jax.jit beside vmap-run."""

import argparse
import copy
import json
import re
import runpy
import statistics
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jax
import numpy as np

import in_jax
import mlir_vmap
import mlir_vmap.jax
from peer import time_calls
from workloads import WORKLOADS

DENSE = Path(__file__).parents[1] / "examples/library/dense.mlir"
TOOL = Path(mlir_vmap.__file__).with_name("bin") / "vmap-run"

# The name, the function for one example, its axes and its arguments.
Program = tuple[str, Callable[..., Any], tuple[int | None, ...], list[Any]]


def run_tool(*flags: Any) -> float:
    output = subprocess.check_output([TOOL, "--benchmark", *flags])
    return float(json.loads(output)["median_ms"])


def time_small_calls() -> None:
    dense = mlir_vmap.vmap(DENSE, (0, None))
    arrays = np.ones((8, 3), np.float32), np.ones((3, 2), np.float32)
    kernel = 1e3 * run_tool(DENSE, "--in-axes=0,none")
    placed = jax.device_put(arrays)

    def jit(vmap: Callable[..., Any]) -> Callable[[], object]:
        jitted = jax.jit(vmap(lambda x, w: jax.nn.relu(x @ w), (0, None)))
        return lambda: jitted(*placed).block_until_ready()

    calls: dict[str, Callable[[], object]] = {
        "mlir_vmap.vmap on NumPy's arrays": partial(dense, *arrays),
        "mlir_vmap.jax.vmap under jax.jit": jit(mlir_vmap.jax.vmap),
        "jax.vmap under jax.jit": jit(jax.vmap),
    }
    if find_spec("torch"):
        torch, ours = import_module("torch"), import_module("mlir_vmap.torch")
        tensors = [torch.from_numpy(array) for array in arrays]
        calls["mlir_vmap.vmap on PyTorch's tensors"] = partial(dense, *tensors)
        trained = torch.nn.Sequential(torch.nn.Linear(3, 2), torch.nn.ReLU())
        layer = copy.deepcopy(trained).requires_grad_(False)
        gradient = torch.func.grad(lambda x, w: (x @ w).relu().sum())
        for name, vmap in ("mlir_vmap.torch.vmap", ours.vmap), ("torch.vmap", torch.vmap):
            calls[name] = partial(vmap(lambda x, w: (x @ w).relu(), (0, None)), *tensors)
            calls[f"{name} of a module"] = partial(vmap(layer), tensors[0])
            calls[f"{name} for backward()"] = partial(vmap(trained), tensors[0])
            calls[f"{name} of grad"] = partial(vmap(gradient, (0, None)), *tensors)
    for name, call in calls.items():
        call()
        microseconds = 1e3 * statistics.median(timeit.repeat(call, number=1000, repeat=9))
        print(f"{name:36} {microseconds - kernel:6.1f} us beyond the kernel", flush=True)


def list_programs(table: Path | None, pattern: str) -> Iterator[Program]:
    if table:
        sys.path.insert(0, str(table.parent))
        for each in runpy.run_path(str(table))["PROGRAMS"]:
            if re.search(pattern, each.name):
                yield each.name, each.function, each.in_axes, each.arguments(each.batch)
        return
    for name, workload in WORKLOADS.items():
        if re.search(pattern, name):
            yield (
                name,
                getattr(in_jax, name),
                workload.in_axes,
                workload.make_inputs(workload.batch),
            )


def export(program: Program, folder: Path) -> list[str]:
    """Returns the flags that make vmap-run do the same, from what JAX prints."""
    _, function, in_axes, arguments = program
    example, axes = [], []
    for tree, axis in zip(arguments, in_axes, strict=True):
        leaves, structure = jax.tree.flatten(tree)
        firsts = [leaf if axis is None else np.take(leaf, 0, axis) for leaf in leaves]
        example.append(jax.tree.unflatten(structure, firsts))
        axes += [str(axis).lower()] * len(leaves)
    (folder / "f.mlir").write_text(jax.jit(function, keep_unused=True).lower(*example).as_text())
    flags = [f"{folder}/f.mlir", f"--in-axes={','.join(axes)}"]
    for position, leaf in enumerate(jax.tree.leaves(arguments)):
        np.save(folder / f"{position}.npy", leaf)
        flags.append(f"--input={folder}/{position}.npy")
    return flags


def compare(program: Program, rounds: int) -> float:
    """Returns our time under jax.jit over vmap-run's, each the best of its medians."""
    name, function, in_axes, arguments = program
    batched, placed = jax.jit(mlir_vmap.jax.vmap(function, in_axes)), jax.device_put(arguments)
    with tempfile.TemporaryDirectory() as folder:
        flags = export(program, Path(folder))
        times = [
            (time_calls(lambda: jax.block_until_ready(batched(*placed))), run_tool(*flags))
            for _ in range(rounds)
        ]
    jitted, tool = (min(column) for column in zip(*times, strict=True))
    print(
        f"{name:20} jax.jit {jitted:8.2f} ms  vmap-run {tool:8.2f} ms  {jitted / tool:5.2f}",
        flush=True,
    )
    return float(jitted / tool)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--table",
        type=Path,
        help="in place of the workloads, a script whose PROGRAMS each have a name, a function, "
        "in_axes, a batch and arguments(batch)",
    )
    parser.add_argument("--filter", default="", help="a regular expression for the names")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    if not options.table:
        time_small_calls()
    ratios = [
        compare(each, options.rounds) for each in list_programs(options.table, options.filter)
    ]
    if ratios:
        print(f"geometric mean {statistics.geometric_mean(ratios):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
