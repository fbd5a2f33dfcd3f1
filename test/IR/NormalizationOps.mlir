// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @epsilon(%x: tensor<2x3xf32>, %y: tensor<3xf32>, %z: tensor<3xf32>) {
  // expected-error @below {{epsilon must not be negative}}
  %r:3 = vmap.layer_norm %x, %y, %z {epsilon = -1.0}
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
  return
}

// -----

func.func @mixed_precision(%x: tensor<2x3xf64>, %y: tensor<3xf32>, %z: tensor<3xf32>) {
  // expected-error @below {{f64 is not mixed with narrower floats}}
  %r:3 = vmap.layer_norm %x, %y, %z
      : (tensor<2x3xf64>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf64>, tensor<2x1xf32>, tensor<2x1xf32>)
  return
}

// -----

func.func @momentum(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) {
  // expected-error @below {{momentum must lie between 0 and 1}}
  %r = vmap.batch_norm %a, %b, %c, %d, %e {momentum = 2.0}
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @statistics(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<2xf32>) {
  // expected-error @below {{the running variance must have shape [3], but has [2]}}
  %r = vmap.batch_norm %a, %b, %c, %d, %e
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @radius(%x: tensor<2x3xf32>) {
  // expected-error @below {{depth_radius must not be negative}}
  %r = vmap.lrn %x {depth_radius = -1} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @renorm_order(%x: tensor<3x3xf32>) {
  // expected-error @below {{p must be positive, and max_norm at least 0}}
  %r = vmap.renorm %x {max_norm = 1.0, p = 0.0} : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return
}
