// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @stride_of_zero(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{'strides' failed to satisfy constraint}}
  %r = vmap.avg_pool %x {kernel = array<i64: 2>, strides = array<i64: 0>}
      : (tensor<1x3x6xf32>) -> tensor<1x3x3xf32>
  return
}

// -----

func.func @entries(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{strides must have length 1 (1 for each spatial axis), but has length 2}}
  %r = vmap.avg_pool %x {kernel = array<i64: 2>, strides = array<i64: 2, 2>}
      : (tensor<1x3x6xf32>) -> tensor<1x3x3xf32>
  return
}

// -----

func.func @empty_image(%x: tensor<1x3x0xf32>) {
  // expected-error @below {{the input must have no empty spatial axis (0 is less than 1)}}
  %r = vmap.avg_pool %x {kernel = array<i64: 2>} : (tensor<1x3x0xf32>) -> tensor<1x3x0xf32>
  return
}

// -----

func.func @padding_needs_its_mode(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{padding needs pad_mode = "pad"}}
  %r = vmap.avg_pool %x {kernel = array<i64: 2>, padding = array<i64: 1, 1>}
      : (tensor<1x3x6xf32>) -> tensor<1x3x7xf32>
  return
}

// -----

func.func @ceiling_of_same(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{ceil_mode does not go with pad_mode = "same"}}
  %r = vmap.avg_pool %x {kernel = array<i64: 2>, pad_mode = "same", ceil_mode = true}
      : (tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
  return
}

// -----

func.func @window_too_wide(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{the window must fit in the padded input at least once (0 is less than 1)}}
  %r = vmap.avg_pool %x {kernel = array<i64: 7>} : (tensor<1x3x6xf32>) -> tensor<1x3x0xf32>
  return
}

// -----

func.func @huge_dilation(%x: tensor<1x3x5xf32>, %y: tensor<4x3x3xf32>) {
  // expected-error @below {{dilations must have entries below 2^31}}
  %r = vmap.conv %x, %y {dilations = array<i64: 9223372036854775807>}
      : (tensor<1x3x5xf32>, tensor<4x3x3xf32>) -> tensor<1x4x?xf32>
  return
}

// -----

func.func @huge_kernel(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{the kernel must have entries below 2^31}}
  %r = vmap.max_pool %x {kernel = array<i64: 9223372036854775807>, pad_mode = "same"}
      : (tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
  return
}
