// Upstream reads the condition of a branch as if it had rank 0.

// RUN: not vmap-opt %s --tosa-to-scf 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: 'tensor.extract' op incorrect number of indices

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i32 [1]
func.func @f() -> tensor<i32> {
  %yes = "tosa.const"() {values = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
  %y = tosa.cond_if %yes : tensor<1xi1> -> tensor<i32> {
    %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
    tosa.yield %one : tensor<i32>
  } else {
    %two = "tosa.const"() {values = dense<2> : tensor<i32>} : () -> tensor<i32>
    tosa.yield %two : tensor<i32>
  }
  return %y : tensor<i32>
}
