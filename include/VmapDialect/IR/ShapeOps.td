//===- ShapeOps.td - Shape primitives ----------------------*- tablegen -*-===//

#ifndef VMAP_IR_SHAPEOPS_TD
#define VMAP_IR_SHAPEOPS_TD

include "VmapDialect/IR/Window.td"

//===----------------------------------------------------------------------===//
// Rearranging and repeating
//===----------------------------------------------------------------------===//

def Vmap_ReshapeOp : Vmap_Primitive<"reshape"> {
  let summary = "Gives the elements another shape, in row-major order";
  let description = [{
    One entry of `shape` may be -1, for the extent that keeps the number of
    elements. `shape` replaces `num_axes` axes from `axis` on, which by default
    is all of them.

    ```mlir
    %y = vmap.reshape %x {shape = array<i64: -1, 4>}
        : (tensor<?x6xf32>) -> tensor<?x4xf32>
    %flat = vmap.reshape %images {shape = array<i64: -1>, axis = 1}
        : (tensor<?x3x4x4xf32>) -> tensor<?x48xf32>
    ```
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    DenseI64ArrayAttr:$shape,
    Vmap_Int<"0">:$axis,
    OptionalAttr<Vmap_IntAttr>:$num_axes
  );
  let results = (outs Vmap_Tensor:$result);
  let extraMembers = [{
    /// Returns the first axis that `shape` replaces, and the one after the last.
    std::pair<int64_t, int64_t> getReplacedAxes();
  }];
}

def Vmap_BroadcastToOp : Vmap_Primitive<"broadcast_to"> {
  let summary = "Stretches a tensor to a shape, as in NumPy";
  let description = [{
    The shapes are lined up at their ends. An entry of -1 keeps the input's
    extent. Only an extent that is 1 in the input's type stretches.
  }];
  let arguments = (ins Vmap_Tensor:$input, DenseI64ArrayAttr:$shape);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_TileOp : Vmap_Primitive<"tile"> {
  let summary = "Repeats a whole tensor along each axis";
  let description = [{
    Each extent is multiplied by its entry of `multiples`. The two are lined up
    at their ends, and the shorter is extended with ones.
  }];
  let arguments = (ins Vmap_Tensor:$input, DenseI64ArrayAttr:$multiples);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_StackOp : Vmap_Primitive<"stack", [SameOperandsElementType]> {
  let summary = "Joins tensors of one shape along a new axis";
  let description = "Slice k of the result along `axis` is input k.";
  let arguments = (ins Variadic<Vmap_Tensor>:$inputs, Vmap_Int<"0">:$axis);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_MeshgridOp : Vmap_Primitive<"meshgrid", [SameOperandsElementType]> {
  let summary = "Spreads coordinate vectors over the grid that they span";
  let description = [{
    With `indexing = "ij"`, result k holds the 1-D input k along axis k, and
    repeats it along the others. With `"xy"`, the default, the first two axes
    change places.
  }];
  let arguments = (ins
    Variadic<Vmap_Tensor>:$inputs,
    Vmap_Choice<["xy", "ij"]>:$indexing,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Variadic<Vmap_Tensor>:$grids);
}

def Vmap_ReverseSequenceOp : Vmap_Primitive<"reverse_sequence"> {
  let summary = "Reverses the start of each sequence";
  let description = [{
    In slice `i` along `batch_dim`, reverses the first `lengths[i]` entries
    along `seq_dim`. A length is clamped to `[0, n]`.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_IndexTensor:$lengths,
    Vmap_IntAttr:$seq_dim,
    Vmap_Int<"0">:$batch_dim,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_SpaceToBatchOp : Vmap_Primitive<"space_to_batch"> {
  let summary = "Moves the offsets within blocks of an image to its first axis";
  let description = [{
    `input` is `[N, C..., spatial...]`, with an entry of `block_shape` for each
    spatial axis. `padding` lists the zeros to add before and after each, which
    must leave whole blocks. With `k` the row-major number of the offset `o...`
    within a block,

        result[k * N + n, c..., p...] = padded[n, c..., p... * block_shape + o...]
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_SpatialAttr:$block_shape,
    OptionalAttr<Vmap_PaddingAttr>:$padding,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_BatchToSpaceOp : Vmap_Primitive<"batch_to_space"> {
  let summary = "Inverse of `vmap.space_to_batch`";
  let description = [{
    Interleaves the slices of the first axis into blocks, and then cuts off the
    amounts `crops` before and after each spatial axis.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_SpatialAttr:$block_shape,
    OptionalAttr<Vmap_PaddingAttr>:$crops,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_Tensor:$result);
}

//===----------------------------------------------------------------------===//
// Slicing
//===----------------------------------------------------------------------===//

def Vmap_SplitOp : Vmap_Primitive<"split"> {
  let summary = "Cuts a tensor into equal parts along an axis";
  let description = "`output_num` must divide the extent of `axis`.";
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_Int<"0">:$axis,
    Vmap_Int<"1">:$output_num
  );
  let results = (outs Variadic<Vmap_Tensor>:$parts);
}

def Vmap_UnstackOp : Vmap_Primitive<"unstack"> {
  let summary = "Takes a tensor apart along an axis";
  let description = [{
    Result k is slice k along `axis`, without that axis. `num` is the extent of
    `axis`, and is needed only where that is dynamic.
  }];
  let arguments = (ins
    Vmap_Tensor:$input,
    Vmap_Int<"0">:$axis,
    OptionalAttr<Vmap_IntAttr>:$num
  );
  let results = (outs Variadic<Vmap_Tensor>:$slices);
}

defvar Vmap_Subscript = (ins
  DenseI64ArrayAttr:$begin,
  DenseI64ArrayAttr:$end,
  DenseI64ArrayAttr:$strides,
  Vmap_Int<"0">:$begin_mask,
  Vmap_Int<"0">:$end_mask,
  Vmap_Int<"0">:$ellipsis_mask,
  Vmap_Int<"0">:$new_axis_mask,
  Vmap_Int<"0">:$shrink_axis_mask
);

def Vmap_StridedSliceOp : Vmap_Primitive<"strided_slice"> {
  let summary = "Applies a Python subscript";
  let description = [{
    Term `i` of the subscript is `begin[i]:end[i]:strides[i]`. As in Python, a
    negative bound counts from the end, bounds are clamped, a negative stride
    walks backwards, and axes without a term are taken whole.

    Bit `i` of a mask changes term `i`, and the first of these that applies
    decides:

    | mask | term |
    |---|---|
    | `ellipsis_mask` | `...`, of which there is at most one |
    | `new_axis_mask` | `None`, a new axis of extent 1 |
    | `shrink_axis_mask` | the index `begin[i]`, which must be in range |
    | `begin_mask`, `end_mask` | the range without that bound |

    ```mlir
    // x[1:, ..., 0]
    %y = vmap.strided_slice %x {
        begin = array<i64: 1, 0, 0>, end = array<i64: 0, 0, 0>,
        strides = array<i64: 1, 1, 1>,
        end_mask = 1, ellipsis_mask = 2, shrink_axis_mask = 4}
        : (tensor<5x6x7xf32>) -> tensor<4x6xf32>
    ```
  }];
  let arguments = !con((ins Vmap_Tensor:$input), Vmap_Subscript);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_StridedSliceGradOp : Vmap_Primitive<"strided_slice_grad"> {
  let summary = "Gradient of `vmap.strided_slice`";
  let description = [{
    A tensor of `shape` that holds `grad` where the subscript would read, and 0
    elsewhere.
  }];
  let arguments = !con((ins Vmap_Tensor:$grad, DenseI64ArrayAttr:$shape),
                       Vmap_Subscript, (ins Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_Tensor:$result);
}

//===----------------------------------------------------------------------===//
// Evenly spaced numbers
//===----------------------------------------------------------------------===//

def Vmap_LinspaceOp : Vmap_Primitive<"linspace", [SameOperandsElementType]> {
  let summary = "A given number of evenly spaced values";
  let description = [{
    `num` values from the 0-d `start` to the 0-d `stop`, both included. A single
    value is `start`.
  }];
  let arguments = (ins
    Vmap_FloatTensor:$start,
    Vmap_FloatTensor:$stop,
    Vmap_IntAttr:$num,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_RangeOp : Vmap_Primitive<"range", [SameOperandsElementType]> {
  let summary = "Values a given step apart";
  let description = [{
    `start + i * step` for `i` below `count`, which is
    `ceil((stop - start) / step)`. The operands are 0-d. The count is 0 if
    `step` is 0 or leads away from `stop`, or if an operand is NaN.

    Without `capacity` there are `count` values, so no operand can be mapped,
    and more than `maxlen` of them are an error at run time. With it there are
    always `capacity`: spare ones are 0, and values that do not fit are left
    out, but still counted.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$start,
    Vmap_NumberTensor:$stop,
    Vmap_NumberTensor:$step,
    Vmap_Int<"1000000">:$maxlen,
    OptionalAttr<Vmap_IntAttr>:$capacity,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_NumberTensor:$values, RankedTensorOf<[I64]>:$count);
}

#endif // VMAP_IR_SHAPEOPS_TD
