// RUN: vmap-opt %s --split-input-file --verify-diagnostics --vmap
// RUN: vmap-opt %s --split-input-file --verify-diagnostics --vmap-to-loops

func.func @some(%x: f32, %i: index, %takes: i1) attributes {vmap.in_axes = #vmap.axes<0>} {
  // expected-note @below {{the examples can take different paths}}
  scf.if %takes {
    // expected-error @below {{only some examples may reach this exchange}}
    %y = vmap.receive %x, %i : f32
  }
  return
}

// -----

func.func @rows(%x: tensor<3xf32>) -> tensor<3xf32> attributes {vmap.axis_size = 4} {
  // expected-error @below {{'vmap.all_to_all' has a row for each of 3 examples, but the batch has 4}}
  %y = vmap.all_to_all %x : tensor<3xf32>
  return %y : tensor<3xf32>
}

// -----

func.func @stacked(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {vmap.in_axes = #vmap.axes<ragged>} {
  // expected-error @below {{the examples of this 'tensor<?xf32>' cannot be stacked, since they differ in size; give a result the axis 'ragged'}}
  %y = math.exp %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @square(%x: tensor<?x2xf32>) -> tensor<?x?xf32>
    attributes {vmap.in_axes = #vmap.axes<ragged>, vmap.out_axes = #vmap.axes<ragged>} {
  // expected-error @below {{cannot be packed, since they differ in more than their first extent}}
  %y = vmap.matmul %x, %x {transpose_b = true}
      : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

func.func @passed(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {vmap.in_axes = #vmap.axes<ragged>} {
  // expected-error @below {{a value whose size differs between examples cannot pass between them}}
  %y = vmap.batch_reduce sum %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @kept(%x: tensor<?xf32>, %y: f32) -> (f32, f32)
    attributes {vmap.in_axes = #vmap.axes<ragged, 0>} {
  %c0 = arith.constant 0 : index
  %first = tensor.extract %x[%c0] : tensor<?xf32>
  // expected-error @below {{cannot wait for a collective, since only numbers and ranked tensors can be stored}}
  %lanes = vector.broadcast %first : f32 to vector<2xf32>
  %sum = vmap.batch_reduce sum %y : f32
  %lane = vector.extract %lanes[0] : f32 from vector<2xf32>
  return %sum, %lane : f32, f32
}

// -----

func.func @shared(%x: tensor<?xf32>) -> tensor<f32>
    attributes {vmap.in_axes = #vmap.axes<ragged>, vmap.out_axes = #vmap.axes<none>} {
  %sum = vmap.reduce %x : (tensor<?xf32>) -> tensor<f32>
  // expected-error @below {{result #0 has the out axis 'none', but comes from the loop over the ragged examples}}
  return %sum : tensor<f32>
}

// -----

func.func private @read_line() -> tensor<?xi8>

func.func @twice() -> tensor<?xi8>
    attributes {vmap.axis_size = 2, vmap.out_axes = #vmap.axes<ragged>} {
  // expected-error @below {{this side effect would happen twice}}
  %line = func.call @read_line() : () -> tensor<?xi8>
  return %line : tensor<?xi8>
}
