// x * x - x * x is 0 unless one product is fused, which leaves the other's rounding error.

// RUN: vmap-run %s --func=plain | FileCheck %s --check-prefix=EXACT
// RUN: vmap-run %s --func=plain --prefer=chunks | FileCheck %s --check-prefix=EXACT
// RUN: %emulator vmap-run %s --func=plain --target=cuda --emulate | FileCheck %s --check-prefix=EXACT
// EXACT: min 0, mean 0, max 0

// RUN: vmap-opt %s --vmap-cpu-pipeline="cpu=x86-64-v3" | not grep llvm.intr.fma
// RUN: vmap-opt %s --vmap-cpu-pipeline="cpu=x86-64-v3 fp-contract" | grep llvm.intr.fma
// RUN: %emulator vmap-run %s --func=plain --target=cuda --emulate --fp-contract | not grep "min 0, mean 0, max 0"
func.func @plain(%x: f32) -> f32 attributes {vmap.axis_size = 100} {
  %minus = arith.negf %x : f32
  %square = arith.mulf %x, %x : f32
  %size = math.absf %minus : f32
  %again = arith.mulf %size, %size : f32
  %y = arith.subf %square, %again : f32
  return %y : f32
}
