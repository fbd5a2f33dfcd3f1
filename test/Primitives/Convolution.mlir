// RUN: vmap-test-primitives %s

func.func @conv_2d(%x: tensor<2x3x6x5xf32>, %w: tensor<4x3x3x2xf32>) -> tensor<2x4x3x5xf32>
    attributes {row.names = ["Conv2D"], row.family = "native-batch"} {
  %y = vmap.conv %x, %w {strides = array<i64: 2, 1>, pad_mode = "same"}
      : (tensor<2x3x6x5xf32>, tensor<4x3x3x2xf32>) -> tensor<2x4x3x5xf32>
  return %y : tensor<2x4x3x5xf32>
}

func.func @conv_2d_groups(%x: tensor<1x4x5x3xf32>, %w: tensor<6x2x2x3xf32>) -> tensor<1x6x4x2xf32>
    attributes {row.types = []} {
  %y = vmap.conv %x, %w {strides = array<i64: 1, 2>, dilations = array<i64: 2, 1>, pad_mode = "pad",
      padding = array<i64: 1, 0, 2, 1>, groups = 2}
      : (tensor<1x4x5x3xf32>, tensor<6x2x2x3xf32>) -> tensor<1x6x4x2xf32>
  return %y : tensor<1x6x4x2xf32>
}

func.func @conv_2d_nhwc(%x: tensor<2x5x4x2xf32>, %w: tensor<4x3x2x2xf32>,
    %depthwise: tensor<4x3x2x1xf32>)
    -> (tensor<2x3x3x4xf32>, tensor<2x3x3x4xf32>)
    attributes {row.types = []} {
  %y0 = vmap.conv %x, %w {strides = array<i64: 2, 1>, pad_mode = "pad",
      padding = array<i64: 1, 1, 0, 0>, data_format = "NHWC"}
      : (tensor<2x5x4x2xf32>, tensor<4x3x2x2xf32>) -> tensor<2x3x3x4xf32>
  %y1 = vmap.conv %x, %depthwise {strides = array<i64: 2, 1>, pad_mode = "pad",
      padding = array<i64: 1, 1, 0, 0>, data_format = "NHWC", groups = 2}
      : (tensor<2x5x4x2xf32>, tensor<4x3x2x1xf32>) -> tensor<2x3x3x4xf32>
  return %y0, %y1 : tensor<2x3x3x4xf32>, tensor<2x3x3x4xf32>
}

func.func @conv_3d(%x: tensor<1x2x3x4x5xf32>, %w: tensor<3x2x2x3x2xf32>) -> tensor<1x3x2x2x2xf32>
    attributes {row.names = ["Conv3D"], row.family = "native-batch", row.types = []} {
  %y = vmap.conv %x, %w {strides = array<i64: 1, 1, 2>}
      : (tensor<1x2x3x4x5xf32>, tensor<3x2x2x3x2xf32>) -> tensor<1x3x2x2x2xf32>
  return %y : tensor<1x3x2x2x2xf32>
}

func.func @conv_1d_batch_rank(%x: tensor<2x1x2x5xf32>, %w: tensor<1x3x2x2xf32>)
    -> tensor<2x1x3x4xf32>
    attributes {row.types = []} {
  %y = vmap.conv %x, %w {batch_rank = 1}
      : (tensor<2x1x2x5xf32>, tensor<1x3x2x2xf32>) -> tensor<2x1x3x4xf32>
  return %y : tensor<2x1x3x4xf32>
}

func.func @conv_2d_input_grad(%dy: tensor<2x4x3x5xf32>, %w: tensor<4x3x3x2xf32>)
    -> tensor<2x3x5x5xf32>
    attributes {row.names = ["Conv2DBackpropInput"], row.family = "native-batch"} {
  %y = vmap.conv_transpose %dy, %w {strides = array<i64: 2, 1>, pad_mode = "same",
      output_size = array<i64: 5, 5>}
      : (tensor<2x4x3x5xf32>, tensor<4x3x3x2xf32>) -> tensor<2x3x5x5xf32>
  return %y : tensor<2x3x5x5xf32>
}

func.func @conv_2d_transpose(%x: tensor<1x6x4x2xf32>, %w: tensor<6x2x2x3xf32>)
    -> tensor<1x4x5x2xf32>
    attributes {row.names = ["Conv2DTranspose"], row.family = "native-batch", row.types = []} {
  %y = vmap.conv_transpose %x, %w {strides = array<i64: 1, 2>, dilations = array<i64: 2, 1>,
      pad_mode = "pad", padding = array<i64: 1, 0, 2, 1>, groups = 2}
      : (tensor<1x6x4x2xf32>, tensor<6x2x2x3xf32>) -> tensor<1x4x5x2xf32>
  return %y : tensor<1x4x5x2xf32>
}

func.func @conv_2d_transpose_nhwc(%x: tensor<2x3x3x4xf32>, %w: tensor<4x3x2x1xf32>)
    -> tensor<2x6x4x2xf32>
    attributes {row.types = []} {
  %y = vmap.conv_transpose %x, %w {strides = array<i64: 2, 1>, pad_mode = "pad",
      padding = array<i64: 1, 1, 0, 0>, data_format = "NHWC", groups = 2,
      output_padding = array<i64: 1, 0>}
      : (tensor<2x3x3x4xf32>, tensor<4x3x2x1xf32>) -> tensor<2x6x4x2xf32>
  return %y : tensor<2x6x4x2xf32>
}

func.func @conv_3d_input_grad(%dy: tensor<1x3x2x2x2xf32>, %w: tensor<3x2x2x3x2xf32>)
    -> tensor<1x2x3x4x5xf32>
    attributes {row.names = ["Conv3DBackpropInput"], row.family = "native-batch", row.types = []} {
  %y = vmap.conv_transpose %dy, %w {strides = array<i64: 1, 1, 2>,
      output_size = array<i64: 3, 4, 5>}
      : (tensor<1x3x2x2x2xf32>, tensor<3x2x2x3x2xf32>) -> tensor<1x2x3x4x5xf32>
  return %y : tensor<1x2x3x4x5xf32>
}

func.func @conv_3d_transpose(%x: tensor<1x2x1x2x3xf32>, %w: tensor<2x1x1x2x3xf32>)
    -> (tensor<1x1x2x3x7xf32>, tensor<1x1x2x2x6xf32>)
    attributes {row.names = ["Conv3DTranspose"], row.family = "native-batch", row.types = []} {
  %y0 = vmap.conv_transpose %x, %w {strides = array<i64: 2, 1, 2>}
      : (tensor<1x2x1x2x3xf32>, tensor<2x1x1x2x3xf32>) -> tensor<1x1x2x3x7xf32>
  %y1 = vmap.conv_transpose %x, %w {strides = array<i64: 2, 1, 2>, pad_mode = "same"}
      : (tensor<1x2x1x2x3xf32>, tensor<2x1x1x2x3xf32>) -> tensor<1x1x2x2x6xf32>
  return %y0, %y1 : tensor<1x1x2x3x7xf32>, tensor<1x1x2x2x6xf32>
}

func.func @conv_2d_weight_grad(%x: tensor<2x3x6x5xf32>, %dy: tensor<2x4x3x5xf32>)
    -> tensor<4x3x3x2xf32>
    attributes {row.names = ["Conv2DBackpropFilter"], row.family = "native-batch"} {
  %y = vmap.conv_weight_grad %x, %dy {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>,
      pad_mode = "same"}
      : (tensor<2x3x6x5xf32>, tensor<2x4x3x5xf32>) -> tensor<4x3x3x2xf32>
  return %y : tensor<4x3x3x2xf32>
}

func.func @conv_2d_weight_grad_nhwc(%x: tensor<2x5x4x4xf32>, %dy: tensor<2x3x3x6xf32>)
    -> tensor<6x3x2x2xf32>
    attributes {row.types = []} {
  %y = vmap.conv_weight_grad %x, %dy {kernel = array<i64: 3, 2>, strides = array<i64: 2, 1>,
      pad_mode = "pad", padding = array<i64: 1, 1, 0, 0>, data_format = "NHWC", groups = 2}
      : (tensor<2x5x4x4xf32>, tensor<2x3x3x6xf32>) -> tensor<6x3x2x2xf32>
  return %y : tensor<6x3x2x2xf32>
}

func.func @conv_3d_weight_grad(%x: tensor<1x4x3x4x3xf32>, %dy: tensor<1x2x2x2x1xf32>)
    -> tensor<2x2x2x2x3xf32>
    attributes {row.names = ["Conv3DBackpropFilter"], row.family = "native-batch", row.types = []} {
  %y = vmap.conv_weight_grad %x, %dy {kernel = array<i64: 2, 2, 3>, dilations = array<i64: 1, 2, 1>,
      groups = 2}
      : (tensor<1x4x3x4x3xf32>, tensor<1x2x2x2x1xf32>) -> tensor<2x2x2x2x3xf32>
  return %y : tensor<2x2x2x2x3xf32>
}

func.func @col2im(%x: tensor<2x1x6x12xf32>) -> tensor<2x1x4x5xf32>
    attributes {row.names = ["Col2Im"], row.family = "fold-into-leading"} {
  %y = vmap.col2im %x {output_size = array<i64: 4, 5>, kernel = array<i64: 2, 3>,
      strides = array<i64: 1, 2>, dilations = array<i64: 2, 1>, pad_mode = "pad",
      padding = array<i64: 1, 1, 1, 1>}
      : (tensor<2x1x6x12xf32>) -> tensor<2x1x4x5xf32>
  return %y : tensor<2x1x4x5xf32>
}

func.func @deformable_offsets(%x: tensor<2x4x3x4xf32>,
    %offsets: tensor<2x24x3x2xf32> {row.range = [-2.0, 2.0]}) -> tensor<2x4x6x4xf32>
    attributes {row.names = ["DeformableOffsets"], row.family = "native-batch"} {
  %y = vmap.deformable_offsets %x, %offsets {kernel = array<i64: 2, 2>, strides = array<i64: 1, 2>,
      dilations = array<i64: 1, 2>, pad_mode = "pad", padding = array<i64: 1, 0, 0, 1>, groups = 2}
      : (tensor<2x4x3x4xf32>, tensor<2x24x3x2xf32>) -> tensor<2x4x6x4xf32>
  return %y : tensor<2x4x6x4xf32>
}

func.func @deformable_offsets_nhwc(%x: tensor<1x3x4x2xf32>, %offsets: tensor<1x3x3x6xf32>)
    -> tensor<1x3x6x2xf32>
    attributes {row.types = []} {
  %y = vmap.deformable_offsets %x, %offsets {kernel = array<i64: 1, 2>, data_format = "NHWC"}
      : (tensor<1x3x4x2xf32>, tensor<1x3x3x6xf32>) -> tensor<1x3x6x2xf32>
  return %y : tensor<1x3x6x2xf32>
}

func.func @im2col(%x: tensor<2x1x4x5xf32>) -> tensor<2x1x6x12xf32>
    attributes {row.names = ["Im2Col"], row.family = "fold-into-leading", row.types = [f16]} {
  %y = vmap.im2col %x {kernel = array<i64: 2, 3>, strides = array<i64: 1, 2>,
      dilations = array<i64: 2, 1>, pad_mode = "pad", padding = array<i64: 1, 1, 1, 1>}
      : (tensor<2x1x4x5xf32>) -> tensor<2x1x6x12xf32>
  return %y : tensor<2x1x6x12xf32>
}

func.func @deformable_offsets_grad(%x: tensor<2x4x3x4xf32>,
    %offsets: tensor<2x24x3x2xf32> {row.range = [-2.0, 2.0]}, %dy: tensor<2x4x6x4xf32>)
    -> (tensor<2x4x3x4xf32>, tensor<2x24x3x2xf32>)
    attributes {row.names = ["DeformableOffsetsGrad"], row.family = "native-batch",
                row.types = [f16]} {
  %dx, %doffsets = vmap.deformable_offsets_grad %x, %offsets, %dy {kernel = array<i64: 2, 2>,
      strides = array<i64: 1, 2>, dilations = array<i64: 1, 2>, pad_mode = "pad",
      padding = array<i64: 1, 0, 0, 1>, groups = 2}
      : (tensor<2x4x3x4xf32>, tensor<2x24x3x2xf32>, tensor<2x4x6x4xf32>)
      -> (tensor<2x4x3x4xf32>, tensor<2x24x3x2xf32>)
  return %dx, %doffsets : tensor<2x4x3x4xf32>, tensor<2x24x3x2xf32>
}

func.func @deformable_offsets_grad_nhwc(%x: tensor<1x3x4x2xf32>, %offsets: tensor<1x3x3x6xf32>,
    %dy: tensor<1x3x6x2xf32>) -> (tensor<1x3x4x2xf32>, tensor<1x3x3x6xf32>)
    attributes {row.types = []} {
  %dx, %doffsets = vmap.deformable_offsets_grad %x, %offsets, %dy {kernel = array<i64: 1, 2>,
      data_format = "NHWC"}
      : (tensor<1x3x4x2xf32>, tensor<1x3x3x6xf32>, tensor<1x3x6x2xf32>)
      -> (tensor<1x3x4x2xf32>, tensor<1x3x3x6xf32>)
  return %dx, %doffsets : tensor<1x3x4x2xf32>, tensor<1x3x3x6xf32>
}
