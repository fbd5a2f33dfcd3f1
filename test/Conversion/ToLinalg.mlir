// RUN: vmap-opt %s --split-input-file --vmap-to-linalg --verify-diagnostics | FileCheck %s

// The user's own ops gain no flag, and are not folded.
// CHECK-LABEL: @own_ops
// CHECK: arith.mulf %arg0, %arg0 : tensor<8xf32>
// CHECK: arith.addf %{{.*}}, %arg0 : tensor<8xf32>
// CHECK: arith.addi %arg1, %c0
func.func @own_ops(%x: tensor<8xf32>, %n: i32) -> (tensor<8xf32>, i32) {
  %square = arith.mulf %x, %x : tensor<8xf32>
  %sum = arith.addf %square, %x : tensor<8xf32>
  %y = vmap.relu %sum : (tensor<8xf32>) -> tensor<8xf32>
  %c0 = arith.constant 0 : i32
  %same = arith.addi %n, %c0 : i32
  return %y, %same : tensor<8xf32>, i32
}

// -----

// CHECK-LABEL: @map_stays
// CHECK: vmap.map
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<8xf32>)
// CHECK: vmap.yield
func.func @map_stays(%xs: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<4x8xf32>) -> tensor<4x8xf32> {
  ^bb0(%x: tensor<8xf32>):
    %y = vmap.relu %x : (tensor<8xf32>) -> tensor<8xf32>
    vmap.yield %y : tensor<8xf32>
  }
  return %ys : tensor<4x8xf32>
}

// -----

func.func @marked_primitive(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  // expected-error @below {{'vmap.relu' op still carries batch axes; run --vmap first}}
  %y = vmap.relu %x {vmap.in_axes = #vmap.axes<0>} : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %y : tensor<4x8xf32>
}
