// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-NOT: ml_program
// CHECK-LABEL: @read
// CHECK-NEXT: arith.constant dense<2.000000e+00> : tensor<4xf32>
ml_program.global private mutable @weight(dense<2.0> : tensor<4xf32>) : tensor<4xf32>
func.func @read() -> tensor<4xf32> {
  %w = ml_program.global_load @weight : tensor<4xf32>
  return %w : tensor<4xf32>
}

// -----

ml_program.global private mutable @count(dense<0> : tensor<i32>) : tensor<i32>
func.func @swap(%new: tensor<i32>) -> tensor<i32> {
  // expected-error @below {{it is also written, and compiled code keeps no state between calls; pass the value as an argument, and return the new one}}
  %old = ml_program.global_load @count : tensor<i32>
  ml_program.global_store @count = %new : tensor<i32>
  return %old : tensor<i32>
}

// -----

ml_program.global private mutable @global_seed(dense<0> : tensor<i64>) : tensor<i64>
func.func @dropout(%next: tensor<i64>) -> tensor<i64> {
  // expected-error @below {{it is the random seed of torch-mlir, and compiled code keeps no state between calls; call module.eval()}}
  %seed = ml_program.global_load @global_seed : tensor<i64>
  ml_program.global_store @global_seed = %next : tensor<i64>
  return %seed : tensor<i64>
}

// -----

ml_program.global public mutable @count(dense<0> : tensor<i32>) : tensor<i32>
func.func @exposed() -> tensor<i32> {
  // expected-error @below {{it is mutable and public, and compiled code keeps no state}}
  %n = ml_program.global_load @count : tensor<i32>
  return %n : tensor<i32>
}

// -----

ml_program.global private @weight(#ml_program.extern<tensor<4xf32>>) : tensor<4xf32>
func.func @elsewhere() -> tensor<4xf32> {
  // expected-error @below {{this module does not hold its value}}
  %w = ml_program.global_load_const @weight : tensor<4xf32>
  return %w : tensor<4xf32>
}

// -----

ml_program.global private @weight(dense<2> : tensor<4xi32>) : tensor<4xf32>
func.func @mistyped() -> tensor<4xf32> {
  // expected-error @below {{its value has another element type}}
  %w = ml_program.global_load_const @weight : tensor<4xf32>
  return %w : tensor<4xf32>
}

// -----

ml_program.global private @weight("two" : f32) : f32
func.func @text() -> f32 {
  // expected-error @below {{its value is not a number or a tensor}}
  %w = ml_program.global_load_const @weight : f32
  return %w : f32
}
