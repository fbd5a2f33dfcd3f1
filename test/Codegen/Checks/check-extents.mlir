// RUN: vmap-opt %s --vmap-codegen-check-extents | FileCheck %s

// CHECK-LABEL: @two_lengths
// CHECK: %[[SAME:.*]] = arith.cmpi eq
// CHECK: cf.assert %[[SAME]], "linalg.dot:
// CHECK: linalg.dot
func.func @two_lengths(%a: tensor<?xf32>, %b: tensor<?xf32>, %zero: tensor<f32>) -> tensor<f32> {
  %y = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: @one_length
// CHECK-NOT: cf.assert
// CHECK: return
func.func @one_length(%a: tensor<?xf32>, %zero: tensor<f32>) -> tensor<f32> {
  %b = math.exp %a : tensor<?xf32>
  %y = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// CHECK-LABEL: @slice
// CHECK: cf.assert %{{.*}}, "tensor.extract_slice:
// CHECK: tensor.extract_slice
func.func @slice(%a: tensor<8xf32>, %n: index) -> tensor<?xf32> {
  %y = tensor.extract_slice %a[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  return %y : tensor<?xf32>
}
