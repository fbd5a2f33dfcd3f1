//===- ResampleOps.td - Resample primitives ----------------*- tablegen -*-===//

#ifndef VMAP_IR_RESAMPLEOPS_TD
#define VMAP_IR_RESAMPLEOPS_TD

include "VmapDialect/IR/Window.td"

defvar Vmap_ResizeAttrs = (ins
  Vmap_Choice<["nearest", "linear"]>:$mode,
  OptionalAttr<Vmap_Choice<["asymmetric", "half_pixel", "align_corners"]>
                   .baseAttr>:$coordinate_mode
);

def Vmap_ResizeOp : Vmap_Primitive<"resize"> {
  let summary = "Resizes the spatial axes of an image";
  let description = [{
    `input` is `[N, C, spatial...]`. The new extents are either `output_size` or
    `floor(extent * scales)`. When `n` elements become `m`, element `i` comes
    from the coordinate that `coordinate_mode` gives, clamped to the image:

    | `coordinate_mode` | coordinate | MindSpore's default for |
    |---|---|---|
    | `"asymmetric"` | `i * n/m` | UpsampleNearest, ResizeBilinearV2 |
    | `"half_pixel"` | `(i + 1/2) * n/m - 1/2` | the other upsamples |
    | `"align_corners"` | `i * (n-1)/(m-1)` | ResizeLinear1D |

    With `scales`, `1/scale` replaces `n/m`, unless `m` is `n` or, in nearest
    mode, `2n`.

    The `mode` `"linear"` interpolates along each axis, needs floats, and has no
    default `coordinate_mode`. `"nearest"` is asymmetric by default; it then
    rounds the coordinate down, and otherwise to the nearest, with halves up.

    ```mlir
    %y = vmap.resize %x {scales = array<f64: 2.0, 2.0>, mode = "linear",
                         coordinate_mode = "half_pixel"}
        : (tensor<1x3x4x5xf32>) -> tensor<1x3x8x10xf32>
    ```
  }];
  let arguments = !con((ins Vmap_NumberTensor:$input,
                            OptionalAttr<Vmap_SpatialAttr>:$output_size,
                            OptionalAttr<DenseF64ArrayAttr>:$scales),
                       Vmap_ResizeAttrs);
  let results = (outs Vmap_NumberTensor:$result);
}

def Vmap_ResizeGradOp
    : Vmap_Primitive<"resize_grad", [SameOperandsElementType]> {
  let summary = "Gradient of `vmap.resize`";
  let description = [{
    The forward op has the spatial extents of `grad` as its `output_size`.
    `input` is its operand, and gives only the shape of the result.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$grad, Vmap_FloatTensor:$input),
                       Vmap_ResizeAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

defvar Vmap_GridSampleArguments = (ins
  Vmap_FloatTensor:$input,
  Vmap_FloatTensor:$grid,
  Vmap_Choice<["linear", "nearest"]>:$mode,
  Vmap_Choice<["zeros", "border", "reflection"]>:$padding_mode,
  Vmap_Flag<"false">:$align_corners,
  Vmap_Int<"0">:$batch_rank
);

def Vmap_GridSampleOp
    : Vmap_Primitive<"grid_sample", [SameOperandsElementType]> {
  let summary = "Samples an image at given coordinates";
  let description = [{
    `input` is `[N, C, spatial...]` with `d` spatial axes, `grid` is
    `[N, positions..., d]` with `d` axes of positions, and the result is
    `[N, C, positions...]`. The grid lists the coordinate of the last spatial
    axis first. -1 and 1 are the outer edges of the image or, with
    `align_corners`, the centres of its outermost elements.

    - `mode`: `"linear"` interpolates along each axis (MindSpore's "bilinear"),
      and `"nearest"` rounds halves away from zero.
    - `padding_mode`: outside the image are `"zeros"`, the elements of its
      `"border"`, or its `"reflection"`.
    - `batch_rank`: further leading axes, which broadcast between the operands.

    A coordinate that is NaN reads 0. So does an infinite one, except with
    `"border"`.
  }];
  let arguments = Vmap_GridSampleArguments;
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_GridSampleGradOp
    : Vmap_Primitive<"grid_sample_grad", [SameOperandsElementType]> {
  let summary = "Gradients of `vmap.grid_sample`";
  let description = [{
    Takes the gradient of that op's result, and then its operands and
    attributes. The gradient of the grid is 0 in nearest mode, and where the
    padding holds a coordinate at the border. A result that is not used is not
    computed.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$grad), Vmap_GridSampleArguments);
  let results = (outs Vmap_FloatTensor:$input_grad, Vmap_FloatTensor:$grid_grad);
}

def Vmap_CropAndResizeOp : Vmap_Primitive<"crop_and_resize"> {
  let summary = "Cuts boxes out of images, and resizes them to one size";
  let description = [{
    `input` is `[N, H, W, C]`. Row `i` of `boxes` is `[y1, x1, y2, x2]` in the
    image `box_index[i]`, where 0 and 1 are the image's first and last element.
    The result is `[boxes, crop_size..., C]`, of the element type of `boxes`.

    - The `method`s `"bilinear"` and `"nearest"` sample evenly from corner to
      corner, or at the centre for a crop size of 1. A sample outside the image
      is `extrapolation_value`.
    - `"bilinear_v2"` crops the elements from `trunc(y1 * H)` to `trunc(y2 * H)`
      inclusive, and likewise for `x`, and resizes them with half-pixel
      coordinates. The image's border repeats outside it.
    - `batch_rank` counts further leading axes, which broadcast among the
      operands.

    A box with a NaN, or with a `box_index` outside `[0, N)`, is filled with
    `extrapolation_value`.
  }];
  let arguments = (ins
    Vmap_NumberTensor:$input,
    Vmap_FloatTensor:$boxes,
    Vmap_IndexTensor:$box_index,
    ConfinedAttr<Vmap_SpatialAttr, [DenseArrayCount<2>]>:$crop_size,
    Vmap_Choice<["bilinear", "nearest", "bilinear_v2"]>:$method,
    Vmap_Real<"0.0">:$extrapolation_value,
    Vmap_Int<"0">:$batch_rank
  );
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_RESAMPLEOPS_TD
