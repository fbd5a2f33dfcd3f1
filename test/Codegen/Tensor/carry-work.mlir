// RUN: vmap-opt %s --vmap-codegen-split | FileCheck %s
// RUN: %run_each %s --dynamic-extent=37
// RUN: %run_each %s --dynamic-extent=37 --prefer=chunks

!v = tensor<3xf32>

// CHECK-LABEL: func @leapfrog
// CHECK: %[[FIRST:.*]] = math.sin
// CHECK: scf.for {{.*}} = %[[FIRST]])
// CHECK: %[[NEXT:.*]] = math.sin
// CHECK-NOT: math.sin
// CHECK: scf.yield {{.*}}, %[[NEXT]] :
func.func @leapfrog(%q0: !v, %p0: !v, %stiffness: !v) -> (!v, !v)
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %step = arith.constant dense<0.1> : !v
  %r:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%q = %q0, %p = %p0) -> (!v, !v) {
    %angle = arith.mulf %q, %stiffness : !v
    %force = math.sin %angle : !v
    %half = arith.subf %p, %force : !v
    %move = arith.mulf %half, %step : !v
    %q1 = arith.addf %q, %move : !v
    %angle1 = arith.mulf %q1, %stiffness : !v
    %force1 = math.sin %angle1 : !v
    %p1 = arith.subf %half, %force1 : !v
    scf.yield %q1, %p1 : !v, !v
  }
  return %r#0, %r#1 : !v, !v
}

// The second value of one round is the first of the next, and its third the second.
// CHECK-LABEL: func @window
// CHECK: scf.for
// CHECK: math.cos
// CHECK-NOT: math.cos
// CHECK: scf.yield
func.func @window(%x: f32, %y: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %r:3 = scf.for %i = %c0 to %c9 step %c1 iter_args(%a = %x, %b = %y, %sum = %x) -> (f32, f32, f32) {
    %c = arith.addf %a, %b : f32
    %fa = math.cos %a : f32
    %fb = math.cos %b : f32
    %fc = math.cos %c : f32
    %both = arith.mulf %fa, %fb : f32
    %all = arith.subf %both, %fc : f32
    %more = arith.addf %sum, %all : f32
    scf.yield %b, %c, %more : f32, f32, f32
  }
  return %r#2 : f32
}

// Here the two differ, by the counter or by a carry that they both read.
// CHECK-LABEL: func @not_the_same
// CHECK-NOT: math.
// CHECK: scf.for
// CHECK-COUNT-4: math.
func.func @not_the_same(%x: f32, %y: f32) -> (f32, f32) attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c9 = arith.constant 9 : i32
  %r:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%q = %x, %p = %y) -> (f32, f32) : i32 {
    %time = arith.sitofp %i : i32 to f32
    %a = math.atan2 %q, %time : f32
    %b = math.atan2 %q, %p : f32
    %q1 = arith.addf %a, %b : f32
    %c = math.atan2 %q1, %time : f32
    %d = math.atan2 %q1, %p : f32
    %p1 = arith.addf %c, %d : f32
    scf.yield %q1, %p1 : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

// With no round, the division must not run.
// CHECK-LABEL: func @may_not_run
// CHECK-NOT: arith.divsi
// CHECK: scf.for
func.func @may_not_run(%x: i32, %runs: i1) -> i32 attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c9 = arith.constant 9 : i32
  %rounds = arith.select %runs, %c9, %c0 : i32
  %r:2 = scf.for %i = %c0 to %rounds step %c1 iter_args(%n = %rounds, %sum = %x) -> (i32, i32) : i32 {
    %next = arith.addi %n, %c1 : i32
    %a = arith.divsi %x, %n : i32
    %b = arith.divsi %x, %next : i32
    %low = math.ctpop %a : i32
    %high = math.ctpop %b : i32
    %both = arith.muli %low, %high : i32
    %more = arith.addi %sum, %both : i32
    scf.yield %next, %more : i32, i32
  }
  return %r#1 : i32
}
