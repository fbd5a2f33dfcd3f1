"""Measures how costs grow: the compiler's with the program, and a chunked sum's with the batch."""

import argparse
import json
import math
import re
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from report import format_number, format_table
from workloads import WORKLOADS

TYPE = "tensor<8xf32>"
# The status of `timeout`.
TIMED_OUT = 124


def wrap(body: list[str], result: str) -> str:
    head = f"func.func @f(%v0: {TYPE}, %w: {TYPE}, %n: index) -> {TYPE} {{"
    return "\n".join([head, *body, f"return {result} : {TYPE}", "}"])


def write_chain(count: int) -> str:
    ops = [
        f"arith.mulf %v@, %w : {TYPE}",
        f"math.tanh %v@ : {TYPE}",
        f"vmap.softmax %v@ : ({TYPE}) -> {TYPE}",
    ]
    return wrap(
        [f"%v{i + 1} = {ops[i % 3].replace('@', str(i))}" for i in range(count)], f"%v{count}"
    )


def write_branches(count: int) -> str:
    body = []
    for i in range(count // 5):
        body += [
            f"%k{i} = arith.constant {i} : index",
            f"%c{i} = arith.cmpi ult, %n, %k{i} : index",
            f"%v{i + 1} = scf.if %c{i} -> {TYPE} {{ %y = arith.mulf %v{i}, %w : {TYPE}",
            f"scf.yield %y : {TYPE} }} else {{ scf.yield %v{i} : {TYPE} }}",
        ]
    return wrap(body, f"%v{count // 5}")


def write_nest(depth: int) -> str:
    """Loops with mapped bounds, whose carries start out shared."""
    body = ["%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]
    body += [
        f"%r{i} = scf.for %i{i} = %c0 to %n step %c1 iter_args(%a{i} = %w) -> {TYPE} {{"
        for i in range(depth)
    ]
    body.append(f"%r{depth} = math.tanh %v0 : {TYPE}")
    for i in reversed(range(depth)):
        body.append(f"%s{i} = arith.addf %a{i}, %r{i + 1} : {TYPE}\nscf.yield %s{i} : {TYPE} }}")
    return wrap(body, "%r0")


def write_callees(depth: int) -> str:
    """Each function calls the next twice."""
    signature = f"({TYPE}) -> {TYPE}"
    text = f"func.func private @g{depth}(%x: {TYPE}) -> {TYPE} {{ return %x : {TYPE} }}\n"
    for i in range(depth):
        text += f"func.func private @g{i}(%x: {TYPE}) -> {TYPE} {{\n"
        text += f"%y = call @g{i + 1}(%x) : {signature}\n"
        text += f"%z = call @g{i + 1}(%y) : {signature}\nreturn %z : {TYPE} }}\n"
    return text + wrap([f"%y = call @g0(%v0) : {signature}"], "%y")


def write_scalars(count: int) -> str:
    ops = ["arith.mulf", "arith.addf", "arith.subf"]
    lines = ["func.func @f(%v1: f32, %v0: f32) -> f32 {"]
    lines += [f"%v{i + 2} = {ops[i % 3]} %v{i + 1}, %v{max(i - 3, 0)} : f32" for i in range(count)]
    return "\n".join([*lines, f"return %v{count + 1} : f32 }}"])


def write_layers(count: int) -> str:
    """Ops that cannot fuse, on tensors too large for lanes."""
    row, body = "tensor<100xf32>", []
    for i in range(0, count, 2):
        body += [
            f"%v{i + 1} = vmap.matmul %v{i}, %w : ({row}, tensor<100x100xf32>) -> {row}",
            f"%v{i + 2} = vmap.softmax %v{i + 1} : ({row}) -> {row}",
        ]
    head = f"func.func @f(%v0: {row}, %w: tensor<100x100xf32>) -> {row} {{"
    return "\n".join([head, *body, f"return %v{len(body)} : {row} }}"])


def write_switch(count: int) -> str:
    def write_case(i: int) -> str:
        factor = f"%k = arith.constant dense<{i + 2}.0> : {TYPE}"
        return f"{{ {factor}\n%y = arith.mulf %v0, %k : {TYPE}\nscf.yield %y : {TYPE} }}"

    cases = [f"case {i} {write_case(i)}" for i in range(count)]
    return wrap(
        [f"%r = scf.index_switch %n -> {TYPE}", *cases, f"default {write_case(count)}"], "%r"
    )


def write_arguments(count: int) -> str:
    """As many results too, as when an optimizer updates a tree of parameters."""
    row = "tensor<100xf32>"
    arguments, types = ", ".join(f"%a{i}: {row}" for i in range(count)), ", ".join([row] * count)
    body = [f"%r{i} = arith.mulf %a{i}, %a{(i + 1) % count} : {row}" for i in range(count)]
    results = ", ".join(f"%r{i}" for i in range(count))
    head = f"func.func @f({arguments}) -> ({types}) {{"
    return "\n".join([head, *body, f"return {results} : {types} }}"])


def write_summed_gradient() -> str:
    first, second = "tensor<256x128xf32>", "tensor<128x10xf32>"
    sums = f"%all1 = vmap.batch_reduce sum %clipped1 : {first}\n"
    sums += f"%all2 = vmap.batch_reduce sum %clipped2 : {second}\n"
    text = WORKLOADS["clipped_gradient"].path.read_text()
    return text.replace("return %clipped1, %clipped2", sums + "return %all1, %all2")


def run(command: list[str], program: str, limit: float = 0) -> tuple[float, float, str]:
    """Returns the seconds, the peak in MB and the output. Past a `limit`, both are infinite."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(program)
        file.flush()
        done = subprocess.run(
            ["time", "--format=%e %M", "timeout", str(limit), *command, file.name],
            capture_output=True,
            text=True,
        )
    if done.returncode == TIMED_OUT:
        return math.inf, math.inf, ""
    done.check_returncode()
    seconds, peak = done.stderr.split()[-2:]
    return float(seconds), int(peak) / 1024, done.stdout


# What grows, its program, the axes, and the greatest size to try.
PROGRAMS: list[tuple[str, Callable[[int], str], str, int]] = [
    ("scalar ops", write_scalars, "0,0", 100_000),
    ("ops in a chain", write_chain, "0,none,0", 100_000),
    ("ops in mapped branches", write_branches, "0,none,0", 100_000),
    ("layers", write_layers, "0,none", 1000),
    ("switch cases", write_switch, "0,none,0", 1000),
    ("arguments", write_arguments, "0...", 1000),
    ("nested loops", write_nest, "0,none,0", 190),
    ("levels of callees", write_callees, "0,none,0", 1000),
]


def measure_programs(options: argparse.Namespace) -> None:
    header = ["program", "size", "--vmap, s", "vmap-compile, s", "vmap-compile, MB"]
    print(format_table(header, []), end="")
    with tempfile.TemporaryDirectory() as folder:
        for noun, write, axes, greatest in PROGRAMS:
            if not re.search(options.filter, noun):
                continue
            batch = [f"{options.bin}/vmap-opt", f"--vmap-mark=in-axes={axes}", "--vmap=strict"]
            build = [f"{options.bin}/vmap-compile", f"--in-axes={axes}", "-o", f"{folder}/f.so"]
            for size in (max(2, round(greatest * options.scale / part)) for part in (10, 1)):
                program, limit = write(size), options.limit
                figures = [run(batch, program, limit)[0], *run(build, program, limit)[:2]]
                print(
                    f"| {noun} | {size} | {' | '.join(map(format_number, figures))} |", flush=True
                )


def measure_chunked_sum(tools: Path) -> None:
    for chunks in ([], ["--chunk-size=256"], ["--memory-limit=100000000"]):
        flags = ["--in-axes=0,0,none,none", "--out-axes=none", "--dynamic-extent=16384", *chunks]
        _, peak, output = run(
            [str(tools / "vmap-run"), *flags, "--fp-contract", "--benchmark"],
            write_summed_gradient(),
        )
        time = json.loads(output)["median_ms"]
        print(f"the sum of 16384 clipped gradients {chunks}: {time:.0f} ms, {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--filter", default="", help="a pattern for names such as 'switch cases'")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each program's size")
    parser.add_argument("--limit", type=float, default=120, help="the seconds that count as inf")
    options = parser.parse_args()
    measure_programs(options)
    if not options.filter:
        measure_chunked_sum(options.bin)


if __name__ == "__main__":
    main()
