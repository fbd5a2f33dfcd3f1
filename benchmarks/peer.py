"""peer.py PEER WORKLOAD BATCH RESULTS.npz: compiles, and times once for each line of input."""

import json
import re
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from workloads import WORKLOADS


def time_calls(call: Callable[[], object], seconds: float = 1) -> float:
    """Returns the median in milliseconds, of `seconds` worth of calls and at least 3."""
    call()
    times: list[float] = []
    while len(times) < 3 or sum(times) < seconds:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return 1e3 * statistics.median(times)


def read_peak_mb() -> float:
    """getrusage would start from the peak of the parent."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def choose_compiler(peer: str, name: str, batch: int) -> Callable[[], Callable[[], Any]]:
    if peer == "jax":
        import in_jax

        return partial(in_jax.compile_batched, WORKLOADS[name], WORKLOADS[name].make_inputs(batch))
    import in_torch

    if name == "resnet18":
        return partial(in_torch.compile_resnet, batch, peer == "eager")
    inputs = WORKLOADS[name].make_inputs(batch)
    return partial(in_torch.compile_batched, WORKLOADS[name], inputs, peer == "eager")


def main() -> None:
    peer, name, batch, results = sys.argv[1:]
    compiler = choose_compiler(peer, name, int(batch))
    start = time.perf_counter()
    call = compiler()
    outputs = call()
    compile_ms = 1e3 * (time.perf_counter() - start)
    np.savez(results, *(outputs if isinstance(outputs, list) else [outputs]))
    del outputs
    print(flush=True)
    for _ in sys.stdin:
        times = {"median_ms": time_calls(call), "compile_ms": compile_ms}
        print(json.dumps(times | {"peak_mb": read_peak_mb()}), flush=True)


if __name__ == "__main__":
    main()
