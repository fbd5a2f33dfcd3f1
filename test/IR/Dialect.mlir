// RUN: vmap-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{vmap.chunk_size must be an i64 of at least 1, but is 0}}
func.func @count(%x: f32) attributes {vmap.chunk_size = 0} {
  return
}

// -----

// expected-error @below {{vmap.in_axes must be written like #vmap.axes<0, none>, but is [0]}}
func.func @kind(%x: f32) attributes {vmap.in_axes = [0]} {
  return
}

// -----

// expected-error @below {{unknown attribute 'vmap.in_axis'; the vmap dialect has in_axes, out_axes}}
func.func @misspelt(%x: f32) attributes {vmap.in_axis = #vmap.axes<0>} {
  return
}

// -----

// expected-error @below {{function @declaration has no body to batch}}
func.func private @declaration(f32) attributes {vmap.in_axes = #vmap.axes<0>}

// -----

func.func @custom_rule_of_an_op(%x: f32) {
  // expected-error @below {{cannot carry vmap.batched_by, which belongs on a func.func}}
  %y = math.exp %x {vmap.batched_by = @exp_all} : f32
  return
}

// -----

func.func @other_dialect(%x: tensor<4x3xf32>) {
  // expected-error @below {{cannot carry vmap.in_axes, which belongs on a function or a vmap primitive; put the op in a vmap.map instead}}
  %y = math.exp %x {vmap.in_axes = #vmap.axes<0>} : tensor<4x3xf32>
  return
}
