"""Checks and times the GPU back end on a machine that has no LLVM. See docs/gpu.md.

`prepare` compiles every primitive and workload into FOLDER, with the CPU's results.
`run` needs that folder, the files in benchmarks/, NumPy and, for the timing, JAX.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cuda_library import Call
from peer import time_calls
from workloads import FOLDER, WORKLOADS, Array

BATCH = 5
SANITIZED = "^(conv_2d|gather|kalman|layer_norm|mlp|reduce_sum|scatter|top_k)$"

# An H100's data sheet, and the arithmetic of one example where that bounds the time.
BYTES_PER_MS, FLOPS_PER_MS = 3.35e9, 67e9
FLOPS = {
    "mlp": 2 * (784 * 512 + 512 * 512 + 512 * 10),
    "ensemble": 2 * 32 * (128 * 256 + 256 * 256 + 256 * 10),
    "convnet": 2 * (1024 * 27 * 32 + 256 * 288 * 64 + 4096 * 10),
    "attention": 4 * 128 * 128 * 64,
}


@dataclass(frozen=True)
class Program:
    name: str
    flags: list[str]
    inputs: list[Array]
    num_results: int


def list_primitives() -> Iterator[Program]:
    """The examples of a row are its recorded cases, in turn."""
    sys.path.append(str(FOLDER.parent / "scripts"))
    from primitive_tables import TABLES, read_cases, read_table
    from record_expected import draw, dtype_of

    for table in sorted(TABLES.glob("*.mlir")):
        cases = read_cases(table)
        for row in read_table(table):
            recorded = [re.findall(r"^in .*:(.*)", case, re.M) for case in cases[row.name]]
            axes, inputs = [], []
            for position, argument in enumerate(row.arguments):
                dtype = dtype_of(argument)
                parts = dtype.type(0).real.dtype if dtype.kind != "b" else np.dtype("int8")
                examples = [
                    np.array(case[position].split(), parts).view(dtype).reshape(argument.shape)
                    for case in recorded
                ]
                examples = examples or [draw(np.random.default_rng(position), argument)]
                is_shared = any("row.shared" in each.attributes for each in row.arguments)
                axes.append("none" if is_shared else "0")
                inputs.append(
                    examples[0]
                    if is_shared
                    else np.stack([examples[i % len(examples)] for i in range(BATCH)])
                )
            flags = [str(table), f"--func={row.name}", f"--in-axes={','.join(axes) or 0}"]
            flags += [] if "0" in axes else [f"--axis-size={BATCH}"]
            yield Program(row.name, flags, inputs, len(row.results))


def list_workloads() -> Iterator[Program]:
    for name, workload in WORKLOADS.items():
        count = {"adam": 3, "clipped_gradient": 2}.get(name, 1)
        yield Program(
            name,
            [str(workload.path), workload.axes_flag],
            workload.make_inputs(get_batch(name)),
            count,
        )


def get_batch(name: str) -> int:
    return max(BATCH, WORKLOADS[name].batch // 100) if name in WORKLOADS else BATCH


def prepare(options: argparse.Namespace) -> None:
    options.folder.mkdir(parents=True, exist_ok=True)
    target = [
        "--target=cuda",
        "--fp-contract",
        f"--chip={options.chip}",
        *(["--emulate"] if options.emulate else []),
    ]
    for kind, programs in {"primitive": list_primitives(), "workload": list_workloads()}.items():
        for program in filter(lambda each: re.search(options.filter, each.name), programs):
            stem = options.folder / f"{kind}-{program.name}"
            subprocess.run(
                [
                    options.bin / "vmap-compile",
                    *program.flags,
                    *target,
                    "--symbol=f",
                    "-o",
                    f"{stem}.so",
                ],
                check=True,
            )
            with tempfile.TemporaryDirectory() as scratch:
                inputs = [f"{scratch}/in{i}.npy" for i in range(len(program.inputs))]
                outputs = [f"{scratch}/out{i}.npy" for i in range(program.num_results)]
                for path, array in zip(inputs, program.inputs, strict=True):
                    np.save(path, array)
                files = [f"--input={path}" for path in inputs] + [
                    f"--output={path}" for path in outputs
                ]
                subprocess.run([options.bin / "vmap-run", *program.flags, *files], check=True)
                np.savez(f"{stem}.results.npz", *map(np.load, outputs))
            # A workload draws its inputs again, which keeps the folder small.
            if kind == "primitive":
                np.savez(f"{stem}.inputs.npz", *program.inputs)


def load(path: Path) -> list[Array]:
    return list(np.load(path).values())


def check(library: Path) -> None:
    kind, name = library.stem.split("-")
    expected = load(library.with_suffix(".results.npz"))
    batch = get_batch(name) if kind == "workload" else BATCH
    inputs = (
        WORKLOADS[name].make_inputs(batch)
        if kind == "workload"
        else load(library.with_suffix(".inputs.npz"))
    )
    with closing(Call(library, batch, inputs, expected)) as call:
        call.run()
        results = call.read_results()
    if kind == "workload":
        return WORKLOADS[name].compare(results, expected)
    for got, want in zip(results, expected, strict=True):
        if want.dtype.kind in "biu":
            np.testing.assert_array_equal(got, want)
        else:
            np.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-5)


def time_workload(library: Path, scale: int) -> str:
    # Or JAX would take three quarters of the device's memory at once.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import in_jax

    workload = WORKLOADS[library.stem.split("-")[1]]
    batch = workload.batch * scale
    inputs = workload.make_inputs(batch)
    theirs = in_jax.compile_batched(workload, inputs)
    expected = [np.asarray(each) for each in theirs()]
    with closing(Call(library, batch, inputs, expected)) as call:
        our_ms, jax_ms = time_calls(call.run), time_calls(theirs)
        workload.compare(call.read_results(), expected)
    traffic = sum(array.nbytes for array in inputs + expected)
    floor_ms = max(traffic / BYTES_PER_MS, batch * FLOPS.get(workload.name, 0) / FLOPS_PER_MS)
    figures = [our_ms, jax_ms, floor_ms, jax_ms / our_ms]
    return f"| {workload.name} | " + " | ".join(f"{each:.3f}" for each in figures) + " |"


def run(options: argparse.Namespace) -> bool:
    libraries = [
        path
        for path in sorted(options.folder.glob("*.so"))
        if re.search(options.filter, path.stem.split("-")[1])
    ]
    failures = 0
    for library in libraries:
        try:
            check(library)
        except (AssertionError, RuntimeError, ValueError) as error:
            failures += 1
            print(f"FAIL {library.stem}: {error}")
    print(f"{len(libraries) - failures} passed, {failures} failed", flush=True)
    if options.check_only:
        return bool(libraries) and not failures

    if sanitizer := shutil.which("compute-sanitizer"):
        sample = [
            sys.executable,
            __file__,
            "run",
            str(options.folder),
            "--check-only",
            f"--filter={SANITIZED}",
        ]
        failures += subprocess.run([sanitizer, "--error-exitcode=1", *sample]).returncode
    else:
        print("skipped: compute-sanitizer is not installed")
    print("| ms | ours | JAX | floor | JAX / ours |\n|---|---|---|---|---|")
    for library in libraries:
        if library.stem.startswith("workload"):
            print(time_workload(library, options.scale), flush=True)
    return bool(libraries) and not failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["prepare", "run"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--filter", default="", help="a regular expression for names")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--chip", default="sm_90")
    parser.add_argument("--emulate", action="store_true", help="for the driver of test/emulator")
    parser.add_argument("--scale", type=int, default=16, help="multiplies the batch sizes")
    parser.add_argument("--check-only", action="store_true")
    options = parser.parse_args()
    if options.step == "run":
        return 0 if run(options) else 1
    prepare(options)
    return 0


if __name__ == "__main__":
    sys.exit(main())
