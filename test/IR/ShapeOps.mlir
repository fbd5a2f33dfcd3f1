// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @reshape_extent(%x: tensor<6xf32>) {
  // expected-error @below {{shape has the invalid extent -2}}
  %r = vmap.reshape %x {shape = array<i64: -2>} : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @two_open_extents(%x: tensor<6xf32>) {
  // expected-error @below {{the other extents of shape do not decide a -1}}
  %r = vmap.reshape %x {shape = array<i64: -1, -1>} : (tensor<6xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @element_count(%x: tensor<6xf32>) {
  // expected-error @below {{shape must hold as many elements as it replaces (4 is not 6)}}
  %r = vmap.reshape %x {shape = array<i64: 4>} : (tensor<6xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @replaced_axes(%x: tensor<6xf32>) {
  // expected-error @below {{cannot replace 2 axes from axis 0 of a tensor of rank 1}}
  %r = vmap.reshape %x {shape = array<i64: 6>, num_axes = 2} : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @nothing_to_keep(%x: tensor<3xf32>) {
  // expected-error @below {{shape has the invalid extent -1 on axis 0}}
  %r = vmap.broadcast_to %x {shape = array<i64: -1, 3>} : (tensor<3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @multiples(%x: tensor<3xf32>) {
  // expected-error @below {{multiples must not be negative}}
  %r = vmap.tile %x {multiples = array<i64: -1>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @one_axis_for_both(%x: tensor<2x3xf32>, %y: tensor<2xi32>) {
  // expected-error @below {{seq_dim and batch_dim must differ}}
  %r = vmap.reverse_sequence %x, %y {seq_dim = -2}
      : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @no_parts(%x: tensor<6xf32>) {
  // expected-error @below {{output_num must be positive}}
  %r = vmap.split %x {output_num = 0} : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @unequal_parts(%x: tensor<5xf32>) {
  // expected-error @below {{dividing the axis by output_num must leave no remainder (1 is not 0)}}
  %r:2 = vmap.split %x {output_num = 2} : (tensor<5xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @dynamic_count(%x: tensor<?xf32>) {
  // expected-error @below {{needs num, since the axis is dynamic}}
  %r = vmap.unstack %x : (tensor<?xf32>) -> tensor<f32>
  return
}

// -----

func.func @wrong_count(%x: tensor<2xf32>) {
  // expected-error @below {{num must be the extent of the axis (1 is not 2)}}
  %r = vmap.unstack %x {num = 1} : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @too_many_results(%x: tensor<65537xf32>) {
  // expected-error @below {{must have from 1 to 65536 results, not 65537}}
  %r = vmap.unstack %x : (tensor<65537xf32>) -> tensor<f32>
  return
}

// -----

func.func @gradient_extent(%x: tensor<1xf32>) {
  // expected-error @below {{shape has the invalid extent -1}}
  %r = vmap.strided_slice_grad %x {shape = array<i64: -1>, begin = array<i64: 0>, end = array<i64: 1>, strides = array<i64: 1>}
      : (tensor<1xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @no_points(%x: tensor<f32>, %y: tensor<f32>) {
  // expected-error @below {{num must be positive}}
  %r = vmap.linspace %x, %y {num = 0} : (tensor<f32>, tensor<f32>) -> tensor<0xf32>
  return
}

// -----

func.func @maxlen(%x: tensor<f32>, %y: tensor<f32>, %z: tensor<f32>) {
  // expected-error @below {{maxlen must be positive}}
  %r:2 = vmap.range %x, %y, %z {maxlen = 0}
      : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<?xf32>, tensor<i64>)
  return
}

// -----

func.func @block_rank(%x: tensor<4x4xf32>) {
  // expected-error @below {{with this block_shape, the input must have rank 3 or more}}
  %r = vmap.space_to_batch %x {block_shape = array<i64: 2, 2>}
      : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @huge_block(%x: tensor<1x?xf32>) {
  // expected-error @below {{a block and its margins must each have fewer than 2^31 elements}}
  %r = vmap.space_to_batch %x {block_shape = array<i64: 2147483648>}
      : (tensor<1x?xf32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @partial_block(%x: tensor<1x5xf32>) {
  // expected-error @below {{dividing a padded axis into blocks must leave no remainder}}
  %r = vmap.space_to_batch %x {block_shape = array<i64: 2>} : (tensor<1x5xf32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @crops(%x: tensor<2x2xf32>) {
  // expected-error @below {{crops must not exceed their axis}}
  %r = vmap.batch_to_space %x {block_shape = array<i64: 2>, crops = array<i64: 3, 2>}
      : (tensor<2x2xf32>) -> tensor<1x0xf32>
  return
}

// -----

func.func @partial_batch(%x: tensor<3x2xf32>) {
  // expected-error @below {{the first axis must be a multiple of the elements of a block}}
  %r = vmap.batch_to_space %x {block_shape = array<i64: 2>} : (tensor<3x2xf32>) -> tensor<1x4xf32>
  return
}
