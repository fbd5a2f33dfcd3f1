"""Calls a library of `vmap-compile --target=cuda` on NumPy arrays, with only the driver."""

import ctypes
import re
from ctypes import c_int64, c_size_t, c_void_p
from functools import cache
from pathlib import Path

import numpy as np

from workloads import Array


@cache
def load_driver() -> tuple[ctypes.CDLL, c_void_p]:
    """Also returns the primary context of device 0, which JAX uses too."""
    driver, context = ctypes.CDLL("libcuda.so.1"), c_void_p()
    if status := driver.cuInit(0) or driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0):
        raise RuntimeError(f"there is no device: CUDA error {status}")
    return driver, context


def drive(function: str, *arguments: object) -> None:
    if status := getattr(load_driver()[0], function)(*arguments):
        raise RuntimeError(f"{function} gave CUDA error {status}")


def enter_context() -> None:
    drive("cuCtxSetCurrent", load_driver()[1])


def create_stream() -> int | None:
    """Returns one that does not wait for the default stream."""
    enter_context()
    stream = c_void_p()
    drive("cuStreamCreate", ctypes.byref(stream), 1)
    return stream.value


class CallError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(f"status {status}: {message}")
        self.status = status


class Call:
    """Holds the arguments and room for the results on the device, until it is closed."""

    def __init__(
        self,
        library: Path,
        batch: int,
        inputs: list[Array],
        like: list[Array],
        stream: int | None = None,
    ) -> None:
        enter_context()
        self.library = ctypes.CDLL(str(library.resolve()))
        self.library.f_error.restype = ctypes.c_char_p
        self.like = like
        self.stream = c_void_p(stream)
        self.memory: dict[str, c_void_p] = {}
        prototype = re.findall(r"int f\(([^)]*)\)", library.with_suffix(".h").read_text())[0]
        self.arguments = [self._bind(each, batch, inputs) for each in prototype.split(",")]
        self.spoil_results()

    def _copy(self, target: int | None, source: int | None, size: int) -> None:
        if size > 0:
            drive("cuMemcpyAsync", c_void_p(target), c_void_p(source), c_size_t(size), self.stream)
        drive("cuStreamSynchronize", self.stream)

    def _bind(self, parameter: str, batch: int, inputs: list[Array]) -> object:
        name, kind, position, detail = re.findall(r"(([a-z]+)(\d*)(\w*))(?:\[\d+\])?$", parameter)[
            0
        ]
        if kind in ("stream", "batch"):
            return self.stream if kind == "stream" else c_int64(batch)
        array = (inputs if kind == "arg" else self.like)[int(position)]
        if detail.startswith("_extent"):
            return c_int64(array.shape[int(detail.removeprefix("_extent"))])
        if detail:
            return c_int64(array.size) if detail == "_capacity" else (c_int64 * array.ndim)()
        if "*" not in parameter:
            return np.ctypeslib.as_ctypes_type(array.dtype)(array.item())
        memory = self.memory[name] = c_void_p()
        drive("cuMemAlloc_v2", ctypes.byref(memory), c_size_t(max(array.nbytes, 1)))
        if kind == "arg":
            dense = np.ascontiguousarray(array)
            self._copy(memory.value, dense.ctypes.data, dense.nbytes)
        return memory

    def spoil_results(self) -> None:
        """Fills them with NaN, so that what the next call leaves unwritten shows."""
        for position, each in enumerate(self.like):
            memory, size = self.memory[f"result{position}"], c_size_t(max(each.nbytes, 1))
            drive("cuMemsetD8Async", memory, ctypes.c_ubyte(255), size, self.stream)

    def start(self) -> None:
        if status := self.library.f(*self.arguments):
            raise CallError(status, self.library.f_error().decode())

    def run(self) -> None:
        self.start()
        drive("cuStreamSynchronize", self.stream)

    def read_results(self) -> list[Array]:
        results = [np.empty(each.shape, each.dtype) for each in self.like]
        for position, result in enumerate(results):
            self._copy(result.ctypes.data, self.memory[f"result{position}"].value, result.nbytes)
        return results

    def close(self) -> None:
        for memory in self.memory.values():
            drive("cuMemFree_v2", memory)
