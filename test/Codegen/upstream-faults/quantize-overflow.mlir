// Upstream converts to the storage type before it clamps, so a value out of range is poison.

// RUN: vmap-opt %s --lower-quant-ops | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.fptosi %{{.*}} : f32 to i8
// UPSTREAM: arith.minsi

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i8 [7]
!q = !quant.uniform<i8<-7:7>:f32, 0.5>
func.func @f() -> i8 {
  %x = arith.constant 1000.0 : f32
  %q = quant.qcast %x : f32 to !q
  %stored = quant.scast %q : !q to i8
  return %stored : i8
}
