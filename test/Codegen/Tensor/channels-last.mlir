// RUN: vmap-opt %s --convert-elementwise-to-linalg --vmap-codegen-fuse | FileCheck %s
// RUN: vmap-run %s --func=block --in-axes=0,none... --axis-size=3 --check
// RUN: vmap-run %s --func=block --in-axes=0,none,0,none,none --axis-size=2 --check --prefer=whole
// RUN: vmap-run %s --func=branches --in-axes=0,none... --axis-size=3 --check
// RUN: vmap-run %s --func=colours --in-axes=0,none --axis-size=3 --dynamic-extent=23 --check
// RUN: vmap-run %s --func=repeated --in-axes=0,none --axis-size=3 --check

!image = tensor<1x16x14x14xf32>
!padded = tensor<1x16x16x16xf32>
!filter = tensor<16x16x3x3xf32>

// The image is turned once. It stays so through a bias, a pad, a depthwise and
// a pointwise convolution, until the mean leaves nothing to turn back.
// CHECK-LABEL: func @block
// CHECK: ins(%{{.*}} : tensor<1x16x16x16xf32>, tensor<16x3x3x16xf32>) outs(%{{.*}} : tensor<1x14x14x16xf32>)
// CHECK-NOT: tensor<1x16x14x14xf32>
// CHECK: tensor<1x16x16x16xf32>, tensor<3x3x16xf32>) outs(%{{.*}} : tensor<1x14x14x16xf32>)
// CHECK-NOT: tensor<1x16x14x14xf32>
// CHECK: tensor<1x14x14x16xf32>, tensor<5x16x1x1xf32>) outs(%{{.*}} : tensor<1x14x14x5xf32>)
// CHECK-NOT: tensor<1x5x14x14xf32>
// CHECK: return
func.func @block(%x: !padded, %w: !filter, %bias: tensor<16xf32>,
                 %depthwise: tensor<16x3x3xf32>,
                 %pointwise: tensor<5x16x1x1xf32>) -> tensor<1x5xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !image
  %biases = linalg.broadcast ins(%bias : tensor<16xf32>) outs(%empty : !image)
      dimensions = [0, 2, 3]
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !padded, !filter)
      outs(%biases : !image) -> !image
  %bent = math.tanh %sums : !image
  %padded = tensor.pad %bent low[0, 0, 2, 1] high[0, 0, 0, 1] {
  ^bb0(%n: index, %c: index, %i: index, %j: index):
    tensor.yield %zero : f32
  } : !image to !padded
  %blurred = linalg.depthwise_conv_2d_nchw_chw
      {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>}
      ins(%padded, %depthwise : !padded, tensor<16x3x3xf32>)
      outs(%bent : !image) -> !image
  %zeros = arith.constant dense<0.0> : tensor<1x5x14x14xf32>
  %mixed = linalg.conv_2d_nchw_fchw
      ins(%blurred, %pointwise : !image, tensor<5x16x1x1xf32>)
      outs(%zeros : tensor<1x5x14x14xf32>) -> tensor<1x5x14x14xf32>
  %start = arith.constant dense<0.0> : tensor<1x5xf32>
  %total = linalg.reduce { arith.addf } ins(%mixed : tensor<1x5x14x14xf32>)
      outs(%start : tensor<1x5xf32>) dimensions = [2, 3]
  return %total : tensor<1x5xf32>
}

// What cannot take the channels last gets them back.
// CHECK-LABEL: func @branches
// CHECK: tensor.concat dim(3) {{.*}} -> tensor<1x14x14x32xf32>
// CHECK: tensor.collapse_shape {{.*}} tensor<1x14x14x32xf32> into tensor<1x196x32xf32>
// CHECK: tensor.collapse_shape {{.*}} tensor<1x16x14x14xf32> into tensor<3136xf32>
func.func @branches(%x: !padded, %w: !filter, %other: !image)
    -> (tensor<32x196xf32>, tensor<3136xf32>, tensor<1x14x16x14xf32>) {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : !padded, !filter)
      outs(%other : !image) -> !image
  %both = tensor.concat dim(1) %sums, %other
      : (!image, !image) -> tensor<1x32x14x14xf32>
  %rows = tensor.collapse_shape %both [[0], [1], [2, 3]]
      : tensor<1x32x14x14xf32> into tensor<1x32x196xf32>
  %matrix = tensor.collapse_shape %rows [[0, 1], [2]]
      : tensor<1x32x196xf32> into tensor<32x196xf32>
  %flat = tensor.collapse_shape %sums [[0, 1, 2, 3]] : !image into tensor<3136xf32>
  %empty = tensor.empty() : tensor<1x14x16x14xf32>
  %moved = linalg.transpose ins(%sums : !image)
      outs(%empty : tensor<1x14x16x14xf32>) permutation = [0, 3, 1, 2]
  return %matrix, %flat, %moved
      : tensor<32x196xf32>, tensor<3136xf32>, tensor<1x14x16x14xf32>
}

// Three colours are read where they lie.
// CHECK-LABEL: func @colours
// CHECK: ins(%arg0, %{{.*}} : tensor<1x3x16x?xf32>, tensor<3x3x3x16xf32>) outs(%{{.*}} : tensor<1x14x?x16xf32>)
func.func @colours(%x: tensor<1x3x16x?xf32>, %w: tensor<16x3x3x3xf32>)
    -> tensor<1x16x14x?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1.0 : f32
  %width = tensor.dim %x, %c3 : tensor<1x3x16x?xf32>
  %inner = arith.subi %width, %c2 : index
  %empty = tensor.empty(%inner) : tensor<1x16x14x?xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<1x16x14x?xf32>)
      -> tensor<1x16x14x?xf32>
  %sums = linalg.conv_2d_nchw_fchw
      ins(%x, %w : tensor<1x3x16x?xf32>, tensor<16x3x3x3xf32>)
      outs(%ones : tensor<1x16x14x?xf32>) -> tensor<1x16x14x?xf32>
  %bent = math.tanh %sums : tensor<1x16x14x?xf32>
  return %bent : tensor<1x16x14x?xf32>
}

// The filter is turned once for all rounds.
// CHECK-LABEL: func @repeated
// CHECK: ins(%arg1 : tensor<16x16x3x3xf32>) outs(%{{.*}} : tensor<16x3x3x16xf32>)
// CHECK: scf.for
func.func @repeated(%x: !padded, %w: !filter) -> !padded {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zeros = arith.constant dense<0.0> : !image
  %y = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %x) -> !padded {
    %sums = linalg.conv_2d_nchw_fchw ins(%old, %w : !padded, !filter)
        outs(%zeros : !image) -> !image
    %new = tensor.insert_slice %sums into %old[0, 0, 1, 1] [1, 16, 14, 14] [1, 1, 1, 1]
        : !image into !padded
    scf.yield %new : !padded
  }
  return %y : !padded
}

// A few pixels would not pay for transposing the filter.
// CHECK-LABEL: func @small
// CHECK: ins(%arg0, %arg1 :
func.func @small(%x: tensor<1x16x9x9xf32>, %w: !filter,
                 %init: tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32> {
  %sums = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x16x9x9xf32>, !filter)
      outs(%init : tensor<1x16x7x7xf32>) -> tensor<1x16x7x7xf32>
  return %sums : tensor<1x16x7x7xf32>
}
