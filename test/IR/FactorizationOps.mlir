// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @vector(%a: tensor<3xf32>) {
  // expected-error @below {{the matrix must have rank 2 or more}}
  %r = vmap.svdvals %a
      : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @oblong(%a: tensor<2x3xf32>) {
  // expected-error @below {{the matrix must be square (2 is not 3)}}
  %r = vmap.cholesky %a
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @leading_axes(%a: tensor<3x3xf32>, %b: tensor<2x3x3xf32>) {
  // expected-error @below {{b must be a vector or a matrix, with as many leading axes as the matrix has}}
  %r = vmap.solve %a, %b
      : (tensor<3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
  return
}

// -----

func.func @right_side(%a: tensor<3x3xf32>, %b: tensor<3x2xf32>) {
  // expected-error @below {{b must fit the order of the matrix (2 is not 3)}}
  %r = vmap.triangular_solve %a, %b {left_side = false}
      : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @permutation(%a: tensor<3x3xf32>, %p: tensor<2xi32>, %b: tensor<3xf32>) {
  // expected-error @below {{the permutation}}
  %r = vmap.lu_solve %a, %p, %b
      : (tensor<3x3xf32>, tensor<2xi32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @wide(%a: tensor<2x3xf32>, %taus: tensor<2xf32>) {
  // expected-error @below {{the matrix must not be wider than tall}}
  %r = vmap.householder_product %a, %taus
      : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @many_taus(%a: tensor<3x2xf32>, %taus: tensor<3xf32>) {
  // expected-error @below {{each of the taus needs a column}}
  %r = vmap.householder_product %a, %taus
      : (tensor<3x2xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @matrix_of_taus(%a: tensor<3x2xf32>, %taus: tensor<1x2xf32>) {
  // expected-error @below {{for each matrix, taus must have rank 1}}
  %r = vmap.householder_product %a, %taus
      : (tensor<3x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @no_rows(%a: tensor<0x0xf32>) {
  // expected-error @below {{the matrix must not be empty}}
  %r:2 = vmap.hessenberg %a : (tensor<0x0xf32>) -> (tensor<0x0xf32>, tensor<0xf32>)
  return
}
