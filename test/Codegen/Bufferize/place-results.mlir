// RUN: vmap-opt %s --vmap-codegen-place-results | FileCheck %s

// CHECK-LABEL: @second_result
// CHECK-NOT: memref.alloc
// CHECK: %[[POSITION:.*]] = arith.constant 1 : i64
// CHECK: llvm.call @vmapAllocateResult(%[[POSITION]],
// CHECK-NOT: memref.alloc
func.func @second_result(%n: index) -> (index, memref<?xf32>) {
  %y = memref.alloc(%n) : memref<?x4xf32>
  %flat = memref.collapse_shape %y [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  return %n, %flat : index, memref<?xf32>
}

// Only a buffer that is certain to be the result can take its place.
// CHECK-LABEL: @branches
// CHECK: memref.alloc
// CHECK: scf.if
// CHECK: llvm.call @vmapAllocateResult
// CHECK: } else {
// CHECK-NEXT: scf.yield
func.func @branches(%flag: i1) -> memref<4xf32> {
  %outside = memref.alloc() : memref<4xf32>
  %y = scf.if %flag -> memref<4xf32> {
    %inside = memref.alloc() : memref<4xf32>
    scf.yield %inside : memref<4xf32>
  } else {
    scf.yield %outside : memref<4xf32>
  }
  return %y : memref<4xf32>
}

// CHECK-LABEL: @called
// CHECK-NEXT: memref.alloc
func.func @called() -> memref<4xf32> {
  %y = memref.alloc() : memref<4xf32>
  return %y : memref<4xf32>
}

func.func @caller() {
  %y = call @called() : () -> memref<4xf32>
  return
}
