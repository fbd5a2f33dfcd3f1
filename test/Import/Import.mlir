// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics | FileCheck %s

// Nothing is folded: x * 0 is NaN for an infinite x.
// CHECK-LABEL: @times_zero
// CHECK-NOT: tosa
// CHECK: arith.mulf
// CHECK-NOT: tosa
func.func @times_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<4xf32>} : () -> tensor<4xf32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %y = tosa.mul %x, %zero, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: @affine_loop
// CHECK: scf.for
func.func @affine_loop(%x: f32) -> f32 {
  %y = affine.for %i = 0 to 4 iter_args(%sum = %x) -> f32 {
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  return %y : f32
}

// -----

// expected-error @below {{cannot import 'ml_program.func': it has no meaning in a function on tensors}}
ml_program.func @other_kind_of_function(%x: i32) -> i32 {
  ml_program.return %x : i32
}
