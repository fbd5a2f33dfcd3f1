// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @round_integers(%x: tensor<3xi32>) {
  // expected-error @below {{decimals must not be negative for integers}}
  %r = vmap.round %x {decimals = -1} : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @round_decimals(%x: tensor<3xf32>) {
  // expected-error @below {{decimals must be between -38 and 38 for 'f32'}}
  %r = vmap.round %x {decimals = 39} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @assignment_grows(%x: tensor<3xf32>, %y: tensor<2x3xf32>) {
  // expected-error @below {{the value of shape [2, 3] does not broadcast to [3]}}
  %r = vmap.assign %x, %y : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @no_terms() {
  // expected-error @below {{expected 1 or more operands}}
  %r = vmap.add_n : () -> tensor<3xf32>
  return
}
