//===- LinearOps.td - Linear primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_LINEAROPS_TD
#define VMAP_IR_LINEAROPS_TD

include "VmapDialect/IR/Primitive.td"

def Vmap_MatmulOp : Vmap_Primitive<"matmul", [SameOperandsElementType]> {
  let summary = "Matrix product, as in NumPy";
  let description = [{
    Multiplies `[..., M, K]` by `[..., K, N]`. The leading axes broadcast. A
    vector stands for one row on the left or one column on the right, and the
    result then lacks that axis. `transpose_a` and `transpose_b` swap the last
    two axes of an operand first.

    Products of f16 and bf16 are summed in f32. Integers wrap around.

    ```mlir
    %c = vmap.matmul %a, %b {transpose_b = true}
        : (tensor<8x2x3xf32>, tensor<4x3xf32>) -> tensor<8x2x4xf32>
    ```
  }];
  let arguments = (ins Vmap_NumberTensor:$a, Vmap_NumberTensor:$b,
                       Vmap_Flag<"false">:$transpose_a,
                       Vmap_Flag<"false">:$transpose_b,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_DenseOp : Vmap_Primitive<"dense", [SameOperandsElementType]> {
  let summary = "Fully connected layer";
  let description = [{
    `input * transpose(weight) + bias`, from `[..., K]` to `[..., N]`. `weight`
    is `[N, K]`, and the optional `bias` is `[N]` or holds one number. With a
    weight of `[K]` the result is `[...]`.

    Products of f16 and bf16 are summed in f32. Integers wrap around.

    ```mlir
    %y = vmap.dense %x, %w, %b
        : (tensor<784xf32>, tensor<10x784xf32>, tensor<10xf32>) -> tensor<10xf32>
    ```
  }];
  let arguments = (ins Vmap_NumberTensor:$input, Vmap_NumberTensor:$weight,
                       Optional<Vmap_NumberTensor>:$bias,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_BiasAddOp : Vmap_Primitive<"bias_add", [SameOperandsElementType]> {
  let summary = "Adds a number to each channel";
  let description = [{
    Adds `bias`, of shape `[C]`, along the channels of `input`. They are on
    axis 1 in the formats `"NCHW"` and `"NCDHW"` and on the last axis in
    `"NHWC"`, whatever the rank.
  }];
  let arguments = (ins Vmap_NumberTensor:$input, Vmap_NumberTensor:$bias,
                       Vmap_Choice<["NCHW", "NHWC", "NCDHW"]>:$data_format,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_BiasAddGradOp : Vmap_Primitive<"bias_add_grad"> {
  let summary = "Gradient of the bias of bias_add";
  let description = "Sums `grad` over all axes but that of the channels.";
  let arguments = (ins Vmap_NumberTensor:$grad,
                       Vmap_Choice<["NCHW", "NHWC", "NCDHW"]>:$data_format,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_PdistOp : Vmap_Primitive<"pdist"> {
  let summary = "Distances between all pairs of rows";
  let description = [{
    The `p`-norm of `x[i] - x[j]` for each `i < j`, in the order (0, 1), (0, 2),
    ..., (1, 2), ... It takes `[N, M]` to `[N * (N - 1) / 2]`.

    `p` must not be negative. If it is 0, the distance counts the elements that
    differ; if it is infinite, it is the largest difference.
  }];
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_Real<"2.0">:$p,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_CdistOp : Vmap_Primitive<"cdist", [SameOperandsElementType]> {
  let summary = "Distances between the rows of two matrices";
  let description = [{
    The `p`-norm of `x[i] - y[j]`, with `p` as in `vmap.pdist`. It takes
    `[..., P, M]` and `[..., R, M]` to `[..., P, R]`, and the leading axes
    broadcast. The differences are formed, so near rows lose no digits.
  }];
  let arguments = (ins Vmap_FloatTensor:$x, Vmap_FloatTensor:$y,
                       Vmap_Real<"2.0">:$p, Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_CdistGradOp : Vmap_Primitive<"cdist_grad", [SameOperandsElementType]> {
  let summary = "Gradient of the first operand of `vmap.cdist`";
  let description = [{
    Takes the gradient of that op's result, and its operands. The result has the
    broadcast leading axes. A difference of 0 adds nothing. For the gradient of
    `y`, swap the operands and transpose `grad`.
  }];
  let arguments = (ins Vmap_FloatTensor:$grad, Vmap_FloatTensor:$x,
                       Vmap_FloatTensor:$y, Vmap_Real<"2.0">:$p,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_LINEAROPS_TD
