// RUN: vmap-opt %s --vmap-codegen-legalize -o %t
// RUN: FileCheck %s < %t
// RUN: vmap-opt %t --vmap-codegen-legalize | diff %t -

// CHECK-LABEL: @safe
// CHECK-NOT: cf.assert
// CHECK: scf.for %{{.*}} = %arg0 to %arg1 step %c1 {
// CHECK: scf.for %{{.*}} = %c0_i32 to %arg2 step %c1_i32 : i32 {
// CHECK: scf.for %{{.*}} = %c-3_i8 to %c124_i8 step %c4_i8 : i8 {
func.func @safe(%from: index, %to: index, %count: i32) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %low = arith.constant -3 : i8
  %high = arith.constant 124 : i8
  %four = arith.constant 4 : i8
  scf.for %i = %from to %to step %c1 {}
  scf.for %i = %zero to %count step %one : i32 {}
  scf.for %i = %low to %high step %four : i8 {}
  return
}

// CHECK-LABEL: @constant_count
// CHECK: scf.for %[[ROUND:.*]] = %c0{{.*}} to %c32 step %c1{{[_0-9]*}} {
// CHECK-NEXT: %[[WIDE:.*]] = arith.index_cast %[[ROUND]] : index to i64
// CHECK-NEXT: %[[NARROW:.*]] = arith.trunci %[[WIDE]] : i64 to i8
// CHECK-NEXT: %[[DISTANCE:.*]] = arith.muli %[[NARROW]], %c4_i8
// CHECK-NEXT: %[[COUNTER:.*]] = arith.addi %[[DISTANCE]], %c1_i8
// CHECK-NEXT: vector.print %[[COUNTER]]
func.func @constant_count() {
  %one = arith.constant 1 : i8
  %last = arith.constant 127 : i8
  %four = arith.constant 4 : i8
  scf.for %i = %one to %last step %four : i8 {
    vector.print %i : i8
  }
  return
}

// CHECK-LABEL: @unknown_step
// CHECK: arith.cmpi ult, %arg0, %arg1
// CHECK: cf.assert
// CHECK: arith.divui
// CHECK: scf.for %{{.*}} = %c0{{.*}} to %{{.*}} step %c1{{[_0-9]*}} {
func.func @unknown_step(%from: i16, %to: i16, %step: i16) {
  scf.for unsigned %i = %from to %to step %step : i16 {}
  return
}

// CHECK-LABEL: @forall
// CHECK: %[[COUNT:.*]] = arith.maxsi %arg0, %c0
// CHECK: scf.forall (%{{.*}}, %{{.*}}, %{{.*}}) in (3, %[[COUNT]], 0)
func.func @forall(%n: index) {
  scf.forall (%i, %j, %k) = (2, 0, 5) to (9, %n, -5) step (3, 1, 1) {}
  return
}

// CHECK-LABEL: @parallel
// CHECK: scf.forall (%{{.*}}) in (
// CHECK: scf.for %[[I:.*]] = %c0 to %arg0 step %c1 iter_args(%[[TOTAL:.*]] = %c0)
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[TOTAL]], %[[I]]
// CHECK-NEXT: scf.yield %[[SUM]]
func.func @parallel(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {}
  %total = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %total : index
}

// RUN: not vmap-run %s --func=no_step 2>&1 | FileCheck %s --check-prefix=NO-STEP
// NO-STEP: the step of a loop is not positive
func.func @no_step() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = scf.for %i = %c0 to %c1 step %c0 iter_args(%n = %c0) -> index {
    scf.yield %i : index
  }
  return %last : index
}
