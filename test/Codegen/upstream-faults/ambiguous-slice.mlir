// Upstream guesses which axis of size 1 a slice drops, and may keep the stride of the wrong one.

// RUN: vmap-opt %s --one-shot-bufferize --canonicalize --expand-strided-metadata --canonicalize \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: XXX

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 3x1xi32 [7, 9, 11]
func.func @f() -> tensor<3x1xi32> {
  %x = arith.constant dense<[[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]> : tensor<2x3x2xi32>
  %y = tensor.extract_slice %x[1, 0, 1] [1, 3, 1] [1, 1, 1] : tensor<2x3x2xi32> to tensor<3x1xi32>
  return %y : tensor<3x1xi32>
}
