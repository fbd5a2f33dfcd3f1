//===- SparseOps.td - Sparse matrices ----------------------*- tablegen -*-===//

#ifndef VMAP_IR_SPARSEOPS_TD
#define VMAP_IR_SPARSEOPS_TD

include "VmapDialect/IR/Primitive.td"

class Vmap_CsrPrimitive<string mnemonic, dag rest = (ins)>
    : Vmap_Primitive<mnemonic,
                     [AllElementTypesMatch<["row_pointers", "columns"]>]> {
  let arguments = !con(
    (ins Vmap_IndexTensor:$row_pointers, Vmap_IndexTensor:$columns), rest,
    (ins DenseI64ArrayAttr:$shape, Vmap_Int<"0">:$batch_rank));
}

def Vmap_CsrToDenseOp
    : Vmap_CsrPrimitive<"csr_to_dense", (ins Vmap_NumberTensor:$values)> {
  let summary = "Expands a matrix that is stored as compressed rows";
  let description = [{
    Row `i` has the `values` from `row_pointers[i]` up to `row_pointers[i + 1]`,
    in the `columns` at the same places. Those may come in any order, and
    repeated ones add up. Entries after the last pointer are spare and are not
    read, so the examples of a map may differ in how many they have.

    A `shape` of rank 3 or more is a stack of matrices, whose rows are laid end
    to end. MindSpore's `batch_pointers` are then the pointers of the first
    rows, and its `row_pointers` count from those.

    The call fails unless the pointers start at 0, never descend and stay within
    the entries, and unless the columns are within `shape`.

    ```mlir
    // [0, 2, 3], [0, 2, 1] and [5, 6, 7] give [[5, 0, 6], [0, 7, 0]].
    %dense = vmap.csr_to_dense %pointers, %columns, %values {shape = array<i64: 2, 3>}
        : (tensor<3xi32>, tensor<3xi32>, tensor<3xf32>) -> tensor<2x3xf32>
    ```
  }];
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_CsrToCooOp : Vmap_CsrPrimitive<"csr_to_coo"> {
  let summary = "Lists the indices of the entries of compressed rows";
  let description = [{
    Takes a matrix as `vmap.csr_to_dense` does, and gives a row of indices for
    each entry. The values stay as they are. A spare entry gets `shape` itself,
    which a scatter skips.
  }];
  let results = (outs Vmap_IndexTensor:$indices);
}

def Vmap_DenseToCsrOp : Vmap_Primitive<"dense_to_csr"> {
  let summary = "Stores chosen elements of a matrix as compressed rows";
  let description = [{
    Each row of `indices` names an element of `input`, in any order. The results
    are as `vmap.csr_to_dense` takes them, with ascending columns and an entry
    for each row of `indices`. An index outside `[0, n)`, such as the
    `fill_value` of a `vmap.nonzero`, leaves a spare entry of 0 at the end.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$input,
    Vmap_IndexTensor:$indices,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs
    Vmap_IndexTensor:$row_pointers,
    Vmap_IndexTensor:$columns,
    Vmap_NumberTensor:$values
  );
}

def Vmap_SparseSegmentMeanOp : Vmap_Primitive<"sparse_segment_mean"> {
  let summary = "Averages chosen rows by segment";
  let description = [{
    `result[s]` is the mean of `input[indices[i]]` over all `i` with
    `segment_ids[i] == s`, or 0 if there are none. The indices are as in
    `vmap.gather`, and the ids as in `vmap.segment_reduce`.
  }];
  let arguments = (ins
    Vmap_FloatTensor:$input,
    Vmap_IndexTensor:$indices,
    Vmap_IndexTensor:$segment_ids,
    Vmap_IntAttr:$num_segments,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_SPARSEOPS_TD
