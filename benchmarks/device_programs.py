"""The programs that device.py packs."""

import json
import re
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from workloads import FOLDER, WORKLOADS, Array

BATCH = 5


@dataclass(frozen=True)
class Program:
    name: str
    source: str
    axes: str
    inputs: list[Array]
    flags: list[str] = field(default_factory=list)
    batch: int = BATCH
    # Relative, and also absolute: times the result's mean magnitude, kept from 0.1 to 1.
    tolerance: float = 1e-4
    # Without these, the results are the CPU's.
    expected: list[Array] | None = None


def list_workloads() -> Iterator[Program]:
    for name, workload in WORKLOADS.items():
        batch = max(BATCH, workload.batch // 100)
        source, axes = workload.path.read_text(), workload.axes_flag.partition("=")[2]
        inputs = workload.make_inputs(batch)
        yield Program(f"workload-{name}", source, axes, inputs, ["--fp-contract"], batch)


def list_probes() -> Iterator[Program]:
    random = np.random.default_rng(0)

    def draw(*shape: int) -> Array:
        return random.standard_normal((BATCH, *shape), np.float32)

    def small(*shape: int) -> Array:
        return random.integers(-9, 9, (BATCH, *shape), np.int8)

    near_identity = draw(40, 40) / 40 + np.eye(40, dtype=np.float32)
    wide = (draw(30, 50) + 1j * draw(30, 50)).astype(np.complex128)
    source = (FOLDER / "device_probes.mlir").read_text()
    probes: list[tuple[str, str, list[Array]]] = [
        ("systems", "0", [near_identity, draw(40, 3)]),
        ("spectra", "0", [wide]),
        ("fourier", "0", [draw(6, 75)]),
        ("halves", "0,none", [draw(64).astype(np.float16), draw(64, 64)[0].astype(np.float16)]),
        ("guarded", "0", [np.arange(1, BATCH + 1, dtype=np.int32)]),
        ("hungry", "0,none", [draw(), np.array(1000)]),
        ("bytes", "0", [small()]),
        ("rows", "0", [small(1024)]),
    ]
    for name, axes, inputs in probes:
        yield Program(f"probe-{name}", source, axes, inputs, [f"--func={name}"], tolerance=2e-3)


def list_recorded() -> Iterator[Program]:
    for path in sorted((FOLDER.parent / "test/Import/StableHLO/Inputs").glob("*.npz")):
        arrays = np.load(path)
        inputs, expected = (
            [arrays[name] for name in arrays if name.startswith(start)] for start in ("in", "out")
        )
        source, batch = path.with_suffix(".mlir").read_text(), len(expected[0])
        tolerance = max(each for _, each in json.loads(str(arrays["results"])))
        axes = str(arrays["axes"])
        yield Program(
            f"stablehlo-{path.stem}", source, axes, inputs, [], batch, tolerance, expected
        )


def list_primitives() -> Iterator[Program]:
    """The examples of a row are its recorded cases, in turn."""
    sys.path.append(str(FOLDER.parent / "scripts"))
    from primitive_tables import TABLES, read_cases, read_table
    from record_expected import draw, dtype_of

    for table in sorted(TABLES.glob("*.mlir")):
        cases = read_cases(table)
        for row in read_table(table):
            recorded = [re.findall(r"^in .*:(.*)", case, re.M) for case in cases[row.name]]
            is_shared = any("row.shared" in each.attributes for each in row.arguments)
            inputs = []
            for position, argument in enumerate(row.arguments):
                dtype = dtype_of(argument)
                parts = dtype.type(0).real.dtype if dtype.kind != "b" else np.dtype("int8")
                examples = [
                    np.array(case[position].split(), parts).view(dtype).reshape(argument.shape)
                    for case in recorded
                ]
                examples = examples or [draw(np.random.default_rng(position), argument)]
                batch = np.stack([examples[i % len(examples)] for i in range(BATCH)])
                inputs.append(examples[0] if is_shared else batch)
            flags = [f"--func={row.name}"]
            flags += [f"--axis-size={BATCH}"] if is_shared or not inputs else []
            axes = "none" if is_shared else "0"
            yield Program(f"primitive-{row.name}", table.read_text(), axes, inputs, flags)


def export(entry: Any) -> Program:
    """An entry has a `function` in JAX, `in_axes` of 0 or None, `arguments(batch)`, `tolerance`."""
    import jax

    pairs = list(zip(entry.arguments(BATCH), entry.in_axes, strict=True))
    example = [tree if axis is None else jax.tree.map(lambda a: a[0], tree) for tree, axis in pairs]
    axes = ",".join(str(axis).lower() for tree, axis in pairs for _ in jax.tree.leaves(tree))
    source = jax.jit(entry.function, keep_unused=True).lower(*example).as_text()
    inputs = [np.asarray(leaf) for tree, _ in pairs for leaf in jax.tree.leaves(tree)]
    name = f"program-{entry.function.__name__}"
    return Program(name, source, axes, inputs, tolerance=entry.tolerance)


def list_programs(pattern: str, table: Path | None) -> Iterator[Program]:
    for programs in (list_workloads(), list_probes(), list_recorded(), list_primitives()):
        yield from (each for each in programs if re.search(pattern, each.name))
    if table:
        sys.path.append(str(table.parent))
        for entry in runpy.run_path(str(table))["PROGRAMS"]:
            if re.search(pattern, f"program-{entry.function.__name__}"):
                yield export(entry)


def build(program: Program, folder: Path, tools: Path, device_flags: list[str]) -> None:
    """Writes the library, its header and its arrays."""
    stem = folder / program.name

    def call(tool: str, *flags: str) -> None:
        command = [str(tools / tool), "-", f"--in-axes={program.axes}", *program.flags, *flags]
        subprocess.run(command, input=program.source, text=True, check=True)

    call("vmap-compile", "--target=cuda", *device_flags, "--symbol=f", "-o", f"{stem}.so")
    expected = program.expected
    if expected is None:
        count = len(set(re.findall(r"\*result(\d+)\b", stem.with_suffix(".h").read_text())))
        with tempfile.TemporaryDirectory() as scratch:
            inputs = [f"{scratch}/in{i}.npy" for i in range(len(program.inputs))]
            outputs = [f"{scratch}/out{i}.npy" for i in range(count)]
            for path, array in zip(inputs, program.inputs, strict=True):
                np.save(path, array)
            files = [f"--input={path}" for path in inputs]
            call("vmap-run", *files, *(f"--output={path}" for path in outputs))
            expected = [np.load(path) for path in outputs]
    # A workload draws its inputs again, which keeps the archive small.
    kept = [] if program.name.startswith("workload") else program.inputs
    arrays: dict[str, Any] = {f"in{i}": array for i, array in enumerate(kept)}
    arrays |= {f"out{i}": array for i, array in enumerate(expected)}
    np.savez(stem, axes=program.axes, batch=program.batch, tolerance=program.tolerance, **arrays)
