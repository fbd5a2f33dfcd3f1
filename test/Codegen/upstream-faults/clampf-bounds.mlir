// Upstream's expansion takes the minimum with the lower bound, and the maximum with the upper.

// RUN: vmap-opt %s --math-expand-ops | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.minimumf %{{.*}}, %arg1 :

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 3xf32 [-1, 0.5, 1]
func.func private @clamp(%x: tensor<3xf32>, %low: tensor<3xf32>, %high: tensor<3xf32>) -> tensor<3xf32> {
  %y = math.clampf %x to [%low, %high] : tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func @f() -> tensor<3xf32> {
  %x = arith.constant dense<[-2.0, 0.5, 2.0]> : tensor<3xf32>
  %low = arith.constant dense<-1.0> : tensor<3xf32>
  %high = arith.constant dense<1.0> : tensor<3xf32>
  %y = call @clamp(%x, %low, %high) : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
