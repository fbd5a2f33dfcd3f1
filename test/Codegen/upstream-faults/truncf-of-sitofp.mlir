// Upstream joins two roundings into one. Here the first makes a tie, which the second rounds down.

// RUN: vmap-opt %s --canonicalize | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: arith.sitofp %{{.*}} : i32 to bf16

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i32 [1073741824]
func.func @f(%like: tensor<?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %n = arith.index_cast %eight : index to i32
  %tie = arith.constant 0x40400000 : i32
  %past_tie = arith.addi %tie, %n : i32
  %single = arith.sitofp %past_tie : i32 to f32
  %narrow = arith.truncf %single : f32 to bf16
  %back = arith.fptosi %narrow : bf16 to i32
  return %back : i32
}
