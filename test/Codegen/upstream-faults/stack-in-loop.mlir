// Upstream puts the descriptor of an unranked buffer on the stack, anew in each round of a loop.

// RUN: vmap-opt %s --convert-scf-to-cf --finalize-memref-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: @f(
// UPSTREAM: cf.cond_br
// UPSTREAM: llvm.alloca
// UPSTREAM-NOT: stackrestore

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: index [2000000]
func.func private @rank(%any: memref<*xf32>) -> index attributes {no_inline} {
  %rank = memref.rank %any : memref<*xf32>
  return %rank : index
}

func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.constant 1000000 : index
  %total = scf.for %i = %c0 to %rounds step %c1 iter_args(%sum = %c0) -> index {
    %buffer = memref.alloc() : memref<2x2xf32>
    %any = memref.cast %buffer : memref<2x2xf32> to memref<*xf32>
    %rank = func.call @rank(%any) : (memref<*xf32>) -> index
    memref.dealloc %buffer : memref<2x2xf32>
    %next = arith.addi %sum, %rank : index
    scf.yield %next : index
  }
  return %total : index
}
