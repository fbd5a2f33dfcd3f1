// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @states_are_destinations
// CHECK: linalg.generic {{.*}} outs(%arg0, %arg1 : tensor<8xf32>, tensor<8xf32>)
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @states_are_destinations(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<f32>, %d: tensor<8xf32>, %e: tensor<f32>)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = vmap.adagrad %a, %b, %c, %d, %e
      : (tensor<8xf32>, tensor<8xf32>, tensor<f32>, tensor<8xf32>, tensor<f32>) -> (tensor<8xf32>, tensor<8xf32>)
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: @variance_cancels_exactly
// CHECK-NOT: fastmath
// CHECK: return
func.func @variance_cancels_exactly(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>, %d: tensor<8xf32>, %e: tensor<8xf32>, %f: tensor<f32>, %g: tensor<f32>, %h: tensor<f32>, %i: tensor<f32>)
    -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  %r:4 = vmap.centered_rms_prop %a, %b, %c, %d, %e, %f, %g, %h, %i
      : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: @rows
// CHECK: scf.for
// CHECK: scf.if
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<1x4xf32>, tensor<1x4xf32>)
// CHECK: tensor.insert_slice
func.func @rows(%a: tensor<9x4xf32>, %b: tensor<9x4xf32>, %c: tensor<2x4xf32>, %d: tensor<2xi32>, %e: tensor<f32>, %f: tensor<f32>)
    -> (tensor<9x4xf32>, tensor<9x4xf32>) {
  %r:2 = vmap.sparse_adagrad %a, %b, %c, %d, %e, %f
      : (tensor<9x4xf32>, tensor<9x4xf32>, tensor<2x4xf32>, tensor<2xi32>, tensor<f32>, tensor<f32>) -> (tensor<9x4xf32>, tensor<9x4xf32>)
  return %r#0, %r#1 : tensor<9x4xf32>, tensor<9x4xf32>
}
