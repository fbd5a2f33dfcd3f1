// Upstream leaves an alloca in its loop, where each round takes more stack.

// RUN: vmap-opt %s --convert-scf-to-cf --finalize-memref-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: cf.cond_br
// UPSTREAM: llvm.alloca
// UPSTREAM-NOT: stackrestore

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i32 [999999]
func.func @f() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %rounds = arith.constant 1000000 : i32
  %last = scf.for %i = %c0 to %rounds step %c1 iter_args(%unused = %c0) -> i32 : i32 {
    %buffer = memref.alloca() : memref<256xi32>
    %wide = arith.index_cast %i : i32 to index
    %c255 = arith.constant 255 : index
    %place = arith.andi %wide, %c255 : index
    memref.store %i, %buffer[%place] : memref<256xi32>
    %read = memref.load %buffer[%place] : memref<256xi32>
    scf.yield %read : i32
  }
  return %last : i32
}
