"""Runs a recorded module of StableHLO, batched, and compares its results with JAX's."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

RECORDED = Path(__file__).parent / "Inputs"


def find_mismatch(got, want, tolerance):
    if (got.shape, got.dtype) != (want.shape, want.dtype):
        return f"{got.dtype}{list(got.shape)}, not {want.dtype}{list(want.shape)}"
    right = got == want
    if want.dtype.kind in "fc":
        with np.errstate(invalid="ignore"):
            right = np.isclose(got, want, rtol=tolerance, atol=tolerance, equal_nan=True)
    if want.dtype.kind == "f" and tolerance == 0:
        right &= np.isnan(want) | (np.signbit(got) == np.signbit(want))
    if right.all():
        return None
    return f"{got[~right][:4]}, not {want[~right][:4]}, at {np.argwhere(~right)[:4].tolist()}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("group", help="the name of a group of cases.py")
    parser.add_argument("--folder", type=Path, default=RECORDED, help="where it was recorded")
    parser.add_argument("--source", type=Path, help="another form of its module")
    options, flags = parser.parse_known_args()

    arrays = np.load(options.folder / f"{options.group}.npz")
    results = json.loads(str(arrays["results"]))
    source = options.source or options.folder / f"{options.group}.mlir"
    with tempfile.TemporaryDirectory() as scratch:
        for name in (name for name in arrays if name.startswith("in")):
            np.save(f"{scratch}/{name}.npy", arrays[name])
            flags.append(f"--input={scratch}/{name}.npy")
        flags += [f"--output={scratch}/out{index}.npy" for index in range(len(results))]
        command = ["vmap-run", source, "--strict", f"--in-axes={arrays['axes']}", *flags]
        if subprocess.run(command).returncode:
            return 1
        failed = 0
        for index, (case, tolerance) in enumerate(results):
            got = np.load(f"{scratch}/out{index}.npy")
            if problem := find_mismatch(got, arrays[f"out{index}"], tolerance):
                print(f"{case}: {problem}")
                failed += 1
    print(f"{options.group}: {len(results) - failed} of {len(results)} results are right")
    return 1 if failed or not results else 0


if __name__ == "__main__":
    sys.exit(main())
