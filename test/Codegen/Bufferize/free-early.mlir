// RUN: vmap-opt %s --vmap-codegen-free-early | FileCheck %s

// CHECK-LABEL: @after_last_use_of_a_view
// CHECK: %[[FIRST:.*]] = memref.alloc
// CHECK: scf.if
// CHECK: }
// CHECK-NEXT: memref.dealloc %[[FIRST]]
// CHECK-NEXT: %[[SECOND:.*]] = memref.alloc
// CHECK-NEXT: memref.copy
// CHECK-NEXT: memref.dealloc %[[SECOND]]
func.func @after_last_use_of_a_view(%out: memref<4xf32>, %flag: i1) {
  %first = memref.alloc() : memref<8xf32>
  %half = memref.subview %first[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  scf.if %flag {
    memref.copy %half, %out : memref<4xf32, strided<[1]>> to memref<4xf32>
  }
  %second = memref.alloc() : memref<4xf32>
  memref.copy %out, %second : memref<4xf32> to memref<4xf32>
  memref.dealloc %first : memref<8xf32>
  memref.dealloc %second : memref<4xf32>
  return
}

// CHECK-LABEL: @address_is_compared
// CHECK: arith.cmpi
// CHECK-NEXT: memref.dealloc
func.func @address_is_compared(%other: index) -> i1 {
  %buffer = memref.alloc() : memref<8xf32>
  %address = memref.extract_aligned_pointer_as_index %buffer : memref<8xf32> -> index
  %same = arith.cmpi eq, %address, %other : index
  memref.dealloc %buffer : memref<8xf32>
  return %same : i1
}
