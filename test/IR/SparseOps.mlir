// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @rank(%p: tensor<1xi32>, %c: tensor<3xi32>) {
  // expected-error @below {{shape must have two or more extents, and no negative one}}
  %r = vmap.csr_to_coo %p, %c {shape = array<i64: 3>}
      : (tensor<1xi32>, tensor<3xi32>) -> tensor<3x1xi32>
  return
}

// -----

func.func @huge(%p: tensor<?xi64>, %c: tensor<3xi64>) {
  // expected-error @below {{shape must have fewer than 2^60 elements}}
  %r = vmap.csr_to_coo %p, %c {shape = array<i64: 4294967296, 4294967296, 2>}
      : (tensor<?xi64>, tensor<3xi64>) -> tensor<3x3xi64>
  return
}

// -----

func.func @pointers(%p: tensor<3xi32>, %c: tensor<3xi32>) {
  // expected-error @below {{row_pointers must have shape [4], but has [3]}}
  %r = vmap.csr_to_coo %p, %c {shape = array<i64: 3, 3>}
      : (tensor<3xi32>, tensor<3xi32>) -> tensor<3x2xi32>
  return
}

// -----

func.func @segments(%x: tensor<3xf32>, %i: tensor<2xi32>, %s: tensor<2xi32>) {
  // expected-error @below {{num_segments must not be negative}}
  %r = vmap.sparse_segment_mean %x, %i, %s {num_segments = -1}
      : (tensor<3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<0xf32>
  return
}
