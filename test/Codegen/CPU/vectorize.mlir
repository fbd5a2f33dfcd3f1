// RUN: vmap-opt %s --vmap-cpu-vectorize=explain --verify-diagnostics | FileCheck %s

// The lanes' partial sums are added in halves, whatever the processor. They may overflow where the
// sum in order does not.
// CHECK-LABEL: @sums
// CHECK: scf.for {{.*}} -> (vector<4xf32>, vector<4xi32>)
// CHECK: arith.addi %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : vector<4xi32>
// CHECK: vector.shuffle {{.*}} [0, 1]
// CHECK: vector.shuffle {{.*}} [2, 3]
func.func @sums(%x: memref<64xf32>, %n: memref<64xi32>, %zero: f32, %none: i32) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %y:2 = scf.for %i = %c0 to %c64 step %c1 iter_args(%sum = %zero, %count = %none) -> (f32, i32) {
    %term = memref.load %x[%i] : memref<64xf32>
    %number = memref.load %n[%i] : memref<64xi32>
    %next = arith.addf %sum, %term : f32
    %more = arith.addi %count, %number overflow<nsw> : i32
    scf.yield %next, %more : f32, i32
  } {vmap.lanes = 4}
  return %y#0, %y#1 : f32, i32
}

// CHECK-LABEL: @recurrence
// CHECK-NOT: vector
func.func @recurrence(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{this loop stays scalar}}
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%v = %x) -> f32 {
    // expected-note @below {{each iteration needs this value from the last}}
    %next = math.sin %v : f32
    scf.yield %next : f32
  } {vmap.lanes = 4}
  return %y : f32
}

func.func private @opaque(index)

func.func @call(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-remark @below {{this loop stays scalar}}
  scf.for %i = %c0 to %n step %c1 {
    // expected-note @below {{'func.call' has no form on vectors}}
    func.call @opaque(%i) : (index) -> ()
  } {vmap.lanes = 4}
  return
}
