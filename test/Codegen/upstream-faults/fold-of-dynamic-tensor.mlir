// Upstream folds `x ^ x` and `x < x` to constants, which cannot have a dynamic shape.

// RUN: vmap-opt %s --vmap --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant dense<0> : tensor<?x100xi32>

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 8x100xi32 [0, 0,
// CHECK: result 1: 8x100xi1 [0, 0,
func.func @f(%x: tensor<100xi32>) -> (tensor<100xi32>, tensor<100xi1>)
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %y = arith.xori %x, %x : tensor<100xi32>
  %is_less = arith.cmpi slt, %x, %x : tensor<100xi32>
  return %y, %is_less : tensor<100xi32>, tensor<100xi1>
}
