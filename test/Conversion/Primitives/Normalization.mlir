// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @two_passes
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: %[[DEVIATION:.*]] = arith.subf %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}} : f32
// CHECK-NEXT: arith.mulf %[[DEVIATION]], %[[DEVIATION]] fastmath<contract>
// CHECK: math.rsqrt
func.func @two_passes(%x: tensor<2x8xf32>, %y: tensor<8xf32>, %z: tensor<8xf32>)
    -> (tensor<2x8xf32>, tensor<2x1xf32>, tensor<2x1xf32>) {
  %r:3 = vmap.layer_norm %x, %y, %z
      : (tensor<2x8xf32>, tensor<8xf32>, tensor<8xf32>) -> (tensor<2x8xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x8xf32>, tensor<2x1xf32>, tensor<2x1xf32>
}

// One root for each channel, and no reduction.
// CHECK-LABEL: @inference
// CHECK-NOT: "reduction"
// CHECK: outs(%{{.*}} : tensor<1x3x1xf32>)
// CHECK: math.rsqrt
// CHECK-NOT: "reduction"
// CHECK: return
func.func @inference(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>)
    -> tensor<2x3x4xf32> {
  %r = vmap.batch_norm %a, %b, %c, %d, %e
      : (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
