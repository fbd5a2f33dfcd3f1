// Upstream folds x * 0 to 0, although that of an infinity is NaN.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: tosa.mul

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 1xf32 [{{-?}}nan]
func.func @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %infinity = "tosa.const"() {values = dense<0x7F800000> : tensor<1xf32>} : () -> tensor<1xf32>
  %large = tosa.add %x, %infinity : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %y = tosa.mul %large, %zero, %shift : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}
