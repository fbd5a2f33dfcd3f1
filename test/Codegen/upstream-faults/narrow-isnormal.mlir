// Upstream asks whether a narrow float is normal after it has extended it.

// RUN: vmap-opt %s --math-extend-to-supported-types | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: math.isnormal %{{.*}} : f32

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [0]
func.func @f(%x: f16) -> i1 {
  %least = arith.constant 0x0010 : f16
  %subnormal = arith.mulf %x, %least : f16
  %is_normal = math.isnormal %subnormal : f16
  return %is_normal : i1
}
