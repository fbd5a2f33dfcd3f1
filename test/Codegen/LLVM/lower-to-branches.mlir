// RUN: vmap-opt %s --vmap-codegen-lower-to-branches | FileCheck %s

// The order in which the ops are lowered leaves the blocks as upstream's would.
// RUN: vmap-opt %s --vmap-codegen-lower-to-branches --convert-scf-to-cf -o %t
// RUN: vmap-opt %s --convert-scf-to-cf | diff %t -

// CHECK-LABEL: @nested
// CHECK-NOT: scf.
// CHECK: return
func.func @nested(%n: index, %choice: i1) -> index {
  %c1 = arith.constant 1 : index
  %sum = scf.for %i = %c1 to %n step %c1 iter_args(%old = %n) -> index {
    %new = scf.if %choice -> index {
      scf.yield %i : index
    } else {
      scf.yield %old : index
    }
    scf.yield %new : index
  }
  %last = scf.while (%old = %sum) : (index) -> index {
    scf.condition(%choice) %old : index
  } do {
  ^bb0(%old: index):
    scf.yield %c1 : index
  }
  return %last : index
}

// CHECK-LABEL: @parallel
// CHECK: scf.parallel
// CHECK: scf.if
func.func @parallel(%n: index, %choice: i1, %buffer: memref<?xindex>) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%n) step (%c1) {
    scf.if %choice {
      memref.store %i, %buffer[%i] : memref<?xindex>
    }
  }
  return
}
