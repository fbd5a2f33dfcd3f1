// The -1 in upstream's expansion of a division that rounds down has only 64 bits.

// RUN: vmap-opt %s --arith-expand | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.constant 18446744073709551615 : i128

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [1]
func.func @f(%like: tensor<?xf32>) -> i1 {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %n = arith.index_cast %eight : index to i128
  %minus_three = arith.constant -3 : i128
  %quotient = arith.floordivsi %n, %minus_three : i128
  %is_right = arith.cmpi eq, %quotient, %minus_three : i128
  return %is_right : i1
}
