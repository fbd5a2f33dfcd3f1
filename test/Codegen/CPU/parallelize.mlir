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
// CHECK-LABEL: func.func @cut_for_threads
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
