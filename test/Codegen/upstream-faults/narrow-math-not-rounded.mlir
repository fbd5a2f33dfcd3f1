// Upstream computes a chain of narrow functions in f32, and rounds only at its end.

// RUN: vmap-opt %s --math-extend-to-supported-types --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: %[[POWER:.*]] = math.exp
// UPSTREAM-NEXT: math.log %[[POWER]]

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: bf16 [0]
func.func @f(%x: bf16) -> bf16 {
  %scale = arith.constant 0.0009765625 : bf16
  %small = arith.mulf %x, %scale : bf16
  %one = math.exp %small : bf16
  %zero = math.log %one : bf16
  return %zero : bf16
}
