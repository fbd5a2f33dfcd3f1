// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @input_rank(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{with this kernel, the input must have rank 4, but has shape [1, 3, 6]}}
  %r = vmap.max_pool %x {kernel = array<i64: 2, 2>} : (tensor<1x3x6xf32>) -> tensor<1x3x5xf32>
  return
}

// -----

func.func @padding(%x: tensor<1x3x6xf32>) {
  // expected-error @below {{padding must be narrower than the window}}
  %r = vmap.max_pool %x {kernel = array<i64: 2>, pad_mode = "pad", padding = array<i64: 2, 0>}
      : (tensor<1x3x6xf32>) -> tensor<1x3x7xf32>
  return
}

// -----

func.func @output_size(%x: tensor<3x6xf32>) {
  // expected-error @below {{output_size must list extents that are positive or -1}}
  %r = vmap.adaptive_avg_pool %x {output_size = array<i64: 0>}
      : (tensor<3x6xf32>) -> tensor<3x0xf32>
  return
}

// -----

func.func @adaptive_rank(%x: tensor<6xf32>) {
  // expected-error @below {{with this output_size, the input must have rank 2 or more}}
  %r = vmap.adaptive_avg_pool %x {output_size = array<i64: 2>} : (tensor<6xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @positions(%x: tensor<1x65536x65536xf32>) {
  // expected-error @below {{able to number all positions (2147483648 is less than 4294967296)}}
  %r:2 = vmap.adaptive_max_pool %x {output_size = array<i64: 1, 1>, argmax_type = i32}
      : (tensor<1x65536x65536xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xi32>)
  return
}
