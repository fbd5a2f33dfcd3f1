//===- MapOps.td - The map and the ops used inside it ------*- tablegen -*-===//

#ifndef VMAP_IR_MAPOPS_TD
#define VMAP_IR_MAPOPS_TD

include "VmapDialect/IR/Attributes.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Vmap_MapOp : Vmap_Op<"map",
    [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "Runs its body on each example of a batch";
  let description = [{
    The operands and results are batched, and the body is written for one
    example. `in_axes` says which axis of each operand runs over the examples,
    and `out_axes` where they are stacked in each result. The body may use
    values from outside, which all examples share. One example of a 1-D tensor
    is a scalar or a 0-d tensor, as the body prefers.

    ```mlir
    %y = vmap.map(%x, %w) in_axes <1, none> out_axes <0>
        : (tensor<4x8xf32>, tensor<4xf32>) -> tensor<8x4xf32> {
    ^bb0(%column: tensor<4xf32>, %weights: tensor<4xf32>):
      %product = arith.mulf %column, %weights : tensor<4xf32>
      vmap.yield %product : tensor<4xf32>
    }
    ```

    The axis `ragged` stands for two operands or results: the examples' rows laid
    end to end, and then their offsets. The body has one value for the two.

    The optional attributes follow the keyword `attributes`:

    - `axis_size`: the batch size. Required if no operand is mapped.
    - `axis_name`: how ops in a nested map refer to this one.
    - `chunk_size`: run at most this many examples at a time.
    - `memory_limit`: choose the chunk size so that the intermediate values of
      a chunk take at most this many bytes.
  }];

  let arguments = (ins
    Variadic<AnyType>:$inputs,
    Vmap_AxesAttr:$in_axes,
    Vmap_AxesAttr:$out_axes,
    OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$axis_size,
    OptionalAttr<StrAttr>:$axis_name,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$chunk_size,
    OptionalAttr<ConfinedAttr<I64Attr, [IntPositive]>>:$memory_limit
  );
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$region);

  let builders = [
    // Leaves the region without a block.
    OpBuilder<(ins "::mlir::TypeRange":$resultTypes,
                   "::mlir::ValueRange":$inputs,
                   "::llvm::ArrayRef<BatchAxis>":$inAxes,
                   "::llvm::ArrayRef<BatchAxis>":$outAxes)>
  ];
  let assemblyFormat = [{
    `(` $inputs `)` `in_axes` $in_axes `out_axes` $out_axes
    attr-dict-with-keyword `:` functional-type($inputs, $results) $region
  }];
  let hasRegionVerifier = 1;

  let extraClassDeclaration = [{
    /// Returns the batch axis of an operand or result, never negative.
    BatchAxis getInAxis(unsigned position);
    BatchAxis getOutAxis(unsigned position);

    /// Returns the batch size, or ShapedType::kDynamic if no type or attribute
    /// tells it.
    int64_t getStaticBatchSize();

    /// Returns the values that the body yields.
    ::mlir::OperandRange getYieldedValues();
  }];
}

def Vmap_YieldOp : Vmap_Op<"yield",
    [HasParent<"MapOp">, Pure, ReturnLike, Terminator]> {
  let summary = "Gives the results of one example";
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ /* Yields nothing. */ }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

// These depend on the map around them, so they are not speculatable. The read
// effect keeps CSE from merging one with its twin in an enclosing map.
def Vmap_BatchResource : Resource<"::mlir::vmap::BatchResource">;
class Vmap_BatchOp<string mnemonic, list<Trait> traits = []>
    : Vmap_Op<mnemonic,
              traits # [MemoryEffects<[MemRead<Vmap_BatchResource>]>]>;

def Vmap_AxisIndexOp : Vmap_BatchOp<"axis_index"> {
  let summary = "The position of this example in the batch";
  let description = [{
    Counts in the whole batch, however it is chunked. `over` names an enclosing
    map by its `axis_name`; the default is the innermost.

    ```mlir
    %i = vmap.axis_index
    %j = vmap.axis_index over "models"
    ```
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$axis_name);
  let results = (outs Index:$result);
  let assemblyFormat = "(`over` $axis_name^)? attr-dict";
}

def Vmap_AxisSizeOp : Vmap_BatchOp<"axis_size"> {
  let summary = "The number of examples in the batch";
  let description = [{
    Counts the whole batch, however it is chunked. `over` is as in
    `vmap.axis_index`.

    ```mlir
    %n = vmap.axis_size
    ```
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$axis_name);
  let results = (outs Index:$result);
  let assemblyFormat = "(`over` $axis_name^)? attr-dict";
}

def Vmap_BatchReduceKind : I32EnumAttr<"BatchReduceKind",
    "a reduction over the batch", [
  I32EnumAttrCase<"Sum", 0, "sum">,
  I32EnumAttrCase<"Max", 1, "max">,
  I32EnumAttrCase<"Min", 2, "min">,
  I32EnumAttrCase<"Mean", 3, "mean">,
]> {
  let cppNamespace = "::mlir::vmap";
}

def Vmap_BatchReduceElement
    : AnyTypeOf<[AnySignlessInteger, Index, F16, BF16, F32, F64]>;

def Vmap_BatchReduceOp : Vmap_BatchOp<"batch_reduce",
    [SameOperandsAndResultType]> {
  let summary = "Combines a value across the examples, element by element";
  let description = [{
    All examples run up to this op, and then all go on with the same result.
    It is refused in code that only some examples run. `over` is as in
    `vmap.axis_index`.

    `max` and `min` propagate NaN and read integers as signed; on `i1` they are
    "any" and "all". `mean` needs floats. `f16` and `bf16` are summed in `f32`.
    An empty batch gives the identity of the reduction, and NaN for `mean`.

    ```mlir
    %total = vmap.batch_reduce sum %gradient : tensor<256x128xf32>
    %worst = vmap.batch_reduce max %loss over "models" : f32
    ```
  }];
  let arguments = (ins
    Vmap_BatchReduceKind:$kind,
    AnyTypeOf<[Vmap_BatchReduceElement,
               RankedTensorOf<[Vmap_BatchReduceElement]>]>:$input,
    OptionalAttr<StrAttr>:$axis_name
  );
  let results = (outs AnyType:$result);
  let assemblyFormat =
      "$kind $input (`over` $axis_name^)? attr-dict `:` type($input)";
  let hasVerifier = 1;
}

def Vmap_ExampleOp : Vmap_Op<"example", [Pure]> {
  let summary = "Marks a value as one example of a batched tensor";
  let description = [{
    `--vmap` uses this op while it works and leaves none behind. A batching rule
    reads it to find the batched tensor behind an operand, and puts it on the
    results that it builds. `batch_size` ties the marker to its map.

    ```mlir
    %column = vmap.example %x along 1 of %size : tensor<4x?xf32> -> tensor<4xf32>
    ```
  }];
  let arguments = (ins
    AnyRankedTensor:$batched,
    ConfinedAttr<I64Attr, [IntNonNegative]>:$axis,
    Index:$batch_size
  );
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $batched `along` $axis `of` $batch_size attr-dict
    `:` type($batched) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Vmap_BorrowOp
    : Vmap_Op<"borrow", [Pure, AllTypesMatch<["input", "result"]>]> {
  let summary = "Gives idle examples the value of an active one";
  let description = [{
    `--vmap` uses this op while it works and leaves none behind. In code that
    only some examples should run, the others borrow the operands of an op that
    could trap, and so do what an active example does anyway.

    ```mlir
    %divisor = vmap.borrow %n unless %active : i32
    ```
  }];
  let arguments = (ins AnyType:$input, I1:$active);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$input `unless` $active attr-dict `:` type($input)";
}

#endif // VMAP_IR_MAPOPS_TD
