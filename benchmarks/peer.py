"""peer.py PEER: answers each line of input with one of JSON.

{"name": N, "batch": B, "results": "FILE.npz"} compiles a workload, and {"seconds": S} times it.
"""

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
        from exported import EXPORTED

        workload = (WORKLOADS | EXPORTED)[name]
        return partial(in_jax.compile_batched, workload, workload.make_inputs(batch))
    import in_torch

    if name == "resnet18":
        return partial(in_torch.compile_resnet, batch, peer == "eager")
    inputs = WORKLOADS[name].make_inputs(batch)
    return partial(in_torch.compile_batched, WORKLOADS[name], inputs, peer == "eager")


def load(peer: str, name: str, batch: int, results: str) -> tuple[Callable[[], Any], float]:
    """Returns a call, and the milliseconds that compiling it took."""
    compiler = choose_compiler(peer, name, batch)
    start = time.perf_counter()
    call = compiler()
    # PyTorch compiles in its first call.
    outputs = None if peer == "jax" else call()
    compile_ms = 1e3 * (time.perf_counter() - start)
    outputs = call() if outputs is None else outputs
    np.savez(results, *(outputs if isinstance(outputs, list) else [outputs]))
    return call, compile_ms


def main() -> None:
    for request in map(json.loads, sys.stdin):
        answer = {}
        if "name" in request:
            call, compile_ms = load(sys.argv[1], **request)
        else:
            answer["median_ms"] = time_calls(call, **request)
        print(
            json.dumps(answer | {"compile_ms": compile_ms, "peak_mb": read_peak_mb()}), flush=True
        )


if __name__ == "__main__":
    main()
