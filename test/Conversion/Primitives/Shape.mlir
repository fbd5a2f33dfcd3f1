// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @reshape
// CHECK-NEXT: %[[FLAT:.*]] = tensor.collapse_shape %arg0
// CHECK-NEXT: tensor.expand_shape %[[FLAT]] {{.*}} into tensor<3x4xf32>
func.func @reshape(%x: tensor<2x6xf32>) -> tensor<3x4xf32> {
  %r = vmap.reshape %x {shape = array<i64: -1, 4>} : (tensor<2x6xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// CHECK-LABEL: @tile
// CHECK: %[[COPIES:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<2x4x3xf32>)
// CHECK: tensor.collapse_shape %[[COPIES]]
func.func @tile(%x: tensor<2x3xf32>) -> tensor<2x12xf32> {
  %r = vmap.tile %x {multiples = array<i64: 1, 4>} : (tensor<2x3xf32>) -> tensor<2x12xf32>
  return %r : tensor<2x12xf32>
}

// CHECK-LABEL: @slice
// CHECK-NEXT: %[[SLICE:.*]] = tensor.extract_slice %arg0[1] [3] [3]
// CHECK-NEXT: return %[[SLICE]]
func.func @slice(%x: tensor<8xf32>) -> tensor<3xf32> {
  %r = vmap.strided_slice %x {begin = array<i64: 1>, end = array<i64: 9>, strides = array<i64: 3>}
      : (tensor<8xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: @lowest_stride
// CHECK: tensor.extract_slice %arg0[%{{.*}}] [%{{.*}}] [9223372036854775807]
func.func @lowest_stride(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = vmap.strided_slice %x {begin = array<i64: -1>, end = array<i64: 0>, strides = array<i64: -9223372036854775808>}
      : (tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
