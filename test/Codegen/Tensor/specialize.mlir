// RUN: vmap-opt %s --vmap-codegen-split | FileCheck %s
// RUN: vmap-run %s --func=rotations --dynamic-extent=9 --check
// RUN: vmap-run %s --func=stages --dynamic-extent=40 --check
// RUN: vmap-run %s --func=stages --dynamic-extent=40 --check --prefer=chunks

// CHECK-LABEL: func @rotations
// CHECK-NOT: scf.for
// CHECK-COUNT-5: arith.shli
// CHECK: return
func.func @rotations(%x: tensor<300xi32>) -> tensor<300xi32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %odd = arith.constant dense<3> : tensor<300xi32>
  %even = arith.constant dense<2> : tensor<300xi32>
  %r:3 = scf.for %i = %c0 to %c5 step %c1 iter_args(%old = %x, %a = %odd, %b = %even)
      -> (tensor<300xi32>, tensor<300xi32>, tensor<300xi32>) {
    %moved = arith.shli %old, %a : tensor<300xi32>
    %new = arith.xori %moved, %x : tensor<300xi32>
    scf.yield %new, %b, %a : tensor<300xi32>, tensor<300xi32>, tensor<300xi32>
  }
  return %r#0 : tensor<300xi32>
}

// Some examples skip the first two stages, and a second counter never ends the loop.
// CHECK-LABEL: func @stages
// CHECK-NOT: scf.while
// CHECK-COUNT-2: scf.if
// CHECK-NOT: scf.if
// CHECK: return
func.func @stages(%x: f32, %skips: i1) -> (f32, i32, i32)
    attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %table = arith.constant dense<[0.5, 3.0, -1.0, 2.0]> : tensor<4xf32>
  %first = arith.select %skips, %c2, %c0 : i32
  %r:3 = scf.while (%y = %x, %stage = %first, %count = %c0) : (f32, i32, i32) -> (f32, i32, i32) {
    %has_stage = arith.cmpi sgt, %c4, %stage : i32
    %has_time = arith.cmpi slt, %count, %c4 : i32
    %goes_on = arith.andi %has_stage, %has_time : i1
    scf.condition(%goes_on) %y, %stage, %count : f32, i32, i32
  } do {
  ^bb0(%y: f32, %stage: i32, %count: i32):
    %at = arith.index_cast %stage : i32 to index
    %factor = tensor.extract %table[%at] : tensor<4xf32>
    %new = math.fma %y, %factor, %x : f32
    %next = arith.addi %stage, %c1 : i32
    %more = arith.addi %count, %c1 : i32
    scf.yield %new, %next, %more : f32, i32, i32
  }
  return %r#0, %r#1, %r#2 : f32, i32, i32
}

// Which counter ends this loop depends on the example.
// CHECK-LABEL: func @either_ends
// CHECK: scf.while
func.func @either_ends(%skips: i1) -> i32 attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c4 = arith.constant 4 : i32
  %first = arith.select %skips, %c2, %c0 : i32
  %r:2 = scf.while (%stage = %first, %count = %c0) : (i32, i32) -> (i32, i32) {
    %has_stage = arith.cmpi slt, %stage, %c4 : i32
    %has_time = arith.cmpi slt, %count, %c3 : i32
    %goes_on = arith.andi %has_stage, %has_time : i1
    scf.condition(%goes_on) %stage, %count : i32, i32
  } do {
  ^bb0(%stage: i32, %count: i32):
    %next = arith.addi %stage, %c1 : i32
    %more = arith.addi %count, %c1 : i32
    scf.yield %next, %more : i32, i32
  }
  return %r#0 : i32
}
