// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @batch_dims_range(%x: tensor<4x5xf32>, %y: tensor<2xi32>) {
  // expected-error @below {{batch_dims 2 is out of range for indices of rank 1}}
  %r = vmap.gather %x, %y {batch_dims = 2} : (tensor<4x5xf32>, tensor<2xi32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @batch_dims_after_axis(%x: tensor<4x5xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{batch_dims 1 must not exceed axis 0}}
  %r = vmap.gather %x, %y {batch_dims = 1} : (tensor<4x5xf32>, tensor<4xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @paired_axes(%x: tensor<4x5xf32>, %y: tensor<3xi32>) {
  // expected-error @below {{the input and the indices must agree on the first batch_dims axes (4 is not 3)}}
  %r = vmap.gather %x, %y {axis = 1, batch_dims = 1}
      : (tensor<4x5xf32>, tensor<3xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @dynamic_tuples(%x: tensor<4x5xf32>, %y: tensor<2x?xi32>) {
  // expected-error @below {{the last extent of the indices must be static}}
  %r = vmap.gather_nd %x, %y : (tensor<4x5xf32>, tensor<2x?xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @long_tuples(%x: tensor<4x5xf32>, %y: tensor<2x3xi32>) {
  // expected-error @below {{tuples of 3 indices are too long for an input of rank 2}}
  %r = vmap.gather_nd %x, %y : (tensor<4x5xf32>, tensor<2x3xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @wide_indices(%x: tensor<4x5xf32>, %y: tensor<2x6xi32>) {
  // expected-error @below {{the input must be as large as the indices on axis 1 (5 is less than 6)}}
  %r = vmap.gather_elements %x, %y : (tensor<4x5xf32>, tensor<2x6xi32>) -> tensor<2x6xf32>
  return
}

// -----

func.func @batch_of_lists(%x: tensor<2x3xf32>) {
  // expected-error @below {{needs a capacity to have a batch_rank}}
  %r:2 = vmap.nonzero %x {batch_rank = 1} : (tensor<2x3xf32>) -> (tensor<2x?x1xi64>, tensor<2xi64>)
  return
}

// -----

func.func @capacity(%x: tensor<3xf32>) {
  // expected-error @below {{capacity must be positive}}
  %r:2 = vmap.nonzero %x {capacity = 0} : (tensor<3xf32>) -> (tensor<0x1xi64>, tensor<i64>)
  return
}
