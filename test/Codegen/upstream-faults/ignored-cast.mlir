// Upstream extends the elements of linalg.batch_reduce_matmul as signed, whatever it is told.

// RUN: vmap-opt %s --linalg-generalize-named-ops | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.extsi

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 1x1xi32 [65025]
func.func @f() -> tensor<1x1xi32> {
  %x = arith.constant dense<255> : tensor<1x1x1xi8>
  %zero = arith.constant dense<0> : tensor<1x1xi32>
  %y = linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%x, %x : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%zero : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %y : tensor<1x1xi32>
}
