// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @channels(%x: tensor<1x3x5x5xf32>, %y: tensor<4x2x2x2xf32>) {
  // expected-error @below {{the input must have the weight's channels for each group (3 is not 2)}}
  %r = vmap.conv %x, %y : (tensor<1x3x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
  return
}

// -----

func.func @weight_rank(%x: tensor<1x3x5x5xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{like the input, the second operand must have rank 4, but has shape [4, 3, 2]}}
  %r = vmap.conv %x, %y : (tensor<1x3x5x5xf32>, tensor<4x3x2xf32>) -> tensor<1x4x4x4xf32>
  return
}

// -----

func.func @groups(%x: tensor<1x3x5xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{groups must be positive}}
  %r = vmap.conv %x, %y {groups = 0} : (tensor<1x3x5xf32>, tensor<4x3x2xf32>) -> tensor<1x4x4xf32>
  return
}

// -----

func.func @filters_in_groups(%x: tensor<1x3x5xf32>, %y: tensor<4x1x2xf32>) {
  // expected-error @below {{dividing the filters into groups must leave no remainder (1 is not 0)}}
  %r = vmap.conv %x, %y {groups = 3} : (tensor<1x3x5xf32>, tensor<4x1x2xf32>) -> tensor<1x4x4xf32>
  return
}

// -----

func.func @output_size(%x: tensor<1x4x4xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{output_size must convolve to the input's spatial extents (6 is not 4)}}
  %r = vmap.conv_transpose %x, %y {output_size = array<i64: 7>}
      : (tensor<1x4x4xf32>, tensor<4x3x2xf32>) -> tensor<1x3x7xf32>
  return
}

// -----

func.func @output_padding_too_wide(%x: tensor<1x4x4xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{output_padding must be less than the stride or the dilation}}
  %r = vmap.conv_transpose %x, %y {pad_mode = "pad", output_padding = array<i64: 1>}
      : (tensor<1x4x4xf32>, tensor<4x3x2xf32>) -> tensor<1x3x6xf32>
  return
}

// -----

func.func @output_padding_without_padding(%x: tensor<1x4x4xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{output_padding needs pad_mode = "pad" and no output_size}}
  %r = vmap.conv_transpose %x, %y {output_padding = array<i64: 0>}
      : (tensor<1x4x4xf32>, tensor<4x3x2xf32>) -> tensor<1x3x5xf32>
  return
}

// -----

func.func @transposed_channels(%x: tensor<1x5x4xf32>, %y: tensor<4x3x2xf32>) {
  // expected-error @below {{the input must have a channel for each of the weight's filters (5 is not 4)}}
  %r = vmap.conv_transpose %x, %y : (tensor<1x5x4xf32>, tensor<4x3x2xf32>) -> tensor<1x3x5xf32>
  return
}

// -----

func.func @columns_last(%x: tensor<1x1x2x2xf32>) {
  // expected-error @below {{data_format must be "NCHW"}}
  %r = vmap.col2im %x {output_size = array<i64: 3>, kernel = array<i64: 2>, data_format = "NHWC"}
      : (tensor<1x1x2x2xf32>) -> tensor<1x3x1xf32>
  return
}
