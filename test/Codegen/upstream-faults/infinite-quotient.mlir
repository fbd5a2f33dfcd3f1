// Upstream folds a division by 0 to an infinity, even in a type that has none.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant 0x7F800000 : f32

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: f32 [6]
func.func @f() -> f32 {
  %one = arith.constant 1.0 : f4E2M1FN
  %zero = arith.constant 0.0 : f4E2M1FN
  %quotient = arith.divf %one, %zero : f4E2M1FN
  %wide = arith.extf %quotient : f4E2M1FN to f32
  return %wide : f32
}
