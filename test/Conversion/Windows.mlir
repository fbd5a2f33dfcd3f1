// RUN: vmap-opt %s --vmap-to-linalg --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @same_pads_more_at_the_end
// CHECK: tensor.pad %arg0 low[0, 0, 1] high[0, 0, 2]
func.func @same_pads_more_at_the_end(%x: tensor<1x1x6xf32>) -> tensor<1x1x6xf32> {
  %r = vmap.avg_pool %x {kernel = array<i64: 4>, pad_mode = "same"}
      : (tensor<1x1x6xf32>) -> tensor<1x1x6xf32>
  return %r : tensor<1x1x6xf32>
}

// CHECK-LABEL: @ceiling_pads_the_last_window
// CHECK: tensor.pad %arg0 low[0, 0, 0] high[0, 0, 1]
func.func @ceiling_pads_the_last_window(%x: tensor<1x1x5xf32>) -> tensor<1x1x3xf32> {
  %r = vmap.max_pool %x {kernel = array<i64: 2>, strides = array<i64: 2>, ceil_mode = true}
      : (tensor<1x1x5xf32>) -> tensor<1x1x3xf32>
  return %r : tensor<1x1x3xf32>
}

// CHECK-LABEL: @stride_and_dilation
// CHECK: affine_map<(d0, d1, d2, d3) -> (d0, d1, d2 * 2 + d3 * 3)>
func.func @stride_and_dilation(%x: tensor<1x1x8xf32>) -> tensor<1x1x3xf32> {
  %r = vmap.max_pool %x {kernel = array<i64: 2>, strides = array<i64: 2>, dilations = array<i64: 3>}
      : (tensor<1x1x8xf32>) -> tensor<1x1x3xf32>
  return %r : tensor<1x1x3xf32>
}

// CHECK-LABEL: @one_update_for_each_tap
// CHECK: scf.for {{.*}} iter_args(%[[IMAGE:.*]] = %
// CHECK: tensor.extract_slice %[[IMAGE]][0, 0, %[[TAP:.*]]] [1, 3, 5] [1, 1, 2]
// CHECK: tensor.insert_slice %{{.*}} into %[[IMAGE]][0, 0, %[[TAP]]] [1, 3, 5] [1, 1, 2]
func.func @one_update_for_each_tap(%x: tensor<1x4x5xf32>, %y: tensor<4x3x3xf32>)
    -> tensor<1x3x11xf32> {
  %r = vmap.conv_transpose %x, %y {strides = array<i64: 2>}
      : (tensor<1x4x5xf32>, tensor<4x3x3xf32>) -> tensor<1x3x11xf32>
  return %r : tensor<1x3x11xf32>
}
