"""Checks the factorizations by their residuals, and against LAPACK, on hard matrices.

residuals.py TYPE ROWS COLUMNS [--dynamic] [flags of vmap-run]

Each kind of matrix is one example of a batch, so a bad one must leave the others alone.
"""

import subprocess
import sys
import tempfile

import numpy as np

TYPES = {
    "f32": (np.float32, "f32", "f32"),
    "f64": (np.float64, "f64", "f64"),
    "c64": (np.complex64, "complex<f32>", "f32"),
    "c128": (np.complex128, "complex<f64>", "f64"),
}
dtype, element, real = TYPES[sys.argv[1]]
m, n = map(int, sys.argv[2:4])
k = min(m, n)
is_dynamic = "--dynamic" in sys.argv
flags = [flag for flag in sys.argv[4:] if flag != "--dynamic"]
limits = np.finfo(dtype)
# Backward errors grow with the size. LAPACK's own tests allow 30 times this.
unit = 4 * max(m, n, 2) * limits.eps
random = np.random.default_rng(m * 1000 + n)


def draw(*shape):
    parts = random.standard_normal((2, *shape))
    return parts[0] + 1j * parts[1] if "complex" in element else parts[0]


def adjoint(a):
    return a.conj().T


def list_matrices(is_hermitian):
    def with_spectrum(values):
        left = np.linalg.qr(draw(m, k))[0]
        right = left if is_hermitian else np.linalg.qr(draw(n, k))[0]
        return left * values @ adjoint(right)

    def with_entry(value):
        a = with_spectrum(steps + 1)
        a[-1, 0] = a[0, -1] = value
        return a

    steps = np.arange(k)
    grades = float(limits.eps) ** (np.arange(max(m, n)) / max(m, n))
    return {
        "plain": with_spectrum(steps + 1),
        "indefinite": with_spectrum((steps + 1) * (-1) ** (steps + 1)),
        "ill-conditioned": with_spectrum((1e3 * float(limits.eps)) ** (steps / max(k - 1, 1))),
        "NaN": with_entry(np.nan),
        "rank-deficient": with_spectrum((steps < k // 2) * (steps + 1.0)),
        "repeated": with_spectrum(1.0 + steps // max(k // 2, 1)),
        "clustered": with_spectrum(1 + steps * 10 * float(limits.eps)),
        "infinite": with_entry(np.inf),
        "graded": grades[:m, None] * with_spectrum(steps + 1) * grades[:n],
        "huge": with_spectrum(1 + steps / k) * float(limits.max) / 1e4,
        "tiny": with_spectrum(1 + steps / k) * float(limits.tiny) / float(limits.eps) * 1e2,
        "ones": np.ones((m, n)),
        "identity": np.eye(m, n),
        "reversal": np.eye(m, n)[::-1],
        "zero": np.zeros((m, n)),
    }


def describe(shape, kind):
    extents = ("?" if is_dynamic else extent for extent in shape)
    return f"tensor<{''.join(f'{extent}x' for extent in extents)}{kind}>"


def run(inputs, ops):
    """Maps `ops`, each of which is its text, its operands, and its results' types."""
    types = [describe(batch.shape[1:], element) for batch in inputs]
    body, names, results = "", [], []
    for text, operands, own in ops:
        values = [f"%r{len(names) + position}" for position in range(len(own))]
        name, _, attributes = text.partition(" ")
        body += f"{', '.join(values)} = vmap.{name} {', '.join(f'%a{i}' for i in operands)} "
        body += f"{attributes} : ({', '.join(types[i] for i in operands)}) -> ({', '.join(own)})\n"
        names += values
        results += own
    arguments = ", ".join(f"%a{position}: {type_}" for position, type_ in enumerate(types))
    listed = ", ".join(results)
    body += f"return {', '.join(names)} : {listed}"
    with tempfile.TemporaryDirectory() as folder:
        command = ["vmap-run", "-", "--in-axes=0...", *flags]
        for position, batch in enumerate(inputs):
            # The last example is the first again, and has to get the same bits.
            np.save(f"{folder}/in{position}.npy", np.concatenate([batch, batch[:1]]))
            command.append(f"--input={folder}/in{position}.npy")
        paths = [f"{folder}/out{position}.npy" for position in range(len(results))]
        subprocess.run(
            command + [f"--output={path}" for path in paths],
            input=f"func.func @f({arguments}) -> ({listed}) {{\n{body}\n}}",
            text=True,
            check=True,
        )
        outputs = [np.load(path) for path in paths]
    assert all(batch[0].tobytes() == batch[-1].tobytes() for batch in outputs)
    return [batch[:-1] for batch in outputs]


def widen(array):
    return array.astype(np.complex128) if array.dtype.kind in "fc" else array


def norm(a):
    return np.abs(a).sum(axis=0).max(initial=0)


def assert_small(error, size):
    assert norm(error) <= unit * size, f"{norm(error) / (unit * size):.3g} times too large"


def assert_orthonormal(q):
    assert_small(adjoint(q) @ q - np.eye(q.shape[1]), 2)


def assert_solves(a, x, b):
    assert_small(a @ x - b, norm(a) * norm(x))


def is_finite(*arrays):
    return all(np.isfinite(array).all() for array in arrays)


def is_nan(*arrays):
    return all(np.isnan(array).all() for array in arrays)


def check_lu(name, a, lu, pivots, permutation):
    order = np.arange(m)
    for step, pivot in enumerate(pivots):
        order[[step, pivot]] = order[[pivot, step]]
    assert (order == permutation).all()
    assert is_finite(a) == is_finite(lu)
    if is_finite(a):
        lower = np.tril(lu[:, :k], -1) + np.eye(m, k)
        assert np.abs(lower).max() <= 2**0.5 * (1 + unit)
        assert_small(a[order] - lower @ np.triu(lu[:k]), norm(a))


def check_qr(name, a, q, r):
    assert is_finite(a) == is_finite(q, r)
    if is_finite(a):
        assert_orthonormal(q)
        assert not np.tril(r, -1).any()
        assert_small(a - q @ r, norm(a))
    if name == "plain":
        assert_small(r[:k] - np.linalg.qr(a)[1], k * norm(a))


def check_singular_values(name, a, s):
    if not is_finite(a):
        assert is_nan(s)
        return
    assert (np.diff(s.real) <= 0).all() and s[-1] >= 0
    assert_small((s - np.linalg.svd(a, compute_uv=False))[None], norm(a))


def check_svd(name, a, s, u, vh):
    check_singular_values(name, a, s)
    if not is_finite(a):
        assert is_nan(u, vh)
        return
    assert_orthonormal(u)
    assert_orthonormal(adjoint(vh))
    assert_small(a - u[:, :k] * s @ vh[:k], 2 * norm(a))


def check_solve(name, a, b, x):
    if not is_finite(a) or name == "zero" or (name == "ones" and n > 1):
        assert is_nan(x)
    elif name not in ("rank-deficient", "tiny", "graded") or is_finite(x):
        assert_solves(a, x, b)


def check_determinant(name, a, sign, logarithm, product):
    if not is_finite(a):
        assert is_nan(sign, logarithm, product)
    elif name == "zero":
        assert (sign, logarithm, product) == (0, -np.inf, 0)
    elif name in ("plain", "repeated", "reversal", "huge", "tiny"):
        expected = np.linalg.slogdet(a)
        assert abs(sign - expected[0]) <= n * unit
        assert abs(logarithm - expected[1]) <= unit * (n + abs(expected[1]))
        if abs(expected[1]) < 80:
            assert abs(product / np.linalg.det(a) - 1) <= n * unit


def check_eigenvalues(name, a, values):
    if is_finite(a):
        assert (np.diff(values.real) >= 0).all()
        assert_small((values - np.linalg.eigvalsh(a))[None], norm(a))
    else:
        assert is_nan(values)


def check_eigh(name, a, values, vectors):
    check_eigenvalues(name, a, values)
    if is_finite(a):
        assert_orthonormal(vectors)
        assert_small(a @ vectors - vectors * values, 2 * norm(a))
    else:
        assert is_nan(vectors)


def check_cholesky(name, a, factor):
    assert not np.triu(factor, 1).any()
    if not is_finite(a) or name in ("indefinite", "zero") or (name == "reversal" and n > 1):
        assert is_nan(factor[np.tril_indices(n)])
    elif name not in ("rank-deficient", "ones") or is_finite(factor):
        assert_small(a - factor @ adjoint(factor), norm(a))


def check_schur(name, a, values, t, z):
    if not is_finite(a):
        assert is_nan(values, t, z)
        return
    assert_orthonormal(z)
    assert_small(a - z @ t @ adjoint(z), 4 * norm(a))
    assert not np.tril(t, -1 if "complex" in element else -2).any()
    assert (values.real == np.diag(t).real).all()
    assert_small((np.abs(values.imag) - np.abs(np.diag(t).imag) - list_pairs(t))[None], norm(a))


def list_pairs(t):
    """Returns the imaginary part that the blocks of `t` give each row."""
    parts = np.abs(np.diag(t, 1)) ** 0.5 * np.abs(np.diag(t, -1)) ** 0.5
    return np.append(parts, 0) + np.append(0, parts)


def check_eig(name, a, values, left, right):
    if not is_finite(a):
        assert is_nan(values, left, right)
        return
    for b, own, vectors in [(a, values, right), (adjoint(a), values.conj(), left)]:
        assert_small((np.linalg.norm(vectors, axis=0) - 1)[None], 1)
        assert_small(b @ vectors - vectors * own, 4 * n**0.5 * norm(a))
    if name == "plain":
        gaps = np.abs(values[:, None] - np.linalg.eigvals(a))
        assert_small(np.maximum(gaps.min(0), gaps.min(1))[None], 10 * norm(a))


def check(names, fn, *batches):
    for name, *arrays in zip(names, *batches, strict=True):
        try:
            fn(name, *map(widen, arrays))
        except AssertionError as error:
            raise AssertionError(f"on the {name} matrix: {error}") from error


def matrix(*shape):
    return describe(shape, element)


def check_general():
    matrices = list_matrices(is_hermitian=False)
    a = np.array([*matrices.values()], dtype)
    values = describe([k], real)
    for ops, fn in [
        ([("lu", [0], [matrix(m, n), describe([k], "i32"), describe([m], "i32")])], check_lu),
        ([("qr", [0], [matrix(m, k), matrix(k, n)])], check_qr),
        ([("svd", [0], [values, matrix(m, k), matrix(k, n)])], check_svd),
    ]:
        check(matrices, fn, a, *run([a], ops))
    if m != n:
        full = "{full_matrices = true}"
        ops = [(f"qr {full}", [0], [matrix(m, m), matrix(m, n)])]
        ops += [(f"svd {full}", [0], [values, matrix(m, m), matrix(n, n)])]
        results = run([a], [*ops, ("svdvals", [0], [values])])
        check(matrices, check_qr, a, *results[:2])
        check(matrices, check_svd, a, *results[2:5])
        check(matrices, check_singular_values, a, results[5])
        return

    b = draw(len(a), n, 2).astype(dtype)
    ops = [("solve", [0, 1], [matrix(n, 2)]), ("slogdet", [0], [matrix(), describe([], real)])]
    x, *results = run([a, b], [*ops, ("det", [0], [matrix()])])
    check(matrices, check_solve, a, b, x)
    check(matrices, check_determinant, a, *results)


def check_hermitian():
    matrices = list_matrices(is_hermitian=True)
    a = np.array([*matrices.values()], dtype)
    # Each op may read only the triangle that it is told to.
    lower = np.where(np.tri(n, dtype=bool), a, np.nan)
    upper = np.where(np.tri(n, dtype=bool).T, a, np.nan)
    values = describe([n], real)
    check(matrices, check_eigh, a, *run([lower], [("eigh", [0], [values, matrix(n, n)])]))
    ops = [("cholesky", [0], [matrix(n, n)]), ("cholesky {lower = false}", [1], [matrix(n, n)])]
    results = run([lower, upper], [*ops, ("eigvalsh {lower = false}", [1], [values])])
    check(matrices, check_cholesky, a, results[0])
    check(matrices, check_cholesky, a, results[1].conj().swapaxes(1, 2))
    check(matrices, check_eigenvalues, a, results[2])


def check_unsymmetric():
    matrices = list_matrices(is_hermitian=False)
    matrices |= {"cycle": np.roll(np.eye(n), 1, 0), "defective": np.eye(n) + np.eye(n, k=-1)}
    a = np.array([*matrices.values()], dtype)
    values, vectors = (describe([n] * rank, f"complex<{real}>") for rank in (1, 2))
    results = run([a], [("schur", [0], [values, matrix(n, n), matrix(n, n)])])
    check(matrices, check_schur, a, *results)
    check(matrices, check_eig, a, *run([a], [("eig", [0], [values, vectors, vectors])]))


def check_triangular():
    a = (draw(3, n, n) / n + np.eye(n) * 2).astype(dtype)
    b = draw(3, n, n).astype(dtype)
    forms = [
        (left, lower, transpose, random.random() < 0.5)
        for left in (True, False)
        for lower in (True, False)
        for transpose in ("none", random.choice(["transpose", "adjoint"]))
    ]
    text = 'triangular_solve {{left_side = {}, lower = {}, transpose = "{}", unit_diagonal = {}}}'
    ops = [(text.format(*form).lower(), [0, 1], [matrix(n, n)]) for form in forms]
    for (left, lower, transpose, is_unit), x in zip(forms, run([a, b], ops), strict=True):
        t = widen(np.tril(a[1]) if lower else np.triu(a[1]))
        if is_unit:
            np.fill_diagonal(t, 1)
        t = {"none": t, "transpose": t.T, "adjoint": adjoint(t)}[transpose]
        assert_solves(*((t, x[1], b[1]) if left else (t.T, x[1].T, b[1].T)))


with np.errstate(all="ignore"):
    check_general()
    if m == n:
        check_hermitian()
        check_triangular()
        check_unsymmetric()
