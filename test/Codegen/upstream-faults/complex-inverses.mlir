// Upstream cancels log with exp, although the angle of a logarithm is at most pi.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant 4.0

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: f32 [-2.28318
func.func @f() -> f32 {
  %z = complex.constant [0.0 : f32, 4.0 : f32] : complex<f32>
  %power = complex.exp %z : complex<f32>
  %logarithm = complex.log %power : complex<f32>
  %angle = complex.im %logarithm : complex<f32>
  return %angle : f32
}
