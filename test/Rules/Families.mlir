// The form that each family gives a primitive. test/Primitives checks the values.

// RUN: vmap-opt %s --vmap=strict | FileCheck %s --implicit-check-not=linalg. --implicit-check-not=scf.

// CHECK-LABEL: @elementwise
// CHECK: %[[DY:.*]] = tensor.expand_shape %arg1 {{.*}} into tensor<2x1x3xf32>
// CHECK: vmap.relu_grad %arg0, %[[DY]] : (tensor<2x8x3xf32>, tensor<2x1x3xf32>) -> tensor<2x8x3xf32>
func.func @elementwise(%dy: tensor<2x8x3xf32>, %x: tensor<2x3xf32>) -> tensor<2x8x3xf32> {
  %y = vmap.relu_grad %dy, %x {vmap.in_axes = #vmap.axes<1, none>, vmap.out_axes = #vmap.axes<1>}
      : (tensor<2x8x3xf32>, tensor<2x3xf32>) -> tensor<2x8x3xf32>
  return %y : tensor<2x8x3xf32>
}

// CHECK-LABEL: @fold_into_leading
// CHECK: %[[FRONT:.*]] = linalg.transpose ins(%arg0 {{.*}} permutation = [1, 0, 2, 3, 4]
// CHECK: %[[IMAGES:.*]] = tensor.collapse_shape %[[FRONT]] {{.*}} into tensor<16x3x6x6xf32>
// CHECK: %[[POOLED:.*]] = vmap.avg_pool %[[IMAGES]] {{.*}} -> tensor<16x3x3x3xf32>
// CHECK: %[[Y:.*]] = tensor.expand_shape %[[POOLED]]
// CHECK: return %[[Y]]
func.func @fold_into_leading(%x: tensor<2x8x3x6x6xf32>) -> tensor<8x2x3x3x3xf32> {
  %y = vmap.avg_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>,
      vmap.in_axes = #vmap.axes<1>} : (tensor<2x8x3x6x6xf32>) -> tensor<8x2x3x3x3xf32>
  return %y : tensor<8x2x3x3x3xf32>
}

// CHECK-LABEL: @shift_axis
// CHECK: vmap.softmax %arg0 {axis = 2 : i64} : (tensor<4x8x5xf32>)
func.func @shift_axis(%x: tensor<4x8x5xf32>) -> tensor<4x8x5xf32> {
  %y = vmap.softmax %x {axis = 1, vmap.in_axes = #vmap.axes<1>, vmap.out_axes = #vmap.axes<1>}
      : (tensor<4x8x5xf32>) -> tensor<4x8x5xf32>
  return %y : tensor<4x8x5xf32>
}

// CHECK-LABEL: @native_batch
// CHECK: vmap.gather %arg0, %arg1 {batch_rank = 1 : i64}
func.func @native_batch(%table: tensor<8x9x4xf32>, %ids: tensor<8x3xi32>) -> tensor<8x3x4xf32> {
  %y = vmap.gather %table, %ids {vmap.in_axes = #vmap.axes<0>}
      : (tensor<8x9x4xf32>, tensor<8x3xi32>) -> tensor<8x3x4xf32>
  return %y : tensor<8x3x4xf32>
}

// CHECK-LABEL: @shared_table
// CHECK: vmap.gather %arg0, %arg1 : (tensor<9x4xf32>, tensor<8x3xi32>)
func.func @shared_table(%table: tensor<9x4xf32>, %ids: tensor<8x3xi32>) -> tensor<8x3x4xf32> {
  %y = vmap.gather %table, %ids {vmap.in_axes = #vmap.axes<none, 0>}
      : (tensor<9x4xf32>, tensor<8x3xi32>) -> tensor<8x3x4xf32>
  return %y : tensor<8x3x4xf32>
}

// CHECK-LABEL: @shared_weights
// CHECK: %[[IMAGES:.*]] = tensor.collapse_shape %arg0 {{.*}} into tensor<8x3x5x5xf32>
// CHECK: vmap.conv %[[IMAGES]], %arg1 :
func.func @shared_weights(%x: tensor<8x1x3x5x5xf32>, %w: tensor<4x3x2x2xf32>) -> tensor<8x1x4x4x4xf32> {
  %y = vmap.conv %x, %w {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<8x1x3x5x5xf32>, tensor<4x3x2x2xf32>) -> tensor<8x1x4x4x4xf32>
  return %y : tensor<8x1x4x4x4xf32>
}

// CHECK-LABEL: @state_update
// CHECK: %[[RATES:.*]] = tensor.expand_shape %arg1 {{.*}} into tensor<8x1xf32>
// CHECK: vmap.gradient_descent %arg0, %[[RATES]], %arg2
func.func @state_update(%w: tensor<8x3xf32>, %rate: tensor<8xf32>, %g: tensor<8x3xf32>) -> tensor<8x3xf32> {
  %y = vmap.gradient_descent %w, %rate, %g {vmap.in_axes = #vmap.axes<0>}
      : (tensor<8x3xf32>, tensor<8xf32>, tensor<8x3xf32>) -> tensor<8x3xf32>
  return %y : tensor<8x3xf32>
}

// CHECK-LABEL: @extend_shape
// CHECK: vmap.pad %arg0 {high = array<i64: 2, 0>, low = array<i64: 1, 0>}
func.func @extend_shape(%x: tensor<3x8xf32>) -> tensor<6x8xf32> {
  %y = vmap.pad %x {low = array<i64: 1>, high = array<i64: 2>, vmap.in_axes = #vmap.axes<1>,
      vmap.out_axes = #vmap.axes<1>} : (tensor<3x8xf32>) -> tensor<6x8xf32>
  return %y : tensor<6x8xf32>
}

// The batch lies between two groups of the reshape, and stays there.
// CHECK-LABEL: @reshape_in_place
func.func @reshape_in_place(%x: tensor<2x3x8x4xf32>) -> tensor<6x8x2x2xf32> {
  %y = vmap.reshape %x {shape = array<i64: 6, 2, 2>, vmap.in_axes = #vmap.axes<2>,
      vmap.out_axes = #vmap.axes<1>} : (tensor<2x3x8x4xf32>) -> tensor<6x8x2x2xf32>
  return %y : tensor<6x8x2x2xf32>
}
