//===- CombinatorOps.td - Primitives that take a body ------*- tablegen -*-===//

#ifndef VMAP_IR_COMBINATOROPS_TD
#define VMAP_IR_COMBINATOROPS_TD

include "VmapDialect/IR/Primitive.td"

// These ops only move elements and hand them to a body, so any number will do.
def Vmap_MovedTensor
    : RankedTensorOf<[AnySignlessInteger, Index, AnyFloat, AnyComplex]>;
def Vmap_StartTensor : RankedTensorOf<[AnySignlessInteger, Index]>;
def Vmap_AxisList : DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">;

// A primitive with a body on scalars, which ends in `vmap.return`. After the
// elements, the body takes an `index` for each of the `batch_rank` batch axes:
// through these it finds its own example in what it captures.
class Vmap_Combinator<string mnemonic, list<Trait> traits = []>
    : Vmap_Primitive<mnemonic, [RecursiveMemoryEffects, SingleBlock] # traits> {
  let results = (outs Variadic<Vmap_MovedTensor>:$results);
  let regions = (region SizedRegion<1>:$body_region);
  let assemblyFormat = [{
    operands attr-dict `:` functional-type(operands, results) $body_region
  }];
  let hasRegionVerifier = 1;
}

def Vmap_SortOp : Vmap_Combinator<"sort"> {
  let summary = "Sorts tensors together along an axis, by a comparator";
  let description = [{
    The inputs have one shape. Each line along `axis`, by default the last, is
    put in order, and all inputs move alike. The body takes a left and a right
    element of the first input, then of the second, and so on. It returns
    whether left comes strictly before right. The sort is stable, and takes
    O(n log n) steps.

    A body that only compares two floats, as below, takes NaN for the highest
    number. If any other is no strict weak order, the result is some permutation
    of the line.

    The body may use values from outside, shared or mapped. With a `batch_rank`
    it also takes, last, its position on each batch axis.

    ```mlir
    %sorted, %order = vmap.sort %x, %iota
        : (tensor<8xf32>, tensor<8xi32>) -> (tensor<8xf32>, tensor<8xi32>) {
    ^bb0(%left: f32, %right: f32, %i: i32, %j: i32):
      %less = arith.cmpf olt, %left, %right : f32
      vmap.return %less : i1
    }
    ```
  }];
  let arguments = (ins
    Variadic<Vmap_MovedTensor>:$inputs,
    Vmap_Int<"-1">:$axis,
    Vmap_Int<"0">:$batch_rank
  );
}

def Vmap_ScanOp : Vmap_Combinator<"scan"> {
  let summary = "Running totals along an axis, under an associative body";
  let description = [{
    The inputs have one shape. Along `axis`, by default the last, the first
    total is the first element, and each later one is the body's result for the
    total before it and its own element. The body takes the total of every
    input and then the element of every input, and returns the new totals. It
    need not commute. With `reverse`, the scan starts at the end. It takes
    linear time. A plain sum of `f16` or `bf16` accumulates in `f32`.

    The body may use values from outside, as that of `vmap.sort` may.

    ```mlir
    %sums = vmap.scan %x : (tensor<8xf32>) -> tensor<8xf32> {
    ^bb0(%total: f32, %element: f32):
      %sum = arith.addf %total, %element : f32
      vmap.return %sum : f32
    }
    ```
  }];
  let arguments = (ins
    Variadic<Vmap_MovedTensor>:$inputs,
    Vmap_Int<"-1">:$axis,
    Vmap_Flag<"false">:$reverse,
    Vmap_Int<"0">:$batch_rank
  );
}

// How windows lie in an indexed tensor, and side by side in a dense one.
defvar Vmap_WindowLayout = (ins
  Vmap_AxisList:$window_axes,
  Vmap_AxisList:$collapsed_axes,
  Vmap_AxisList:$input_batching_axes,
  Vmap_AxisList:$indices_batching_axes,
  Vmap_AxisList:$indexed_axes,
  Vmap_IntAttr:$index_vector_axis,
  Vmap_Flag<"false">:$unsigned_indices
);

def Vmap_GatherWindowsOp : Vmap_Primitive<"gather_windows"> {
  let summary = "Reads a window at each of many starts";
  let description = [{
    This is StableHLO's `gather`. Each vector along `index_vector_axis` of
    `indices` is the start of a window of `input`; if that is the rank of
    `indices`, each element is. A start is clamped so that its window fits.

    | attribute | meaning | in StableHLO |
    |---|---|---|
    | `indexed_axes` | The axis of `input` for each part of a start. On the others, windows start at 0. | `start_index_map` |
    | `window_sizes` | The window's extent on each axis of `input` | `slice_sizes` |
    | `collapsed_axes` | Axes of `input` that a window drops. Its extent there is 1, or 0 for a result of zeros. | `collapsed_slice_dims` |
    | `input_batching_axes`, `indices_batching_axes` | Pairs of axes on which a start and its window have the same position. A window drops these too. | `operand_batching_dims`, `start_indices_batching_dims` |
    | `window_axes` | The axes of the result that run over a window. The others run over the starts. | `offset_dims` |

    A window size of -1 is the extent on that axis of `window_like`, whose
    elements are not read, or else of `input`. The extent of `indices` on
    `index_vector_axis` must be static.

    ```mlir
    %pairs = vmap.gather_windows %x, %starts
        {indexed_axes = array<i64: 0>, index_vector_axis = 1,
         window_axes = array<i64: 1>, window_sizes = array<i64: 2>}
        : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
    ```
  }];
  let arguments = !con(
    (ins Vmap_MovedTensor:$input, Vmap_StartTensor:$indices,
         Optional<Vmap_MovedTensor>:$window_like,
         DenseI64ArrayAttr:$window_sizes),
    Vmap_WindowLayout,
    (ins Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_MovedTensor:$result);
}

def Vmap_ScatterWindowsOp
    : Vmap_Combinator<"scatter_windows", [SameVariadicOperandSize]> {
  let summary = "Updates a window at each of many starts, through a body";
  let description = [{
    This is StableHLO's `scatter`. The operands are inputs of one shape,
    `indices`, and as many updates of one shape. The updates lie as the result
    of `vmap.gather_windows` does, whose attributes these are, and their extents
    give the window's. The body takes the present element of every input and
    then the element of every update, and returns the new elements.

    Windows are applied one by one, in the row-major order of their starts. One
    that does not fit is skipped, as in XLA; with `partial_windows`, only its
    elements that lie outside are. The time is that of the updates alone, unless
    an input is needed afterwards.

    The body may use values from outside, as that of `vmap.sort` may.

    ```mlir
    %y = vmap.scatter_windows %x, %starts, %pairs
        {indexed_axes = array<i64: 0>, index_vector_axis = 1,
         window_axes = array<i64: 1>}
        : (tensor<9xf32>, tensor<4xi32>, tensor<4x2xf32>) -> tensor<9xf32> {
    ^bb0(%present: f32, %update: f32):
      %sum = arith.addf %present, %update : f32
      vmap.return %sum : f32
    }
    ```
  }];
  let arguments = !con(
    (ins Variadic<Vmap_MovedTensor>:$inputs, Vmap_StartTensor:$indices,
         Variadic<Vmap_MovedTensor>:$updates),
    Vmap_WindowLayout,
    (ins Vmap_Flag<"false">:$partial_windows, Vmap_Int<"0">:$batch_rank));
}

def Vmap_ReturnOp : Vmap_Op<"return",
    [ParentOneOf<["SortOp", "ScanOp", "ScatterWindowsOp"]>, Pure, Terminator]> {
  let summary = "Gives the results of a primitive's body";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

#endif // VMAP_IR_COMBINATOROPS_TD
