// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @linear_integers(%x: tensor<1x1x2xi32>) {
  // expected-error @below {{linear mode needs floats}}
  %r = vmap.resize %x {output_size = array<i64: 4>, mode = "linear"}
      : (tensor<1x1x2xi32>) -> tensor<1x1x4xi32>
  return
}

// -----

func.func @coordinate_mode(%x: tensor<1x1x2xf32>) {
  // expected-error @below {{linear mode needs a coordinate_mode: "half_pixel", "align_corners" or "asymmetric"}}
  %r = vmap.resize %x {output_size = array<i64: 4>, mode = "linear"}
      : (tensor<1x1x2xf32>) -> tensor<1x1x4xf32>
  return
}

// -----

func.func @no_size(%x: tensor<1x1x2xf32>) {
  // expected-error @below {{needs either output_size or scales}}
  %r = vmap.resize %x : (tensor<1x1x2xf32>) -> tensor<1x1x4xf32>
  return
}

// -----

func.func @scales(%x: tensor<1x1x2xf32>) {
  // expected-error @below {{scales must be positive and at most 2^20}}
  %r = vmap.resize %x {scales = array<f64: 0.0>} : (tensor<1x1x2xf32>) -> tensor<1x1x0xf32>
  return
}

// -----

func.func @grid_samples(%x: tensor<2x1x4xf32>, %y: tensor<3x5x1xf32>) {
  // expected-error @below {{the grid must have as many samples as the input (3 is not 2)}}
  %r = vmap.grid_sample %x, %y : (tensor<2x1x4xf32>, tensor<3x5x1xf32>) -> tensor<2x1x5xf32>
  return
}

// -----

func.func @grid_coordinates(%x: tensor<2x1x4xf32>, %y: tensor<2x5x2xf32>) {
  // expected-error @below {{the grid must have a coordinate for each spatial axis (2 is not 1)}}
  %r = vmap.grid_sample %x, %y : (tensor<2x1x4xf32>, tensor<2x5x2xf32>) -> tensor<2x1x5xf32>
  return
}

// -----

func.func @no_image(%x: tensor<0x4x4x1xf32>, %y: tensor<1x4xf32>, %z: tensor<1xi32>) {
  // expected-error @below {{the input must have an image (0 is less than 1)}}
  %r = vmap.crop_and_resize %x, %y, %z {crop_size = array<i64: 2, 2>}
      : (tensor<0x4x4x1xf32>, tensor<1x4xf32>, tensor<1xi32>) -> tensor<1x2x2x1xf32>
  return
}
