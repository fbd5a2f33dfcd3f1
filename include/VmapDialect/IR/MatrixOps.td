//===- MatrixOps.td - Diagonals and bands of matrices ------*- tablegen -*-===//

#ifndef VMAP_IR_MATRIXOPS_TD
#define VMAP_IR_MATRIXOPS_TD

include "VmapDialect/IR/Primitive.td"

def Vmap_DiagOp : Vmap_Primitive<"diag"> {
  let summary = "Puts a tensor on the diagonal of one with twice the rank";
  let description = [{
    `result[i..., j...]` is `input[i...]` where `i...` equals `j...`, and 0
    elsewhere. For a stack of diagonal matrices, see `vmap.matrix_diag`.
  }];
  let arguments = (ins Vmap_Tensor:$input, Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_BandPartOp : Vmap_Primitive<"band_part"> {
  let summary = "Zeroes each matrix outside a band around its diagonal";
  let description = [{
    Keeps `lower` diagonals below the main one and `upper` above it, in the last
    two axes. Both are 0-d, and a negative one keeps its whole triangle.

    ```mlir
    %triangle = vmap.band_part %x, %minus_one, %zero
        : (tensor<4x4xf32>, tensor<i64>, tensor<i64>) -> tensor<4x4xf32>
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IndexTensor:$lower,
    Vmap_IndexTensor:$upper,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

//===----------------------------------------------------------------------===//
// Packed diagonals
//===----------------------------------------------------------------------===//

// The description of vmap.matrix_diag_part explains the attributes, and
// lib/IR/Band.h reads them.
class Vmap_BandPrimitive<string mnemonic, dag leading>
    : Vmap_Primitive<mnemonic, [SameOperandsElementType]> {
  let arguments = !con(leading, (ins
    OptionalAttr<DenseI64ArrayAttr>:$k,
    Vmap_Choice<["RIGHT_LEFT", "LEFT_RIGHT", "LEFT_LEFT", "RIGHT_RIGHT"]>:$align,
    Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_MatrixDiagPartOp : Vmap_BandPrimitive<"matrix_diag_part", (ins
    Vmap_Tensor:$input, Optional<Vmap_Tensor>:$padding)> {
  let summary = "Reads diagonals of each matrix";
  let description = [{
    Diagonal `d` has the elements `[i, i + d]` of the last two axes. `k` names
    one diagonal, by default 0, or the first and the last of several.

    One diagonal becomes the last axis of the result. Several become the last
    two, with the highest first. Each is as long as the longest, and the 0-d
    `padding`, or 0, fills the rest. `align` says at which end a short diagonal
    lies: first for those above the main one, then for those below.

    ```mlir
    // [[1, 2, 3], [4, 5, 6], [7, 8, 9]] gives [[0, 2, 6], [1, 5, 9], [4, 8, 0]].
    %band = vmap.matrix_diag_part %x {k = array<i64: -1, 1>}
        : (tensor<3x3xf32>) -> tensor<3x3xf32>
    ```
  }];
}

def Vmap_MatrixSetDiagOp : Vmap_BandPrimitive<"matrix_set_diag", (ins
    Vmap_Tensor:$input, Vmap_Tensor:$diagonals)> {
  let summary = "Replaces diagonals of each matrix";
  let description = [{
    `diagonals` is laid out as `vmap.matrix_diag_part` gives it, with the same
    `k` and `align`.
  }];
}

def Vmap_MatrixDiagOp : Vmap_BandPrimitive<"matrix_diag", (ins
    Vmap_Tensor:$diagonals, Optional<Vmap_Tensor>:$padding,
    OptionalAttr<Vmap_IntAttr>:$num_rows,
    OptionalAttr<Vmap_IntAttr>:$num_cols)> {
  let summary = "Builds matrices from their diagonals";
  let description = [{
    `vmap.matrix_set_diag` on matrices that are the 0-d `padding`, or 0. An
    extent that is left out is the least that holds the diagonals. If both are,
    the matrices are square.
  }];
}

#endif // VMAP_IR_MATRIXOPS_TD
