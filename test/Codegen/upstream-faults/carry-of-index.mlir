// Upstream lowers a sum with carry on `index` to an invalid op of LLVM's.

// RUN: not vmap-opt %s --convert-arith-to-llvm 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: error:

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [1]
func.func @f(%x: tensor<?xf32>) -> i1 {
  %c0 = arith.constant 0 : index
  %most = arith.constant -1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %sum, %carries = arith.addui_extended %n, %most : index, i1
  return %carries : i1
}
