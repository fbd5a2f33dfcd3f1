// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @depth(%x: tensor<2x3xf32>, %y: tensor<4x5xf32>) {
  // expected-error @below {{the first operand must have as many columns as the second has rows (3 is not 4)}}
  %r = vmap.matmul %x, %y : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @transposed_vector(%x: tensor<3xf32>, %y: tensor<3x5xf32>) {
  // expected-error @below {{a transposed operand must have rank 2 or more, but has shape [3]}}
  %r = vmap.matmul %x, %y {transpose_a = true} : (tensor<3xf32>, tensor<3x5xf32>) -> tensor<5xf32>
  return
}

// -----

func.func @weight_rank(%x: tensor<3xf32>, %y: tensor<2x4x3xf32>) {
  // expected-error @below {{the weight must have rank 1 or 2, but has rank 3}}
  %r = vmap.dense %x, %y : (tensor<3xf32>, tensor<2x4x3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @features(%x: tensor<3xf32>, %y: tensor<4x5xf32>) {
  // expected-error @below {{the last axes of the weight and the input must agree (5 is not 3)}}
  %r = vmap.dense %x, %y : (tensor<3xf32>, tensor<4x5xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @no_channels(%x: tensor<3xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{in format NCHW, the input must have rank 2 or more}}
  %r = vmap.bias_add %x, %y : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @distance(%x: tensor<3x2xf32>) {
  // expected-error @below {{p must not be negative}}
  %r = vmap.pdist %x {p = -1.0} : (tensor<3x2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @cdist_rows(%x: tensor<3x3xf32>, %y: tensor<3x2xf32>) {
  // expected-error @below {{the rows of x and y must have one length (3 is not 2)}}
  %r = vmap.cdist %x, %y : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x3xf32>
  return
}
