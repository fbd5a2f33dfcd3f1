// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @small_is_straight_code
// CHECK-NOT: scf.
// CHECK-COUNT-3: math.sqrt
// CHECK-NOT: scf.
// CHECK: tensor.from_elements
func.func @small_is_straight_code(%a: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %l = vmap.cholesky %a : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %l : tensor<3x3xf32>
}

// CHECK-LABEL: @loops_carry_only_what_changes
// CHECK: scf.for {{.*}} = %arg1) -> (tensor<99xf32>)
// CHECK: scf.for {{.*}} -> (f32)
// CHECK: tensor.extract %arg0
func.func @loops_carry_only_what_changes(%a: tensor<99x99xf32>, %b: tensor<99xf32>)
    -> tensor<99xf32> {
  %x = vmap.triangular_solve %a, %b : (tensor<99x99xf32>, tensor<99xf32>) -> tensor<99xf32>
  return %x : tensor<99xf32>
}

// CHECK-LABEL: @sweeps_are_bounded
// CHECK: %[[SWEEPS:.*]] = arith.constant 60 : index
// CHECK: %[[LIMIT:.*]] = arith.muli %{{.*}}, %[[SWEEPS]]
// CHECK: scf.while
// CHECK: arith.cmpi slt, %{{.*}}, %[[LIMIT]]
func.func @sweeps_are_bounded(%a: tensor<2x2xf32>) -> tensor<2xf32> {
  %w = vmap.eigvalsh %a : (tensor<2x2xf32>) -> tensor<2xf32>
  return %w : tensor<2xf32>
}
