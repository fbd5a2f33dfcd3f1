#!/usr/bin/env python3
"""Records what other implementations compute for the rows of test/Primitives.

Rows whose library this Python lacks keep their values. See docs/testing.md.
"""

import argparse
import math
import re
import runpy
import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from primitive_tables import TABLES, Operand, Row, read_cases, read_table, split_list, write_cases

# Last on the path, or reference/random.py would hide the standard module.
sys.path.append(str(TABLES / "reference"))
from sources import Reference, references

Array = NDArray[Any]


def dtype_of(operand: Operand) -> np.dtype[Any]:
    names = {
        "i1": "bool",
        "index": "int64",
        "bf16": "float32",
        "complex<f32>": "complex64",
        "complex<f64>": "complex128",
    }
    kind = operand.element.rstrip("0123456789")
    stem = {"f": "float", "i": "int", "si": "int", "ui": "uint"}.get(kind, "")
    return np.dtype(names.get(operand.element) or stem + operand.element.removeprefix(kind))


def draw_floats(rng: np.random.Generator, low: float, high: float, count: int) -> Array:
    """Draws numbers that every float type holds exactly, and that differ if there are enough."""
    mantissas, exponents = np.frexp(rng.uniform(low, high, 8 * count + 8))
    pool = np.ldexp(np.round(mantissas * 256) / 256, exponents)
    pool = pool[(low <= pool) & (pool < high)]
    if pool.size == 0:
        return rng.uniform(low, high, count)
    _, firsts = np.unique(pool, return_index=True)
    return np.resize(np.concatenate([pool[np.sort(firsts)], pool]), count)


def draw(rng: np.random.Generator, argument: Operand) -> Array:
    if "row.recorded" in argument.attributes:
        raise ValueError("each case has to give the arguments that are row.recorded")
    dtype, count = dtype_of(argument), math.prod(argument.shape)
    low, high = {"b": (0.0, 1.0), "i": (0.0, 3.0), "u": (0.0, 3.0)}.get(dtype.kind, (-1.0, 1.0))
    if bounds := argument.attributes.get("row.range"):
        low, high = (float(bound.partition(":")[0]) for bound in split_list(bounds[1:-1]))

    values: Array
    if dtype.kind in "biu":
        repeats = "row.distinct" not in argument.attributes
        values = int(low) + rng.choice(int(high) - int(low) + 1, count, replace=repeats)
    else:
        values = draw_floats(rng, low, high, count)
    if dtype.kind == "c":
        values = values + 1j * draw_floats(rng, low, high, count)
    return values.astype(dtype).reshape(argument.shape)


def conform(value: Any, operand: Operand) -> Array:
    """Gives a value that a reference file spells out the operand's type."""
    array = np.asarray(value).astype(dtype_of(operand))
    if -1 in operand.shape:
        return array
    if array.size == math.prod(operand.shape):
        return array.reshape(operand.shape)
    return np.broadcast_to(array, operand.shape).copy()


def to_result(value: Any, result: Operand) -> Array:
    if hasattr(value, "asnumpy"):
        value = value.asnumpy()
    elif hasattr(value, "detach"):
        value = value.detach().resolve_conj().numpy()
    array = np.asarray(value).astype(dtype_of(result))
    if len(array.shape) != len(result.shape) or any(
        extent not in (-1, actual) for extent, actual in zip(result.shape, array.shape, strict=True)
    ):
        raise ValueError(f"the reference gives the shape {array.shape}, the row {result.shape}")
    return array


def format_array(keyword: str, array: Array) -> str:
    flat = array.ravel()
    if array.dtype.kind == "c":
        flat = flat.view(flat.real.dtype)
    elif array.dtype.kind == "b":
        flat = flat.astype(int)
    values = "".join(" " + str(value).removesuffix(".0") for value in flat)
    return f"{keyword} {list(array.shape)}:{values}\n"


def format_case(row: Row, source: str, inputs: list[Array], outputs: list[Array]) -> str:
    lines = [format_array("in", array) for array in inputs]
    lines += [format_array("out", array) for array in outputs]
    return f"case {row.name}: {source}\n" + "".join(lines)


def pair(values: Sequence[Any], operands: list[Operand], noun: str) -> list[tuple[Any, Operand]]:
    if len(values) != len(operands):
        raise ValueError(f"the reference has {len(values)} {noun}, the row {len(operands)}")
    return list(zip(values, operands, strict=True))


def record(row: Row, reference: Reference) -> Iterator[str]:
    if reference.computation:
        library, function = reference.computation
        rng = np.random.default_rng(zlib.crc32(row.name.encode()))
        is_drawable = not any("row.recorded" in argument.attributes for argument in row.arguments)
        drawn: list[Sequence[Any]] = [[None] * len(row.arguments)] if is_drawable else []
        for given in drawn + reference.cases:
            inputs = [
                draw(rng, argument) if value is None else conform(value, argument)
                for value, argument in pair(given, row.arguments, "inputs")
            ]
            # Copies, because some primitives update their inputs.
            returned = function(*(library.to_tensor(array.copy()) for array in inputs))
            values = returned if isinstance(returned, tuple | list) else [returned]
            outputs = [to_result(*each) for each in pair(values, row.results, "results")]
            yield format_case(row, library.describe(), inputs, outputs)
    elif reference.cases:
        raise ValueError("it has a case, but no function to compute it")
    for case in reference.published:
        inputs = [conform(*each) for each in pair(case.inputs, row.arguments, "inputs")]
        outputs = [conform(*each) for each in pair(case.outputs, row.results, "results")]
        yield format_case(row, case.source, inputs, outputs)


def record_group(table: Path, pattern: str) -> bool:
    rows = read_table(table)
    references.clear()
    runpy.run_path(str(TABLES / "reference" / f"{table.stem.lower()}.py"))
    problems = [f"{name}: no such row" for name in set(references) - {row.name for row in rows}]

    cases, updated = read_cases(table), 0
    for row in rows:
        reference = references[row.name]
        library = reference.computation[0] if reference.computation else None
        if not re.search(pattern, row.name) or (library and not library.is_installed()):
            continue
        try:
            cases[row.name] = list(record(row, reference))
            updated += 1
        except Exception as error:  # The libraries raise anything; the other rows still count.
            problems.append(f"{row.name}: {type(error).__name__}: {error}")

    write_cases(table, [case for row in rows for case in cases[row.name]])
    print(f"{table.stem}: recorded {updated} of {len(rows)} rows")
    if bare := [r.name for r in rows if not cases[r.name] and "row.random" not in r.attributes]:
        print(f"{table.stem}: still without values: {', '.join(bare)}")
    for problem in problems:
        print(f"{table.stem}: error: {problem}", file=sys.stderr)
    return not problems


def main() -> int:
    tables = {path.stem: path for path in sorted(TABLES.glob("*.mlir"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help="default: all")
    parser.add_argument("--filter", default="", help="a regular expression for row names")
    options = parser.parse_args()
    if unknown := set(options.groups) - set(tables):
        parser.error(f"no table for {', '.join(sorted(unknown))}; there are {', '.join(tables)}")
    outcomes = [record_group(tables[group], options.filter) for group in options.groups or tables]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
