"""Runs the table of one dialect on every path, and fails if one of its ops has no row."""

import argparse
import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from modules import Module, from_storage
from rows import Refusal, Row, get_spacing, round_to, split_type

LANES, PLAIN = ["--prefer=lanes"], ["--optimize=false"]
# How each path puts a row into a module, whether the batch size is static, and its flags.
PATHS = {
    "lanes": (Module.add_map, False, LANES),
    "chunks": (Module.add_map, False, ["--prefer=chunks"]),
    "plain": (Module.add_map, True, PLAIN),
    "loops": (Module.add_map, True, ["--loops", *PLAIN]),
    "gpu": (Module.add_map, True, ["--target=cuda", "--emulate"]),
    "one-constant": (Module.add_with_one_constant, True, LANES),
    "constants": (Module.add_as_constants, True, []),
    "plain-constants": (Module.add_as_constants, True, PLAIN),
}
ROWS_PER_MODULE = 24


def vmap_run(source, flags):
    tool = Path(shutil.which("vmap-run"))
    emulator = {"LD_LIBRARY_PATH": str(tool.parents[1] / "lib/emulator")}
    command = ["timeout", "300", tool, "-", *flags]
    return subprocess.run(
        command, input=source, capture_output=True, text=True, env=os.environ | emulator
    )


def agrees(result, actual, expected):
    element = split_type(result.type)[1]
    rounded = round_to(element, expected)
    if actual.dtype.kind not in "fc":
        return actual == rounded

    def agrees_in(part):
        got, want = part(actual), part(rounded)
        both_nan = np.isnan(got) & np.isnan(want)
        if not result.ulps and not result.absolute:
            return both_nan | (got == want) & (np.signbit(got) == np.signbit(want))
        allowed = result.ulps * get_spacing(element, np.abs(expected)) + result.absolute
        error = np.abs(got.astype(np.longdouble) - part(expected))
        return both_nan | (got == want) | np.isfinite(want) & (error <= allowed)

    with np.errstate(all="ignore"):
        return agrees_in(np.real) & agrees_in(np.imag)


def describe_difference(output, stored):
    """Returns the first few wrong elements, or nothing."""
    result, expected = output.result, np.asarray(output.result.expected)
    actual = from_storage(split_type(result.type)[1], stored)
    if actual.shape != expected.shape:
        return f"the shape is {actual.shape}, expected {expected.shape}"
    is_right = agrees(result, actual, expected) | result.is_unspecified
    if result.alternative is not None:
        is_right |= agrees(result, actual, result.alternative)
    wrong = np.argwhere(~is_right)
    lines = []
    for position in map(tuple, wrong[:4]):
        example = output.examples[position[0]] if np.ndim(output.examples) else output.examples
        operands = [x.values if x.shared else x.values[example] for x in output.row.operands]
        shown = [str(x[()]) if np.ndim(x) == 0 else "..." for x in operands]
        lines.append(f"{position} of {shown} is {actual[position]}, not {expected[position]}")
    return "\n    ".join([f"{len(wrong)} of {actual.size} differ", *lines]) if lines else None


def run_rows(rows, path, show):
    """Returns what went wrong."""
    add, is_static, flags = PATHS[path]
    module = Module(is_static)
    for row in rows:
        add(module, row)
    if not module.outputs:
        return []
    if show:
        print(module)
    with tempfile.TemporaryDirectory() as folder:
        inputs = [f"{folder}/x{position}.npy" for position in range(len(module.arguments))]
        outputs = [f"{folder}/y{position}.npy" for position in range(len(module.outputs))]
        for file, (_, values) in zip(inputs, module.arguments.values(), strict=True):
            np.save(file, values)
        files = [f"--input={file}" for file in inputs] + [f"--output={file}" for file in outputs]
        done = vmap_run(str(module), ["--func=rows", *flags, *files])
        if done.returncode == 0:
            return [
                f"{output.result.note or output.row.name}, {path}: {difference}"
                for output, file in zip(module.outputs, outputs, strict=True)
                if (difference := describe_difference(output, np.load(file)))
            ]

    report = f"{path}: status {done.returncode}\n{done.stderr[:600]}"
    if len(rows) == 1:
        return [f"{rows[0].name}, {report}"]
    half = len(rows) // 2
    found = run_rows(rows[:half], path, False) + run_rows(rows[half:], path, False)
    return found or [f"{len(rows)} rows together from {rows[0].name} on, {report}"]


def check_refusal(refusal):
    done = vmap_run(refusal.function, [])
    error = re.search(r"^<stdin>:(\d+):\d+: error: (.*)", done.stderr, re.MULTILINE)
    if (
        done.returncode == 1
        and error
        and re.search(refusal.message, error[2])
        and refusal.op in refusal.function.splitlines()[int(error[1]) - 1]
    ):
        return []
    return [f"{refusal.op} is not refused as it should be: {done.returncode}\n{done.stderr[:600]}"]


def check_coverage(dialect, rows, refusals):
    registered = subprocess.check_output(["vmap-test-ops", dialect], text=True).split()
    covered = {refusal.op for refusal in refusals} | {
        op
        for row in rows
        for op in row.ops.split()
        if re.search(rf"{re.escape(op)}(?![\w.])", row.body + row.prelude)
    }
    return [f"{op} has no row" for op in registered if op not in covered]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialect")
    parser.add_argument("--filter", help="a regular expression for the names of rows")
    parser.add_argument("--paths", default=",".join(PATHS), help="default: %(default)s")
    parser.add_argument("--print", action="store_true", help="show the modules")
    options = parser.parse_args()

    with np.errstate(all="ignore"):
        table = list(importlib.import_module(f"tables.{options.dialect}").table())
    rows = [row for row in table if isinstance(row, Row)]
    refusals = [row for row in table if isinstance(row, Refusal)]
    if options.filter:
        rows = [row for row in rows if re.search(options.filter, row.name)]
        refusals = [row for row in refusals if re.search(options.filter, row.op)]
    failures = [] if options.filter else check_coverage(options.dialect, rows, refusals)
    for refusal in refusals:
        failures += check_refusal(refusal)
    for path in options.paths.split(","):
        taken = [row for row in rows if row.runs_on(path)]
        for first in range(0, len(taken), ROWS_PER_MODULE):
            failures += run_rows(taken[first : first + ROWS_PER_MODULE], path, options.print)
    print(
        *failures, f"{len(rows)} rows, {len(refusals)} refusals, {len(failures)} failures", sep="\n"
    )
    return 1 if failures or not (rows or refusals) else 0


if __name__ == "__main__":
    sys.exit(main())
