// RUN: vmap-opt %s --vmap-codegen-split --vmap-codegen-select=explain 2>%t | FileCheck %s
// RUN: FileCheck %s --input-file=%t --check-prefix=WHY
// RUN: vmap-opt %s --vmap-codegen-split --vmap-codegen-select --vmap-codegen-apply --canonicalize \
// RUN:   | FileCheck %s --check-prefix=APPLIED

// CHECK-LABEL: @long_scan
// CHECK: #vmap.schedule<examples
func.func @long_scan(%x: tensor<70000xf32>) -> tensor<70000xf32> attributes {vmap.axis_size = 64} {
  %c1 = arith.constant 1 : index
  %end = arith.constant 70000 : index
  %y = scf.for %i = %c1 to %end step %c1 iter_args(%sums = %x) -> tensor<70000xf32> {
    %before = arith.subi %i, %c1 : index
    %last = tensor.extract %sums[%before] : tensor<70000xf32>
    %own = tensor.extract %sums[%i] : tensor<70000xf32>
    %sum = arith.addf %last, %own : f32
    %next = tensor.insert %sum into %sums[%i] : tensor<70000xf32>
    scf.yield %next : tensor<70000xf32>
  }
  return %y : tensor<70000xf32>
}

// CHECK-LABEL: @large_inner_map
// CHECK: #vmap.schedule<examples
func.func @large_inner_map(%xs: tensor<500x9000xf32>) -> tensor<500x9000xf32>
    attributes {vmap.axis_size = 2} {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<500x9000xf32>) -> tensor<500x9000xf32> {
  ^bb0(%x: tensor<9000xf32>):
    %y = math.exp %x : tensor<9000xf32>
    vmap.yield %y : tensor<9000xf32>
  }
  return %ys : tensor<500x9000xf32>
}

// CHECK-LABEL: @select_of_an_update
// CHECK: } else {
// CHECK-NEXT: tensor.insert
// CHECK-NOT: arith.select
func.func @select_of_an_update(%old: tensor<999xf32>, %x: f32, %i: index, %keeps: i1)
    -> tensor<999xf32> attributes {vmap.axis_size = 9} {
  %new = tensor.insert %x into %old[%i] : tensor<999xf32>
  %y = arith.select %keeps, %old, %new : tensor<999xf32>
  return %y : tensor<999xf32>
}

// APPLIED-LABEL: @positions_are_not_stored
// APPLIED-NOT: linalg.index
// APPLIED: scf.forall
// APPLIED: linalg.index
func.func @positions_are_not_stored(%x: i8) -> i8 attributes {vmap.axis_size = 100000} {
  %position = vmap.axis_index
  %byte = arith.index_cast %position : index to i8
  %y = arith.addi %x, %byte : i8
  return %y : i8
}

// APPLIED-LABEL: @long_extents_shrink_the_chunk
// APPLIED: %[[LENGTH:.*]] = tensor.dim %arg0, %c1
// APPLIED: arith.divf
// APPLIED: scf.forall
func.func @long_extents_shrink_the_chunk(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {vmap.axis_size = 1000} {
  %y = math.exp %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// In lanes, its 128 values would not fit the registers.
// WHY: not in SIMD lanes: its loops fill vectors by themselves
// CHECK-LABEL: @loop_on_whole_vectors
// CHECK: #vmap.schedule<examples
func.func @loop_on_whole_vectors(%x: tensor<64xf32>) -> tensor<64xf32>
    attributes {vmap.axis_size = 1000} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %y = scf.for %i = %c0 to %c16 step %c1 iter_args(%old = %x) -> tensor<64xf32> {
    %scaled = arith.mulf %old, %x : tensor<64xf32>
    %new = vmap.softmax %scaled : (tensor<64xf32>) -> tensor<64xf32>
    scf.yield %new : tensor<64xf32>
  }
  return %y : tensor<64xf32>
}

// Here the vectors can run across the ends of the examples.
// CHECK-LABEL: @loop_on_elements
// CHECK: #vmap.schedule<chunks
func.func @loop_on_elements(%x: tensor<17xf32>) -> tensor<17xf32>
    attributes {vmap.axis_size = 1000} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %y = scf.for %i = %c0 to %c16 step %c1 iter_args(%old = %x) -> tensor<17xf32> {
    %new = arith.mulf %old, %x : tensor<17xf32>
    scf.yield %new : tensor<17xf32>
  }
  return %y : tensor<17xf32>
}
