"""mlir_vmap.vmap, on functions that are written in MLIR."""

import ctypes
import faulthandler
import gc
import mmap
import multiprocessing
import pickle
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

import mlir_vmap
from mlir_vmap import CallError, CompileError, vmap

DENSE = Path(__file__).parents[2] / "examples/library/dense.mlir"
X = np.arange(12, dtype=np.float32).reshape(4, 3) - 4
W = np.arange(6, dtype=np.float32).reshape(3, 2) - 1
Y = np.maximum(X @ W, 0)

COUNT = """
func.func @count(%n: i64) -> tensor<?xi64> {
  %zero = arith.constant 0 : i64
  %ok = arith.cmpi sge, %n, %zero : i64
  cf.assert %ok, "the count is negative"
  %size = arith.index_cast %n : i64 to index
  %all = tensor.splat %n[%size] : tensor<?xi64>
  return %all : tensor<?xi64>
}"""


def identity(type):
    return f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}"


@pytest.fixture(scope="module")
def dense():
    return vmap(DENSE, in_axes=(0, None))


@pytest.mark.parametrize("source", [DENSE, str(DENSE), DENSE.read_text(), DENSE.read_bytes()])
def test_sources(source):
    np.testing.assert_array_equal(vmap(source, (0, None))(X, W), Y, strict=True)


def test_axes_and_batch_sizes():
    f = vmap(DENSE, in_axes=[-1, None], out_axes=1)
    for size in 0, 1, 4:
        np.testing.assert_array_equal(f(X[:size].T, W), Y[:size].T, strict=True)


def test_layouts(dense):
    unaligned = np.frombuffer(b"\0" + X.tobytes(), np.float32, offset=1).reshape(X.shape)
    read_only = np.frombuffer(X.tobytes(), np.float32).reshape(X.shape)
    for x in (
        np.asfortranarray(X),
        X[::-1].copy()[::-1],
        np.repeat(X, 2, 1)[:, ::2],
        unaligned,
        read_only,
    ):
        np.testing.assert_array_equal(dense(x, W), Y)
    np.testing.assert_array_equal(dense(np.broadcast_to(X[3], (5, 3)), W), [Y[3]] * 5)


def test_contiguous_arguments_are_not_copied():
    first = vmap("""
      func.func @f(%x: tensor<?xf32>, %i: index) -> f32 {
        %y = tensor.extract %x[%i] : tensor<?xf32>
        return %y : f32
      }""", (None, 0))  # fmt: skip
    # A terabyte of which one page exists.
    huge = np.frombuffer(mmap.mmap(-1, 2**40, mmap.MAP_PRIVATE, mmap.PROT_READ), np.float32)
    assert first(huge, np.array([2**37])).tolist() == [0]


@pytest.mark.parametrize(
    ("type", "dtype"),
    [
        ("i1", np.bool_),
        ("i8", np.int8),
        ("ui16", np.uint16),
        ("index", np.int64),
        ("f16", np.float16),
        ("bf16", ml_dtypes.bfloat16),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn),
        ("f64", np.float64),
        ("complex<f32>", np.complex64),
    ],
)
def test_dtypes(type, dtype):
    x = np.array([[0, 1], [3, 0]]).astype(dtype)
    np.testing.assert_array_equal(vmap(identity(f"tensor<2x{type}>"))(x), x, strict=True)


def test_numbers_and_dynamic_results():
    count = vmap(COUNT, None, axis_size=2)
    assert count(3).tolist() == [[3] * 3] * 2
    assert count(np.int64(1)).tolist() == [[1]] * 2
    with pytest.raises(TypeError, match="argument 0 has the dtype float64"):
        count(2.5)


def test_ragged():
    f = vmap(
        """
      func.func @f(%x: tensor<?xf32>) -> (tensor<?xf32>, index) {
        %zero = arith.constant 0 : index
        %length = tensor.dim %x, %zero : tensor<?xf32>
        %y = arith.mulf %x, %x : tensor<?xf32>
        return %y, %length : tensor<?xf32>, index
      }""",
        "ragged",
        ("ragged", 0),
    )
    rows = np.float32([1, 2, 3])
    results = f(rows, np.array([0, 2, 2, 3]))
    assert [each.tolist() for each in results] == [[1, 4, 9], [0, 2, 2, 3], [2, 0, 1]]
    with pytest.raises(CallError, match=r"offsets .* decrease"):
        f(rows, np.array([0, 2, 1, 3]))


def test_another_library(dense):
    class Foreign:
        def __init__(self, array):
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

        def __array_namespace__(self):
            return self

        def from_dlpack(self, array):
            return Foreign(array)

    y = dense(Foreign(X), W)
    assert isinstance(y, Foreign)
    np.testing.assert_array_equal(np.from_dlpack(y), Y)


@pytest.mark.parametrize(
    ("args", "error", "message"),
    [
        ((X,), TypeError, "takes 2 arguments, but was given 1"),
        ((X, W.astype(np.float64)), TypeError, "argument 1 has the dtype float64, .* float32"),
        ((X, W.astype(">f4")), TypeError, "argument 1 has the dtype >f4"),
        ((X, "W"), TypeError, "argument 1 is a str"),
        ((X[0], W), ValueError, r"argument 0 has the shape \(3,\), .* \(\?, 3\)"),
        ((X, W.T), ValueError, "argument 1 of @dense is 3x2xf32, but was given 2x3xf32"),
    ],
)
def test_wrong_arguments(dense, args, error, message):
    with pytest.raises(error, match=message):
        dense(*args)


def test_wrong_sources_and_options(tmp_path):
    path = tmp_path / "bad.mlir"
    path.write_text("func.func @f() {\n  no.such_op\n}")
    with pytest.raises(CompileError, match=r"bad.mlir:2: error: .*\n    no.such_op"):
        vmap(path)
    with pytest.raises(FileNotFoundError):
        vmap("missing.mlir")
    with pytest.raises(CompileError, match="in_axes lists 3 axes"):
        vmap(DENSE, (0, 0, 0))
    with pytest.raises(TypeError, match="unexpected keyword argument 'fast'"):
        vmap(DENSE, fast=True)
    with pytest.raises(ValueError, match="chunk_size must be at least 1"):
        vmap(DENSE, chunk_size=0)


def test_failed_calls_leave_it_usable():
    count = vmap(COUNT, None, axis_size=2)
    with pytest.raises(CallError, match=r":5:3: the count is negative"):
        count(-1)
    with pytest.raises(MemoryError):
        count(2**43)
    assert count(1).tolist() == [[1], [1]]


def test_the_gil_is_released():
    """The call waits until Python, on another thread, has seen it start and told it to go on."""
    libc = ctypes.CDLL(None)
    waiter = vmap("""
      func.func private @sem_post(i64) -> i32
      func.func private @sem_wait(i64) -> i32
      func.func @f(%started: i64, %resumed: i64) -> i32 {
        %0 = call @sem_post(%started) : (i64) -> i32
        %1 = call @sem_wait(%resumed) : (i64) -> i32
        return %1 : i32
      }""", None, axis_size=1)  # fmt: skip
    started, resumed = (ctypes.c_int64 * 8)(), (ctypes.c_int64 * 8)()
    for semaphore in started, resumed:
        libc.sem_init(semaphore, 0, 0)
    thread = threading.Thread(target=lambda: (libc.sem_wait(started), libc.sem_post(resumed)))
    faulthandler.dump_traceback_later(60, exit=True, file=sys.__stderr__)
    thread.start()
    assert waiter(ctypes.addressof(started), ctypes.addressof(resumed)).tolist() == [0]
    faulthandler.cancel_dump_traceback_later()


def test_threads(dense):
    def work(scale):
        own = vmap(DENSE, (0, None), chunk_size=1 + scale % 4)
        x = np.tile(X, (500, 1)) * scale
        return all(np.array_equal(f(x, W), np.tile(Y, (500, 1)) * scale) for f in [own, dense] * 10)

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(16)))


def call_and_compile(f):
    x = np.tile(X, (50000, 1))
    return f(x, W)[-4:], vmap(DENSE, (0, None), chunk_size=7)(X, W)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(dense, method):
    call_and_compile(dense)
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(call_and_compile, [dense] * 2).get(timeout=300)
    np.testing.assert_array_equal(results, [[Y, Y]] * 2)


def test_code_is_shared_and_released():
    f = vmap(identity("tensor<7xf32>"))
    code = weakref.ref(f._on_cpu)
    assert pickle.loads(pickle.dumps(f))._on_cpu is code()
    y = f(np.ones((2, 7), np.float32))
    del f
    gc.collect()
    assert code() is None
    assert y.sum() == 14


def test_explain_and_lower(dense):
    assert "dense.mlir:" in dense.explain(X, W)
    assert "remark: " in dense.explain()
    assert "linalg.matmul" in dense.lower(X, W)
    assert "tensor<?x3xf32>" in dense.lower()


def test_save(dense, tmp_path):
    dense.save(tmp_path / "a b.so", symbol="layer")
    assert "int layer(" in (tmp_path / "a b.h").read_text()
    y = np.empty_like(Y)
    pointers = [ctypes.c_void_p(array.ctypes.data) for array in (X, W, y)]
    assert ctypes.CDLL(tmp_path / "a b.so").layer(ctypes.c_int64(4), *pointers) == 0
    np.testing.assert_array_equal(y, Y)
    with pytest.raises(CompileError, match="missing"):
        dense.save(tmp_path / "missing/f.so")


def test_commands():
    def run(tool, *flags):
        script = f"from mlir_vmap._tools import {tool}; {tool}()"
        return subprocess.run(
            [sys.executable, "-c", script, *flags], capture_output=True, text=True
        )

    assert "linalg.matmul" in run("vmap_opt", DENSE, "--vmap-mark=in-axes=0,none", "--vmap").stdout
    assert "check passed" in run("vmap_run", DENSE, "--in-axes=0,none", "--check").stderr
    assert run("vmap_compile", DENSE).returncode == 1


def test_no_symbol_of_llvm_is_exported():
    library = Path(mlir_vmap.__file__).with_name("lib") / "libVmapBundle.so"
    command = ["nm", "--dynamic", "--defined-only", "--format=just-symbols", library]
    names = subprocess.check_output(command, text=True).split()
    assert "mlirVmapFunctionCall" in names
    assert all(name.startswith(("mlirVmap", "vmap")) for name in names)


def test_it_imports_neither_framework():
    script = "import mlir_vmap, sys; sys.exit('jax' in sys.modules or 'torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
