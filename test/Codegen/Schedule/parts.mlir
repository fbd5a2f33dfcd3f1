// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: vmap-run solver.mlir --in-axes=1,none,none --out-axes=1,0 --dynamic-extent=1100 --check \
// RUN:   --explain 2>&1 | FileCheck %s
// RUN: vmap-run solver.mlir --in-axes=0,none,none --axis-size=1 --check
// RUN: vmap-run solver.mlir --in-axes=0,none,none --dynamic-extent=0 --check
// RUN: vmap-run loop-first.mlir --in-axes=0,none --axis-size=70 --check --prefer=parts --explain 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FIRST
// RUN: vmap-run long-rows.mlir --in-axes=0,0,none --dynamic-extent=70 --check --explain 2>&1 \
// RUN:   | FileCheck %s --check-prefix=LONG
// RUN: vmap-opt refused.mlir --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select

// CHECK: remark: this map runs in parts
// CHECK: note: not in SIMD lanes: its products are faster in the matrix kernel
// CHECK: remark: this map runs in chunks
// CHECK: remark: this map runs in SIMD lanes
// CHECK: remark: this map runs in chunks

// FIRST: remark: this map runs in parts

// LONG: remark: this map runs in parts
// LONG: remark: this map runs in chunks
// LONG: remark: this map runs one example at a time

//--- long-rows.mlir
// The layer is faster in a batch, and the loop is faster alone.
!row = tensor<128xf32>
func.func @f(%x: !row, %key: i8, %w: tensor<128x128xf32>) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.index_castui %key : i8 to index
  %hidden = vmap.matmul %x, %w : (!row, tensor<128x128xf32>) -> !row
  %y = scf.for %i = %c0 to %count step %c1 iter_args(%old = %hidden) -> !row {
    %new = math.cos %old : !row
    scf.yield %new : !row
  }
  return %y : !row
}

//--- solver.mlir
// An input and a large value from before the loop are used after it.
func.func @f(%x: tensor<96xf32>, %w: tensor<96x96xf32>, %v: tensor<96x2xf32>)
    -> (tensor<96xf32>, i32) {
  %hidden = vmap.matmul %x, %w : (tensor<96xf32>, tensor<96x96xf32>) -> tensor<96xf32>
  %pair = vmap.matmul %hidden, %v : (tensor<96xf32>, tensor<96x2xf32>) -> tensor<2xf32>
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %half = arith.constant dense<0.5> : tensor<2xf32>
  %limit = arith.constant 0.25 : f32
  %small:2 = scf.while (%old = %pair, %count = %zero) : (tensor<2xf32>, i32) -> (tensor<2xf32>, i32) {
    %first = tensor.extract %old[%c0] : tensor<2xf32>
    %size = math.absf %first : f32
    %is_large = arith.cmpf ogt, %size, %limit : f32
    scf.condition(%is_large) %old, %count : tensor<2xf32>, i32
  } do {
  ^bb0(%old: tensor<2xf32>, %count: i32):
    %new = arith.mulf %old, %half : tensor<2xf32>
    %next = arith.addi %count, %one : i32
    scf.yield %new, %next : tensor<2xf32>, i32
  }
  %back = vmap.matmul %v, %small#0 : (tensor<96x2xf32>, tensor<2xf32>) -> tensor<96xf32>
  %sum = arith.addf %back, %hidden : tensor<96xf32>
  %y = arith.addf %sum, %x : tensor<96xf32>
  return %y, %small#1 : tensor<96xf32>, i32
}

//--- loop-first.mlir
func.func @f(%x: f32, %row: tensor<100xf32>) -> tensor<100xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %fixed = scf.for %i = %c0 to %c20 step %c1 iter_args(%old = %x) -> f32 {
    %new = math.cos %old : f32
    scf.yield %new : f32
  }
  %all = tensor.splat %fixed : tensor<100xf32>
  %y = arith.mulf %all, %row : tensor<100xf32>
  return %y : tensor<100xf32>
}

//--- refused.mlir
// expected-error @below {{this map cannot run as #vmap.schedule<parts>}}
// expected-note @below {{it has no loop beside large ops that wants a schedule of its own}}
func.func @no_loop(%x: tensor<100xf32>) -> tensor<100xf32>
    attributes {vmap.axis_size = 8, vmap.schedule = #vmap.schedule<parts>} {
  %y = math.exp %x : tensor<100xf32>
  return %y : tensor<100xf32>
}

// -----

// expected-error @below {{this map cannot run as #vmap.schedule<parts>}}
func.func @shared_result(%x: f32, %n: index) -> tensor<100xf32>
    attributes {vmap.axis_size = 8, vmap.in_axes = #vmap.axes<0, none>,
                vmap.schedule = #vmap.schedule<parts>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-note @below {{this shared value comes from an example's work}}
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%old = %x, %last = %c0) -> (f32, index) {
    %new = math.cos %old : f32
    scf.yield %new, %i : f32, index
  }
  %all = tensor.splat %r#0 : tensor<100xf32>
  %y = tensor.insert %x into %all[%r#1] : tensor<100xf32>
  return %y : tensor<100xf32>
}
