// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @lengths(%x: tensor<3xf32>) {
  // expected-error @below {{begin, end and strides must have one length}}
  %r = vmap.strided_slice %x {begin = array<i64: 0>, end = array<i64: 1, 1>, strides = array<i64: 1>}
      : (tensor<3xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @stride(%x: tensor<3xf32>) {
  // expected-error @below {{a stride must not be 0}}
  %r = vmap.strided_slice %x {begin = array<i64: 0>, end = array<i64: 1>, strides = array<i64: 0>}
      : (tensor<3xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @ellipses(%x: tensor<3xf32>) {
  // expected-error @below {{ellipsis_mask must have at most one bit set}}
  %r = vmap.strided_slice %x {begin = array<i64: 0, 0>, end = array<i64: 1, 1>, strides = array<i64: 1, 1>, ellipsis_mask = 3}
      : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

!row = tensor<3xf32>
#ones = array<i64: 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1>
func.func @too_many_terms(%x: !row) {
  // expected-error @below {{has 64 terms, but its masks have bits for 63}}
  %r = vmap.strided_slice %x {begin = #ones, end = #ones, strides = #ones} : (!row) -> !row
  return
}

// -----

func.func @too_few_axes(%x: tensor<3xf32>) {
  // expected-error @below {{slices 2 axes of a tensor of rank 1}}
  %r = vmap.strided_slice %x {begin = array<i64: 0, 0>, end = array<i64: 1, 1>, strides = array<i64: 1, 1>}
      : (tensor<3xf32>) -> tensor<1xf32>
  return
}

// -----

func.func @index(%x: tensor<3xf32>) {
  // expected-error @below {{the index -4 must be within its axis}}
  %r = vmap.strided_slice %x {begin = array<i64: -4>, end = array<i64: 0>, strides = array<i64: 1>, shrink_axis_mask = 1}
      : (tensor<3xf32>) -> tensor<f32>
  return
}
