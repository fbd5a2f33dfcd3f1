// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @states(%a: tensor<3xf32>, %b: tensor<2xf32>, %c: tensor<f32>, %d: tensor<3xf32>, %e: tensor<f32>) {
  // expected-error @below {{state #1 must have shape [3], but has [2]}}
  %r:2 = vmap.adagrad %a, %b, %c, %d, %e
      : (tensor<3xf32>, tensor<2xf32>, tensor<f32>, tensor<3xf32>, tensor<f32>) -> (tensor<3xf32>, tensor<2xf32>)
  return
}

// -----

func.func @gradient(%x: tensor<3xf32>, %y: tensor<f32>, %z: tensor<2x3xf32>) {
  // expected-error @below {{operand #2 of shape [2, 3] does not broadcast to [3]}}
  %r = vmap.gradient_descent %x, %y, %z
      : (tensor<3xf32>, tensor<f32>, tensor<2x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @indices(%a: tensor<4x3xf32>, %b: tensor<4x3xf32>, %c: tensor<2x3xf32>, %d: tensor<2x1xi32>, %e: tensor<f32>, %f: tensor<f32>) {
  // expected-error @below {{the tensor of indices must have rank 1, but has shape [2, 1]}}
  %r:2 = vmap.sparse_adagrad %a, %b, %c, %d, %e, %f
      : (tensor<4x3xf32>, tensor<4x3xf32>, tensor<2x3xf32>, tensor<2x1xi32>, tensor<f32>, tensor<f32>) -> (tensor<4x3xf32>, tensor<4x3xf32>)
  return
}
