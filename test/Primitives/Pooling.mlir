// RUN: vmap-test-primitives %s

func.func @avg_pool(%x: tensor<2x3x5x4xf32>)
    -> (tensor<2x3x2x2xf32>, tensor<2x3x3x4xf32>)
    attributes {row.names = ["AvgPool"], row.family = "fold-into-leading"} {
  %y0 = vmap.avg_pool %x {kernel = array<i64: 2, 3>, strides = array<i64: 2, 1>}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x2x2xf32>
  %y1 = vmap.avg_pool %x {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>, pad_mode = "same"}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x3x4xf32>
  return %y0, %y1 : tensor<2x3x2x2xf32>, tensor<2x3x3x4xf32>
}

// Rounding up adds a row of windows, but no column: it would start in the padding.
func.func @avg_pool_ceil_nhwc(%x: tensor<1x4x5x2xf32>) -> tensor<1x3x3x2xf32>
    attributes {row.types = []} {
  %y = vmap.avg_pool %x {kernel = array<i64: 3, 2>, strides = array<i64: 2, 2>, pad_mode = "pad",
      padding = array<i64: 1, 1, 1, 1>, ceil_mode = true, data_format = "NHWC"}
      : (tensor<1x4x5x2xf32>) -> tensor<1x3x3x2xf32>
  return %y : tensor<1x3x3x2xf32>
}

func.func @avg_pool_grad(%x: tensor<2x3x5x4xf32>, %dy: tensor<2x3x3x4xf32>) -> tensor<2x3x5x4xf32>
    attributes {row.names = ["AvgPoolGrad"], row.family = "fold-into-leading"} {
  %y = vmap.avg_pool_grad %x, %dy {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>,
      pad_mode = "same"}
      : (tensor<2x3x5x4xf32>, tensor<2x3x3x4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

func.func @avg_pool_grad_nhwc(%x: tensor<1x5x4x3xf32>, %dy: tensor<1x2x2x3xf32>)
    -> tensor<1x5x4x3xf32>
    attributes {row.types = []} {
  %y = vmap.avg_pool_grad %x, %dy {kernel = array<i64: 2, 3>, strides = array<i64: 2, 1>,
      data_format = "NHWC"}
      : (tensor<1x5x4x3xf32>, tensor<1x2x2x3xf32>) -> tensor<1x5x4x3xf32>
  return %y : tensor<1x5x4x3xf32>
}

func.func @max_pool(%x: tensor<2x3x5x4xf32>)
    -> (tensor<2x3x2x2xf32>, tensor<2x3x3x4xf32>)
    attributes {row.names = ["MaxPool"], row.family = "fold-into-leading"} {
  %y0 = vmap.max_pool %x {kernel = array<i64: 2, 3>, strides = array<i64: 2, 1>}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x2x2xf32>
  %y1 = vmap.max_pool %x {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>, pad_mode = "same"}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x3x4xf32>
  return %y0, %y1 : tensor<2x3x2x2xf32>, tensor<2x3x3x4xf32>
}

func.func @max_pool_nhwc(%x: tensor<1x4x4x3xf32>)
    -> (tensor<1x2x2x3xf32>, tensor<1x2x2x3xf32>, tensor<1x2x2x3xi64>)
    attributes {row.types = []} {
  %y0 = vmap.max_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>,
      data_format = "NHWC"}
      : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  %y1, %argmax1 = vmap.max_pool_with_argmax %x {kernel = array<i64: 2, 2>,
      strides = array<i64: 2, 2>, data_format = "NHWC", argmax_scope = "sample"}
      : (tensor<1x4x4x3xf32>) -> (tensor<1x2x2x3xf32>, tensor<1x2x2x3xi64>)
  return %y0, %y1, %argmax1 : tensor<1x2x2x3xf32>, tensor<1x2x2x3xf32>, tensor<1x2x2x3xi64>
}

func.func @max_pool_with_argmax(%x: tensor<2x3x5x4xf32>)
    -> (tensor<2x3x2x2xf32>, tensor<2x3x2x2xi32>)
    attributes {row.names = ["MaxPoolWithArgmax"], row.family = "fold-into-leading"} {
  %y, %argmax = vmap.max_pool_with_argmax %x {kernel = array<i64: 2, 3>, strides = array<i64: 2, 1>,
      argmax_scope = "sample", argmax_type = i32}
      : (tensor<2x3x5x4xf32>) -> (tensor<2x3x2x2xf32>, tensor<2x3x2x2xi32>)
  return %y, %argmax : tensor<2x3x2x2xf32>, tensor<2x3x2x2xi32>
}

func.func @max_pool_with_argmax_v2(%x: tensor<2x1x4x6xf32>)
    -> (tensor<2x1x3x3xf32>, tensor<2x1x3x3xi64>)
    attributes {row.names = ["MaxPoolWithArgmaxV2"], row.family = "fold-into-leading",
                row.types = []} {
  %y, %argmax = vmap.max_pool_with_argmax %x {kernel = array<i64: 3, 2>, strides = array<i64: 2, 2>,
      dilations = array<i64: 1, 2>, pad_mode = "pad", padding = array<i64: 1, 1, 0, 0>,
      ceil_mode = true}
      : (tensor<2x1x4x6xf32>) -> (tensor<2x1x3x3xf32>, tensor<2x1x3x3xi64>)
  return %y, %argmax : tensor<2x1x3x3xf32>, tensor<2x1x3x3xi64>
}

// NaN wins, and -inf still beats the padding.
func.func @max_pool_not_finite(%x: tensor<1x1x2x4xf32>)
    -> (tensor<1x1x1x3xf32>, tensor<1x1x1x3xf32>, tensor<1x1x1x3xi64>)
    attributes {row.types = []} {
  %y0 = vmap.max_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>, pad_mode = "pad",
      padding = array<i64: 0, 0, 1, 1>}
      : (tensor<1x1x2x4xf32>) -> tensor<1x1x1x3xf32>
  %y1, %argmax1 = vmap.max_pool_with_argmax %x {kernel = array<i64: 2, 2>,
      strides = array<i64: 2, 2>, pad_mode = "pad", padding = array<i64: 0, 0, 1, 1>}
      : (tensor<1x1x2x4xf32>) -> (tensor<1x1x1x3xf32>, tensor<1x1x1x3xi64>)
  return %y0, %y1, %argmax1 : tensor<1x1x1x3xf32>, tensor<1x1x1x3xf32>, tensor<1x1x1x3xi64>
}

// Negative integers, with ties.
func.func @max_pool_3d(%x: tensor<1x2x3x4x5xi32> {row.range = [-9, -1]})
    -> (tensor<1x2x2x2x2xi32>, tensor<1x2x2x2x2xi64>)
    attributes {row.names = ["MaxPool3DWithArgmax"], row.family = "fold-into-leading",
                row.types = [i8]} {
  %y, %argmax = vmap.max_pool_with_argmax %x {kernel = array<i64: 2, 3, 2>,
      strides = array<i64: 1, 2, 3>, pad_mode = "pad", padding = array<i64: 0, 0, 1, 1, 1, 1>}
      : (tensor<1x2x3x4x5xi32>) -> (tensor<1x2x2x2x2xi32>, tensor<1x2x2x2x2xi64>)
  return %y, %argmax : tensor<1x2x2x2x2xi32>, tensor<1x2x2x2x2xi64>
}

func.func @max_pool_grad(%x: tensor<2x3x5x4xf32>, %dy: tensor<2x3x3x4xf32>) -> tensor<2x3x5x4xf32>
    attributes {row.names = ["MaxPoolGrad"], row.family = "fold-into-leading"} {
  %y = vmap.max_pool_grad %x, %dy {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>,
      pad_mode = "same"}
      : (tensor<2x3x5x4xf32>, tensor<2x3x3x4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

func.func @max_pool_grad_with_argmax(%x: tensor<2x1x4x6xf32>, %dy: tensor<2x1x3x3xf32>,
    %argmax: tensor<2x1x3x3xi64> {row.recorded}) -> tensor<2x1x4x6xf32>
    attributes {row.names = ["MaxPoolGradWithArgmaxV2"], row.family = "fold-into-leading",
                row.types = []} {
  %y = vmap.max_pool_grad %x, %dy, %argmax {kernel = array<i64: 3, 2>, strides = array<i64: 2, 2>,
      dilations = array<i64: 1, 2>, pad_mode = "pad", padding = array<i64: 1, 1, 0, 0>,
      ceil_mode = true}
      : (tensor<2x1x4x6xf32>, tensor<2x1x3x3xf32>, tensor<2x1x3x3xi64>) -> tensor<2x1x4x6xf32>
  return %y : tensor<2x1x4x6xf32>
}

func.func @max_pool_grad_grad(%x: tensor<2x3x5x4xf32>, %ddx: tensor<2x3x5x4xf32>)
    -> tensor<2x3x3x4xf32>
    attributes {row.names = ["MaxPoolGradGrad"], row.family = "fold-into-leading"} {
  %y = vmap.max_pool_grad_grad %x, %ddx {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>,
      pad_mode = "same"}
      : (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) -> tensor<2x3x3x4xf32>
  return %y : tensor<2x3x3x4xf32>
}

func.func @max_pool_grad_grad_with_argmax(%x: tensor<1x2x3x4xf32>, %ddx: tensor<1x2x3x4xf32>,
    %argmax: tensor<1x2x1x2xi32> {row.recorded}) -> tensor<1x2x1x2xf32>
    attributes {row.names = ["MaxPoolGradGradWithArgmax"], row.family = "fold-into-leading",
                row.types = []} {
  %y = vmap.max_pool_grad_grad %x, %ddx, %argmax {kernel = array<i64: 2, 3>,
      strides = array<i64: 2, 1>, argmax_scope = "sample"}
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x1x2xi32>) -> tensor<1x2x1x2xf32>
  return %y : tensor<1x2x1x2xf32>
}

func.func @adaptive_avg_pool_2d(%x: tensor<2x3x5x4xf32>)
    -> (tensor<2x3x3x5xf32>, tensor<2x3x1x2xf32>)
    attributes {row.names = ["AdaptiveAvgPool2D"], row.family = "fold-into-leading"} {
  %y0 = vmap.adaptive_avg_pool %x {output_size = array<i64: 3, 5>}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x3x5xf32>
  %y1 = vmap.adaptive_avg_pool %x {output_size = array<i64: 1, 2>}
      : (tensor<2x3x5x4xf32>) -> tensor<2x3x1x2xf32>
  return %y0, %y1 : tensor<2x3x3x5xf32>, tensor<2x3x1x2xf32>
}

func.func @adaptive_avg_pool_3d(%x: tensor<2x3x4x5xf32>) -> tensor<2x2x4x3xf32>
    attributes {row.names = ["AdaptiveAvgPool3D"], row.family = "fold-into-leading", row.types = []} {
  %y = vmap.adaptive_avg_pool %x {output_size = array<i64: 2, -1, 3>}
      : (tensor<2x3x4x5xf32>) -> tensor<2x2x4x3xf32>
  return %y : tensor<2x2x4x3xf32>
}

func.func @adaptive_max_pool_2d(%x: tensor<2x3x5x4xf32>)
    -> (tensor<2x3x3x3xf32>, tensor<2x3x3x3xi64>, tensor<2x3x1x2xf32>, tensor<2x3x1x2xi64>)
    attributes {row.names = ["AdaptiveMaxPool2D"], row.family = "fold-into-leading"} {
  %y0, %argmax0 = vmap.adaptive_max_pool %x {output_size = array<i64: 3, 3>}
      : (tensor<2x3x5x4xf32>) -> (tensor<2x3x3x3xf32>, tensor<2x3x3x3xi64>)
  %y1, %argmax1 = vmap.adaptive_max_pool %x {output_size = array<i64: 1, 2>}
      : (tensor<2x3x5x4xf32>) -> (tensor<2x3x1x2xf32>, tensor<2x3x1x2xi64>)
  return %y0, %argmax0, %y1, %argmax1
      : tensor<2x3x3x3xf32>, tensor<2x3x3x3xi64>, tensor<2x3x1x2xf32>, tensor<2x3x1x2xi64>
}

func.func @adaptive_max_pool_3d(%x: tensor<1x2x3x4x5xf32>)
    -> (tensor<1x2x2x3x2xf32>, tensor<1x2x2x3x2xi32>)
    attributes {row.names = ["AdaptiveMaxPool3D"], row.family = "fold-into-leading", row.types = []} {
  %y, %argmax = vmap.adaptive_max_pool %x {output_size = array<i64: 2, 3, 2>, argmax_type = i32}
      : (tensor<1x2x3x4x5xf32>) -> (tensor<1x2x2x3x2xf32>, tensor<1x2x2x3x2xi32>)
  return %y, %argmax : tensor<1x2x2x3x2xf32>, tensor<1x2x2x3x2xi32>
}

func.func @adaptive_max_pool_2d_grad(%x: tensor<2x1x4x5xf32>, %dy: tensor<2x1x3x2xf32>)
    -> tensor<2x1x4x5xf32>
    attributes {row.names = ["AdaptiveMaxPool2DGrad"], row.family = "fold-into-leading",
                row.op = "vmap.adaptive_max_pool_grad", row.types = [f16]} {
  %y, %argmax = vmap.adaptive_max_pool %x {output_size = array<i64: 3, 2>}
      : (tensor<2x1x4x5xf32>) -> (tensor<2x1x3x2xf32>, tensor<2x1x3x2xi64>)
  %dx = vmap.adaptive_max_pool_grad %x, %dy, %argmax {output_size = array<i64: 3, 2>}
      : (tensor<2x1x4x5xf32>, tensor<2x1x3x2xf32>, tensor<2x1x3x2xi64>) -> tensor<2x1x4x5xf32>
  return %dx : tensor<2x1x4x5xf32>
}

func.func @adaptive_max_pool_3d_grad(%x: tensor<2x2x3x4xf32>, %dy: tensor<2x1x2x3xf32>,
    %argmax: tensor<2x1x2x3xi32> {row.range = [0, 23]}) -> tensor<2x2x3x4xf32>
    attributes {row.names = ["AdaptiveMaxPool3DGrad"], row.family = "fold-into-leading",
                row.types = []} {
  %dx = vmap.adaptive_max_pool_grad %x, %dy, %argmax {output_size = array<i64: 1, 2, 3>}
      : (tensor<2x2x3x4xf32>, tensor<2x1x2x3xf32>, tensor<2x1x2x3xi32>) -> tensor<2x2x3x4xf32>
  return %dx : tensor<2x2x3x4xf32>
}

func.func @avg_pool_3d_grad(%x: tensor<1x2x3x4x5xf32>, %dy: tensor<1x2x2x3x3xf32>)
    -> tensor<1x2x3x4x5xf32>
    attributes {row.names = ["AvgPool3DGrad"], row.family = "fold-into-leading", row.types = []} {
  %dx = vmap.avg_pool_grad %x, %dy {kernel = array<i64: 2, 2, 3>, strides = array<i64: 1, 2, 2>,
      pad_mode = "pad", padding = array<i64: 0, 0, 1, 1, 1, 1>}
      : (tensor<1x2x3x4x5xf32>, tensor<1x2x2x3x3xf32>) -> tensor<1x2x3x4x5xf32>
  return %dx : tensor<1x2x3x4x5xf32>
}

func.func @max_pool_3d_grad_grad(%x: tensor<1x2x3x4x5xf32>, %ddx: tensor<1x2x3x4x5xf32>)
    -> tensor<1x2x2x2x2xf32>
    attributes {row.names = ["MaxPool3DGradGrad"], row.family = "fold-into-leading", row.types = []} {
  %ddy = vmap.max_pool_grad_grad %x, %ddx {kernel = array<i64: 2, 2, 3>,
      strides = array<i64: 1, 2, 2>}
      : (tensor<1x2x3x4x5xf32>, tensor<1x2x3x4x5xf32>) -> tensor<1x2x2x2x2xf32>
  return %ddy : tensor<1x2x2x2x2xf32>
}

func.func @max_pool_3d_grad_with_argmax(%x: tensor<1x2x3x4x5xf32>, %dy: tensor<1x2x2x2x2xf32>)
    -> tensor<1x2x3x4x5xf32>
    attributes {row.names = ["MaxPool3DGradWithArgmax"], row.family = "fold-into-leading",
                row.op = "vmap.max_pool_grad", row.types = []} {
  %y, %argmax = vmap.max_pool_with_argmax %x {kernel = array<i64: 2, 2, 3>,
      strides = array<i64: 1, 2, 2>}
      : (tensor<1x2x3x4x5xf32>) -> (tensor<1x2x2x2x2xf32>, tensor<1x2x2x2x2xi64>)
  %dx = vmap.max_pool_grad %x, %dy, %argmax {kernel = array<i64: 2, 2, 3>,
      strides = array<i64: 1, 2, 2>}
      : (tensor<1x2x3x4x5xf32>, tensor<1x2x2x2x2xf32>, tensor<1x2x2x2x2xi64>)
      -> tensor<1x2x3x4x5xf32>
  return %dx : tensor<1x2x3x4x5xf32>
}

// MindSpore's count_include_pad, which is its default.
func.func @avg_pool_3d_grad_counting_padding(%x: tensor<1x2x3x4x5xf32>, %dy: tensor<1x2x2x3x3xf32>)
    -> tensor<1x2x3x4x5xf32>
    attributes {row.types = []} {
  %padded = vmap.pad %x {low = array<i64: 0, 0, 0, 1, 1>, high = array<i64: 0, 0, 0, 1, 1>}
      : (tensor<1x2x3x4x5xf32>) -> tensor<1x2x3x6x7xf32>
  %dpadded = vmap.avg_pool_grad %padded, %dy {kernel = array<i64: 2, 2, 3>,
      strides = array<i64: 1, 2, 2>}
      : (tensor<1x2x3x6x7xf32>, tensor<1x2x2x3x3xf32>) -> tensor<1x2x3x6x7xf32>
  %dx = vmap.pad %dpadded {low = array<i64: 0, 0, 0, -1, -1>, high = array<i64: 0, 0, 0, -1, -1>}
      : (tensor<1x2x3x6x7xf32>) -> tensor<1x2x3x4x5xf32>
  return %dx : tensor<1x2x3x4x5xf32>
}
