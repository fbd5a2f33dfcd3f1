"""Measures how fast this machine can multiply and add."""

import ctypes
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from workloads import FOLDER


@cache
def _compile() -> Callable[[int], int]:
    with tempfile.NamedTemporaryFile(suffix=".so") as library:
        flags = ["-O3", "-march=native", "-shared", "-fPIC", "-o", library.name]
        subprocess.run(["clang-22", *flags, FOLDER / "peak.c"], check=True)
        function = ctypes.CDLL(library.name).multiplyAndAdd
    function.argtypes, function.restype = [ctypes.c_long], ctypes.c_long
    return function


def measure_peak(seconds: float) -> float:
    """Returns the multiply-adds of f32 that all cores do in a second."""
    work = _compile()

    def measure_core(core: int) -> float:
        os.sched_setaffinity(0, {core})
        count, start = 0, time.perf_counter()
        while (spent := time.perf_counter() - start) < seconds:
            count += work(1 << 21)
        return count / spent

    cores = os.sched_getaffinity(0)
    with ThreadPoolExecutor(len(cores)) as pool:
        return sum(pool.map(measure_core, cores))
