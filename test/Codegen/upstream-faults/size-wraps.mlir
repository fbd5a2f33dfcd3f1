// Upstream multiplies the extents of a buffer with no check, so 2^32 by 2^32 elements get no bytes.

// RUN: vmap-opt %s --finalize-memref-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: llvm.mul
// UPSTREAM-NOT: llvm.icmp
// UPSTREAM: llvm.call @malloc

// RUN: not vmap-run %s 2>&1 | FileCheck %s
// CHECK: the size of a buffer is negative or overflows
func.func @f(%like: tensor<?xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %scale = arith.constant 0x20000000 : index
  %eight = tensor.dim %like, %c0 : tensor<?xi8>
  %n = arith.muli %eight, %scale : index
  %buffer = memref.alloc(%n, %n) : memref<?x?xi8>
  %element = memref.load %buffer[%eight, %eight] : memref<?x?xi8>
  return %element : i8
}
