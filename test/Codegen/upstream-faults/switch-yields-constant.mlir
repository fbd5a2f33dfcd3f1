// Upstream updates in place the result of a switch, although a case yields a constant.

// RUN: vmap-opt %s --one-shot-bufferize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: memref.copy
// UPSTREAM: memref.store

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2xi32 [9, 2]
func.func @f(%like: tensor<?xf32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %nine = arith.constant 9 : i32
  %chosen = scf.index_switch %eight -> tensor<2xi32>
  case 8 {
    %constant = arith.constant dense<[1, 2]> : tensor<2xi32>
    scf.yield %constant : tensor<2xi32>
  }
  default {
    %fresh = tensor.splat %nine : tensor<2xi32>
    scf.yield %fresh : tensor<2xi32>
  }
  %y = tensor.insert %nine into %chosen[%c0] : tensor<2xi32>
  return %y : tensor<2xi32>
}
