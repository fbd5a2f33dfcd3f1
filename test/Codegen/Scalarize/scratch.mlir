// What SIMD lanes keep in scratch memory, and what stays a scalar.

// RUN: vmap-opt %s --vmap-cpu-pipeline --mlir-print-ir-after=vmap-cpu-vectorize -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=vector.gather --implicit-check-not=vector.scatter

// RUN: %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=256 %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=128 %run_each %s --dynamic-extent=3

// The counter of a loop is the same in all lanes that are still in it.
// CHECK-LABEL: @scan
// CHECK: llvm.call @vmapTranspose
// CHECK: scf.while {{.*}} : (index, vector<
// CHECK: vector.store
// CHECK: llvm.call @vmapTranspose
func.func @scan(%xs: tensor<100xf64>, %limit: f64) -> tensor<100xf64> attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c100 = arith.constant 100 : index
  %zero = arith.constant 0.0 : f64
  %r:3 = scf.while (%i = %c0, %sum = %zero, %ys = %xs) : (index, f64, tensor<100xf64>) -> (index, f64, tensor<100xf64>) {
    %inside = arith.cmpi ult, %i, %c100 : index
    %below = arith.cmpf olt, %sum, %limit : f64
    %goes_on = arith.andi %inside, %below : i1
    scf.condition(%goes_on) %i, %sum, %ys : index, f64, tensor<100xf64>
  } do {
  ^bb0(%i: index, %sum: f64, %ys: tensor<100xf64>):
    %x = tensor.extract %ys[%i] : tensor<100xf64>
    %total = arith.addf %sum, %x : f64
    %updated = tensor.insert %total into %ys[%i] : tensor<100xf64>
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %total, %updated : index, f64, tensor<100xf64>
  }
  return %r#2 : tensor<100xf64>
}

// Two rows of a table take turns.
// CHECK-LABEL: @two_rows
// CHECK: vector.store
func.func @two_rows(%a: tensor<40xi32>, %b: tensor<40xi32>) -> tensor<40xi32>
    attributes {vmap.in_axes = #vmap.axes<0, 1>, vmap.axis_size = 203} {
  %c1 = arith.constant 1 : index
  %c40 = arith.constant 40 : index
  %rows:2 = scf.for %i = %c1 to %c40 step %c1 iter_args(%above = %a, %spare = %b) -> (tensor<40xi32>, tensor<40xi32>) {
    %row = scf.for %j = %c1 to %c40 step %c1 iter_args(%partial = %spare) -> tensor<40xi32> {
      %before = arith.subi %j, %c1 : index
      %left = tensor.extract %partial[%before] : tensor<40xi32>
      %up = tensor.extract %above[%j] : tensor<40xi32>
      %cost = tensor.extract %b[%j] : tensor<40xi32>
      %best = arith.minsi %left, %up : i32
      %sum = arith.addi %best, %cost : i32
      %updated = tensor.insert %sum into %partial[%j] : tensor<40xi32>
      scf.yield %updated : tensor<40xi32>
    }
    scf.yield %row, %above : tensor<40xi32>, tensor<40xi32>
  }
  return %rows#0 : tensor<40xi32>
}

// Operands all over the range of `i32`, with quotients next to an integer among them.
// CHECK-LABEL: @division
// CHECK: arith.divf {{.*}}xf64>
// CHECK-NOT: arith.divui
// CHECK: arith.divsi {{.*}} : vector<
func.func @division(%a: i32, %b: i32) -> (i32, i32) attributes {vmap.in_axes = #vmap.axes<0>} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %mask = arith.constant 31 : i32
  %rounds = arith.constant 2000 : i32
  %factor = arith.constant 1664525 : i32
  %r:2 = scf.for %i = %zero to %rounds step %one iter_args(%state = %a, %hash = %b) -> (i32, i32) : i32 {
    %product = arith.muli %state, %factor : i32
    %x = arith.addi %product, %i : i32
    %shift = arith.andi %i, %mask : i32
    %shifted = arith.shrsi %hash, %shift : i32
    // Neither 0 nor -1.
    %even = arith.shli %shifted, %one : i32
    %is_zero = arith.cmpi eq, %even, %zero : i32
    %y = arith.select %is_zero, %one, %even : i32
    %rest = arith.remui %x, %y : i32
    %multiple = arith.subi %x, %rest : i32
    %just_below = arith.subi %multiple, %one : i32
    %unsigned = arith.divui %just_below, %y : i32
    %signed = arith.divsi %x, %y : i32
    %signed_rest = arith.remsi %x, %y : i32
    %seventh = arith.divsi %x, %seven : i32
    %h0 = arith.muli %hash, %factor : i32
    %h1 = arith.addi %h0, %unsigned : i32
    %h2 = arith.xori %h1, %signed : i32
    %h3 = arith.addi %h2, %signed_rest : i32
    %h4 = arith.xori %h3, %seventh : i32
    scf.yield %x, %h4 : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
