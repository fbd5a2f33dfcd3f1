"""Runs the public functions of a file in Inputs/, and compares them with references.py.

The comment above a function has its axes. Unknown flags go to vmap-run.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import references


def flatten(values):
    return [x for v in values for x in (v.pack() if hasattr(v, "pack") else [np.asarray(v)])]


def run(command, arguments, count):
    with tempfile.TemporaryDirectory() as folder:
        inputs = [f"{folder}/in{i}.npy" for i in range(len(arguments))]
        outputs = [f"{folder}/out{i}.npy" for i in range(count)]
        for path, array in zip(inputs, arguments, strict=True):
            np.save(path, array)
        files = [f"--input={path}" for path in inputs] + [f"--output={path}" for path in outputs]
        subprocess.run(command + files, check=True, timeout=300)
        assert len(list(Path(folder).iterdir())) == len(inputs) + count, "a draft is left"
        return [np.load(path) for path in outputs]


def check(name, command, size, launcher):
    arguments, expected = map(flatten, getattr(references, name)(size))
    results = run(launcher + command + ["--mpi"] * bool(launcher), arguments, len(expected))
    for actual, wanted in zip(results, expected, strict=True):
        # An empty batch need not tell the other extents.
        assert actual.shape == wanted.shape or size == actual.size == wanted.size == 0, actual.shape
        assert actual.dtype == wanted.dtype, (actual.dtype, wanted.dtype)
        tolerance = {"float16": 1e-3, "float32": 1e-5, "float64": 1e-12}.get(actual.dtype.name, 0)
        np.testing.assert_allclose(actual.ravel(), wanted.ravel(), tolerance, tolerance)
    if launcher and name not in references.SUMS_OVER_BATCH:
        for actual, alone in zip(results, run(command, arguments, len(expected)), strict=True):
            assert actual.tobytes() == alone.tobytes(), "one process gives other bits"


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--size", type=int, default=7, help="the number of examples")
    parser.add_argument("--static", action="store_true", help="compile for that size")
    parser.add_argument("--filter", default="", help="a regular expression for the names")
    parser.add_argument("--launcher", default="", help="the command that starts the ranks")
    options, flags = parser.parse_known_args()
    flags += [f"--axis-size={options.size}"] * options.static

    cases = re.findall(r"^// (--.*)\nfunc\.func @(\w+)", options.file.read_text(), re.MULTILINE)
    cases = [(axes, name) for axes, name in cases if re.search(options.filter, name)]
    failed = []
    for axes, name in cases:
        command = ["vmap-run", str(options.file), f"--func={name}", *axes.split(), *flags]
        try:
            check(name, command, options.size, shlex.split(options.launcher))
        except (AssertionError, subprocess.SubprocessError) as error:
            print(f"@{name}: {error}", flush=True)
            failed.append(name)
    sys.exit(f"failed: {', '.join(failed)}" if failed or not cases else 0)


if __name__ == "__main__":
    main()
