// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics
// RUN: vmap-opt %s --split-input-file --vmap-to-loops --verify-diagnostics

func.func @shared_size(%x: tensor<9xf32>, %n: index) -> index
    attributes {vmap.out_axes = #vmap.axes<none>} {
  %c0 = arith.constant 0 : index
  // expected-note @below {{it depends on a size that can differ between examples from here on}}
  %positions, %count = vmap.nonzero %x : (tensor<9xf32>) -> (tensor<?x1xi64>, tensor<i64>)
  %size = tensor.dim %positions, %c0 : tensor<?x1xi64>
  // expected-error @below {{result #0 has the out axis 'none', but can differ between examples}}
  return %size : index
}

// -----

func.func @shared_index(%x: f32) -> index attributes {vmap.out_axes = #vmap.axes<none>} {
  // expected-note @below {{it depends on this 'vmap.axis_index', which each example runs itself}}
  %i = vmap.axis_index
  // expected-error @below {{give it an axis, or combine the examples with vmap.batch_reduce}}
  return %i : index
}

// -----

func.func @ragged_result(%n: index) -> tensor<?xf32> attributes {vmap.axis_size = 2} {
  // expected-error @below {{result #0 cannot be stacked; pad it to a common size, or reduce it}}
  %y = tensor.empty(%n) : tensor<?xf32>
  // expected-note @below {{it is returned here}}
  return %y : tensor<?xf32>
}

// -----

func.func @ragged_reduction(%x: f32, %n: index) attributes {vmap.axis_size = 2} {
  // expected-error @below {{'tensor.splat' gives each example a size of its own, so the examples cannot be combined; pad them to a common size}}
  %y = tensor.splat %x[%n] : tensor<?xf32>
  // expected-note @below {{they are combined here}}
  %sum = vmap.batch_reduce sum %y : tensor<?xf32>
  return
}

// -----

func.func @reduction_of_each_element(%x: f32) -> tensor<3xf32> attributes {vmap.axis_size = 2} {
  %y = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{the examples cannot wait for each other inside 'tensor.generate'; move the batch reduction out of it}}
    %sum = vmap.batch_reduce sum %x : f32
    tensor.yield %sum : f32
  } : tensor<3xf32>
  return %y : tensor<3xf32>
}
