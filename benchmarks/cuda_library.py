"""Calls a library of `vmap-compile --target=cuda` on NumPy arrays, with only the driver."""

import ctypes
import re
from ctypes import c_int64, c_size_t, c_void_p
from functools import cache
from pathlib import Path

import numpy as np

from workloads import Array


@cache
def load_driver() -> ctypes.CDLL:
    """Enters the primary context of device 0, which JAX uses too."""
    driver, context = ctypes.CDLL("libcuda.so.1"), c_void_p()
    check(driver.cuInit(0))
    check(driver.cuDevicePrimaryCtxRetain(ctypes.byref(context), 0))
    check(driver.cuCtxSetCurrent(context))
    return driver


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(f"CUDA error {status}")


def copy(target: int | None, source: int | None, size: int) -> None:
    if size > 0:
        check(load_driver().cuMemcpyAsync(c_void_p(target), c_void_p(source), c_size_t(size), None))
    check(load_driver().cuStreamSynchronize(None))


class Call:
    """Holds the arguments and room for the results on the device, until it is closed."""

    def __init__(self, library: Path, batch: int, inputs: list[Array], like: list[Array]) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))
        self.library.f_error.restype = ctypes.c_char_p
        self.like = like
        self.memory: dict[str, c_void_p] = {}
        prototype = re.findall(r"int f\(([^)]*)\)", library.with_suffix(".h").read_text())[0]
        self.arguments = [self._bind(each, batch, inputs) for each in prototype.split(",")]

    def _bind(self, parameter: str, batch: int, inputs: list[Array]) -> object:
        name, kind, position, detail = re.findall(r"(([a-z]+)(\d*)(\w*))(?:\[\d+\])?$", parameter)[
            0
        ]
        if kind in ("stream", "batch"):
            return None if kind == "stream" else c_int64(batch)
        array = (inputs if kind == "arg" else self.like)[int(position)]
        if detail:
            return c_int64(array.size) if detail == "_capacity" else (c_int64 * array.ndim)()
        if "*" not in parameter:
            return np.ctypeslib.as_ctypes_type(array.dtype)(array.item())
        memory = self.memory[name] = c_void_p()
        check(load_driver().cuMemAlloc_v2(ctypes.byref(memory), c_size_t(max(array.nbytes, 1))))
        if kind == "arg":
            dense = np.ascontiguousarray(array)
            copy(memory.value, dense.ctypes.data, dense.nbytes)
        return memory

    def run(self) -> None:
        if self.library.f(*self.arguments) != 0:
            raise RuntimeError(self.library.f_error().decode())
        check(load_driver().cuStreamSynchronize(None))

    def read_results(self) -> list[Array]:
        results = [np.empty(each.shape, each.dtype) for each in self.like]
        for position, result in enumerate(results):
            copy(result.ctypes.data, self.memory[f"result{position}"].value, result.nbytes)
        return results

    def close(self) -> None:
        for memory in self.memory.values():
            check(load_driver().cuMemFree_v2(memory))
