// Upstream folds the high half of a product with 1 to an invalid cast.

// RUN: not vmap-opt %s --canonicalize 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: 'arith.extsi' op result #0 must be

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: index [0]
func.func @f(%x: index) -> index {
  %one = arith.constant 1 : index
  %low, %high = arith.mulsi_extended %x, %one : index
  return %high : index
}
