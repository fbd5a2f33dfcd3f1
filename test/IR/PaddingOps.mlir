// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @entries(%x: tensor<2x3xf32>) {
  // expected-error @below {{low and high must have an entry for each of 2 axes}}
  %r = vmap.pad %x {low = array<i64: 1>, high = array<i64: 1>}
      : (tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @value(%x: tensor<3xf32>, %y: tensor<f32>) {
  // expected-error @below {{takes a value only in constant mode}}
  %r = vmap.pad %x, %y {low = array<i64: 1>, high = array<i64: 1>, mode = "edge"}
      : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  return
}

// -----

func.func @crop(%x: tensor<3xf32>) {
  // expected-error @below {{axis 0 is too short to crop (3 is less than 4)}}
  %r = vmap.pad %x {low = array<i64: -2>, high = array<i64: -2>} : (tensor<3xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @reflection(%x: tensor<3xf32>) {
  // expected-error @below {{axis 0 is too short for this reflect padding (3 is less than 4)}}
  %r = vmap.pad %x {low = array<i64: 3>, high = array<i64: 0>, mode = "reflect"}
      : (tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @huge_amounts(%x: tensor<?xf32>) {
  // expected-error @below {{low and high must lie between -2^60 and 2^60}}
  %r = vmap.pad %x {low = array<i64: 9223372036854775807>, high = array<i64: 9223372036854775807>}
      : (tensor<?xf32>) -> tensor<?xf32>
  return
}
