// Upstream folds the angle of two zeros to NaN.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant 0x7FC00000 : f32

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: f32 [3.14159
func.func @f() -> f32 {
  %y = arith.constant 0.0 : f32
  %x = arith.constant -0.0 : f32
  %angle = math.atan2 %y, %x : f32
  return %angle : f32
}
