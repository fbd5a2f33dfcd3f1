// An op with side effects runs once for each active example, in the order of the loop.

// RUN: vmap-run %s --output=%t.npy 2>/dev/null | FileCheck %s --match-full-lines
// CHECK: 3
// CHECK-NEXT: 30
// CHECK-NEXT: -1
// CHECK-NEXT: 2
// CHECK-NEXT: 20

func.func @main() -> tensor<3xi32> {
  %numbers = arith.constant dense<[3, -1, 2]> : tensor<3xi32>
  %y = vmap.map(%numbers) in_axes <0> out_axes <0> attributes {chunk_size = 2}
      : (tensor<3xi32>) -> tensor<3xi32> {
  ^bb0(%n: i32):
    %c0 = arith.constant 0 : i32
    %c10 = arith.constant 10 : i32
    vector.print %n : i32
    %is_positive = arith.cmpi sgt, %n, %c0 : i32
    scf.if %is_positive {
      %tenfold = arith.muli %n, %c10 : i32
      vector.print %tenfold : i32
    }
    vmap.yield %n : i32
  }
  return %y : tensor<3xi32>
}
