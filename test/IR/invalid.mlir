// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @unequal(%x: tensor<4x3xf32>, %y: tensor<1x3xf32>) {
  // expected-error @below {{has unequal batch sizes: operand #0 of type 'tensor<4x3xf32>' has 4 on axis 0, but operand #1 of type 'tensor<1x3xf32>' has 1}}
  %z = vmap.relu_grad %x, %y {vmap.in_axes = #vmap.axes<0>} : (tensor<4x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

// expected-error @below {{its rank is unknown}}
func.func @unranked(%x: tensor<*xf32>) attributes {vmap.in_axes = #vmap.axes<0>} {
  return
}

// -----

// expected-error @below {{a memref cannot be mapped}}
func.func @buffer(%x: memref<3xf32>) attributes {vmap.in_axes = #vmap.axes<0>} {
  return
}

// -----

// expected-error @below {{axis -3 is out of range for argument #0}}
func.func @out_of_range(%x: tensor<3xf32>) attributes {vmap.in_axes = #vmap.axes<-3>} {
  return
}

// -----

func.func @other_dialect(%x: tensor<4x3xf32>) {
  // expected-error @below {{put the op in a vmap.map instead}}
  %y = math.exp %x {vmap.in_axes = #vmap.axes<0>} : tensor<4x3xf32>
  return
}

// -----

// expected-error @below {{unknown attribute 'vmap.in_axis'}}
func.func @misspelt(%x: f32) attributes {vmap.in_axis = #vmap.axes<0>} {
  return
}

// -----

func.func @result_of_one_example(%x: tensor<4x3xf32>) {
  // expected-error @below {{gives 'tensor<3x4xf32>', but is declared to give 'tensor<4x3xf32>'}}
  %y = vmap.softmax %x {vmap.in_axes = #vmap.axes<1>} : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @body_of_a_map(%x: tensor<4x3xf32>) {
  // expected-error @below {{body takes 'tensor<4xf32>', but one example of operand #0 is 'tensor<3xf32>'}}
  vmap.map(%x) in_axes <0> out_axes <0> : (tensor<4x3xf32>) -> () {
  ^bb0(%row: tensor<4xf32>):
    vmap.yield
  }
  return
}

// -----

func.func @axis_of_one_example(%x: tensor<4x3xf32>) {
  // expected-error @below {{for one example, axis 1 is out of range for rank 1}}
  %y = vmap.softmax %x {axis = 1, vmap.in_axes = #vmap.axes<0>} : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @channels(%x: tensor<1x3x5x5xf32>, %w: tensor<4x2x2x2xf32>) {
  // expected-error @below {{the input must have the weight's channels for each group (3 is not 2)}}
  %y = vmap.conv %x, %w : (tensor<1x3x5x5xf32>, tensor<4x2x2x2xf32>) -> tensor<1x4x4x4xf32>
  return
}

// -----

func.func @stride(%x: tensor<1x3x6x6xf32>) {
  // expected-error @below {{'strides' failed to satisfy constraint}}
  %y = vmap.avg_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 0, 2>} : (tensor<1x3x6x6xf32>) -> tensor<1x3x3x3xf32>
  return
}

// -----

func.func @depth(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // expected-error @below {{as many columns as the second has rows (3 is not 4)}}
  %y = vmap.matmul %a, %b : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @too_many(%x: tensor<3xf32>) {
  // expected-error @below {{at least k elements (3 is less than 4)}}
  %y:2 = vmap.top_k %x {k = 4} : (tensor<3xf32>) -> (tensor<4xf32>, tensor<4xi32>)
  return
}

// -----

func.func @overflow(%x: tensor<4xf32>) {
  // expected-error @below {{overflows}}
  %y = vmap.tile %x {multiples = array<i64: 4611686018427387904>} : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @mean_of_integers(%x: i32) attributes {vmap.axis_size = 2} {
  // expected-error @below {{mean needs floats}}
  %y = vmap.batch_reduce mean %x : i32
  return
}
