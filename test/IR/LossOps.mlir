// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @batch_mean_of_scalar(%x: tensor<f32>, %y: tensor<f32>) {
  // expected-error @below {{with batchmean, the input must have rank 1 or more}}
  %r = vmap.kl_div_loss %x, %y {reduction = "batchmean"}
      : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @gradient_of_mean(%x: tensor<3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>) {
  // expected-error @below {{with reduction 'mean', the gradient must have shape [], but has [3]}}
  %r = vmap.kl_div_loss_grad %x, %y, %z
      : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @beta(%x: tensor<3xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{beta must not be negative}}
  %r = vmap.smooth_l1_loss %x, %y {beta = -1.0} : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @input_rank(%x: tensor<2x3x4xf32>, %y: tensor<2xi32>, %z: tensor<4xf32>) {
  // expected-error @below {{the input must have rank 1 or 2, but has rank 3}}
  %r:2 = vmap.nll_loss %x, %y, %z
      : (tensor<2x3x4xf32>, tensor<2xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @labels(%x: tensor<2x4xf32>, %y: tensor<3xi32>, %z: tensor<4xf32>) {
  // expected-error @below {{the tensor of labels must have shape [2], but has [3]}}
  %r:2 = vmap.nll_loss %x, %y, %z
      : (tensor<2x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @total_weight(%a: tensor<2x4xf32>, %b: tensor<f32>, %c: tensor<2xi32>, %d: tensor<4xf32>, %e: tensor<2xf32>) {
  // expected-error @below {{the total weight must have rank 0, but has shape [2]}}
  %r = vmap.nll_loss_grad %a, %b, %c, %d, %e
      : (tensor<2x4xf32>, tensor<f32>, tensor<2xi32>, tensor<4xf32>, tensor<2xf32>) -> tensor<2x4xf32>
  return
}
