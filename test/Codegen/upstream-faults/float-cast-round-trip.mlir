// Upstream drops a rounding to a narrow type if the casts have the flag `contract`.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: arith.truncf

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [0]
func.func @f(%x: f32) -> i1 {
  %narrow = arith.truncf %x fastmath<contract> : f32 to bf16
  %wide = arith.extf %narrow fastmath<contract> : bf16 to f32
  %is_same = arith.cmpf oeq, %x, %wide : f32
  return %is_same : i1
}
