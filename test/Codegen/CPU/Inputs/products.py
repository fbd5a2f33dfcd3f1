"""products.py FOLDER: checks products that reach the kernel in another type, against NumPy."""

import subprocess
import sys

import numpy as np

NAMES = {"int8": "i8", "uint8": "i8", "int16": "i16", "int32": "i32", "int64": "i64"}
NAMES |= {"complex64": "complex<f32>", "complex128": "complex<f64>"}
folder, rng = sys.argv[1], np.random.default_rng(0)


def multiply(x, w, start):
    """Returns `start + x @ w`, mapped over the rows of `x` and `start`."""
    x_type, w_type, y_type = (
        f"tensor<{'x'.join(map(str, shape))}x{NAMES[array.dtype.name]}>"
        for array, shape in [(x, (1, x.shape[1])), (w, w.shape), (start, (1, w.shape[1]))]
    )
    cast = "{cast = #linalg.type_fn<cast_unsigned>}" if x.dtype.kind == "u" else ""
    program = f"""func.func @f(%x: {x_type}, %w: {w_type}, %start: {y_type}) -> {y_type} {{
      %y = linalg.matmul {cast} ins(%x, %w : {x_type}, {w_type}) outs(%start : {y_type}) -> {y_type}
      return %y : {y_type}
    }}"""
    command = ["vmap-run", "-", "--in-axes=0,none,0", "--explain", f"--output={folder}/y.npy"]
    for position, array in enumerate([x[:, None], w, start[:, None]]):
        np.save(f"{folder}/{position}.npy", array.view(array.dtype.str.replace("u", "i")))
        command.append(f"--input={folder}/{position}.npy")
    done = subprocess.run(command, input=program, capture_output=True, text=True)
    assert done.returncode == 0 and "misses the tuned kernel" not in done.stderr, done.stderr
    return np.load(f"{folder}/y.npy")[:, 0]


def draw_integers(dtype, *shape):
    limits = np.iinfo(dtype)
    return rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)


for narrow, wide, depth in [
    (np.int8, np.int32, 1024),
    (np.int8, np.int32, 1100),
    (np.uint8, np.int32, 301),
    (np.int8, np.int8, 100),
    (np.int16, np.int32, 100),
    (np.int16, np.int64, 100),
]:
    x, w = draw_integers(narrow, 9, depth), draw_integers(narrow, depth, 70)
    # The greatest sums that there can be, and the greatest odd ones.
    x[0], w[:, 0] = (np.iinfo(narrow).min,) * 2
    x[1], w[:, 1] = (np.iinfo(narrow).max,) * 2
    x[1, 0] -= depth % 2 == 0
    start = draw_integers(wide, 9, 70)
    expected = (start + x.astype(np.int64) @ w.astype(np.int64)).astype(wide)
    np.testing.assert_array_equal(multiply(x, w, start), expected)

for dtype in (np.complex64, np.complex128):
    # Small whole numbers make the sums exact in any order.
    x, w, start = (
        (rng.integers(-9, 9, shape) + 1j * rng.integers(-9, 9, shape)).astype(dtype)
        for shape in [(9, 100), (100, 70), (9, 70)]
    )
    np.testing.assert_array_equal(multiply(x, w, start), start + x @ w)
