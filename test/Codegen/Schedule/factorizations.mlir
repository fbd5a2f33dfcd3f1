// RUN: vmap-opt %s --vmap-codegen-split --vmap-codegen-select | FileCheck %s

// CHECK-LABEL: @shared_matrix_is_factored_once
// CHECK: vmap.lu
// CHECK: vmap.map
// CHECK-NOT: vmap.lu
// CHECK: vmap.triangular_solve
func.func @shared_matrix_is_factored_once(%a: tensor<4x4xf32>, %b: tensor<4xf32>) -> tensor<4xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>} {
  %x = vmap.solve %a, %b : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %x : tensor<4xf32>
}

// CHECK-LABEL: @small_complex
// CHECK: #vmap.schedule<lanes
func.func @small_complex(%a: tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %x = vmap.inverse %a : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
  return %x : tensor<3x3xcomplex<f32>>
}

// CHECK-LABEL: @middling
// CHECK: #vmap.schedule<lanes
func.func @middling(%a: tensor<10x10xf32>) -> tensor<10xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %w = vmap.eigvalsh %a : (tensor<10x10xf32>) -> tensor<10xf32>
  return %w : tensor<10xf32>
}

// CHECK-LABEL: @large
// CHECK: #vmap.schedule<chunks
// CHECK: vmap.cholesky
func.func @large(%a: tensor<64x64xf32>) -> tensor<64x64xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %l = vmap.cholesky %a : (tensor<64x64xf32>) -> tensor<64x64xf32>
  return %l : tensor<64x64xf32>
}
