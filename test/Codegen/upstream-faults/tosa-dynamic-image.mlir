// Upstream converts a mean over windows only if the image has a static size.

// RUN: not vmap-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg))" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: failed to legalize operation 'tosa.avg_pool2d'

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 1x4x4x1xf32
func.func @f(%x: tensor<1x?x?x1xf32>) -> tensor<1x?x?x1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.avg_pool2d %x, %zero, %zero
      {acc_type = f32, kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x1xf32>
  return %y : tensor<1x?x?x1xf32>
}
