//===- ConvolutionOps.td - Convolution primitives ----------*- tablegen -*-===//

#ifndef VMAP_IR_CONVOLUTIONOPS_TD
#define VMAP_IR_CONVOLUTIONOPS_TD

include "VmapDialect/IR/Window.td"

defvar Vmap_ConvAttrs = !con(Vmap_WindowAttrs,
                             (ins Vmap_Int<"1">:$groups,
                                  Vmap_Int<"0">:$batch_rank));

def Vmap_ConvOp : Vmap_Primitive<"conv", [SameOperandsElementType]> {
  let summary = "Convolution over any number of spatial axes";
  let description = [{
    The cross-correlation

        result[n, f, p] = sum(input[n, c, p * stride + k * dilation - before]
                              * weight[f, c, k] for all c and k)

    where the input is 0 outside its bounds.

    - `data_format`: with `"NCHW"` the input is `[N, C, spatial...]` and the
      weight `[F, C / groups, kernel...]`. With `"NHWC"` both have their second
      axis last. Either name stands for any number of spatial axes.
    - `strides`, `dilations`: one entry for each spatial axis, by default 1.
    - `pad_mode`: `"valid"` does not pad. `"same"` pads just enough for
      `ceil(extent / stride)` positions, with the larger half at the end.
      `"pad"` takes `padding`, which lists the amounts before and after each
      spatial axis: top, bottom, left, right.
    - `groups`: splits the channels and the filters into that many independent
      convolutions.
    - `batch_rank`: the number of further leading axes of both operands. They
      broadcast against each other, and each entry is a convolution of its own.

    ```mlir
    %y = vmap.conv %x, %w {strides = array<i64: 2, 2>, pad_mode = "same"}
        : (tensor<1x3x8x8xf32>, tensor<16x3x3x3xf32>) -> tensor<1x16x4x4xf32>
    ```
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$weight),
                       Vmap_ConvAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_ConvTransposeOp
    : Vmap_Primitive<"conv_transpose", [SameOperandsElementType]> {
  let summary = "Transposed convolution: the input gradient of `vmap.conv`";
  let description = [{
    `weight` and the attributes are those of a `vmap.conv`. `input` has the
    shape of that op's result, and the result has the shape of its input.

    With strides, several spatial extents convolve to the same one, and
    `output_size` chooses among them. Without it, an extent `n` and a dilated
    kernel that spans `k` elements give:

    - `"valid"`: `(n - 1) * stride + max(k, stride)`. A dynamic `k` must not be
      less than the stride.
    - `"same"`: `n * stride`.
    - `"pad"`: `(n - 1) * stride + k - before - after + output_padding`, where
      `output_padding` is less than the stride or the dilation.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$weight,
                            OptionalAttr<Vmap_SpatialAttr>:$output_size,
                            OptionalAttr<Vmap_PaddingAttr>:$output_padding),
                       Vmap_ConvAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_ConvWeightGradOp
    : Vmap_Primitive<"conv_weight_grad", [SameOperandsElementType]> {
  let summary = "The weight gradient of `vmap.conv`";
  let description = [{
    `input` and the attributes are those of a `vmap.conv` whose weight has the
    spatial extents `kernel`, and `grad` has the shape of its result. The
    gradient is summed over the samples `N`.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$grad,
                            Vmap_SpatialAttr:$kernel), Vmap_ConvAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_Im2ColOp : Vmap_Primitive<"im2col"> {
  let summary = "Copies out the windows of an image";
  let description = [{
    Takes `[N, C, spatial...]` to `[N, C, K, L]`: the `K` elements of each of
    the `L` windows, both in row-major order. The windows are those of
    `vmap.conv`, and padding reads 0. `data_format` must be `"NCHW"`.
  }];
  let arguments = !con((ins Vmap_Tensor:$input, Vmap_SpatialAttr:$kernel),
                       Vmap_WindowAttrs);
  let results = (outs Vmap_Tensor:$result);
}

def Vmap_Col2ImOp : Vmap_Primitive<"col2im"> {
  let summary = "Adds up overlapping windows into an image";
  let description = [{
    `input` is `[N, C, K, L]`: the `K` elements of each of the `L` windows of an
    image with the spatial extents `output_size`, both in row-major order. Each
    is added at its place in the image, and those in the padding are dropped.
    The windows are those of `vmap.conv`. `data_format` must be `"NCHW"`.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input,
                            Vmap_SpatialAttr:$output_size,
                            Vmap_SpatialAttr:$kernel), Vmap_WindowAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_DeformableOffsetsOp
    : Vmap_Primitive<"deformable_offsets", [SameOperandsElementType]> {
  let summary = "Samples the displaced windows of a deformable convolution";
  let description = [{
    Lays out the two-dimensional windows of `vmap.conv` side by side, so that a
    convolution with `strides = kernel` completes the deformable one. Each
    element of each window is displaced, sampled bilinearly and scaled.

    `offsets` has one spatial position for each window. Its channels are
    `[3, groups, kernel height, kernel width]`: the displacement along the
    width, that along the height, and the scale, for each group of input
    channels. The input is 0 outside its bounds and at a position that is NaN.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$offsets,
                            Vmap_SpatialAttr:$kernel), Vmap_ConvAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_DeformableOffsetsGradOp
    : Vmap_Primitive<"deformable_offsets_grad", [SameOperandsElementType]> {
  let summary = "Gradients of `vmap.deformable_offsets`";
  let description = [{
    Takes the operands and attributes of that op, and the gradient of its
    result. A result that is not used is not computed.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$offsets,
                            Vmap_FloatTensor:$grad, Vmap_SpatialAttr:$kernel),
                       Vmap_ConvAttrs);
  let results = (outs Vmap_FloatTensor:$input_grad,
                      Vmap_FloatTensor:$offsets_grad);
}

#endif // VMAP_IR_CONVOLUTIONOPS_TD
