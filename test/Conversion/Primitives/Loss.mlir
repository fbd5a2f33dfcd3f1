// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @labels_are_compared
// CHECK-NOT: tensor.extract
// CHECK: arith.cmpi eq
// CHECK-NOT: tensor.extract
// CHECK: return
func.func @labels_are_compared(%x: tensor<2x4xf32>, %y: tensor<2xi32>, %z: tensor<4xf32>)
    -> (tensor<f32>, tensor<f32>) {
  %r:2 = vmap.nll_loss %x, %y, %z
      : (tensor<2x4xf32>, tensor<2xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  return %r#0, %r#1 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: @narrow_mean
// CHECK: iterator_types = ["reduction"]{{.*}} outs(%{{.*}} : tensor<f32>)
// CHECK: arith.divf {{.*}} : f32
// CHECK: arith.truncf {{.*}} : f32 to f16
func.func @narrow_mean(%x: tensor<8xf16>, %y: tensor<8xf16>) -> tensor<f16> {
  %r = vmap.smooth_l1_loss %x, %y {reduction = "mean"}
      : (tensor<8xf16>, tensor<8xf16>) -> tensor<f16>
  return %r : tensor<f16>
}
