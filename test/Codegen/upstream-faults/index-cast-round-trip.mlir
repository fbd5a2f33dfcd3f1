// Upstream cancels a cast to a narrow integer with the cast back.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-NOT: arith.index_cast

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: index [8]
func.func @f(%like: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %c256 = arith.constant 256 : index
  %large = arith.addi %eight, %c256 : index
  %byte = arith.index_cast %large : index to i8
  %back = arith.index_cast %byte : i8 to index
  return %back : index
}
