// RUN: vmap-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{has 2 arguments but in_axes lists 3 axes; give one for each, or one for all}}
func.func @axis_count(%x: f32, %y: f32) attributes {vmap.in_axes = #vmap.axes<0, 0, 0>} {
  return
}

// -----

// expected-error @below {{cannot map argument #0 of type 'tensor<*xf32>': its rank is unknown}}
func.func @unranked(%x: tensor<*xf32>) attributes {vmap.in_axes = #vmap.axes<0>} {
  return
}

// -----

// expected-error @below {{a memref cannot be mapped; batch the function before it is bufferized}}
func.func @buffer(%x: memref<3xf32>) attributes {vmap.in_axes = #vmap.axes<0>} {
  return
}

// -----

// expected-error @below {{only numbers and ranked tensors with no encoding can be mapped}}
func.func @vector(%x: vector<3xf32>) attributes {vmap.in_axes = #vmap.axes<0>} {
  return
}

// -----

func.func @no_axis(%x: tensor<f32>) {
  // expected-error @below {{cannot map operand #0 of type 'tensor<f32>': it has no axis; give it the axis 'none'}}
  %y = vmap.relu %x {vmap.in_axes = #vmap.axes<0>} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

// expected-error @below {{axis -3 is out of range for argument #0 of type 'tensor<3xf32>': the batched type has rank 2, so use -2 to 1}}
func.func @out_of_range(%x: tensor<3xf32>) attributes {vmap.in_axes = #vmap.axes<-3>} {
  return
}

// -----

// expected-error @below {{maps no input, so the batch size is unknown; give an input an axis, or set axis_size}}
func.func @no_batch_size(%x: f32) attributes {vmap.in_axes = #vmap.axes<none>} {
  return
}

// -----

func.func @unequal(%x: tensor<4x3xf32>, %y: tensor<1x3xf32>) {
  // expected-error @below {{has unequal batch sizes: operand #0 of type 'tensor<4x3xf32>' has 4 on axis 0, but operand #1 of type 'tensor<1x3xf32>' has 1}}
  %z = vmap.relu_grad %x, %y {vmap.in_axes = #vmap.axes<0>} : (tensor<4x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @unequal_to_axis_size(%x: tensor<4xf32>) {
  // expected-error @below {{has unequal batch sizes: axis_size is 5, but operand #0}}
  %y = vmap.relu %x {vmap.axis_size = 5} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
