// LLVM has no code for the maximum of two f80 values.

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: f64 [2]
func.func @f(%x: f64) -> f64 {
  %wide = arith.extf %x : f64 to f80
  %two = arith.constant 2.0 : f80
  %greater = arith.maximumf %wide, %two : f80
  %y = arith.truncf %greater : f80 to f64
  return %y : f64
}
