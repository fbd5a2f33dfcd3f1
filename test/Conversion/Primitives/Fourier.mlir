// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// A prime length is a convolution, padded to a power of two.
// CHECK-LABEL: @prime
// CHECK: tensor<256xf32>
// CHECK-NOT: "reduction"
func.func @prime(%x: tensor<101xcomplex<f32>>) -> tensor<101xcomplex<f32>> {
  %y = vmap.fft %x : (tensor<101xcomplex<f32>>) -> tensor<101xcomplex<f32>>
  return %y : tensor<101xcomplex<f32>>
}
