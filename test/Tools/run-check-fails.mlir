// --check can fail: the C library's generator goes on from one run to the next.

// RUN: rm -f %t.npy
// RUN: not vmap-run %s --axis-size=3 --check --output=%t.npy 2>&1 | FileCheck %s
// RUN: not ls %t.npy
// CHECK: error: result 0 differs from the loop's: element [0] is {{.*}} (3 of 3 differ)

func.func private @rand() -> i32

func.func @f(%x: i32) -> i32 {
  %random = call @rand() : () -> i32
  %y = arith.xori %x, %random : i32
  return %y : i32
}
