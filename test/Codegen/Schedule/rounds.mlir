// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: vmap-run fixed-point.mlir --in-axes=1,none --out-axes=1,0 --dynamic-extent=700 --check \
// RUN:   --explain 2>&1 | FileCheck %s
// RUN: vmap-run fixed-point.mlir --in-axes=0,none --axis-size=1 --check
// RUN: vmap-run fixed-point.mlir --in-axes=0,none --axis-size=6 --check
// RUN: vmap-run fixed-point.mlir --in-axes=0,none --dynamic-extent=0 --check
// RUN: vmap-run layers.mlir --in-axes=0,0,none --dynamic-extent=77 --check --explain 2>&1 \
// RUN:   | FileCheck %s
// RUN: vmap-run in-the-test.mlir --in-axes=0,0,none --dynamic-extent=77 --check --explain 2>&1 \
// RUN:   | FileCheck %s
// RUN: vmap-opt refused.mlir --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select=explain

// CHECK: remark: this map runs a round at a time
// CHECK-NOT: misses the tuned kernel

//--- fixed-point.mlir
// The counter is shared in the loop, and each example's own afterwards. The input is read in the
// loop, and after it.
!row = tensor<64xf32>
func.func @f(%x: !row, %w: tensor<64x64xf32>) -> (!row, i32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %nine = arith.constant 9.0 : f32
  %small = arith.constant dense<0.1> : !row
  %first = tensor.extract %x[%c0] : !row
  %scaled = arith.mulf %first, %nine : f32
  %limit = arith.fptosi %scaled : f32 to i32
  %z:2 = scf.while (%old = %small, %n = %zero) : (!row, i32) -> (!row, i32) {
    %goes_on = arith.cmpi slt, %n, %limit : i32
    scf.condition(%goes_on) %old, %n : !row, i32
  } do {
  ^bb0(%old: !row, %n: i32):
    %product = vmap.matmul %old, %w : (!row, tensor<64x64xf32>) -> !row
    %damped = arith.mulf %product, %small : !row
    %new = arith.addf %damped, %x : !row
    %next = arith.addi %n, %one : i32
    scf.yield %new, %next : !row, i32
  }
  %y = arith.subf %z#0, %x : !row
  return %y, %z#1 : !row, i32
}

//--- layers.mlir
// The counter picks the weights, and two carries change places.
!row = tensor<64xf32>
func.func @f(%x: !row, %key: i8, %all: tensor<7x64x64xf32>) -> (!row, !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %small = arith.constant dense<0.1> : !row
  %wide = arith.index_castui %key : i8 to index
  %depth = arith.andi %wide, %c7 : index
  %y:2 = scf.for %i = %c0 to %depth step %c1 iter_args(%a = %x, %b = %x) -> (!row, !row) {
    %w = tensor.extract_slice %all[%i, 0, 0] [1, 64, 64] [1, 1, 1]
        : tensor<7x64x64xf32> to tensor<64x64xf32>
    %product = vmap.matmul %b, %w : (!row, tensor<64x64xf32>) -> !row
    %new = arith.mulf %product, %small : !row
    scf.yield %new, %a : !row, !row
  }
  return %y#0, %y#1 : !row, !row
}

//--- in-the-test.mlir
// The test does the work, and hands on other values than it takes.
!row = tensor<64xf32>
func.func @f(%x: !row, %key: i8, %w: tensor<64x64xf32>) -> (!row, f32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %small = arith.constant dense<0.1> : !row
  %y:3 = scf.while (%bits = %key, %old = %x) : (i8, !row) -> (!row, f32, i8) {
    %product = vmap.matmul %old, %w : (!row, tensor<64x64xf32>) -> !row
    %new = arith.mulf %product, %small : !row
    %first = tensor.extract %old[%c0] : !row
    %goes_on = arith.cmpi sgt, %bits, %zero : i8
    scf.condition(%goes_on) %new, %first, %bits : !row, f32, i8
  } do {
  ^bb0(%new: !row, %first: f32, %bits: i8):
    %fewer = arith.shrsi %bits, %one : i8
    scf.yield %fewer, %new : i8, !row
  }
  return %y#0, %y#1 : !row, f32
}

//--- refused.mlir
// expected-error @below {{this map cannot run as #vmap.schedule<rounds>}}
// expected-note @below {{it has no loop around shared weights whose rounds differ between examples}}
func.func @no_loop(%x: f32) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<rounds>} {
  %y = arith.negf %x : f32
  return %y : f32
}

// -----

// A chunk still shares the weights.
!row = tensor<128xf32>
// expected-remark @below {{this map runs in chunks}}
// expected-note @below {{not a round at a time: it has a batch reduction}}
func.func @reduces(%x: !row, %n: index, %w: tensor<128x128xf32>) -> !row
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>, vmap.out_axes = #vmap.axes<none>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%old = %x) -> !row {
    %new = vmap.matmul %old, %w : (!row, tensor<128x128xf32>) -> !row
    scf.yield %new : !row
  }
  // expected-note @below {{not in SIMD lanes}}
  %sum = vmap.batch_reduce sum %y : !row
  return %sum : !row
}

// -----

!rows = tensor<64x128xf32>
// expected-remark @below {{this map runs}}
func.func @large_state(%x: !rows, %n: index, %w: tensor<128x128xf32>) -> !rows
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{not in SIMD lanes}}
  // expected-note @below {{not a round at a time: this loop carries too much for its weights}}
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%old = %x) -> !rows {
    %new = vmap.matmul %old, %w : (!rows, tensor<128x128xf32>) -> !rows
    scf.yield %new : !rows
  }
  return %y : !rows
}
