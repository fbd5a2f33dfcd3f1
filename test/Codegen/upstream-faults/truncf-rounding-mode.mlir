// Upstream turns a rounding mode into a promise about the processor's state, and nothing sets that.

// RUN: vmap-opt %s --convert-arith-to-llvm | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: llvm.intr.experimental.constrained.fptrunc %{{.*}} upward

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: i1 [1]
func.func @f(%like: tensor<?xf32>) -> i1 {
  %c0 = arith.constant 0 : index
  %eight = tensor.dim %like, %c0 : tensor<?xf32>
  %n = arith.index_cast %eight : index to i32
  %whole = arith.sitofp %n : i32 to f64
  %little = arith.constant 1.0e-12 : f64
  %x = arith.addf %whole, %little : f64
  %rounded = arith.truncf %x upward : f64 to f32
  %limit = arith.constant 8.0 : f32
  %is_above = arith.cmpf ogt, %rounded, %limit : f32
  return %is_above : i1
}
