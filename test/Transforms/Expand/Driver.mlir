// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics

func.func @no_rule(%x: tensor<2xindex>) -> index attributes {vmap.axis_size = 2} {
  // expected-remark @below {{'shape.num_elements' runs in a loop over the batch: it has no batching rule}}
  %y = shape.num_elements %x : tensor<2xindex> -> index
  return %y : index
}

// -----

func.func private @blocks(%x: f32) -> f32 {
  cf.br ^next
^next:
  return %x : f32
}
func.func @several_blocks(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{'func.call' runs in a loop over the batch: @blocks has several blocks}}
  %y = call @blocks(%x) : (f32) -> f32
  return %y : f32
}

// -----

func.func private @external(f32) -> f32
func.func @no_body(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{its callee has no body, and no vmap.batched_by}}
  %y = call @external(%x) : (f32) -> f32
  return %y : f32
}

// -----

func.func @side_effect(%x: f32) attributes {vmap.axis_size = 2} {
  // expected-remark @below {{'vector.print' runs in a loop over the batch: its side effects must keep their order}}
  vector.print %x : f32
  return
}

// -----

func.func @no_tensor_holds_it(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{the examples of vector<4xf32> cannot be stacked}}
  %copies = vector.broadcast %x : f32 to vector<4xf32>
  %y = vector.reduction <add>, %copies : vector<4xf32> into f32
  return %y : f32
}
