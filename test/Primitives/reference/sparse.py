"""References for Sparse.mlir."""

from sources import LazyModule, case, from_mindspore, from_numpy, from_scipy, ms, np, ops

primitives = LazyModule("mindspore.ops.operations.sparse_ops")
sparse = LazyModule("scipy.sparse")


def describe(shape, pointers):
    """Returns the first three operands of a matrix, as MindSpore takes them."""
    return ms.Tensor(shape, ms.int32), ms.Tensor([0, int(pointers[-1])], ms.int32), pointers


@from_mindspore
def csr_to_dense(pointers, columns, values):
    return primitives.CSRSparseMatrixToDense()(*describe((3, 5), pointers), columns, values)


@from_mindspore
def csr_to_coo(pointers, columns):
    operands = *describe((3, 5), pointers), columns, ops.zeros(6)
    return primitives.CSRSparseMatrixToSparseTensor()(*operands)[0]


for pointers, columns in [([0, 2, 2, 6], [1, 4, 0, 1, 2, 3]), ([0, 1, 4, 6], [2, 0, 3, 4, 1, 4])]:
    case("csr_to_dense", pointers, columns, None)
    case("csr_to_coo", pointers, columns)


# MindSpore has no spare, unsorted or repeated entries.
@from_scipy
def csr_to_dense_spare(pointers, columns, values):
    matrix = sparse.csr_array((values, columns, pointers), shape=(4, 3))
    entries = matrix.tocoo()
    indices = np.stack([*np.divmod(entries.row, 2), entries.col], 1)
    return matrix.toarray().reshape(2, 2, 3), np.array([*indices, *[[2, 2, 3]] * 6])[:6]


case("csr_to_dense_spare", [0, 3, 3, 4, 5], [2, 0, 2, 1, 0, 99], None)
case("csr_to_dense_spare", [0, 0, 2, 2, 6], [1, 1, 2, 1, 0, 1], None)
case("csr_to_dense_spare", 0, -1, None)

from_mindspore(lambda *xs: primitives.DenseToCSRSparseMatrix()(*xs)[2:], row="dense_to_csr")
case("dense_to_csr", None, [[0, 1], [0, 3], [2, 0], [2, 2], [2, 3]])
case("dense_to_csr", None, [[1, 0], [1, 1], [1, 2], [1, 3], [2, 1]])


@from_numpy
def dense_to_csr_unsorted(x, indices):
    inside = indices[((indices >= 0) & (indices < x.shape)).all(1)]
    inside = inside[np.lexsort(inside.T[::-1])]
    counts = np.bincount(inside[:, 0] * 3 + inside[:, 1], minlength=6)
    columns, values = (np.pad(each, (0, 7))[:7] for each in (inside[:, 2], x[tuple(inside.T)]))
    return np.cumsum([0, *counts]), columns, values


case(
    "dense_to_csr_unsorted",
    None,
    [[1, 2, 3], [0, 1, 2], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 1, 2], [0, 3, 0]],
)
case("dense_to_csr_unsorted", None, -1)


@from_mindspore
def sparse_segment_mean(*xs):
    return ops.operations.math_ops.SparseSegmentMean()(*xs)


case("sparse_segment_mean", None, None, [0, 0, 2, 3, 3])
case("sparse_segment_mean", None, None, [1, 1, 1, 2, 3])
