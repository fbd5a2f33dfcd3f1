// A map in a function that another map calls is left for --vmap to batch.

// RUN: vmap-opt %s --vmap-cpu-schedule | FileCheck %s
// RUN: %run_each %s --dynamic-extent=37

// CHECK-LABEL: @inner
// CHECK-NEXT: vmap.map
func.func private @inner(%xs: tensor<5xf32>) -> tensor<5xf32> attributes {no_inline} {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<5xf32>) -> tensor<5xf32> {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : tensor<5xf32>
}

// CHECK-LABEL: @outer
// CHECK: scf.forall
func.func @outer(%xs: tensor<5xf32>) -> tensor<5xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %ys = call @inner(%xs) : (tensor<5xf32>) -> tensor<5xf32>
  return %ys : tensor<5xf32>
}
