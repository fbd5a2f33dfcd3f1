//===- ScatterOps.td - Scatter primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_SCATTEROPS_TD
#define VMAP_IR_SCATTEROPS_TD

include "VmapDialect/IR/Primitive.td"

class Vmap_ScatterPrimitive<string mnemonic, dag attributes = (ins)>
    : Vmap_Primitive<mnemonic, [AllElementTypesMatch<["input", "updates"]>]> {
  let arguments = !con(
    (ins Vmap_Tensor:$input, Vmap_IndexTensor:$indices, Vmap_Tensor:$updates),
    attributes,
    (ins Vmap_Choice<["none", "add", "sub", "mul", "div", "max", "min"]>
             :$reduction,
         Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_ScatterOp
    : Vmap_ScatterPrimitive<"scatter", (ins Vmap_Int<"0">:$axis)> {
  let summary = "Updates slices along an axis";
  let description = [{
    Returns `input` with `updates[a..., i..., c...]` applied to the element
    `[a..., indices[i...], c...]`, where `a...` runs over the axes before
    `axis`. A 0-d `updates` is applied to every such element.

    `reduction` says how: `"none"`, the default, replaces the element, and
    `"add"`, `"sub"`, `"mul"`, `"div"`, `"max"` and `"min"` combine it with the
    update. `"max"` and `"min"` propagate NaN. On integers `"div"` rounds
    towards zero, and an update of 0 is skipped. An element of `f16` or `bf16`
    accumulates in `f32`, and is rounded after its last update.

    The updates are applied one by one in row-major order, so among duplicate
    indices the last one wins, and rounding is the same on every run. A negative
    index counts from the end. An update at an index outside `[-n, n)` is
    skipped.

    ```mlir
    %y = vmap.scatter %x, %rows, %u {reduction = "add"}
        : (tensor<9x4xf32>, tensor<2xi32>, tensor<2x4xf32>) -> tensor<9x4xf32>
    ```
  }];
}

def Vmap_ScatterNdOp : Vmap_ScatterPrimitive<"scatter_nd"> {
  let summary = "Updates slices by tuples of indices";
  let description = [{
    Returns `input` with `updates[i..., c...]` applied to the element
    `[indices[i..., 0], indices[i..., 1], ..., c...]`. The last axis of
    `indices` holds the tuples, and its extent must be static.

    `reduction`, a 0-d `updates`, and indices that are duplicate, negative or
    out of range are as in `vmap.scatter`.
  }];
}

def Vmap_ScatterElementsOp
    : Vmap_ScatterPrimitive<"scatter_elements", (ins Vmap_Int<"0">:$axis)> {
  let summary = "Updates each element by its own index along an axis";
  let description = [{
    Returns `input` with `updates[a..., i, c...]` applied to the element
    `[a..., indices[a..., i, c...], c...]`. `indices` has the rank of `input`
    and is no larger on any axis but `axis`.

    `reduction`, a 0-d `updates`, and indices that are duplicate, negative or
    out of range are as in `vmap.scatter`.
  }];
}

def Vmap_SegmentReduceOp : Vmap_Primitive<"segment_reduce"> {
  let summary = "Combines the slices that have the same segment id";
  let description = [{
    `result[s, c...]` is the `reduction` of all `input[i..., c...]` with
    `segment_ids[i...] == s`, taken in row-major order. The ids need not be
    sorted, and one outside `[0, num_segments)` is skipped.

    Every segment starts from what an empty one gives: 0 for `"sum"`, the
    default, 1 for `"prod"`, the lowest finite value of the type for `"max"`,
    and the highest for `"min"`.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$input,
    Vmap_IndexTensor:$segment_ids,
    Vmap_IntAttr:$num_segments,
    Vmap_Choice<["sum", "prod", "max", "min"]>:$reduction,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_NoRepeatNgramOp : Vmap_Primitive<"no_repeat_ngram"> {
  let summary = "Rules out the tokens that would repeat an n-gram";
  let description = [{
    The last axis of `tokens` is a sequence, and that of `log_probs` scores each
    token that could follow it; their other axes agree. A token's score becomes
    the lowest finite value of its type if the last `ngram_size` tokens would
    then be a run that the sequence already holds. A token outside the
    vocabulary has no score to change.
  }];
  let arguments = (ins
    Vmap_IndexTensor:$tokens,
    Vmap_FloatTensor:$log_probs,
    Vmap_Int<"1">:$ngram_size,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_SCATTEROPS_TD
