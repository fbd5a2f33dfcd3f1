from sources import LazyModule, case, from_jax, from_mindspore, from_numpy, from_scipy, jax, np, ops

lapack = LazyModule("scipy.linalg.lapack")
linalg_ops = LazyModule("mindspore.ops.operations.linalg_ops")

REGULAR = [[0.5, 3, -1], [4, 1, 0.25], [-1, 0.5, 2]]
DEFINITE = [[4, 1, -0.5], [1, 3, 0.25], [-0.5, 0.25, 1]]
TALL = [[1, 2], [-3, 0.5], [2, 1]]

from_jax(lambda a: jax.lax.linalg.lu(a), row="lu")
case("lu", [[0, 1], [0, 2], [0, -4]])


@from_jax
def lu_solve(lu, permutation, b):
    return jax.scipy.linalg.solve_triangular(
        lu, jax.scipy.linalg.solve_triangular(lu, b[permutation], lower=True, unit_diagonal=True)
    )


case("lu_solve", [[4, 1, 0.25], [0.125, 3, -1], [-0.25, 0.25, 2]], [2, 0, 1], None)

from_mindspore(lambda a, b: ops.matrix_solve(a, b, adjoint=True), row="solve")
case("solve", [REGULAR, DEFINITE], None)
from_numpy(np.linalg.solve, row="solve_vector")
case("solve_vector", [[1j, 2 - 1j], [3 + 0.5j, -1]], None)
from_numpy(np.linalg.inv, row="inverse")
case("inverse", REGULAR)

from_mindspore(lambda a: ops.MatrixDeterminant()(a), row="det")
case("det", [REGULAR, [[1, 2, 3], [2, 4, 6], [0, 1, 0]]])
from_numpy(np.linalg.det, row="det_empty")
from_mindspore(lambda a: ops.LogMatrixDeterminant()(a), row="slogdet")
case("slogdet", REGULAR)
case("slogdet", DEFINITE)

from_numpy(np.linalg.cholesky, row="cholesky")
case("cholesky", DEFINITE)
from_jax(lambda a, b: jax.lax.linalg.triangular_solve(a, b), row="triangular_solve")


@from_numpy
def householder_qr(a):
    transposed, taus = np.linalg.qr(a, mode="raw")
    return transposed.T, taus


case("householder_qr", TALL)
case("householder_qr", [[2, 1], [0, -3], [0, 0]])
from_jax(lambda a, taus: jax.lax.linalg.householder_product(a, taus), row="householder_product")
from_numpy(lambda a: tuple(np.linalg.qr(a, mode="complete")), row="qr")
case("qr", TALL)


@from_numpy
def eigh(a):
    values, vectors = np.linalg.eigh(a)
    return values, abs(vectors)


case("eigh", DEFINITE)
case("eigh", REGULAR)
from_numpy(lambda a: np.linalg.eigvalsh(a, "U"), row="eigvalsh")


@from_mindspore
def svd(a):
    s, u, v = linalg_ops.Svd(full_matrices=False, compute_uv=True)(a)
    return s, abs(u), abs(v).T


case("svd", np.transpose(TALL))
from_numpy(lambda a: np.linalg.svd(a, compute_uv=False), row="svdvals")


@from_scipy
def pivoted_qr(a):
    packed, from_one, taus, *_ = lapack.sgeqp3(a)
    return packed, taus, from_one - 1


case("pivoted_qr", np.fliplr(TALL))
from_jax(lambda a: jax.lax.linalg.hessenberg(a), row="hessenberg")
case("hessenberg", REGULAR)
from_jax(lambda a: jax.lax.linalg.tridiagonal(a, lower=False), row="tridiagonal")
case("tridiagonal", REGULAR)
for row in ("schur", "eig", "eigvals"):
    from_numpy(np.linalg.eigvals, row=row)
    case(row, [[1, -4], [0.5, 2]])
