// RUN: vmap-test-primitives %s

func.func @upsample_nearest_1d(%x: tensor<2x3x5xf32>)
    -> (tensor<2x3x7xf32>, tensor<2x3x8xf32>, tensor<2x3x10xf32>)
    attributes {row.names = ["UpsampleNearest1D"], row.family = "fold-into-leading"} {
  %y0 = vmap.resize %x {output_size = array<i64: 7>} : (tensor<2x3x5xf32>) -> tensor<2x3x7xf32>
  %y1 = vmap.resize %x {scales = array<f64: 1.7>} : (tensor<2x3x5xf32>) -> tensor<2x3x8xf32>
  %y2 = vmap.resize %x {scales = array<f64: 2.1>} : (tensor<2x3x5xf32>) -> tensor<2x3x10xf32>
  return %y0, %y1, %y2 : tensor<2x3x7xf32>, tensor<2x3x8xf32>, tensor<2x3x10xf32>
}

func.func @upsample_nearest_2d(%x: tensor<1x2x3x5xi32> {row.range = [-99, 99]})
    -> (tensor<1x2x5x3xi32>, tensor<1x2x4x3xi32>)
    attributes {row.names = ["UpsampleNearest2D"], row.family = "fold-into-leading",
                row.types = [i8]} {
  %y0 = vmap.resize %x {output_size = array<i64: 5, 3>}
      : (tensor<1x2x3x5xi32>) -> tensor<1x2x5x3xi32>
  %y1 = vmap.resize %x {output_size = array<i64: 4, 3>, coordinate_mode = "half_pixel"}
      : (tensor<1x2x3x5xi32>) -> tensor<1x2x4x3xi32>
  return %y0, %y1 : tensor<1x2x5x3xi32>, tensor<1x2x4x3xi32>
}

func.func @upsample_nearest_3d(%x: tensor<1x2x2x3x4xf32>) -> tensor<1x2x3x3x3xf32>
    attributes {row.names = ["UpsampleNearest3D"], row.family = "fold-into-leading", row.types = []} {
  %y = vmap.resize %x {scales = array<f64: 1.5, 1.1, 0.75>}
      : (tensor<1x2x2x3x4xf32>) -> tensor<1x2x3x3x3xf32>
  return %y : tensor<1x2x3x3x3xf32>
}

func.func @resize_nearest_align_corners(%x: tensor<1x2x3x4xf32>) -> tensor<1x2x5x3xf32>
    attributes {row.types = []} {
  %y = vmap.resize %x {output_size = array<i64: 5, 3>, coordinate_mode = "align_corners"}
      : (tensor<1x2x3x4xf32>) -> tensor<1x2x5x3xf32>
  return %y : tensor<1x2x5x3xf32>
}

func.func @upsample_linear_1d(%x: tensor<2x3x5xf32>)
    -> (tensor<2x3x8xf32>, tensor<2x3x8xf32>)
    attributes {row.names = ["UpsampleLinear1D"], row.family = "fold-into-leading", row.types = []} {
  %y0 = vmap.resize %x {scales = array<f64: 1.7>, mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<2x3x5xf32>) -> tensor<2x3x8xf32>
  %y1 = vmap.resize %x {scales = array<f64: 1.7>, mode = "linear",
      coordinate_mode = "align_corners"}
      : (tensor<2x3x5xf32>) -> tensor<2x3x8xf32>
  return %y0, %y1 : tensor<2x3x8xf32>, tensor<2x3x8xf32>
}

func.func @upsample_bilinear_2d(%x: tensor<1x2x3x5xf32>)
    -> (tensor<1x2x5x3xf32>, tensor<1x2x4x1xf32>)
    attributes {row.names = ["UpsampleBilinear2D"], row.family = "fold-into-leading"} {
  %y0 = vmap.resize %x {output_size = array<i64: 5, 3>, mode = "linear",
      coordinate_mode = "half_pixel"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x5x3xf32>
  %y1 = vmap.resize %x {output_size = array<i64: 4, 1>, mode = "linear",
      coordinate_mode = "align_corners"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x4x1xf32>
  return %y0, %y1 : tensor<1x2x5x3xf32>, tensor<1x2x4x1xf32>
}

func.func @upsample_trilinear_3d(%x: tensor<1x2x2x3x4xf32>)
    -> (tensor<1x2x3x3x3xf32>, tensor<1x2x3x2x5xf32>)
    attributes {row.names = ["UpsampleTrilinear3D"], row.family = "fold-into-leading",
                row.types = []} {
  %y0 = vmap.resize %x {scales = array<f64: 1.5, 1.1, 0.8>, mode = "linear",
      coordinate_mode = "half_pixel"}
      : (tensor<1x2x2x3x4xf32>) -> tensor<1x2x3x3x3xf32>
  %y1 = vmap.resize %x {output_size = array<i64: 3, 2, 5>, mode = "linear",
      coordinate_mode = "align_corners"}
      : (tensor<1x2x2x3x4xf32>) -> tensor<1x2x3x2x5xf32>
  return %y0, %y1 : tensor<1x2x3x3x3xf32>, tensor<1x2x3x2x5xf32>
}

func.func @resize_linear_1d(%x: tensor<2x3x5xf32>)
    -> (tensor<2x3x7xf32>, tensor<2x3x7xf32>)
    attributes {row.names = ["ResizeLinear1D"], row.family = "fold-into-leading", row.types = []} {
  %y0 = vmap.resize %x {output_size = array<i64: 7>, mode = "linear",
      coordinate_mode = "align_corners"}
      : (tensor<2x3x5xf32>) -> tensor<2x3x7xf32>
  %y1 = vmap.resize %x {output_size = array<i64: 7>, mode = "linear",
      coordinate_mode = "half_pixel"}
      : (tensor<2x3x5xf32>) -> tensor<2x3x7xf32>
  return %y0, %y1 : tensor<2x3x7xf32>, tensor<2x3x7xf32>
}

func.func @resize_bilinear(%x: tensor<1x2x3x5xf32>)
    -> (tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>)
    attributes {row.names = ["ResizeBilinearV2"], row.family = "fold-into-leading", row.types = []} {
  %y0 = vmap.resize %x {output_size = array<i64: 5, 4>, mode = "linear",
      coordinate_mode = "asymmetric"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x5x4xf32>
  %y1 = vmap.resize %x {output_size = array<i64: 5, 4>, mode = "linear",
      coordinate_mode = "align_corners"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x5x4xf32>
  %y2 = vmap.resize %x {output_size = array<i64: 5, 4>, mode = "linear",
      coordinate_mode = "half_pixel"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x5x4xf32>
  return %y0, %y1, %y2 : tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>
}

func.func @resize_linear_1d_grad(%dy: tensor<2x1x11xf32>, %x: tensor<2x1x3xf32>)
    -> (tensor<2x1x3xf32>, tensor<2x1x3xf32>)
    attributes {row.names = ["ResizeLinear1DGrad"], row.family = "fold-into-leading"} {
  %y0 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "align_corners"}
      : (tensor<2x1x11xf32>, tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
  %y1 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<2x1x11xf32>, tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
  return %y0, %y1 : tensor<2x1x3xf32>, tensor<2x1x3xf32>
}

func.func @resize_bilinear_grad(%dy: tensor<1x2x5x3xf32>, %x: tensor<1x2x3x7xf32>)
    -> (tensor<1x2x3x7xf32>, tensor<1x2x3x7xf32>, tensor<1x2x3x7xf32>)
    attributes {row.names = ["ResizeBilinearGrad"], row.family = "fold-into-leading",
                row.types = []} {
  %y0 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "asymmetric"}
      : (tensor<1x2x5x3xf32>, tensor<1x2x3x7xf32>) -> tensor<1x2x3x7xf32>
  %y1 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "align_corners"}
      : (tensor<1x2x5x3xf32>, tensor<1x2x3x7xf32>) -> tensor<1x2x3x7xf32>
  %y2 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<1x2x5x3xf32>, tensor<1x2x3x7xf32>) -> tensor<1x2x3x7xf32>
  return %y0, %y1, %y2 : tensor<1x2x3x7xf32>, tensor<1x2x3x7xf32>, tensor<1x2x3x7xf32>
}

func.func @resize_grad_single_element(%dy: tensor<1x2x4x1xf32>, %x: tensor<1x2x1x3xf32>)
    -> (tensor<1x2x1x3xf32>, tensor<1x2x1x3xf32>)
    attributes {row.types = []} {
  %y0 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "align_corners"}
      : (tensor<1x2x4x1xf32>, tensor<1x2x1x3xf32>) -> tensor<1x2x1x3xf32>
  %y1 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<1x2x4x1xf32>, tensor<1x2x1x3xf32>) -> tensor<1x2x1x3xf32>
  return %y0, %y1 : tensor<1x2x1x3xf32>, tensor<1x2x1x3xf32>
}

func.func @resize_nearest_grad(%dy: tensor<1x2x7x3xf32>, %x: tensor<1x2x3x5xf32>)
    -> tensor<1x2x3x5xf32>
    attributes {row.types = []} {
  %y = vmap.resize_grad %dy, %x : (tensor<1x2x7x3xf32>, tensor<1x2x3x5xf32>) -> tensor<1x2x3x5xf32>
  return %y : tensor<1x2x3x5xf32>
}

func.func @grid_sample_2d(%x: tensor<2x2x3x4xf32>,
    %grid: tensor<2x2x5x2xf32> {row.range = [-2.0, 2.0]})
    -> (tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>)
    attributes {row.names = ["GridSampler2D"], row.family = "native-batch"} {
  %y0 = vmap.grid_sample %x, %grid
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  %y1 = vmap.grid_sample %x, %grid {padding_mode = "border", align_corners = true}
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  %y2 = vmap.grid_sample %x, %grid {padding_mode = "reflection"}
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  return %y0, %y1, %y2 : tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>
}

func.func @grid_sample_2d_nearest(%x: tensor<2x2x3x4xf32>,
    %grid: tensor<2x2x5x2xf32> {row.range = [-2.0, 2.0]})
    -> (tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>)
    attributes {row.types = []} {
  %y0 = vmap.grid_sample %x, %grid {mode = "nearest"}
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  %y1 = vmap.grid_sample %x, %grid {mode = "nearest", padding_mode = "border"}
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  %y2 = vmap.grid_sample %x, %grid {mode = "nearest", padding_mode = "reflection",
      align_corners = true}
      : (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>) -> tensor<2x2x2x5xf32>
  return %y0, %y1, %y2 : tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>, tensor<2x2x2x5xf32>
}

func.func @grid_sample_3d(%x: tensor<1x2x1x3x4xf32>,
    %grid: tensor<1x2x3x2x3xf32> {row.range = [-1.5, 1.5]})
    -> (tensor<1x2x2x3x2xf32>, tensor<1x2x2x3x2xf32>)
    attributes {row.names = ["GridSampler3D"], row.family = "native-batch", row.types = []} {
  %y0 = vmap.grid_sample %x, %grid
      : (tensor<1x2x1x3x4xf32>, tensor<1x2x3x2x3xf32>) -> tensor<1x2x2x3x2xf32>
  %y1 = vmap.grid_sample %x, %grid {padding_mode = "reflection", align_corners = true}
      : (tensor<1x2x1x3x4xf32>, tensor<1x2x3x2x3xf32>) -> tensor<1x2x2x3x2xf32>
  return %y0, %y1 : tensor<1x2x2x3x2xf32>, tensor<1x2x2x3x2xf32>
}

func.func @crop_and_resize(%x: tensor<2x4x5x2xf32>,
    %boxes: tensor<3x4xf32> {row.range = [-0.2, 1.2]},
    %box_index: tensor<3xi32> {row.range = [0, 1]})
    -> (tensor<3x3x4x2xf32>, tensor<3x1x3x2xf32>)
    attributes {row.names = ["CropAndResize"], row.family = "native-batch"} {
  %y0 = vmap.crop_and_resize %x, %boxes, %box_index {crop_size = array<i64: 3, 4>,
      extrapolation_value = 7.0}
      : (tensor<2x4x5x2xf32>, tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x3x4x2xf32>
  %y1 = vmap.crop_and_resize %x, %boxes, %box_index {crop_size = array<i64: 1, 3>,
      method = "nearest"}
      : (tensor<2x4x5x2xf32>, tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x1x3x2xf32>
  return %y0, %y1 : tensor<3x3x4x2xf32>, tensor<3x1x3x2xf32>
}

func.func @crop_and_resize_v2(%x: tensor<2x4x5x2xi32> {row.range = [0, 99]},
    %boxes: tensor<3x4xf32> {row.range = [0.0, 0.99]},
    %box_index: tensor<3xi32> {row.range = [0, 1]}) -> tensor<3x3x4x2xf32>
    attributes {row.types = []} {
  %y = vmap.crop_and_resize %x, %boxes, %box_index {crop_size = array<i64: 3, 4>,
      method = "bilinear_v2"}
      : (tensor<2x4x5x2xi32>, tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x3x4x2xf32>
  return %y : tensor<3x3x4x2xf32>
}

func.func @grid_sample_2d_grad(%dy: tensor<2x2x2x5xf32>, %x: tensor<2x2x3x4xf32>,
    %grid: tensor<2x2x5x2xf32> {row.range = [-2.0, 2.0]})
    -> (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>, tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>)
    attributes {row.names = ["GridSampler2DGrad"], row.family = "native-batch", row.types = [f16]} {
  %dx0, %dgrid0 = vmap.grid_sample_grad %dy, %x, %grid {padding_mode = "border",
      align_corners = true}
      : (tensor<2x2x2x5xf32>, tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>)
      -> (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>)
  %dx1, %dgrid1 = vmap.grid_sample_grad %dy, %x, %grid {padding_mode = "reflection"}
      : (tensor<2x2x2x5xf32>, tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>)
      -> (tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>)
  return %dx0, %dgrid0, %dx1, %dgrid1
      : tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>, tensor<2x2x3x4xf32>, tensor<2x2x5x2xf32>
}

func.func @grid_sample_3d_grad(%dy: tensor<1x2x2x3x1xf32>, %x: tensor<1x2x2x3x4xf32>,
    %grid: tensor<1x2x3x1x3xf32> {row.range = [-1.5, 1.5]})
    -> (tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>, tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>)
    attributes {row.names = ["GridSampler3DGrad"], row.family = "native-batch", row.types = []} {
  %dx0, %dgrid0 = vmap.grid_sample_grad %dy, %x, %grid
      : (tensor<1x2x2x3x1xf32>, tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>)
      -> (tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>)
  %dx1, %dgrid1 = vmap.grid_sample_grad %dy, %x, %grid {mode = "nearest"}
      : (tensor<1x2x2x3x1xf32>, tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>)
      -> (tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>)
  return %dx0, %dgrid0, %dx1, %dgrid1
      : tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>, tensor<1x2x2x3x4xf32>, tensor<1x2x3x1x3xf32>
}

func.func @resize_3d_grad(%dy: tensor<1x2x3x5x2xf32>, %x: tensor<1x2x2x3x4xf32>)
    -> (tensor<1x2x2x3x4xf32>, tensor<1x2x2x3x4xf32>)
    attributes {row.names = ["UpsampleNearest3DGrad", "UpsampleTrilinear3DGrad"],
                row.family = "fold-into-leading", row.types = []} {
  %dx0 = vmap.resize_grad %dy, %x
      : (tensor<1x2x3x5x2xf32>, tensor<1x2x2x3x4xf32>) -> tensor<1x2x2x3x4xf32>
  %dx1 = vmap.resize_grad %dy, %x {mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<1x2x3x5x2xf32>, tensor<1x2x2x3x4xf32>) -> tensor<1x2x2x3x4xf32>
  return %dx0, %dx1 : tensor<1x2x2x3x4xf32>, tensor<1x2x2x3x4xf32>
}
