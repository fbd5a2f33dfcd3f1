// Upstream rewrites `a - b > 0` to `a > b`, even if the comparison is unsigned.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: index.sub

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [1]
func.func @f(%like: tensor<?xf32>) -> i1 {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %nine = index.constant 9
  %difference = index.sub %eight, %nine
  %zero = index.constant 0
  %differs = index.cmp ugt(%difference, %zero)
  return %differs : i1
}
