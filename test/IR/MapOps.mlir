// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @argument_count(%x: tensor<4xf32>) {
  // expected-error @below {{has 1 operands, but its body takes 2}}
  vmap.map(%x) in_axes <0> out_axes <0> : (tensor<4xf32>) -> () {
  ^bb0(%first: f32, %second: f32):
    vmap.yield
  }
  return
}

// -----

func.func @argument_type(%x: tensor<4x3xf32>) {
  // expected-error @below {{body takes 'tensor<4xf32>', but one example of operand #0 is 'tensor<3xf32>'}}
  vmap.map(%x) in_axes <0> out_axes <0> : (tensor<4x3xf32>) -> () {
  ^bb0(%row: tensor<4xf32>):
    vmap.yield
  }
  return
}

// -----

func.func @batch_of_the_result(%x: tensor<4xf32>) {
  // expected-error @below {{result #0 of type 'tensor<5xf32>' has 5 on axis 0, but the batch size is 4}}
  %y = vmap.map(%x) in_axes <0> out_axes <0> : (tensor<4xf32>) -> tensor<5xf32> {
  ^bb0(%one: f32):
    vmap.yield %one : f32
  }
  return
}

// -----

func.func @two_limits(%x: tensor<4xf32>) {
  // expected-error @below {{takes chunk_size or memory_limit, not both}}
  vmap.map(%x) in_axes <0> out_axes <0> attributes {chunk_size = 2, memory_limit = 64}
      : (tensor<4xf32>) -> () {
  ^bb0(%one: f32):
    vmap.yield
  }
  return
}

// -----

func.func @mean_of_integers(%x: i32) attributes {vmap.axis_size = 2} {
  // expected-error @below {{mean needs floats, but the input has 'i32'}}
  %y = vmap.batch_reduce mean %x : i32
  return
}

// -----

func.func @sum_of_flags(%x: i1) attributes {vmap.axis_size = 2} {
  // expected-error @below {{cannot sum 'i1'; extend it to count, or use max}}
  %y = vmap.batch_reduce sum %x : i1
  return
}

// -----

func.func @marker(%x: tensor<4x3xf32>, %size: index) {
  // expected-error @below {{'tensor<4xf32>' is not one example of 'tensor<4x3xf32>' along axis 0}}
  %y = vmap.example %x along 0 of %size : tensor<4x3xf32> -> tensor<4xf32>
  return
}
