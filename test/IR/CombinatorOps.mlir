// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @no_input() {
  // expected-error @below {{needs at least one input}}
  vmap.sort
      : () -> () {
    vmap.return
  }
  return
}

// -----

func.func @arguments(%x: tensor<2x3xf32>) {
  // expected-error @below {{needs a body that takes 'f32', 'f32', 'index'}}
  %r = vmap.scan %x
      {batch_rank = 1}
      : (tensor<2x3xf32>) -> tensor<2x3xf32> {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}

// -----

func.func @result(%x: tensor<3xf32>) {
  // expected-error @below {{needs a body that ends in a vmap.return of 'i1'}}
  %r = vmap.sort %x
      : (tensor<3xf32>) -> tensor<3xf32> {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}

// -----

func.func @shapes(%x: tensor<3xf32>, %y: tensor<4xf32>) {
  // expected-error @below {{each input must have shape [3], but has [4]}}
  %r = vmap.scan %x, %y
      : (tensor<3xf32>, tensor<4xf32>) -> tensor<3xf32> {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}

// -----

func.func @vector_axis(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{index_vector_axis must be from 0 to the rank of indices}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 2, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @parts(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{the extent of indices on index_vector_axis must be the number of indexed_axes}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 0, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @indexed_axes(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{indexed_axes and input_batching_axes must be different axes from 0 to 0}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 1>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @collapsed_axes(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{collapsed_axes and input_batching_axes must be different axes}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>, collapsed_axes = array<i64: 0, 0>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @window_axes(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{window_axes must ascend, with one for each axis of the input that a window keeps}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_sizes = array<i64: 2>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @unpaired(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{indices_batching_axes must pair with input_batching_axes, and leave out index_vector_axis}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>, indices_batching_axes = array<i64: 0>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @batching_extents(%x: tensor<9x3xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{paired batching axes must have one extent (3 is not 4)}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>, indices_batching_axes = array<i64: 0>, input_batching_axes = array<i64: 1>}
      : (tensor<9x3xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @sizes(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{window_sizes must have an extent or -1 for each axis of input}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: -2>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @dropped(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{window_sizes must be 0 or 1 on an axis that a window drops}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_sizes = array<i64: 2>,
       collapsed_axes = array<i64: 0>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @large_window(%x: tensor<9xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{the input must be as large as a window (9 is less than 10)}}
  %r = vmap.gather_windows %x, %y
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 10>}
      : (tensor<9xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @no_update(%x: tensor<4xi32>) {
  // expected-error @below {{needs at least one input, indices, and an update for each input}}
  vmap.scatter_windows %x
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>}
      : (tensor<4xi32>) -> () {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}

// -----

func.func @update_type(%x: tensor<9xf32>, %y: tensor<4xi32>, %z: tensor<4x2xf64>) {
  // expected-error @below {{each update must have the element type of its input}}
  %r = vmap.scatter_windows %x, %y, %z
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>}
      : (tensor<9xf32>, tensor<4xi32>, tensor<4x2xf64>) -> tensor<9xf32> {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}

// -----

func.func @update_shape(%x: tensor<9xf32>, %y: tensor<4xi32>, %z: tensor<3x2xf32>) {
  // expected-error @below {{each update must have shape [4, 2], but has [3, 2]}}
  %r = vmap.scatter_windows %x, %y, %z
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>}
      : (tensor<9xf32>, tensor<4xi32>, tensor<3x2xf32>) -> tensor<9xf32> {
  ^bb0(%a: f32, %b: f32):
    vmap.return %a : f32
  }
  return
}
