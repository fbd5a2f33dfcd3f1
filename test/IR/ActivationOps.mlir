// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @celu_alpha(%x: tensor<3xf32>) {
  // expected-error @below {{alpha must not be 0}}
  %r = vmap.celu %x {alpha = 0.0} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @shrink_lambda(%x: tensor<3xf32>) {
  // expected-error @below {{lambda must not be negative}}
  %r = vmap.soft_shrink %x {lambda = -1.0} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @softmax_axis(%x: tensor<2x3xf32>) {
  // expected-error @below {{axis -3 is out of range for rank 2}}
  %r = vmap.softmax %x {axis = -3} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @log_softmax_gradient(%x: tensor<3xf32>, %y: tensor<4xf32>) {
  // expected-error @below {{the gradient must have shape [3], but has [4]}}
  %r = vmap.log_softmax_grad %x, %y : (tensor<3xf32>, tensor<4xf32>) -> tensor<3xf32>
  return
}
