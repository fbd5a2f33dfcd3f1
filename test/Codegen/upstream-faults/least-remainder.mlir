// Upstream lowers a remainder to LLVM's, which traps on the least integer and -1.

// RUN: vmap-opt %s --convert-arith-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: llvm.select
// UPSTREAM: llvm.srem

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i32 [0]
func.func @f(%like: tensor<?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %n = arith.index_cast %eight : index to i32
  %seven = arith.constant 7 : i32
  %c28 = arith.constant 28 : i32
  %least = arith.shli %n, %c28 : i32
  %minus_one = arith.subi %seven, %n : i32
  %rest = arith.remsi %least, %minus_one : i32
  return %rest : i32
}
