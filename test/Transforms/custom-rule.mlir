// RUN: vmap-opt %s --vmap=strict | FileCheck %s

func.func private @solve(tensor<3xf32>, f32) -> tensor<3xf32> attributes {vmap.batched_by = @solve_all}
func.func private @solve_all(tensor<?x3xf32>, f32) -> tensor<?x3xf32>

// The batch moves to the front, and the shared operand stays as it is.
// CHECK-LABEL: func.func @external
// CHECK: %[[FRONT:.*]] = linalg.transpose ins(%arg0
// CHECK: call @solve_all(%[[FRONT]], %arg1)
func.func @external(%x: tensor<3xf32>, %tolerance: f32) -> tensor<3xf32>
    attributes {vmap.in_axes = #vmap.axes<1, none>} {
  %y = call @solve(%x, %tolerance) : (tensor<3xf32>, f32) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func private @double(%x: f32) -> f32 attributes {vmap.batched_by = @double_all} {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32
  return %y : f32
}
func.func private @double_all(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = arith.addf %x, %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// RUN: vmap-run %s --func=nested --in-axes=1 --dynamic-extent=3 --check --strict
// CHECK-LABEL: func.func @nested
// CHECK: call @double_all(
func.func @nested(%x: f32) -> f32 attributes {vmap.axis_size = 4} {
  %y = call @double(%x) : (f32) -> f32
  return %y : f32
}
