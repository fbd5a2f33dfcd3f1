//===- PoolingOps.td - Pooling primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_POOLINGOPS_TD
#define VMAP_IR_POOLINGOPS_TD

include "VmapDialect/IR/Window.td"

defvar Vmap_PoolAttrs = !con((ins Vmap_SpatialAttr:$kernel), Vmap_WindowAttrs,
                             (ins Vmap_Flag<"false">:$ceil_mode));

defvar Vmap_ArgmaxTensor = RankedTensorOf<[I32, I64]>;
defvar Vmap_ArgmaxType =
    (ins OptionalAttr<TypeAttrOf<AnyTypeOf<[I32, I64]>>>:$argmax_type);
defvar Vmap_ArgmaxScope = (ins Vmap_Choice<["plane", "sample"]>:$argmax_scope);

def Vmap_AvgPoolOp : Vmap_Primitive<"avg_pool"> {
  let summary = "Mean of each window of an image";
  let description = [{
    A window of the extents `kernel` slides over each channel. The attributes
    `strides`, `dilations`, `pad_mode`, `padding` and `data_format` are those of
    `vmap.conv`. Padding must be narrower than the window, and does not count
    towards the mean.

    With `ceil_mode`, a last window that reaches past the padded image is kept,
    unless it would start after the image itself.

    ```mlir
    %y = vmap.avg_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>}
        : (tensor<2x3x6x6xf32>) -> tensor<2x3x3x3xf32>
    ```
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input), Vmap_PoolAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_AvgPoolGradOp
    : Vmap_Primitive<"avg_pool_grad", [SameOperandsElementType]> {
  let summary = "Gradient of `vmap.avg_pool`";
  let description = [{
    Spreads each element of `grad` evenly over its window. `input` is that of
    the forward op, and gives only the shape of the result.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$grad),
                       Vmap_PoolAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_MaxPoolOp : Vmap_Primitive<"max_pool"> {
  let summary = "Maximum of each window of an image";
  let description = [{
    The windows are those of `vmap.avg_pool`. Padding is ignored, and a window
    that holds a NaN gives NaN.
  }];
  let arguments = !con((ins Vmap_NumberTensor:$input), Vmap_PoolAttrs);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_MaxPoolWithArgmaxOp : Vmap_Primitive<"max_pool_with_argmax"> {
  let summary = "Maximum of each window of an image, and where it is";
  let description = [{
    `vmap.max_pool`, with the position of each window's first maximum, or of its
    last NaN. The position has the type `argmax_type`, by default `i64`, and
    counts in row-major order within the `argmax_scope`:

    - `"plane"`: the spatial axes, as in MindSpore's MaxPoolWithArgmaxV2.
    - `"sample"`: the channels as well, as in its MaxPoolWithArgmax.

    A dilated window that misses the image gives the type's lowest value and -1.
    `strides` is 1 by default here too; MaxPoolWithArgmaxV2 uses the kernel.
  }];
  let arguments = !con((ins Vmap_NumberTensor:$input), Vmap_PoolAttrs,
                       Vmap_ArgmaxType, Vmap_ArgmaxScope);
  let results = (outs Vmap_NumberTensor:$result, Vmap_ArgmaxTensor:$argmax);
}

class Vmap_MaxPoolDerivative<string mnemonic>
    : Vmap_Primitive<mnemonic, [AllElementTypesMatch<["input", "grad"]>]> {
  let arguments = !con((ins Vmap_NumberTensor:$input, Vmap_NumberTensor:$grad,
                            Optional<Vmap_ArgmaxTensor>:$argmax),
                       Vmap_PoolAttrs, Vmap_ArgmaxScope);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_MaxPoolGradOp : Vmap_MaxPoolDerivative<"max_pool_grad"> {
  let summary = "Gradient of `vmap.max_pool`";
  let description = [{
    Adds each element of `grad` at the position of its window's maximum, into
    zeros of the shape of `input`. The positions are `argmax` or, without it,
    what `vmap.max_pool_with_argmax` finds in `input`. A position outside its
    own window adds nothing.
  }];
}

def Vmap_MaxPoolGradGradOp : Vmap_MaxPoolDerivative<"max_pool_grad_grad"> {
  let summary = "Gradient of `vmap.max_pool_grad`";
  let description = [{
    Reads `grad`, which has the shape of `input`, at the position of each
    window's maximum. The positions are those of `vmap.max_pool_grad`, and one
    outside its own window reads 0.
  }];
}

def Vmap_AdaptiveAvgPoolOp : Vmap_Primitive<"adaptive_avg_pool"> {
  let summary = "Means of windows that are sized to give a chosen shape";
  let description = [{
    Pools the last axes of `input` to the extents `output_size`, where -1 keeps
    an extent. At least one axis comes before them. When `n` elements become
    `m`, window `i` reaches from `floor(i * n / m)` up to, but not including,
    `ceil((i + 1) * n / m)`.

    ```mlir
    %y = vmap.adaptive_avg_pool %x {output_size = array<i64: 1, 1>}
        : (tensor<2x3x7x7xf32>) -> tensor<2x3x1x1xf32>
    ```
  }];
  let arguments = (ins Vmap_FloatTensor:$input, DenseI64ArrayAttr:$output_size);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_AdaptiveMaxPoolOp : Vmap_Primitive<"adaptive_max_pool"> {
  let summary = "Maxima of windows that are sized to give a chosen shape";
  let description = [{
    `vmap.max_pool_with_argmax` on the windows of `vmap.adaptive_avg_pool`.
    Positions count within the pooled axes.
  }];
  let arguments = !con((ins Vmap_NumberTensor:$input,
                            DenseI64ArrayAttr:$output_size), Vmap_ArgmaxType);
  let results = (outs Vmap_NumberTensor:$result, Vmap_ArgmaxTensor:$argmax);
}

def Vmap_AdaptiveMaxPoolGradOp : Vmap_Primitive<"adaptive_max_pool_grad",
    [AllElementTypesMatch<["input", "grad"]>]> {
  let summary = "Gradient of `vmap.adaptive_max_pool`";
  let description = [{
    Adds each element of `grad` at its position in `argmax`, into zeros of the
    shape of `input`. A position outside the pooled axes adds nothing.
  }];
  let arguments = (ins Vmap_NumberTensor:$input, Vmap_NumberTensor:$grad,
                       Vmap_ArgmaxTensor:$argmax,
                       DenseI64ArrayAttr:$output_size);
  let results = (outs Vmap_NumberTensor:$result);
}

#endif // VMAP_IR_POOLINGOPS_TD
