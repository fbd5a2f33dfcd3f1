// A size that differs between examples arises after the reduction, but ahead of its first use.
// The examples wait before it arises, since they could not keep it.

// RUN: %run_each %s | FileCheck %s
// RUN: %run_each %s --optimize=false | FileCheck %s
// RUN: %run_each %s --loops | FileCheck %s

// CHECK-LABEL: @ragged_after_reduction
// CHECK-NEXT: result 0: 3xi32 [7, 10, 15]
func.func @ragged_after_reduction() -> tensor<3xi32> {
  %xs = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<3xi32>) -> tensor<3xi32> {
  ^bb0(%x: i32):
    %sum = vmap.batch_reduce sum %x : i32
    %count = arith.index_cast %x : i32 to index
    %copies = tensor.splat %x[%count] : tensor<?xi32>
    %start = tensor.from_elements %sum : tensor<i32>
    %y = linalg.reduce {arith.addi} ins(%copies : tensor<?xi32>) outs(%start : tensor<i32>) dimensions = [0]
    vmap.yield %y : tensor<i32>
  }
  return %ys : tensor<3xi32>
}
