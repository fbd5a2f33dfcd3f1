"""Calls a batched function from NumPy. docs/tools.md shows how to build the library."""

import ctypes
import sys

import numpy as np

library = ctypes.CDLL(sys.argv[1])
matrix = np.ctypeslib.ndpointer(np.float32, ndim=2, flags="C_CONTIGUOUS")
library.vmap_dense.argtypes = [ctypes.c_int64, matrix, matrix, matrix]
library.vmap_dense_error.restype = ctypes.c_char_p

random = np.random.default_rng(0)
x = random.standard_normal((1000, 3), np.float32)
w = random.standard_normal((3, 2), np.float32)
y = np.empty((len(x), 2), np.float32)
if library.vmap_dense(len(x), x, w, y) != 0:
    raise RuntimeError(library.vmap_dense_error().decode())

np.testing.assert_allclose(y, np.maximum(x @ w, 0), atol=1e-5)
print(f"{len(y)} examples agree with NumPy")
