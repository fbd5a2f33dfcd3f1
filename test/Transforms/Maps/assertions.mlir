// What only the data can tell fails the call.

// RUN: not vmap-run %s --func=batch_sizes --dynamic-extent=3 2>&1 | FileCheck %s --check-prefix=BATCH
// RUN: not vmap-run %s --func=batch_sizes --dynamic-extent=3 --loops 2>&1 | FileCheck %s --check-prefix=BATCH
// BATCH: unequal batch sizes: axis 0 of operand #1 (tensor<?xf32>) differs from the batch size, 4
func.func @batch_sizes(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<4xf32> {
  %z = vmap.xdivy %x, %y {vmap.in_axes = #vmap.axes<0>} : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %z : tensor<4xf32>
}

// RUN: not vmap-run %s --func=result_sizes --dynamic-extent=3 2>&1 | FileCheck %s --check-prefix=RESULT
// RESULT: the size of a result differs between examples
func.func @result_sizes(%short: tensor<?xf32>) -> tensor<2x?xf32> {
  %long = tensor.concat dim(0) %short, %short : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %choices = arith.constant dense<[true, false]> : tensor<2xi1>
  %y = vmap.map(%choices) in_axes <0> out_axes <0> : (tensor<2xi1>) -> tensor<2x?xf32> {
  ^bb0(%is_short: i1):
    %chosen = scf.if %is_short -> tensor<?xf32> {
      scf.yield %short : tensor<?xf32>
    } else {
      scf.yield %long : tensor<?xf32>
    }
    vmap.yield %chosen : tensor<?xf32>
  }
  return %y : tensor<2x?xf32>
}
