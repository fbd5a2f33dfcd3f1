"""own_bits.py SUMS BENCHMARKS: runs examples in other batches, and sums on other machines."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

sums, benchmarks = map(Path, sys.argv[1:])
sys.path.insert(0, str(benchmarks))
from workloads import WORKLOADS  # noqa: E402

BATCH = 70
rng = np.random.default_rng(0)


def run(source, flags, arrays, threads):
    """Returns the first result."""
    count = re.findall(r"return (.*?) :", source)[-1].count("%")
    with tempfile.TemporaryDirectory() as folder:
        for position, array in enumerate(arrays):
            np.save(f"{folder}/x{position}.npy", array)
        files = [f"--input={folder}/x{position}.npy" for position in range(len(arrays))]
        files += [f"--output={folder}/y{position}.npy" for position in range(count)]
        subprocess.run(
            ["vmap-run", "-", "--fp-contract", *flags, *files],
            input=source,
            text=True,
            check=True,
            env=os.environ | {"OMP_NUM_THREADS": str(threads)},
        )
        return np.load(f"{folder}/y0.npy")


def has_own_bits(source, axes, arrays):
    flags = ["--in-axes=" + ",".join("none" if axis is None else "0" for axis in axes)]
    whole = run(source, flags, arrays, threads=2)
    for size, threads in ((1, 1), (37, 3)):
        chosen = rng.permutation(BATCH)[:size]
        some = [x if axis is None else x[chosen] for x, axis in zip(arrays, axes, strict=True)]
        if run(source, flags, some, threads).tobytes() != whole[chosen].tobytes():
            return False
    return True


def has_one_sum(function, arrays):
    value, type = re.search(r"return (.*) : (.*)", function).groups()
    summed = f"%total = vmap.batch_reduce sum {value} : {type}\nreturn %total : {type}"
    source = re.sub(r"return .*", summed, function)
    totals = {
        run(source, ["--in-axes=0", "--out-axes=none", *cpu], arrays, threads).tobytes()
        for cpu, threads in (([], 1), ([], 3), *OTHER_MACHINE)
    }
    return len(totals) == 1


# Without fused multiply-add, the terms themselves would differ.
OTHER_MACHINE = [(["--cpu=x86-64-v3"], 2)] if " fma " in Path("/proc/cpuinfo").read_text() else []

failed = []
for name, workload in WORKLOADS.items():
    if not has_own_bits(workload.path.read_text(), workload.in_axes, workload.make_inputs(BATCH)):
        failed.append(name)
functions = re.findall(r"^func\.func @(\w+)(.*?^})", sums.read_text(), re.MULTILINE | re.DOTALL)
for name, rest in functions:
    function = f"func.func @{name}{rest}"
    extents = re.search(r"%x: (?:tensor<)?(.*?)f32", rest)[1].replace("?", "101").split("x")[:-1]
    shape = [int(extent) for extent in extents]
    if not has_own_bits(function, [0, 0], rng.standard_normal([2, BATCH, *shape], np.float32)):
        failed.append(name)
    if not has_one_sum(function, rng.standard_normal([2, 5000, *shape], np.float32)):
        failed.append(f"the sum of {name}")
sys.exit(f"other bits: {', '.join(failed)}" if failed or not functions else 0)
