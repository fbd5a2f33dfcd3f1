// RUN: vmap-opt %s --vmap-cpu-parallelize | FileCheck %s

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
