// Upstream deletes a loop if the distance between its bounds, or its unsigned step, has the top bit.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: scf.for

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2xi32 [4, 2]
func.func @f() -> tensor<2xi32> {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %fifty = arith.constant 50 : i8
  %signed = scf.for %i = %low to %high step %fifty iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %last = arith.constant 255 : i8
  %long = arith.constant 200 : i8
  %unsigned = scf.for unsigned %i = %fifty to %last step %long iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  %counts = tensor.from_elements %signed, %unsigned : tensor<2xi32>
  return %counts : tensor<2xi32>
}
