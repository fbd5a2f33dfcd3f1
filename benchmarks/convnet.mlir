// Two convolutions with pooling, and a linear layer, on one image.
// --in-axes=0,none,none,none
func.func @convnet(%x: tensor<1x32x32x3xf32>, %k1: tensor<3x3x3x32xf32>,
    %k2: tensor<3x3x32x64xf32>, %w: tensor<4096x10xf32>) -> tensor<10xf32> {
  // The kernels come with their output channels last.
  %empty1 = tensor.empty() : tensor<32x3x3x3xf32>
  %filters1 = linalg.transpose ins(%k1 : tensor<3x3x3x32xf32>)
      outs(%empty1 : tensor<32x3x3x3xf32>) permutation = [3, 0, 1, 2]
  %z1 = vmap.conv %x, %filters1 {pad_mode = "same", data_format = "NHWC"}
      : (tensor<1x32x32x3xf32>, tensor<32x3x3x3xf32>) -> tensor<1x32x32x32xf32>
  %h1 = vmap.relu %z1 : (tensor<1x32x32x32xf32>) -> tensor<1x32x32x32xf32>
  %p1 = vmap.max_pool %h1 {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>,
      data_format = "NHWC"}
      : (tensor<1x32x32x32xf32>) -> tensor<1x16x16x32xf32>

  %empty2 = tensor.empty() : tensor<64x3x3x32xf32>
  %filters2 = linalg.transpose ins(%k2 : tensor<3x3x32x64xf32>)
      outs(%empty2 : tensor<64x3x3x32xf32>) permutation = [3, 0, 1, 2]
  %z2 = vmap.conv %p1, %filters2 {pad_mode = "same", data_format = "NHWC"}
      : (tensor<1x16x16x32xf32>, tensor<64x3x3x32xf32>) -> tensor<1x16x16x64xf32>
  %h2 = vmap.relu %z2 : (tensor<1x16x16x64xf32>) -> tensor<1x16x16x64xf32>
  %p2 = vmap.max_pool %h2 {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>,
      data_format = "NHWC"}
      : (tensor<1x16x16x64xf32>) -> tensor<1x8x8x64xf32>

  %flat = tensor.collapse_shape %p2 [[0, 1, 2, 3]] : tensor<1x8x8x64xf32> into tensor<4096xf32>
  %y = vmap.matmul %flat, %w : (tensor<4096xf32>, tensor<4096x10xf32>) -> tensor<10xf32>
  return %y : tensor<10xf32>
}
