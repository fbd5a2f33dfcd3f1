// Upstream expects the second branch to copy its rows in order to flatten them, and so to yield a
// dense buffer like the first. It yields a view, and the first is left with the wrong type.

// RUN: not vmap-opt %s \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map' \
// RUN:   2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: error: 'scf.if' op along control flow edge {{.*}} should match

// RUN: vmap-opt %s --vmap-codegen-bufferize | FileCheck %s --check-prefix=CAST
// CAST: scf.if %{{.*}} -> ([[ANY:memref<4xf32, strided<\[\?\], offset: \?>>]])
// CAST-NEXT: memref.cast %{{.*}} : memref<4xf32> to [[ANY]]
func.func private @pick(%first: i1, %x: tensor<4xf32>, %a: f32, %b: f32) -> tensor<4xf32> {
  %y = scf.if %first -> tensor<4xf32> {
    scf.yield %x : tensor<4xf32>
  } else {
    %table = tensor.from_elements %a, %a, %a, %b, %b, %b : tensor<3x2xf32>
    %rows = tensor.extract_slice %table[1, 0] [2, 2] [1, 1] : tensor<3x2xf32> to tensor<2x2xf32>
    %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
    scf.yield %flat : tensor<4xf32>
  }
  return %y : tensor<4xf32>
}

// RUN: %run_each %s --optimize=false | FileCheck %s
// CHECK-LABEL: @both
// CHECK-NEXT: result 0: 4xf32 [1, 2, 3, 4]
// CHECK-NEXT: result 1: 4xf32 [5, 6, 6, 6]
func.func @both() -> (tensor<4xf32>, tensor<4xf32>) {
  %true = arith.constant true
  %false = arith.constant false
  %x = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %a = arith.constant 5.0 : f32
  %b = arith.constant 6.0 : f32
  %y = call @pick(%true, %x, %a, %b) : (i1, tensor<4xf32>, f32, f32) -> tensor<4xf32>
  %z = call @pick(%false, %x, %a, %b) : (i1, tensor<4xf32>, f32, f32) -> tensor<4xf32>
  return %y, %z : tensor<4xf32>, tensor<4xf32>
}
