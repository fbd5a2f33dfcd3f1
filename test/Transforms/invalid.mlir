// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics
// RUN: vmap-opt %s --split-input-file --vmap-to-loops --verify-diagnostics

// expected-note @below {{it depends on argument #1, which is mapped}}
func.func @shared_state(%w: tensor<3xf32>, %g: tensor<3xf32>) -> tensor<3xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>, vmap.out_axes = #vmap.axes<none>} {
  %y = vmap.assign_sub %w, %g : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  // expected-error @below {{result #0 has the out axis 'none', but can differ between examples}}
  return %y : tensor<3xf32>
}

// -----

func.func @ragged(%x: tensor<9xf32>, %n: index) -> tensor<?xf32> attributes {vmap.axis_size = 2} {
  // expected-error @below {{'tensor.extract_slice' gives each example a size of its own, so result #0 cannot be stacked}}
  %head = tensor.extract_slice %x[0] [%n] [1] : tensor<9xf32> to tensor<?xf32>
  %y = math.exp %head : tensor<?xf32>
  // expected-note @below {{it is returned here}}
  return %y : tensor<?xf32>
}

// -----

func.func @no_capacity(%x: tensor<9xf32>) -> tensor<?x1xi64> attributes {vmap.axis_size = 2} {
  // expected-error @below {{give the op a 'capacity'}}
  %positions, %count = vmap.nonzero %x : (tensor<9xf32>) -> (tensor<?x1xi64>, tensor<i64>)
  // expected-note @below {{it is returned here}}
  return %positions : tensor<?x1xi64>
}

// -----

func.func @guarded_reduction(%x: f32, %is_on: i1) -> f32 attributes {vmap.axis_size = 2} {
  // expected-note @below {{the examples can take different paths through this 'scf.if'}}
  %y = scf.if %is_on -> f32 {
    // expected-error @below {{only some examples may reach this batch reduction}}
    %sum = vmap.batch_reduce sum %x : f32
    scf.yield %sum : f32
  } else {
    scf.yield %x : f32
  }
  return %y : f32
}

// -----

func.func @shared_memory(%x: f32, %buffer: memref<f32>) attributes {vmap.in_axes = #vmap.axes<0, none>} {
  // expected-error @below {{'memref.store' writes what differs between examples to memory that they share}}
  memref.store %x, %buffer[] : memref<f32>
  return
}
