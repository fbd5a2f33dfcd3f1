// Upstream bufferizes each branch with a guess at the layout that the other yields.

// RUN: not vmap-opt %s --one-shot-bufferize 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: XXX

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2xi32 [2, 4]
func.func @f(%flag: i1) -> tensor<2xi32> {
  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %dense = arith.constant dense<[2, 4]> : tensor<2xi32>
  %y = scf.if %flag -> tensor<2xi32> {
    scf.yield %dense : tensor<2xi32>
  } else {
    %looped = scf.for %i = %c0 to %c2 step %c1 iter_args(%v = %dense) -> tensor<2xi32> {
      %odd = tensor.extract_slice %x[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
      scf.yield %odd : tensor<2xi32>
    }
    scf.yield %looped : tensor<2xi32>
  }
  return %y : tensor<2xi32>
}
