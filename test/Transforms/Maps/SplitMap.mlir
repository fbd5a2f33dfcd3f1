// RUN: vmap-opt %s --split-input-file --vmap-to-loops --verify-diagnostics

func.func @keeps_a_ragged_value(%x: f32, %n: index) -> f32 attributes {vmap.axis_size = 2} {
  // expected-error @below {{each example would have to keep this 'tensor<?xf32>' while it waits for the others, but its size differs between examples; finish with it before the batch reduction}}
  %copies = tensor.splat %x[%n] : tensor<?xf32>
  %sum = vmap.batch_reduce sum %x : f32
  %i = arith.fptosi %sum : f32 to i32
  %position = arith.index_cast %i : i32 to index
  %y = tensor.extract %copies[%position] : tensor<?xf32>
  return %y : f32
}

// -----

func.func @keeps_a_vector(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-error @below {{but only numbers and ranked tensors can be kept}}
  %copies = vector.broadcast %x : f32 to vector<4xf32>
  %sum = vmap.batch_reduce sum %x : f32
  %y = vector.reduction <add>, %copies, %sum : vector<4xf32> into f32
  return %y : f32
}
