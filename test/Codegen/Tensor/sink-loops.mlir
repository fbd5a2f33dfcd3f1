// RUN: vmap-opt %s --convert-elementwise-to-linalg --vmap-codegen-fuse | FileCheck %s
// RUN: %run_each %s --in-axes=0... --dynamic-extent=37

!row = tensor<70xf32>

// Horner's rule, with the derivative and a scalar that only the loop needs.
// CHECK-LABEL: @two_carries
// CHECK: linalg.generic
// CHECK: scf.for {{.*}} -> (f32, f32, f32)
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @two_carries(%x: !row, %first: !row) -> (!row, !row) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %half = arith.constant 0.5 : f32
  %y:3 = scf.for %i = %c0 to %c9 step %c1 iter_args(%value = %first, %term = %half, %slope = %x) -> (!row, f32, !row) {
    %smaller = arith.mulf %term, %half : f32
    %empty = tensor.empty() : !row
    %next:2 = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
        iterator_types = ["parallel"]} ins(%value, %x, %slope : !row, !row, !row) outs(%empty, %empty : !row, !row) {
    ^bb0(%v: f32, %e: f32, %s: f32, %unused: f32, %too: f32):
      %ve = arith.mulf %v, %e : f32
      %new = arith.addf %ve, %term : f32
      %se = arith.mulf %s, %e : f32
      %steeper = arith.addf %se, %v : f32
      linalg.yield %steeper, %new : f32, f32
    } -> (!row, !row)
    scf.yield %next#1, %smaller, %next#0 : !row, f32, !row
  }
  return %y#0, %y#2 : !row, !row
}

// CHECK-LABEL: @position
// CHECK: linalg.index
// CHECK: scf.for {{.*}} -> (i32)
func.func @position(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x) -> tensor<?xi32> {
    %new = linalg.map ins(%old : tensor<?xi32>) outs(%old : tensor<?xi32>) (%e: i32, %unused: i32) {
      %at = linalg.index 0 : index
      %whole = arith.index_cast %at : index to i32
      %difference = arith.subi %whole, %e : i32
      linalg.yield %difference : i32
    }
    scf.yield %new : tensor<?xi32>
  }
  return %y : tensor<?xi32>
}

// CHECK-LABEL: @reads_another_element
// CHECK: scf.for {{.*}} -> (tensor<70xf32>)
func.func @reads_another_element(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x) -> !row {
    %new = linalg.map ins(%old : !row) outs(%x : !row) (%e: f32, %unused: f32) {
      %other = tensor.extract %old[%i] : !row
      %difference = arith.subf %other, %e : f32
      linalg.yield %difference : f32
    }
    scf.yield %new : !row
  }
  return %y : !row
}

// CHECK-LABEL: @gives_a_scalar
// CHECK: scf.for {{.*}} -> (tensor<70xf32>, f32)
func.func @gives_a_scalar(%x: !row, %first: f32) -> (!row, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y:2 = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x, %time = %first) -> (!row, f32) {
    %new = arith.subf %x, %old : !row
    %later = arith.addf %time, %first : f32
    scf.yield %new, %later : !row, f32
  }
  return %y#0, %y#1 : !row, f32
}

// Each round of a long formula would wait for the one before.
// CHECK-LABEL: @long_formula
// CHECK: scf.for {{.*}} -> (tensor<70xf32>)
func.func @long_formula(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %y = scf.for %i = %c0 to %c9 step %c1 iter_args(%old = %x) -> !row {
    %new = math.cos %old : !row
    scf.yield %new : !row
  }
  return %y : !row
}
