// Upstream has no power of `index` values.

// RUN: vmap-opt %s --convert-math-to-funcs | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: math.ipowi

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: index [16777216]
func.func @f(%like: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %power = math.ipowi %eight, %eight : index
  return %power : index
}
