// Upstream's pass that frees buffers early crashes on one with an alias outside its block.

// RUN: not --crash vmap-opt %s --optimize-allocation-liveness

// RUN: vmap-opt %s --vmap-codegen-free-early | FileCheck %s
// CHECK: arith.select
// CHECK-NEXT: memref.dealloc
func.func @f(%flag: i1, %other: memref<4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloc() : memref<4xf32>
  %either = arith.select %flag, %buffer, %other : memref<4xf32>
  memref.dealloc %buffer : memref<4xf32>
  cf.br ^end
^end:
  %size = memref.dim %either, %c0 : memref<4xf32>
  return %size : index
}
