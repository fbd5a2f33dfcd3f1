// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @order(%x: tensor<3x3xf32>) {
  // expected-error @below {{k must be one diagonal, or the lowest and the highest}}
  %r = vmap.matrix_diag_part %x {k = array<i64: 1, 0>} : (tensor<3x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @far(%x: tensor<3x3xf32>) {
  // expected-error @below {{k must lie between -2^60 and 2^60}}
  %r = vmap.matrix_diag_part %x {k = array<i64: -9223372036854775808>}
      : (tensor<3x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @outside(%x: tensor<5x3xf32>) {
  // expected-error @below {{the matrix must have each of the diagonals k (3 is less than 4)}}
  %r = vmap.matrix_diag_part %x {k = array<i64: 0, 3>} : (tensor<5x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @length(%x: tensor<3x3xf32>, %d: tensor<3xf32>) {
  // expected-error @below {{the diagonals must be as long as the matrix's longest (3 is not 2)}}
  %r = vmap.matrix_set_diag %x, %d {k = array<i64: 1>}
      : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @extent(%d: tensor<3xf32>) {
  // expected-error @below {{num_rows and num_cols must not be negative}}
  %r = vmap.matrix_diag %d {num_rows = -1} : (tensor<3xf32>) -> tensor<3x3xf32>
  return
}
