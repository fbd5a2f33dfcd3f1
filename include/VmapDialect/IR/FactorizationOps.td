//===- FactorizationOps.td - Matrix factorizations ---------*- tablegen -*-===//

#ifndef VMAP_IR_FACTORIZATIONOPS_TD
#define VMAP_IR_FACTORIZATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

// These ops work on the matrices in the last two axes. The axes before them are
// a batch, and broadcast among the operands, which must all have as many.

def Vmap_PivotTensor : RankedTensorOf<[I32]>;

//===----------------------------------------------------------------------===//
// Linear systems
//===----------------------------------------------------------------------===//

def Vmap_LuOp : Vmap_Primitive<"lu"> {
  let summary = "LU factorization with partial pivoting";
  let description = [{
    Factors `[..., M, N]` so that `a[permutation] = L * U`. `lu` has `U` on and
    above the diagonal, and `L`, whose diagonal is 1, below it. Step `i` swapped
    row `i` with row `pivots[i]`, which counts from 0.

    A singular matrix is factored like any other, and has a 0 on the diagonal of
    `U`. One that is not finite gives an `lu` that is not finite, and still a
    true permutation.

    ```mlir
    %lu, %pivots, %permutation = vmap.lu %a
        : (tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<3xi32>, tensor<4xi32>)
    ```
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$lu, Vmap_PivotTensor:$pivots,
                      Vmap_PivotTensor:$permutation);
}

def Vmap_LuSolveOp : Vmap_Primitive<"lu_solve",
    [AllElementTypesMatch<["lu", "b"]>]> {
  let summary = "Solves a linear system from its LU factorization";
  let description = [{
    What `vmap.solve` gives, from the results of `vmap.lu`. The entries of
    `permutation` are clamped to the rows that there are.
  }];
  let arguments = (ins Vmap_InexactTensor:$lu, Vmap_PivotTensor:$permutation,
                       Vmap_InexactTensor:$b);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_SolveOp : Vmap_Primitive<"solve", [SameOperandsElementType]> {
  let summary = "Solves a linear system";
  let description = [{
    The `x` for which `a * x = b`, or with `adjoint`, for which the conjugate
    transpose of `a` times `x` is `b`. `a` is `[..., N, N]`, and `b` is
    `[..., N, K]` or the vector `[..., N]`. Both have as many leading axes, and
    these broadcast.

    The result is all NaN if `a` is not finite, or so singular that a pivot is
    0.

    ```mlir
    %x = vmap.solve %a, %b : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3xf32>
    ```
  }];
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_InexactTensor:$b,
                       Vmap_Flag<"false">:$adjoint);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_InverseOp : Vmap_Primitive<"inverse"> {
  let summary = "Inverse of a matrix";
  let description = "`vmap.solve` with the identity for `b`.";
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_DetOp : Vmap_Primitive<"det"> {
  let summary = "Determinant";
  let description = [{
    Takes `[..., N, N]` to `[...]`. It is NaN for a matrix that is not finite.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_SlogdetOp : Vmap_Primitive<"slogdet"> {
  let summary = "Sign and logarithm of the determinant";
  let description = [{
    The determinant is `sign * exp(logarithm)`, where `sign` has magnitude 1. A
    pivot of 0 gives 0 and minus infinity, and a matrix that is not finite gives
    NaN for both.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$sign, Vmap_FloatTensor:$logarithm);
}

def Vmap_CholeskyOp : Vmap_Primitive<"cholesky"> {
  let summary = "Cholesky factorization";
  let description = [{
    The lower triangular `L` for which `L * adjoint(L) = a`, from the lower
    triangle of `a`. Without `lower`, `adjoint(L)` from the upper one. The other
    triangle of the result is 0.

    The factor's own triangle is all NaN if `a` is not finite and positive
    definite.
  }];
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_Flag<"true">:$lower);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_TriangularSolveOp : Vmap_Primitive<"triangular_solve",
    [SameOperandsElementType]> {
  let summary = "Solves a triangular system";
  let description = [{
    The `x` for which `t * x = b`, or without `left_side`, `x * t = b`. `t` is
    the lower or upper triangle of `a`, transposed as `transpose` says. With
    `unit_diagonal`, its diagonal is 1 whatever `a` holds. The shapes are those
    of `vmap.solve`, and on the right side `b` is `[..., K, N]` or `[..., N]`.

    A 0 on the diagonal is divided by, so the result is then not finite.
  }];
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_InexactTensor:$b,
                       Vmap_Flag<"true">:$left_side, Vmap_Flag<"true">:$lower,
                       Vmap_Flag<"false">:$unit_diagonal,
                       Vmap_Choice<["none", "transpose", "adjoint"]>:$transpose);
  let results = (outs Vmap_InexactTensor:$result);
}

//===----------------------------------------------------------------------===//
// QR
//===----------------------------------------------------------------------===//

def Vmap_HouseholderQrOp : Vmap_Primitive<"householder_qr"> {
  let summary = "QR factorization, with Q as reflectors";
  let description = [{
    LAPACK's `geqrf`. `packed` has `R` on and above the diagonal. Below it,
    column `i` has the rest of a vector `v` whose entry `i` is 1, and `Q` is the
    product of the `I - taus[i] * v * adjoint(v)`.

    A matrix that is not finite gives a `packed` that is not finite.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$packed, Vmap_InexactTensor:$taus);
}

def Vmap_HouseholderProductOp : Vmap_Primitive<"householder_product",
    [SameOperandsElementType]> {
  let summary = "The first columns of a product of reflectors";
  let description = [{
    LAPACK's `orgqr`. From `[..., M, N]` and `[..., K]`, where `K <= N <= M`,
    it gives the first `N` columns of the `Q` of `vmap.householder_qr`.
  }];
  let arguments = (ins Vmap_InexactTensor:$packed, Vmap_InexactTensor:$taus);
  let results = (outs Vmap_InexactTensor:$result);
}

def Vmap_QrOp : Vmap_Primitive<"qr"> {
  let summary = "QR factorization";
  let description = [{
    Factors `[..., M, N]` as `q * r`. `q` is `[..., M, K]` with orthonormal
    columns, and `r` is `[..., K, N]` and upper triangular. `K` is `min(M, N)`,
    or with `full_matrices`, `M`. The signs are LAPACK's.

    A matrix that is not finite gives factors that are not all finite.
  }];
  let arguments = (ins Vmap_InexactTensor:$a,
                       Vmap_Flag<"false">:$full_matrices);
  let results = (outs Vmap_InexactTensor:$q, Vmap_InexactTensor:$r);
}

def Vmap_PivotedQrOp : Vmap_Primitive<"pivoted_qr"> {
  let summary = "QR factorization that reveals the rank";
  let description = [{
    LAPACK's `geqp3`: `vmap.householder_qr` of `a[:, permutation]`, where each
    step takes the longest column that is left.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$packed, Vmap_InexactTensor:$taus,
                      Vmap_PivotTensor:$permutation);
}

def Vmap_HessenbergOp : Vmap_Primitive<"hessenberg"> {
  let summary = "Similar matrix that is 0 below the subdiagonal";
  let description = [{
    LAPACK's `gehrd`. `packed` has `adjoint(Q) * a * Q` on and above the
    subdiagonal, and the `N - 1` reflectors of `Q` below it. `N` must not be 0.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_InexactTensor:$packed, Vmap_InexactTensor:$taus);
}

def Vmap_TridiagonalOp : Vmap_Primitive<"tridiagonal"> {
  let summary = "Real tridiagonal matrix that is similar to a Hermitian one";
  let description = [{
    LAPACK's `sytrd`. It reads one triangle, and leaves the result and the
    reflectors there in `packed`. `N` must not be 0.
  }];
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_Flag<"true">:$lower);
  let results = (outs Vmap_InexactTensor:$packed, Vmap_FloatTensor:$diagonal,
                      Vmap_FloatTensor:$off_diagonal, Vmap_InexactTensor:$taus);
}

//===----------------------------------------------------------------------===//
// Spectra
//===----------------------------------------------------------------------===//

def Vmap_EighOp : Vmap_Primitive<"eigh"> {
  let summary = "Eigenvalues and eigenvectors of a Hermitian matrix";
  let description = [{
    Reads the lower or the upper triangle of `[..., N, N]`. The `values` ascend,
    and the columns of `vectors` are orthonormal. Each is fixed only up to a
    sign or phase.

    The number of iterations is bounded. All results are NaN if the triangle is
    not finite, or the bound is reached.
  }];
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_Flag<"true">:$lower);
  let results = (outs Vmap_FloatTensor:$values, Vmap_InexactTensor:$vectors);
}

def Vmap_EigvalshOp : Vmap_Primitive<"eigvalsh"> {
  let summary = "Eigenvalues of a Hermitian matrix";
  let description = "The `values` of `vmap.eigh`, for less work.";
  let arguments = (ins Vmap_InexactTensor:$a, Vmap_Flag<"true">:$lower);
  let results = (outs Vmap_FloatTensor:$values);
}

def Vmap_SchurOp : Vmap_Primitive<"schur"> {
  let summary = "Schur decomposition";
  let description = [{
    Factors `[..., N, N]` as `z * t * adjoint(z)`, where `z` is unitary and `t`
    upper triangular, with the eigenvalues `values` on its diagonal. If `a` is
    real, `t` has a block `[[x, y], [w, x]]` for each complex pair, of which the
    one with the positive imaginary part comes first.

    The number of iterations is bounded. All results are NaN if `a` is not
    finite, or the bound is reached.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_ComplexTensor:$values, Vmap_InexactTensor:$t,
                      Vmap_InexactTensor:$z);
}

def Vmap_EigOp : Vmap_Primitive<"eig"> {
  let summary = "Eigenvalues and eigenvectors of any square matrix";
  let description = [{
    The `values` are in no order but that of a complex pair in `vmap.schur`, and
    it fails as that op does. The columns of `right` are eigenvectors of `a`,
    and those of `left` of its adjoint. Each has length 1, and its largest entry
    is real. The rows and columns of `a` are balanced first.
  }];
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_ComplexTensor:$values, Vmap_ComplexTensor:$left,
                      Vmap_ComplexTensor:$right);
}

def Vmap_EigvalsOp : Vmap_Primitive<"eigvals"> {
  let summary = "Eigenvalues of any square matrix";
  let description = "The `values` of `vmap.eig`, for less work.";
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_ComplexTensor:$values);
}

def Vmap_SvdOp : Vmap_Primitive<"svd"> {
  let summary = "Singular value decomposition";
  let description = [{
    Factors `[..., M, N]` as `u * diag(s) * vh`. With `K = min(M, N)`, `s` is
    `[..., K]` and descends, `u` is `[..., M, K]` with orthonormal columns, and
    `vh` is `[..., K, N]` with orthonormal rows, whatever the rank of `a`. With
    `full_matrices`, both are square.

    The number of iterations is bounded. All results are NaN if `a` is not
    finite, or the bound is reached.
  }];
  let arguments = (ins Vmap_InexactTensor:$a,
                       Vmap_Flag<"false">:$full_matrices);
  let results = (outs Vmap_FloatTensor:$s, Vmap_InexactTensor:$u,
                      Vmap_InexactTensor:$vh);
}

def Vmap_SvdvalsOp : Vmap_Primitive<"svdvals"> {
  let summary = "Singular values";
  let description = "The `s` of `vmap.svd`, for less work.";
  let arguments = (ins Vmap_InexactTensor:$a);
  let results = (outs Vmap_FloatTensor:$s);
}

#endif // VMAP_IR_FACTORIZATIONOPS_TD
