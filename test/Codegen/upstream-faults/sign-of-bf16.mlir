// LLVM's code for x86 has 0 for the sign of a bf16, if nothing reads its other bits.

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --loops | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 8xi1 {{.*}} min 1,
func.func @f(%x: bf16) -> i1 attributes {vmap.in_axes = #vmap.axes<0>} {
  %two = arith.constant 2.0 : bf16
  %negative = arith.subf %x, %two : bf16
  %bits = arith.bitcast %negative : bf16 to i16
  %zero = arith.constant 0 : i16
  %has_sign = arith.cmpi slt, %bits, %zero : i16
  return %has_sign : i1
}
