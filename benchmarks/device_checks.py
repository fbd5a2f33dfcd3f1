"""Runs one check on one library that device.py has packed."""

import argparse
import ctypes
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np

from cuda_library import Call, CallError, create_stream, drive
from peer import time_calls
from workloads import WORKLOADS, Array

KINDS = ["workload", "probe", "program", "stablehlo", "primitive"]
CALLING_LIBRARIES = ["workload-mlp", "probe-fourier", "probe-systems", "probe-spectra"]
# The checks beside `values`, and the programs that they run on.
BEHAVIOURS = {
    "assertion": ["probe-guarded"],
    "empty": ["workload-kepler", *CALLING_LIBRARIES],
    "streams": ["workload-kepler", *CALLING_LIBRARIES],
    "graph": ["workload-kepler", "workload-mlp", "probe-fourier"],
    "out_of_memory": ["probe-hungry"],
    "huge": ["probe-bytes", "probe-rows", "probe-halves"],
}
ASSERTION_FAILED, OUT_OF_MEMORY = 1, 2

# An H100's data sheet, and the arithmetic of one example where that bounds the time.
BYTES_PER_MS, FLOPS_PER_MS = 3.35e9, 67e9
FLOPS = {
    "mlp": 2 * (784 * 512 + 512 * 512 + 512 * 10),
    "ensemble": 2 * 32 * (128 * 256 + 256 * 256 + 256 * 10),
    "convnet": 2 * (1024 * 27 * 32 + 256 * 288 * 64 + 4096 * 10),
    "attention": 4 * 128 * 128 * 64,
}


class Checks:
    """Each public method is a check, and raises an exception if it fails."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        arrays = np.load(options.library.with_suffix(".npz"))
        self.batch, self.tolerance = int(arrays["batch"]), float(arrays["tolerance"])
        self.inputs, self.expected = (
            [arrays[name] for name in arrays if name.startswith(start)] for start in ("in", "out")
        )
        kind, _, name = options.library.stem.partition("-")
        self.workload = WORKLOADS[name] if kind == "workload" else None
        if self.workload:
            self.inputs = self.workload.make_inputs(self.batch)
        axes = str(arrays["axes"]).split(",")
        self.is_mapped = [axes[min(i, len(axes) - 1)] != "none" for i in range(len(self.inputs))]

    def _open(self, inputs: list[Array] | None = None, stream: int | None = None) -> closing[Call]:
        inputs = inputs or self.inputs
        return closing(Call(self.options.library, self.batch, inputs, self.expected, stream))

    def _compare(self, results: list[Array], expected: list[Array]) -> None:
        if self.workload:
            return self.workload.compare(results, expected)
        for got, want in zip(results, expected, strict=True):
            if want.dtype.kind in "biu":
                np.testing.assert_array_equal(got, want)
                continue
            finite = np.abs(want[np.isfinite(want)])
            typical = min(float(finite.mean(dtype=float)), 1) if finite.size else 0
            slack = self.tolerance * max(typical, 0.1)
            np.testing.assert_allclose(got, want, rtol=self.tolerance, atol=slack)

    def _fail(self, inputs: list[Array], status: int, message: str) -> None:
        """The context has to stay usable."""
        with self._open(inputs) as call:
            try:
                call.run()
            except CallError as error:
                assert error.status == status and message in str(error), error
            else:
                raise AssertionError("the call did not fail")
        self.values()

    def _repeat(self, batch: int) -> None:
        """Runs the examples in turn until there are `batch`, and compares a sample."""

        def resize(array: Array) -> Array:
            return np.tile(array, (batch // len(array) + 1, *[1] * (array.ndim - 1)))[:batch]

        pairs = zip(self.inputs, self.is_mapped, strict=True)
        inputs = [resize(array) if is_mapped else array for array, is_mapped in pairs]
        like = [np.broadcast_to(each[:1], (batch, *each.shape[1:])) for each in self.expected]
        with closing(Call(self.options.library, batch, inputs, like)) as call:
            call.run()
            results = call.read_results()
        if batch > 0:
            rows = np.r_[0 : batch : batch // 10_000 + 1, max(batch - 100, 0) : batch]
            expected = [each[rows % self.batch] for each in self.expected]
            self._compare([each[rows] for each in results], expected)

    def values(self) -> None:
        with self._open() as call:
            call.run()
            self._compare(call.read_results(), self.expected)

    def assertion(self) -> None:
        divisors = self.inputs[0].copy()
        divisors[3] = 0
        self._fail([divisors], ASSERTION_FAILED, "the divisor is 0")

    def out_of_memory(self) -> None:
        self._fail([self.inputs[0], np.array(2**40)], OUT_OF_MEMORY, "out of GPU memory")

    def empty(self) -> None:
        self._repeat(0)
        self.values()

    def huge(self) -> None:
        self._repeat(self.options.elements // self.inputs[0][0].size + 3)

    def streams(self) -> None:
        """Two threads, each with a stream and an order of examples, always get the same bits."""

        def work(step: int) -> None:
            pairs = zip(self.inputs, self.is_mapped, strict=True)
            inputs = [array[::step] if is_mapped else array for array, is_mapped in pairs]
            with self._open(inputs, create_stream()) as call:
                seen = set()
                for _ in range(10):
                    call.spoil_results()
                    call.run()
                    results = call.read_results()
                    seen.add(b"".join(each.tobytes() for each in results))
            self._compare([each[::step] for each in results], self.expected)
            assert len(seen) == 1, "the bits differ from call to call"

        with ThreadPoolExecutor(2) as pool:
            list(pool.map(work, [1, -1]))

    def graph(self) -> None:
        # Only cuFFT needs a call before the one that is captured.
        if not self.workload:
            self.values()
        stream = ctypes.c_void_p(create_stream())
        graph, executable = ctypes.c_void_p(), ctypes.c_void_p()
        with self._open(stream=stream.value) as call:
            drive("cuStreamBeginCapture_v2", stream, 0)
            call.start()
            drive("cuStreamEndCapture", stream, ctypes.byref(graph))
            drive(
                "cuGraphInstantiateWithFlags", ctypes.byref(executable), graph, ctypes.c_uint64(0)
            )
            for _ in range(2):
                drive("cuGraphLaunch", executable, stream)
                drive("cuStreamSynchronize", stream)
                self._compare(call.read_results(), self.expected)

    def speed(self) -> None:
        # Or JAX would take three quarters of the device's memory at once.
        os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
        import in_jax

        assert self.workload
        batch = self.workload.batch * self.options.scale
        inputs = self.workload.make_inputs(batch)
        theirs = in_jax.compile_batched(self.workload, inputs)
        expected = [np.asarray(each) for each in theirs()]
        with closing(Call(self.options.library, batch, inputs, expected)) as call:
            our_ms, jax_ms = time_calls(call.run, 0.5), time_calls(theirs, 0.5)
            results = call.read_results()
        traffic = sum(array.nbytes for array in inputs + expected)
        arithmetic = batch * FLOPS.get(self.workload.name, 0)
        floor_ms = max(traffic / BYTES_PER_MS, arithmetic / FLOPS_PER_MS)
        print(f"ours {our_ms:.3f} ms, JAX {jax_ms:.3f} ms, floor {floor_ms:.3f} ms,", end=" ")
        print(f"JAX / ours {jax_ms / our_ms:.2f}", flush=True)
        step = batch // 1000 + 1
        self._compare([each[::step] for each in results], [each[::step] for each in expected])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["values", *BEHAVIOURS, "speed"])
    parser.add_argument("library", type=Path)
    parser.add_argument("--scale", type=int, required=True)
    parser.add_argument("--elements", type=int, required=True)
    options = parser.parse_args()
    check: Callable[[], None] = getattr(Checks(options), options.check)
    check()


if __name__ == "__main__":
    main()
