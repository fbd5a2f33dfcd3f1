"""Measures how costs grow: those of --vmap with the program, and a chunked sum's with the batch."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from workloads import WORKLOADS

TYPE = "tensor<8xf32>"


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


def write_summed_gradient() -> str:
    first, second = "tensor<256x128xf32>", "tensor<128x10xf32>"
    sums = f"%all1 = vmap.batch_reduce sum %clipped1 : {first}\n"
    sums += f"%all2 = vmap.batch_reduce sum %clipped2 : {second}\n"
    text = WORKLOADS["clipped_gradient"].path.read_text()
    return text.replace("return %clipped1, %clipped2", sums + "return %all1, %all2")


def run(command: list[str], program: str) -> tuple[float, float, str]:
    """Returns the seconds, the peak in MB and the output."""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(program)
        file.flush()
        done = subprocess.run(
            ["time", "--format=%e %M", *command, file.name],
            capture_output=True,
            text=True,
            check=True,
        )
    seconds, peak = done.stderr.split()[-2:]
    return float(seconds), int(peak) / 1024, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    tools = parser.parse_args().bin

    batch = [str(tools / "vmap-opt"), "--vmap-mark=in-axes=0,none,0", "--vmap=strict"]
    programs: list[tuple[str, Callable[[int], str], int]] = [
        ("ops in a chain", write_chain, 10_000),
        ("ops in mapped branches", write_branches, 10_000),
        ("nested loops", write_nest, 10),
        ("levels of callees", write_callees, 100),
    ]
    for noun, write, size in programs:
        for count in (size, 10 * size):
            seconds, peak, _ = run(batch, write(count))
            print(f"--vmap on {count} {noun}: {seconds:.2f} s, {peak:.0f} MB", flush=True)

    for chunks in ([], ["--chunk-size=256"], ["--memory-limit=100000000"]):
        flags = ["--in-axes=0,0,none,none", "--out-axes=none", "--dynamic-extent=16384", *chunks]
        _, peak, output = run(
            [str(tools / "vmap-run"), *flags, "--fp-contract", "--benchmark"],
            write_summed_gradient(),
        )
        time = json.loads(output)["median_ms"]
        print(f"the sum of 16384 clipped gradients {chunks}: {time:.0f} ms, {peak:.0f} MB")


if __name__ == "__main__":
    main()
