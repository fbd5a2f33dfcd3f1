// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @matmul
// CHECK: linalg.contract {{.*}} ins(%arg0, %arg1 : {{.*}} -> tensor<2x4xf32>
// CHECK: arith.truncf {{.*}} : f32 to f16
func.func @matmul(%x: tensor<2x3xf16>, %y: tensor<3x4xf16>) -> tensor<2x4xf16> {
  %r = vmap.matmul %x, %y : (tensor<2x3xf16>, tensor<3x4xf16>) -> tensor<2x4xf16>
  return %r : tensor<2x4xf16>
}

// CHECK-LABEL: @shared_matrix
// CHECK: %[[MATRIX:.*]] = tensor.collapse_shape %arg1 {{.*}} into tensor<3x4xf32>
// CHECK: linalg.contract {{.*}} ins(%arg0, %[[MATRIX]] :
func.func @shared_matrix(%x: tensor<8x2x3xf32>, %y: tensor<1x3x4xf32>) -> tensor<8x2x4xf32> {
  %r = vmap.matmul %x, %y {batch_rank = 1}
      : (tensor<8x2x3xf32>, tensor<1x3x4xf32>) -> tensor<8x2x4xf32>
  return %r : tensor<8x2x4xf32>
}

// CHECK-LABEL: @transpose_is_free
// CHECK-NOT: linalg.transpose
// CHECK: linalg.contract {{.*}} ins(%arg0, %arg1 :
func.func @transpose_is_free(%x: tensor<2x3xf32>, %y: tensor<4x3xf32>) -> tensor<2x4xf32> {
  %r = vmap.matmul %x, %y {transpose_b = true}
      : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @dynamic_depth
// CHECK: cf.assert {{.*}} "vmap.matmul: the first operand must have as many columns as the second has rows"
// CHECK: linalg.contract
func.func @dynamic_depth(%x: tensor<2x?xf32>, %y: tensor<?x4xf32>) -> tensor<2x4xf32> {
  %r = vmap.matmul %x, %y : (tensor<2x?xf32>, tensor<?x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
