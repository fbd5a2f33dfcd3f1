// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @encoding(%x: tensor<3xf32, "packed">) {
  // expected-error @below {{takes ranked tensors with no encoding, not}}
  %r = vmap.relu %x : (tensor<3xf32, "packed">) -> tensor<3xf32>
  return
}

// -----

func.func @extent_overflows(%x: tensor<4xf32>) {
  // expected-error @below {{has a result whose size overflows 64 bits}}
  %r = vmap.tile %x {multiples = array<i64: 4611686018427387904>}
      : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @element_count_overflows(%x: tensor<f32>) {
  // expected-error @below {{has a result whose size overflows 64 bits}}
  %r = vmap.broadcast_to %x {shape = array<i64: 4294967296, 4294967296>}
      : (tensor<f32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @result_of_one_example(%x: tensor<4x3xf32>) {
  // expected-error @below {{gives 'tensor<3x4xf32>', but is declared to give 'tensor<4x3xf32>'}}
  %r = vmap.softmax %x {vmap.in_axes = #vmap.axes<1>} : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @axis_of_one_example(%x: tensor<4x3xf32>) {
  // expected-error @below {{for one example, axis 1 is out of range for rank 1}}
  %r = vmap.softmax %x {axis = 1, vmap.in_axes = #vmap.axes<0>}
      : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return
}
