// RUN: vmap-opt %s --vmap-cpu-use-stack | FileCheck %s

// One slot serves all rounds of the loop. A large buffer stays on the heap.
// CHECK-LABEL: @f
// CHECK-NEXT: memref.alloca() : memref<16xf32>
// CHECK: scf.for
// CHECK-NEXT: memref.alloc() : memref<4096xf32>
// CHECK-NEXT: memref.dealloc
// CHECK-NEXT: }
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %small = memref.alloc() : memref<16xf32>
    %large = memref.alloc() : memref<4096xf32>
    memref.dealloc %small : memref<16xf32>
    memref.dealloc %large : memref<4096xf32>
  }
  return
}

// What the lanes of a task stage may be larger.
// CHECK-LABEL: @scratch
// CHECK-NEXT: memref.alloca() : memref<16x128xf32>
func.func @scratch() {
  %staged = memref.alloc() {vmap.lane_scratch} : memref<16x128xf32>
  memref.dealloc %staged : memref<16x128xf32>
  return
}

// CHECK-LABEL: @recursive
// CHECK-NOT: memref.alloca
func.func @recursive() {
  %small = memref.alloc() : memref<16xf32>
  call @recursive() : () -> ()
  memref.dealloc %small : memref<16xf32>
  return
}
