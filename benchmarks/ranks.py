"""Times two ranks of one thread against one process of two, and finds a rank's peak memory."""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
ROUNDS = 5
MPIRUN = ["mpirun", "--oversubscribe", "--bind-to", "none"]
if os.geteuid() == 0:
    MPIRUN.append("--allow-run-as-root")

# The source, its flags and the batch size. The last has two collectives in each of 50 steps.
PROGRAMS = [
    (HERE / "mlp.mlir", ["--in-axes=0,none..."], 8192),
    (HERE / "attention.mlir", ["--in-axes=0"], 512),
    (
        HERE.parent / "examples" / "data-parallel-training.mlir",
        ["--in-axes=0,0,none...", "--out-axes=none"],
        200000,
    ),
]


def measure_time(command: list[str], threads: int) -> float:
    output = subprocess.check_output(
        [*command, "--benchmark"], env=os.environ | {"OMP_NUM_THREADS": str(threads)}
    )
    return float(json.loads(output)["median_ms"])


def measure_peak(tool: Path, folder: str, ranks: int) -> float:
    """Returns the most MiB that any rank has held, from reading its rows to writing them."""
    peaks = Path(folder, f"peaks{ranks}")
    timer = ["/usr/bin/time", "--format=%M", "--append", f"--output={peaks}"]
    program = [str(tool), str(HERE / "layernorm_gelu.mlir"), "--mpi", "--in-axes=0,none..."]
    files = [f"--input={folder}/{name}.npy" for name in "xww"] + [f"--output={folder}/y.npy"]
    subprocess.run([*MPIRUN, "-n", str(ranks), *timer, *program, *files], check=True)
    return max(map(int, peaks.read_text().split())) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/vmap-run"))
    options = parser.parse_args()

    for source, flags, size in PROGRAMS:
        command = [str(options.tool), str(source), *flags, f"--dynamic-extent={size}"]
        # In turns, so that a busy moment of the machine cannot hit only one of them.
        launched = [*MPIRUN, "-n", "2", *command, "--mpi"]
        rounds = [(measure_time(command, 2), measure_time(launched, 1)) for _ in range(ROUNDS)]
        alone, job = np.median(rounds, axis=0)
        print(f"{source.stem}: two ranks {job:.1f} ms, {job / alone:.2f} times {alone:.1f} ms")

    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/x.npy", np.ones((131072, 1024), np.float32))
        np.save(f"{folder}/w.npy", np.ones(1024, np.float32))
        for ranks in 1, 2, 4:
            peak = measure_peak(options.tool, folder, ranks)
            print(f"512 MiB in and out, {ranks} ranks: at most {peak:.0f} MiB each")


if __name__ == "__main__":
    main()
