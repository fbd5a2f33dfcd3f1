//===- GatherOps.td - Gather primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_GATHEROPS_TD
#define VMAP_IR_GATHEROPS_TD

include "VmapDialect/IR/Primitive.td"

//===----------------------------------------------------------------------===//
// Reading at indices
//===----------------------------------------------------------------------===//

def Vmap_GatherOp : Vmap_Primitive<"gather"> {
  let summary = "Picks slices along an axis";
  let description = [{
    `result[a..., i..., c...] = input[a..., indices[i...], c...]`, where `a...`
    runs over the axes before `axis`. The first `batch_dims` axes of `indices`
    are not new axes of the result: they run along with those of `input`. A
    negative `batch_dims` counts from the rank of `indices`.

    A negative index counts from the end. An index outside `[-n, n)` reads 0.

    ```mlir
    %columns = vmap.gather %x, %i {axis = 1}
        : (tensor<4x9xf32>, tensor<2x3xi32>) -> tensor<4x2x3xf32>
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IndexTensor:$indices,
    Vmap_Int<"0">:$axis,
    Vmap_Int<"0">:$batch_dims,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_GatherNdOp : Vmap_Primitive<"gather_nd"> {
  let summary = "Picks slices by tuples of indices";
  let description = [{
    `result[i..., c...] = input[indices[i..., 0], indices[i..., 1], ..., c...]`.
    The last axis of `indices` holds the tuples, and its extent must be static.

    A negative index counts from the end. A tuple with an index outside
    `[-n, n)` reads 0.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IndexTensor:$indices,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_GatherElementsOp : Vmap_Primitive<"gather_elements"> {
  let summary = "Picks each element by its own index along an axis";
  let description = [{
    `result[a..., i, c...] = input[a..., indices[a..., i, c...], c...]`. The
    result has the shape of `indices`, which has the rank of `input` and is no
    larger on any axis but `axis`.

    A negative index counts from the end. An index outside `[-n, n)` reads 0.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IndexTensor:$indices,
    Vmap_Int<"0">:$axis,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_EmbeddingOp : Vmap_Primitive<"embedding"> {
  let summary = "Looks up rows of a table, and can limit their norm";
  let description = [{
    `result[i..., :] = weight[indices[i...], :]`, with indices as in
    `vmap.gather`.

    With `max_norm`, a row that is looked up and whose `norm_type`-norm exceeds
    `max_norm` is first multiplied by `max_norm / (norm + 1e-7)`. The op then
    has a second result: the table with those rows replaced. It costs nothing if
    it is not used.

    MindSpore's `padding_idx` and `scale_grad_by_freq` only affect the gradient,
    so they have no counterpart.
  }];
  let arguments = (ins
    Vmap_IndexTensor:$indices,
    Vmap_FloatTensor:$weight,
    OptionalAttr<Vmap_RealAttr>:$max_norm,
    Vmap_Real<"2.0">:$norm_type,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs
    Vmap_FloatTensor:$result,
    Optional<Vmap_FloatTensor>:$new_weight
  );
}

def Vmap_OneHotOp : Vmap_Primitive<"one_hot",
    [AllElementTypesMatch<["on_value", "off_value"]>]> {
  let summary = "Turns each index into a vector that marks it";
  let description = [{
    Inserts an axis of extent `depth` at `axis`, which is the last by default.
    Along it the result is `on_value` at the index and `off_value` elsewhere.
    Both are 0-d. An index outside `[0, depth)` marks nothing.
  }];
  let arguments = (ins
    Vmap_IndexTensor:$indices,
    Vmap_Tensor:$on_value,
    Vmap_Tensor:$off_value,
    Vmap_IntAttr:$depth,
    Vmap_Int<"-1">:$axis,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_MaskedSelectOp : Vmap_Primitive<"masked_select"> {
  let summary = "Lists the elements where a mask is true";
  let description = [{
    `input` and `mask` broadcast. `values` has the chosen elements in row-major
    order, and `count` is how many there are.

    Without `capacity` there are `count` values, so no operand can be mapped.
    With it there are always `capacity`: spare ones are 0, and elements that do
    not fit are left out, but still counted.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_BoolTensor:$mask,
    OptionalAttr<Vmap_IntAttr>:$capacity,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$values, RankedTensorOf<[I64]>:$count);
}

def Vmap_MaskedSelectGradOp : Vmap_Primitive<"masked_select_grad",
    [AllElementTypesMatch<["input", "grad"]>]> {
  let summary = "Deals the elements of a vector out to where a mask is true";
  let description = [{
    The gradient of selecting by a mask. The result has the shape that `input`
    and `mask` broadcast to; the elements of `input` are not read. Where the
    mask is true for the k-th time in row-major order, the result is `grad[k]`.
    It is 0 elsewhere, and after `grad` has run out.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_BoolTensor:$mask,
    Vmap_Tensor:$grad,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

//===----------------------------------------------------------------------===//
// Finding indices
//===----------------------------------------------------------------------===//

def Vmap_SearchSortedOp : Vmap_Primitive<"search_sorted",
    [AllElementTypesMatch<["sequence", "values"]>]> {
  let summary = "Finds where values would go in a sorted sequence";
  let description = [{
    For each value, the number of elements of `sequence` that are less than it,
    or with `right` that are not greater. NaN is greater than every number. The
    result has the shape of `values`, and elements of `dtype`, by default
    i64.

    `sequence` ascends along its last axis. If it is 1-D it serves `values` of
    any shape; otherwise the two agree on all axes but the last. With `sorter`,
    `sequence` may be in any order, and `sorter` lists its positions from the
    least element to the greatest. A position out of range is clamped.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$sequence,
    Vmap_NumberTensor:$values,
    Optional<Vmap_IndexTensor>:$sorter,
    Vmap_Flag<"false">:$right,
    OptionalAttr<TypeAttrOf<AnyTypeOf<[I32, I64]>>>:$dtype,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_IntegerTensor:$result);
}

def Vmap_NonzeroOp : Vmap_Primitive<"nonzero"> {
  let summary = "Lists the positions of the elements that are not zero";
  let description = [{
    Each row of `positions` holds the indices of one such element, in row-major
    order, and `count` is how many there are. NaN is not zero.

    Without `capacity` there are `count` rows, so `input` cannot be mapped. With
    it there are always `capacity` rows: spare ones hold `fill_value`, and
    positions that do not fit are left out, but still counted.

    ```mlir
    %positions, %count = vmap.nonzero %x {capacity = 5}
        : (tensor<3x4xf32>) -> (tensor<5x2xi64>, tensor<i64>)
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    OptionalAttr<Vmap_IntAttr>:$capacity,
    Vmap_Int<"0">:$fill_value,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs
    RankedTensorOf<[I64]>:$positions,
    RankedTensorOf<[I64]>:$count
  );
}

def Vmap_UniqueConsecutiveOp : Vmap_Primitive<"unique_consecutive"> {
  let summary = "Keeps one element of each run of equal ones";
  let description = [{
    Compares neighbouring slices along `axis` or, without it, neighbouring
    elements in row-major order. NaN equals nothing. The results are:

    - `values`: the first of each run;
    - `inverse`: for each slice or element, the number of its run;
    - `lengths`: the length of each run;
    - `count`: the number of runs.

    Without `capacity`, `values` and `lengths` have `count` entries, so `input`
    cannot be mapped. With it they always have `capacity`: spare ones are 0, and
    runs that do not fit are left out, but still numbered and counted.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    OptionalAttr<Vmap_IntAttr>:$axis,
    OptionalAttr<Vmap_IntAttr>:$capacity,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs
    Vmap_Tensor:$values,
    RankedTensorOf<[I64]>:$inverse,
    RankedTensorOf<[I64]>:$lengths,
    RankedTensorOf<[I64]>:$count
  );
}

def Vmap_UniqueOp : Vmap_Primitive<"unique", [SameOperandsElementType]> {
  let summary = "Keeps the first of all equal elements";
  let description = [{
    `values` has the distinct elements in the row-major order of their first
    appearance, not sorted. NaN equals nothing. The results and `capacity` are
    those of `vmap.unique_consecutive`, with all equal elements as one run.
    Spare values are the 0-d `padding`, if there is one.

    ```mlir
    // [5, 2, 5, 7] gives [5, 2, 7, 0], [0, 1, 0, 2], [2, 1, 1, 0] and 3.
    %values, %inverse, %lengths, %count = vmap.unique %x {capacity = 4}
        : (tensor<4xi32>)
        -> (tensor<4xi32>, tensor<4xi64>, tensor<4xi64>, tensor<i64>)
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Optional<Vmap_Tensor>:$padding,
    OptionalAttr<Vmap_IntAttr>:$capacity,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs
    Vmap_Tensor:$values,
    RankedTensorOf<[I64]>:$inverse,
    RankedTensorOf<[I64]>:$lengths,
    RankedTensorOf<[I64]>:$count
  );
}

#endif // VMAP_IR_GATHEROPS_TD
