"""CUDA arrays, on the emulated driver.

No library can make an array there, so stand-ins relabel arrays of the host.
"""

import ctypes
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import jax
import numpy as np
import pytest
import torch

import mlir_vmap.jax
from mlir_vmap import CallError, vmap

DENSE = Path(__file__).parents[2] / "examples/library/dense.mlir"
X = np.arange(12, dtype=np.float32).reshape(4, 3) - 4
W = np.arange(6, dtype=np.float32).reshape(3, 2) - 1
CUDA = 2

DIVIDE = """
func.func @f(%x: i32, %n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %ok = arith.cmpi ne, %x, %zero : i32
  cf.assert %ok, "division by zero"
  %y = arith.divsi %n, %x : i32
  return %y : i32
}"""

get_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def relabel(capsule):
    """A DLTensor starts with the pointer to its data, and then the type of its device."""
    ctypes.c_int32.from_address(get_pointer(capsule, b"dltensor") + 8).value = CUDA
    return capsule


class DeviceArray:
    """The emulated device can reach the host's memory, so this only relabels NumPy's."""

    float32, int32 = np.float32, np.int32

    def __init__(self, array, device=0):
        self.array, self.device, self.streams = array, device, []
        self.shape, self.dtype = array.shape, array.dtype

    def __array_namespace__(self):
        return DeviceArray

    @staticmethod
    def empty(shape, dtype, device):
        return DeviceArray(np.empty(shape, dtype), device)

    def __dlpack_device__(self):
        return CUDA, self.device

    def __dlpack__(self, stream):
        self.streams.append(stream)
        return relabel(self.array.__dlpack__())


@pytest.fixture(scope="module")
def dense():
    return vmap(DENSE, (0, None), emulate=True)


@pytest.fixture(scope="module")
def divide():
    return vmap(DIVIDE, (0, None), emulate=True)


def test_results_stay_on_the_device(dense):
    y = dense(DeviceArray(X), DeviceArray(W))
    np.testing.assert_array_equal(y.array, np.maximum(X @ W, 0), strict=True)


def test_scalars_and_assertions(divide):
    with pytest.raises(CallError, match="division by zero"):
        divide(DeviceArray(np.int32([2, 0])), 12)
    assert divide(DeviceArray(np.int32([2, 3])), 12).array.tolist() == [6, 4]


def test_the_callers_stream(divide):
    """A call with an assertion waits for its stream, which fails only for the captured one."""
    driver, x = ctypes.CDLL("libcuda.so.1"), DeviceArray(np.int32([2, 3]))
    driver.cuStreamBeginCapture_v2(ctypes.c_void_p(100), 0)
    try:
        assert divide(x, 12, stream=200).array.tolist() == [6, 4]
        with pytest.raises(CallError, match="cuStreamSynchronize failed"):
            divide(x, 12, stream=100)
    finally:
        driver.cuStreamBeginCapture_v2(None, 0)
    assert x.streams == [200, 100]


def test_wrong_arrays(dense):
    with pytest.raises(ValueError, match="argument 1 is on cpu, but another on 0"):
        dense(DeviceArray(X), W)
    with pytest.raises(ValueError, match="argument 1 is on 1, but another on 0"):
        dense(DeviceArray(X), DeviceArray(W, 1))
    with pytest.raises(ValueError, match="argument 0 is not a contiguous array"):
        dense(DeviceArray(np.asfortranarray(X)), DeviceArray(W))


def test_save(dense, tmp_path):
    dense.save(tmp_path / "dense.so", DeviceArray(X), DeviceArray(W))
    assert "void *stream" in (tmp_path / "dense.h").read_text()


class DeviceTensor(torch.Tensor):
    is_cuda = True
    streams: ClassVar = []

    def __dlpack_device__(self):
        return CUDA, 0

    def __dlpack__(self, stream):
        self.streams.append(stream)
        return relabel(torch.to_dlpack(self))


def test_the_current_stream_of_pytorch(dense, monkeypatch):
    monkeypatch.setattr(torch.cuda, "device", nullcontext)
    monkeypatch.setattr(torch.cuda, "current_stream", lambda: SimpleNamespace(cuda_stream=200))
    x, w = (torch.from_numpy(each).as_subclass(DeviceTensor) for each in (np.asfortranarray(X), W))
    y = dense(x, w)
    assert isinstance(y, DeviceTensor) and y.tolist() == np.maximum(X @ W, 0).tolist()
    assert DeviceTensor.streams == [200] * 3


def test_the_current_stream_of_cupy(dense, monkeypatch):
    device = nullcontext()

    class Array(DeviceArray):
        """A type of its own, since the library of each type is remembered."""

    cupy = SimpleNamespace(
        ndarray=Array,
        asarray=lambda x, order: (
            x if x.array.flags.c_contiguous else Array(x.array.copy(order), device)
        ),
        empty=lambda shape, dtype: Array(np.empty(shape, dtype), device),
        cuda=SimpleNamespace(get_current_stream=lambda: SimpleNamespace(ptr=200)),
    )
    monkeypatch.setitem(sys.modules, "cupy", cupy)
    y = dense(Array(np.asfortranarray(X), device), Array(W, device))
    assert isinstance(y, Array) and y.array.tolist() == np.maximum(X @ W, 0).tolist()
    assert y.streams == [200]


def test_jax_lowers_to_a_custom_call():
    batched = jax.jit(mlir_vmap.jax.vmap(lambda x, w: jax.nn.relu(x @ w), (0, None)))
    text = batched.trace(X, W).lower(lowering_platforms=("cuda",)).as_text()
    assert "custom_call @mlir_vmap" in text and "dot_general" not in text
