// RUN: vmap-opt %s --vmap-codegen-expand-math --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @one_copy_for_each_type
// CHECK: call @vmap.exp.f32
// CHECK: call @vmap.exp.f32
// CHECK: call @vmap.exp.v8.f32
// CHECK-NOT: math.exp
func.func @one_copy_for_each_type(%x: f32, %v: vector<8xf32>) -> (f32, vector<8xf32>) {
  %once = math.exp %x : f32
  %twice = math.exp %once : f32
  %w = math.exp %v : vector<8xf32>
  return %twice, %w : f32, vector<8xf32>
}

// CHECK-LABEL: @narrow
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.bitcast {{.*}} to bf16
// CHECK: arith.mulf {{.*}} : f32
func.func @narrow(%x: bf16) -> bf16 {
  %sum = arith.addf %x, %x : bf16
  %y = arith.mulf %sum, %x : bf16
  return %y : bf16
}

// CHECK-LABEL: @square
// CHECK: arith.mulf %arg0, %arg0
func.func @square(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = math.powf %x, %two : f32
  return %y : f32
}

// -----

func.func @directed(%x: f128) -> f80 {
  // expected-error @below {{can round to f80 only to the nearest even}}
  %y = arith.truncf %x upward : f128 to f80
  return %y : f80
}
