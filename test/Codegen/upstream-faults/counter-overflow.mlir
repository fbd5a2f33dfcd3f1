// Upstream adds the step to the counter and then compares, so 126 + 2 is below 127 again.

// RUN: vmap-opt %s --convert-scf-to-cf | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: ^[[TEST:.*]](%[[COUNTER:.*]]: i8, %{{.*}}: i32):
// UPSTREAM-NEXT: arith.cmpi slt, %[[COUNTER]], %{{.*}} : i8
// UPSTREAM: %[[NEXT:.*]] = arith.addi %[[COUNTER]], %c2_i8 : i8
// UPSTREAM-NEXT: cf.br ^[[TEST]](%[[NEXT]],
func.func private @count(%end: i8) -> i32 {
  %start = arith.constant 0 : i8
  %step = arith.constant 2 : i8
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %count = scf.for %i = %start to %end step %step iter_args(%n = %zero) -> i32 : i8 {
    %next = arith.addi %n, %one : i32
    scf.yield %next : i32
  }
  return %count : i32
}

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 3xi32 [64, 5, 0]
func.func @f() -> tensor<3xi32> {
  %ends = arith.constant dense<[127, 10, 0]> : tensor<3xi8>
  %counts = vmap.map(%ends) in_axes <0> out_axes <0> : (tensor<3xi8>) -> tensor<3xi32> {
  ^bb0(%end: i8):
    %count = func.call @count(%end) : (i8) -> i32
    vmap.yield %count : i32
  }
  return %counts : tensor<3xi32>
}
