// RUN: vmap-opt %s --split-input-file --vmap-cpu-parallelize | FileCheck %s

// CHECK-LABEL: func.func @f
// CHECK: llvm.call @vmapCountThreads
// CHECK: llvm.call @vmapParallelFor
// CHECK-NOT: scf.forall
// CHECK-LABEL: func{{.*}} @vmap.task(
// CHECK: memref.store
func.func @f(%y: memref<?xindex>, %n: index) {
  %threads = vmap.thread_count
  scf.forall (%i) in (%n) {
    memref.store %threads, %y[%i] : memref<?xindex>
  }
  return
}

// -----

// A schedule has made each of these iterations worth a thread, however short it looks.
// A single one needs no help from the runtime.
// CHECK-LABEL: func.func @cut_for_threads
// CHECK: llvm.call @vmap.task
// CHECK-NEXT: } else {
// CHECK: %[[ONE:.*]] = arith.constant 1 : i64
// CHECK: llvm.call @vmapParallelFor(%{{.*}}, %[[ONE]],
func.func @cut_for_threads(%y: memref<?xindex>, %n: index) {
  %threads = vmap.thread_count
  %count = arith.minui %n, %threads : index
  scf.forall (%i) in (%count) {
    memref.store %i, %y[%i] : memref<?xindex>
  }
  return
}

// -----

// The length of a row says at run time how many are worth a thread.
// CHECK-LABEL: func.func @rows
// CHECK-SAME: %[[LENGTH:[a-z0-9]*]]: index)
// CHECK: arith.subi %[[LENGTH]]
// CHECK: arith.fptosi
// CHECK: llvm.call @vmapParallelFor
func.func @rows(%y: memref<8x?xindex>, %length: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.forall (%row) in (8) {
    scf.for %i = %c0 to %length step %c1 {
      memref.store %i, %y[%row, %i] : memref<8x?xindex>
    }
  }
  return
}

// -----

// CHECK-LABEL: func.func @small
// CHECK: scf.forall
// CHECK-NOT: vmapParallelFor
func.func @small(%y: memref<8xindex>) {
  scf.forall (%i) in (8) {
    memref.store %i, %y[%i] : memref<8xindex>
  }
  return
}
