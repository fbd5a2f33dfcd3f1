// Upstream starts a maximum from the lowest finite float, which is above -inf.

// RUN: vmap-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg))" \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant -3.40282347E+38 : f32

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 1xf32 [-inf]
func.func @f(%x: tensor<2xf32>) -> tensor<1xf32> {
  %infinity = "tosa.const"() {values = dense<0x7F800000> : tensor<2xf32>} : () -> tensor<2xf32>
  %lowest = tosa.sub %x, %infinity : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = tosa.reduce_max %lowest {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %y : tensor<1xf32>
}
