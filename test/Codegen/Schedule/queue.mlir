// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: vmap-run collatz.mlir --in-axes=0,none --dynamic-extent=3000 --check --explain 2>&1 \
// RUN:   | FileCheck %s
// RUN: vmap-run collatz.mlir --in-axes=0,none --axis-size=5 --check
// RUN: vmap-run collatz.mlir --in-axes=0,none --dynamic-extent=0 --check
// RUN: vmap-run counted.mlir --dynamic-extent=2500 --check
// RUN: vmap-opt refused.mlir --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select

// CHECK: remark: this map runs in SIMD lanes: {{.*}} patience =

//--- collatz.mlir
// Values from before the loop are used in it and after it, and its test computes
// what it forwards.
func.func @f(%x: tensor<2xf32>, %table: tensor<4xi32>) -> (i32, i64, tensor<2xf32>) {
  %c0 = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %c1 = arith.constant 1 : i64
  %c3 = arith.constant 3 : i64
  %second = arith.constant 1 : index
  %shared = tensor.extract %table[%second] : tensor<4xi32>
  %index = vmap.axis_index
  %number = arith.index_cast %index : index to i64
  %start = arith.addi %number, %c1 : i64
  %own = arith.trunci %start : i64 to i32
  %doubled = arith.addf %x, %x : tensor<2xf32>
  %r:3 = scf.while (%n = %start, %sum = %c0) : (i64, i32) -> (i64, i32, i64) {
    %goes_on = arith.cmpi sgt, %n, %c1 : i64
    %half = arith.shrui %n, %c1 : i64
    scf.condition(%goes_on) %n, %sum, %half : i64, i32, i64
  } do {
  ^bb0(%n: i64, %sum: i32, %half: i64):
    %is_odd = arith.trunci %n : i64 to i1
    %next = scf.if %is_odd -> i64 {
      %triple = arith.muli %n, %c3 : i64
      %up = arith.addi %triple, %c1 : i64
      scf.yield %up : i64
    } else {
      scf.yield %half : i64
    }
    %step = arith.addi %own, %shared : i32
    %more = arith.addi %sum, %step : i32
    scf.yield %next, %more : i64, i32
  }
  %last = arith.addi %r#2, %start : i64
  return %r#1, %last, %doubled : i32, i64, tensor<2xf32>
}

//--- counted.mlir
// Half of the examples are left at each pass, which fills the queue.
func.func @f(%x: f32) -> (i32, i32) attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<0, none>,
    vmap.schedule = #vmap.schedule<lanes, size = 256, width = 8, patience = 1>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %index = vmap.axis_index
  %own = arith.index_cast %index : index to i32
  %zeros = math.cttz %own : i32
  %rounds = arith.muli %zeros, %c5 : i32
  %hash = scf.for %i = %c0 to %rounds step %c1 iter_args(%old = %own) -> i32 : i32 {
    %scaled = arith.muli %old, %c5 : i32
    %new = arith.xori %scaled, %i : i32
    scf.yield %new : i32
  }
  %all = vmap.batch_reduce sum %hash : i32
  return %hash, %all : i32, i32
}

//--- refused.mlir
// expected-error @below {{this map cannot run as}}
// expected-note @below {{it has no loop whose rounds differ between examples}}
func.func @no_loop(%x: f32) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<lanes, patience = 1>} {
  %y = arith.negf %x : f32
  return %y : f32
}

// -----

// expected-error @below {{this map cannot run as}}
func.func @in_step(%n: index, %w: tensor<99xf32>) -> f32 attributes {
    vmap.in_axes = #vmap.axes<0, none>, vmap.schedule = #vmap.schedule<lanes, patience = 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    // expected-note @below {{examples cannot wait for a loop: this gains from all lanes being in one round}}
    %e = tensor.extract %w[%i] : tensor<99xf32>
    %next = arith.addf %sum, %e : f32
    scf.yield %next : f32
  }
  return %y : f32
}

// -----

// expected-error @below {{this map cannot run as}}
func.func @own_memory(%n: index, %x: tensor<99xf32>) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<lanes, patience = 1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> f32 {
    // expected-note @below {{it works on an example's own memory}}
    %e = tensor.extract %x[%i] : tensor<99xf32>
    %next = arith.addf %sum, %e : f32
    scf.yield %next : f32
  }
  return %y : f32
}
