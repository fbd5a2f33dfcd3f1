"""CUDA arrays, on the emulated driver.

No library can make an array there, so stand-ins relabel arrays of the host.
"""

import ctypes
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import ClassVar

import jax
import numpy as np
import pytest
import torch
from jax.interpreters import mlir
from torch._subclasses import FakeTensorMode

import mlir_vmap.jax
import mlir_vmap.torch
from mlir_vmap import CallError, _native, vmap
from mlir_vmap.jax import _custom_call, _primitive
from mlir_vmap.torch._program import Kernel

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


@contextmanager
def capturing(stream):
    """A call with an assertion waits for its stream, which fails only for the captured one."""
    driver = ctypes.CDLL("libcuda.so.1")
    driver.cuStreamBeginCapture_v2(ctypes.c_void_p(stream), 0)
    try:
        yield
    finally:
        driver.cuStreamBeginCapture_v2(None, 0)


def test_the_callers_stream(divide):
    x = DeviceArray(np.int32([2, 3]))
    with capturing(100):
        assert divide(x, 12, stream=200).array.tolist() == [6, 4]
        with pytest.raises(CallError, match="cuStreamSynchronize failed"):
            divide(x, 12, stream=100)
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


@pytest.fixture
def on_stream_200(monkeypatch):
    monkeypatch.setattr(torch.cuda, "device", nullcontext)
    monkeypatch.setattr(torch.cuda, "current_stream", lambda: SimpleNamespace(cuda_stream=200))
    DeviceTensor.streams.clear()


def test_the_current_stream_of_pytorch(dense, on_stream_200):
    x, w = (torch.from_numpy(each).as_subclass(DeviceTensor) for each in (np.asfortranarray(X), W))
    y = dense(x, w)
    assert isinstance(y, DeviceTensor) and y.tolist() == np.maximum(X @ W, 0).tolist()
    assert DeviceTensor.streams == [200] * 3


def smooth(x, w):
    ramp = torch.arange(2, device=x.device) + torch.tensor([0.5, 2.0], device=x.device)
    return torch.softmax(x @ w, 0) * ramp + x.new_ones(2)


def use_fused_kernels(x, w):
    state, weights = x[None, :2], w.repeat(2, 1)
    state = torch.gru_cell(x[None, 1:], state, weights, -weights)
    return smooth(torch.rms_norm(x, [3]), w) + state[0]


def test_pytorch_traces_tensors_of_a_device():
    """These have a device, but no elements."""
    batched = mlir_vmap.torch.vmap(use_fused_kernels, (0, None), emulate=True)
    with FakeTensorMode():
        x, w = torch.empty(4, 3, device="cuda"), torch.empty(3, 2, device="cuda")
        source = batched._export((x, w), {})
    (y,) = source.compile().launch(DeviceArray(X), [DeviceArray(X), DeviceArray(W)])
    expected = [use_fused_kernels(row, torch.from_numpy(W)) for row in torch.from_numpy(X)]
    torch.testing.assert_close(torch.from_numpy(y.array), torch.stack(expected))


def test_pytorch_runs_both_passes_on_its_stream(monkeypatch, on_stream_200):
    x, w = torch.from_numpy(X / 9), torch.from_numpy(W).requires_grad_()
    expected = torch.stack([smooth(row, w) for row in x])
    batched = mlir_vmap.torch.vmap(smooth, (0, None), emulate=True)
    monkeypatch.setattr(Kernel, "_device", torch.device("cuda"))
    batched.lower(x, w)
    with monkeypatch.context() as relabelled:
        for name in "is_cuda", "streams", "__dlpack__":
            relabelled.setattr(torch.Tensor, name, getattr(DeviceTensor, name), raising=False)
        actual = batched(x, w)
        gradient = torch.autograd.grad(actual.sum(), w)
    torch.testing.assert_close(actual, expected)
    torch.testing.assert_close(gradient, torch.autograd.grad(expected.sum(), w))
    assert DeviceTensor.streams == [200] * 7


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


@pytest.fixture(scope="module")
def xla_stream(tmp_path_factory):
    """Has XLA's CPU call the handlers that are for its GPU. Returns the stream that they get."""
    path = tmp_path_factory.mktemp("xla") / "with_stream.so"
    source = Path(__file__).with_name("Inputs") / "with_stream.c"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-I", jax.ffi.include_dir(), source, "-o", path], check=True
    )
    library = ctypes.CDLL(path)
    state, handlers = _native.get_xla_target(True)
    ctypes.c_void_p.in_dll(library, "handler").value = get_pointer(handlers["execute"], None)
    jax.devices()
    jax.ffi.register_ffi_type("on_stream", state)
    jax.ffi.register_ffi_target(
        "on_stream", handlers | {"execute": jax.ffi.pycapsule(library.execute)}
    )
    return ctypes.c_void_p.in_dll(library, "stream")


@pytest.fixture
def xla_on_device(xla_stream, monkeypatch):
    def lower_for(cuda):
        mlir.register_lowering(_primitive.map_p, partial(_primitive._lower, cuda), "cpu")
        mlir.register_lowering(_custom_call.call_p, partial(_custom_call._lower, cuda), "cpu")

    monkeypatch.setattr(_custom_call, "_TARGET", "on_stream")
    monkeypatch.setattr(_custom_call, "_register", lambda cuda: None)
    xla_stream.value = 200
    lower_for(cuda=True)
    yield
    lower_for(cuda=False)


def test_jax_runs_both_passes_on_the_device(xla_on_device):
    def differentiate(vmap):
        batched = vmap(lambda x, w: jax.nn.softmax(x @ w / 9), (0, None))
        return jax.jit(jax.value_and_grad(lambda w: batched(X, w)[:, 0].sum()))(W)

    actual = differentiate(partial(mlir_vmap.jax.vmap, emulate=True))
    for ours, theirs in zip(actual, differentiate(jax.vmap), strict=True):
        np.testing.assert_allclose(ours, theirs, rtol=1e-5, atol=1e-7)


def test_the_stream_of_xla(xla_on_device, xla_stream):
    divide, x = jax.jit(vmap(DIVIDE, emulate=True)), np.int32([2, 3])
    with capturing(100):
        assert divide(x, 6 * x).tolist() == [6, 6]
        xla_stream.value = 100
        with pytest.raises(ValueError, match="cuStreamSynchronize failed"):
            divide(x, x).block_until_ready()
