"""Runs programs.mlir against NumPy, and on arrays that are not valid.

With flags for vmap-run, it runs only a few of the programs.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

rng = np.random.default_rng(0)


def attempt(function, axes, inputs, count):
    with tempfile.TemporaryDirectory() as folder:
        command = ["vmap-run", Path(__file__).with_name("programs.mlir"), f"--func={function}"]
        for position, array in enumerate(inputs):
            np.save(f"{folder}/{position}.npy", array)
            command.append(f"--input={folder}/{position}.npy")
        outputs = [f"{folder}/out{position}.npy" for position in range(count)]
        command += [f"--output={path}" for path in outputs]
        command += [*axes.split(), *sys.argv[1:]]
        done = subprocess.run(command, capture_output=True, text=True)
        return done, [np.load(path) for path in outputs if done.returncode == 0]


def check(function, axes, inputs, expected, tolerance=1e-5):
    done, results = attempt(function, axes, inputs, len(expected))
    assert done.returncode == 0, (function, axes, done.returncode, done.stderr)
    for actual, wanted in zip(results, expected, strict=True):
        wanted = np.broadcast_to(wanted, actual.shape)
        assert_allclose(actual, wanted, atol=tolerance, err_msg=f"{function} {axes}")


def refuse(function, inputs, message, count=1):
    done, _ = attempt(function, "", inputs, count)
    assert done.returncode == 1 and message in done.stderr, (message, done.stderr)


def dense(*shape):
    return rng.uniform(-1, 1, shape).astype(np.float32)


def sparse(*shape):
    return dense(*shape) * (rng.random(shape) < 0.3) + np.float32(0)


VALUES, X = np.float32([1, 2, 3]), np.float32([1, 10, 100])
ONES = np.ones((2, 3), np.float32)


def check_basics():
    a = sparse(9, 6, 8)
    check("doubled", "--in-axes=0", [a], [a, 2 * a])

    a, b = sparse(6, 8).astype(np.float16), dense(5, 3, 6).astype(np.float16)
    check("half", "--in-axes=none,0 --strict", [a, b], [b.astype(float) @ a], tolerance=1e-3)

    inputs = [[[0, 2, 3], [0, 0, 1]], [[0, 2, 1], [2, 99, -1]], VALUES, X]
    check("assembled", "--in-axes=0,0,none,none", inputs, [[[201, 30], [0, 100]]])


def check_others():
    a, x, y = sparse(37, 6, 8), dense(37, 8), dense(37, 6)
    a[1] = 0
    check("formats", "--in-axes=none,0,0 --strict", [a[0], x, y], [y + x @ a[0].T] * 5 + [y])
    check("formats", "--in-axes=0,none,0", [a, x[0], y], [y + a @ x[0]] * 5 + [y])

    a, b = sparse(2, 9, 6, 6)
    count = ((a != 0) | (b != 0)).sum((1, 2))
    check("sparse_results", "--in-axes=0", [a, b], [a @ b, a + b, count])

    a = sparse(6, 6).astype(np.float16)
    expected = [[a.astype(float) @ a, a]]
    check("chosen", "--in-axes=none,0", [a, [True, False]], expected, tolerance=1e-3)

    a, x, steps = sparse(20, 20).astype(float), dense(5, 20).astype(float), [2, 0, 3, 1, 3]
    powers = [np.linalg.matrix_power(np.eye(20) + a, n) @ x[i] for i, n in enumerate(steps)]
    check("iterated", "--in-axes=none,0,0", [a, x, steps], [powers])

    check("merged", "", [[0, 3], [[1, 2], [0, 1], [1, 0]], VALUES, ONES], [[[1, 3, 1], [4, 1, 2]]])
    check("sorted", "", [[0, 3], [[1, 2], [0, 1], [1, 0]], VALUES], [3])
    check("inserted", "--in-axes=0,none", [[0, 2], 3], [[[1, 0, 0, 1], [0, 0, 1, 1]]])
    check("packed", "", [np.float32([[0, 5, 0], [6, 0, 7]])], [[1, 0, 2, 0], [5, 6, 7, 0]])


def check_guards():
    for positions, columns, message in [
        ([0, 2], [0, 2, 1], "there are too few positions"),
        ([1, 2, 3], [0, 2, 1], "positions must start at 0 and never descend"),
        ([0, 2**40, 3], [0, 2, 1], "positions must start at 0 and never descend"),
        ([0, 2, 2**40], [0, 2, 1], "there are too few coordinates"),
        ([0, 2, 4], [0, 2, 1, 2], "there are too few values"),
        ([0, 2, 3], [0, 3, 1], "a coordinate is out of range"),
        ([0, 2, 3], [0, 2, -1], "a coordinate is out of range"),
        ([0, 2, 3], [1, 1, 1], "repeat only in a level that is nonunique"),
    ]:
        refuse("assembled", [positions, columns, VALUES, X], message)
    refuse("sorted", [[0, 3], [[1, 2], [0, 1], [1, 2]], VALUES], "coordinates must ascend")
    refuse("inserted", [1, 4], "a coordinate is out of range")
    refuse("inserted", [2, 1], "coordinates must ascend")
    for shape, message in [
        ((2, 3), "an output is too short for what is stored"),
        ((16, 16), "posWidth is too narrow for this many entries"),
        ((0, 257), "crdWidth is too narrow for these extents"),
    ]:
        refuse("packed", [np.ones(shape, np.float32)], message, count=2)
    refuse("too_large", [[0], [0], VALUES], "the number of stored values overflows")

    # Repeats break the format's promise, but must not lead the loop astray.
    done, _ = attempt("merged", "", [[0, 3], [[0, 1]] * 3, VALUES, ONES], 1)
    assert done.returncode == 0, done.stderr


check_basics()
if not sys.argv[1:]:
    check_others()
    check_guards()
