// Upstream adds up f16 in f16, where 2048 + 1 is 2048.

// RUN: vmap-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg))" \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.addf %{{.*}} : f16

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 1xf16 [3000]
func.func @f() -> tensor<1xf16> {
  %ones = arith.constant dense<1.0> : tensor<3000xf16>
  %open = tensor.cast %ones : tensor<3000xf16> to tensor<?xf16>
  %y = tosa.reduce_sum %open {axis = 0 : i32} : (tensor<?xf16>) -> tensor<1xf16>
  return %y : tensor<1xf16>
}
