// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @zeros
// CHECK: %[[KEPT:.*]] = tensor.extract_slice %arg0[0] [4] [1]
// CHECK: tensor.pad %[[KEPT]] low[2] high[0]
func.func @zeros(%x: tensor<5xf32>) -> tensor<6xf32> {
  %r = vmap.pad %x {low = array<i64: 2>, high = array<i64: -1>} : (tensor<5xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @value
// CHECK: %[[BACKGROUND:.*]] = linalg.generic {{.*}} ins(%arg1 :
// CHECK: tensor.insert_slice %arg0 into %[[BACKGROUND]][2] [5] [1]
func.func @value(%x: tensor<5xf32>, %y: tensor<f32>) -> tensor<8xf32> {
  %r = vmap.pad %x, %y {low = array<i64: 2>, high = array<i64: 1>}
      : (tensor<5xf32>, tensor<f32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @reflect
// CHECK: arith.maxsi
// CHECK: %[[SOURCE:.*]] = arith.minsi
// CHECK-NEXT: tensor.extract %arg0[%[[SOURCE]]]
func.func @reflect(%x: tensor<5xf32>) -> tensor<8xf32> {
  %r = vmap.pad %x {low = array<i64: 2>, high = array<i64: 1>, mode = "reflect"}
      : (tensor<5xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
