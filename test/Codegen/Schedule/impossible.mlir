// A schedule that cannot be applied is an error.

// RUN: vmap-opt %s --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select --vmap-codegen-apply

// expected-error @below {{this map cannot run as #vmap.schedule<threads>}}
// expected-note @below {{the CPU has no such strategy}}
func.func @other_target(%x: f32) -> f32 attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<threads>} {
  %y = math.sin %x : f32
  return %y : f32
}

// -----

// expected-error @below {{this map cannot run as}}
// expected-note @below {{only mapped tensors of a static shape can be staged}}
func.func @staged_scalar(%x: f32) -> f32 attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<
    lanes, size = 8, width = 8, small = 8, unroll = 8, staged_inputs = [0]>} {
  %y = math.sin %x : f32
  return %y : f32
}

// -----

// expected-error @below {{this map cannot run as}}
func.func @long_code(%x: tensor<4096xf32>) -> tensor<4096xf32> attributes {vmap.axis_size = 9,
    vmap.schedule = #vmap.schedule<lanes, size = 8, width = 8, small = 4096, unroll = 4096>} {
  %y = math.sin %x : tensor<4096xf32>
  // expected-note @below {{by here, the scalar code has over 6000 ops}}
  %z = math.cos %y : tensor<4096xf32>
  return %z : tensor<4096xf32>
}

// -----

!row = tensor<32768xf64>
// expected-error @below {{this map cannot run as #vmap.schedule<lanes>}}
// expected-note-re @below {{an example needs {{[0-9]+}} bytes of scratch memory, and may have 524288}}
func.func @much_scratch(%x: !row) -> (!row, !row, !row)
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<lanes>} {
  %a = math.sin %x : !row
  %b = math.cos %x : !row
  %c = math.exp %x : !row
  return %a, %b, %c : !row, !row, !row
}

// -----

// expected-error @below {{this map cannot run as}}
func.func @updated_view(%x: tensor<600xf32>, %n: index) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<lanes>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %table = math.sin %x : tensor<600xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%v = %zero) -> f32 {
    %half = tensor.extract_slice %table[%i] [300] [1] : tensor<600xf32> to tensor<300xf32>
    // expected-note @below {{each round would copy a view to update it}}
    %changed = tensor.insert %v into %half[%i] : tensor<300xf32>
    %next = tensor.extract %changed[%c1] : tensor<300xf32>
    scf.yield %next : f32
  }
  return %y : f32
}

// -----

// expected-note @below {{it is batched as part of this map}}
func.func @inside_whole(%xs: tensor<4xf32>) -> tensor<4xf32>
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<whole>} {
  // expected-error @below {{this map cannot run as #vmap.schedule<lanes>}}
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> attributes {vmap.schedule = #vmap.schedule<lanes>}
      : (tensor<4xf32>) -> tensor<4xf32> {
  ^bb0(%x: f32):
    vmap.yield %x : f32
  }
  return %ys : tensor<4xf32>
}

// -----

// expected-error @below {{this map cannot run as}}
func.func @view_of_old_table(%x: tensor<300xf32>, %i: index, %v: f32) -> (f32, f32) attributes {vmap.axis_size = 9,
    vmap.schedule = #vmap.schedule<lanes, size = 8, width = 8, small = 8, unroll = 8, large = 300>} {
  %table = math.sin %x : tensor<300xf32>
  %old = tensor.extract_slice %table[0] [200] [1] : tensor<300xf32> to tensor<200xf32>
  %new = tensor.insert %v into %table[%i] : tensor<300xf32>
  // expected-note @below {{this reads a tensor after its update in place}}
  %before = tensor.extract %old[%i] : tensor<200xf32>
  %after = tensor.extract %new[%i] : tensor<300xf32>
  return %before, %after : f32, f32
}

// -----

// expected-error @below {{this map cannot run as}}
// expected-note @below {{with 'few', an example's bits could depend on the size of its batch}}
func.func @few_with_examples(%x: f32) -> f32
    attributes {vmap.axis_size = 9, vmap.schedule = #vmap.schedule<chunks, few = 4>} {
  %y = math.sin %x : f32
  return %y : f32
}
