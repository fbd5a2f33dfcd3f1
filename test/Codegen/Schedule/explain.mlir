// One case for each reason to refuse a faster schedule.

// RUN: vmap-opt %s --split-input-file --verify-diagnostics -o /dev/null \
// RUN:   --vmap-codegen-split --vmap-codegen-select=explain

// expected-remark @below {{this map runs in SIMD lanes: #vmap.schedule<lanes,}}
func.func @nothing_to_refuse(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
  %y = math.sin %x : f32
  return %y : f32
}

// -----

module attributes {dlti.target_system_spec = #dlti.target_system_spec<"GPU" = #dlti.target_device_spec<"chip" = "sm_90">>} {
  // expected-remark @below {{this map runs with a thread for each example}}
  func.func @on_a_gpu(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
    %y = math.sin %x : f32
    return %y : f32
  }
}

// -----

// expected-remark @below {{this map runs in chunks}}
// expected-note @below {{not in SIMD lanes: it has no loop, and too little arithmetic for the data it moves}}
func.func @little_work(%x: tensor<8xf32>) -> tensor<8xf32> attributes {vmap.axis_size = 99} {
  %y = arith.negf %x : tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @wide_integers(%x: i64) -> i64 attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: 'arith.extsi' works on i128, which no lane holds}}
  %wide = arith.extsi %x : i64 to i128
  %square = arith.muli %wide, %wide : i128
  %y = arith.trunci %square : i128 to i64
  return %y : i64
}

// -----

// expected-remark @below {{this map runs in chunks}}
// expected-note @below {{not in SIMD lanes: it takes i128, whose elements no register holds}}
func.func @wide_input(%z: i128) -> f32 attributes {vmap.axis_size = 99} {
  %y = arith.sitofp %z : i128 to f32
  return %y : f32
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @vector_value(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: vector<2xf32> is not made of plain numbers}}
  %pair = vector.broadcast %x : f32 to vector<2xf32>
  %sum = vector.reduction <add>, %pair : vector<2xf32> into f32
  return %sum : f32
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @open_extent(%x: tensor<?xf32>) -> tensor<?xf32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: tensor<?xf32> has a dynamic extent}}
  %y = math.sin %x : tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @long_rows(%x: tensor<65xf32>) -> tensor<65xf32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: tensor<65xf32> does not have from 1 to 64 elements}}
  %y = math.sin %x : tensor<65xf32>
  return %y : tensor<65xf32>
}

// -----

func.func private @opaque(%x: f32) -> f32 attributes {no_inline} {
  return %x : f32
}

// expected-remark @below {{this map runs in chunks}}
func.func @call(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: this 'func.call' has no scalar form}}
  %y = call @opaque(%x) : (f32) -> f32
  return %y : f32
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @varying_write(%x: tensor<40xf32>, %i: index, %v: f32) -> tensor<40xf32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{to write at an index that varies would take a select for each element}}
  %y = tensor.insert %v into %x[%i] : tensor<40xf32>
  return %y : tensor<40xf32>
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @long_sum(%x: tensor<2000xf32>, %zero: tensor<f32>) -> tensor<f32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: 'linalg.dot' takes more than 512 steps}}
  %y = linalg.dot ins(%x, %x : tensor<2000xf32>, tensor<2000xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  return %y : tensor<f32>
}

// -----

// expected-remark @below {{this map runs in chunks}}
// expected-note @below {{not in SIMD lanes: it has no result to compute}}
func.func @only_a_check(%is_right: i1) attributes {vmap.axis_size = 99} {
  cf.assert %is_right, "wrong"
  return
}

// -----

// expected-remark @below {{this map runs in chunks}}
func.func @nested(%xs: tensor<300xf32>) -> tensor<300xf32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes}}
  // expected-note @below {{this inner map is batched with it, and has no schedule of its own}}
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<300xf32>) -> tensor<300xf32> {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : tensor<300xf32>
}

// -----

// expected-remark @below {{this map runs with its batch whole: #vmap.schedule<whole>}}
func.func @side_effect(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in pieces: 'vector.print' has a side effect, so the examples run in order}}
  vector.print %x : f32
  return %x : f32
}

// -----

// expected-remark @below {{this map runs with its batch whole}}
func.func @vector_kept(%x: f32) -> f32 attributes {vmap.axis_size = 99} {
  %lanes = vector.broadcast %x : f32 to vector<4xf32>
  // expected-note @below {{not in pieces: 'vmap.batch_reduce' needs the whole batch}}
  %total = vmap.batch_reduce sum %x : f32
  %y = vector.reduction <add>, %lanes, %total : vector<4xf32> into f32
  return %y : f32
}

// -----

// expected-remark @below {{this map runs with its batch whole}}
// expected-note @below {{not in pieces: an operand or a result has no elements}}
func.func @empty_rows(%x: tensor<0xf32>) -> tensor<0xf32> attributes {vmap.axis_size = 99} {
  %y = math.sin %x : tensor<0xf32>
  return %y : tensor<0xf32>
}

// -----

func.func private @opaque(%x: tensor<?xf32>) -> tensor<?xf32> attributes {no_inline} {
  %y = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// expected-remark @below {{this map runs with its batch whole}}
func.func @hidden_size(%x: tensor<?xf32>) -> tensor<?xf32> attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in pieces: only an example can tell the size of this result}}
  %y = call @opaque(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// expected-remark @below {{this map runs one example at a time}}
// expected-note @below {{not in SIMD lanes: the lanes would do little but gather and scatter}}
func.func @segment_sums(%ids: tensor<300xindex>, %rows: tensor<300x8xf32>, %start: tensor<20x8xf32>) -> tensor<20x8xf32>
    attributes {vmap.axis_size = 99} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 300 : index
  %y = scf.for %i = %c0 to %end step %c1 iter_args(%sums = %start) -> tensor<20x8xf32> {
    %id = tensor.extract %ids[%i] : tensor<300xindex>
    %row = tensor.extract_slice %rows[%i, 0] [1, 8] [1, 1] : tensor<300x8xf32> to tensor<8xf32>
    %old = tensor.extract_slice %sums[%id, 0] [1, 8] [1, 1] : tensor<20x8xf32> to tensor<8xf32>
    %new = arith.addf %old, %row : tensor<8xf32>
    %next = tensor.insert_slice %new into %sums[%id, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<20x8xf32>
    scf.yield %next : tensor<20x8xf32>
  }
  return %y : tensor<20x8xf32>
}

// -----

// expected-remark @below {{this map runs one example at a time}}
// expected-note @below {{not in SIMD lanes: moving and selecting elements would take more than the lanes gain}}
func.func @histogram(%bins: tensor<999xindex>) -> tensor<16xi32> attributes {vmap.axis_size = 99} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 999 : index
  %one = arith.constant 1 : i32
  %zeros = arith.constant dense<0> : tensor<16xi32>
  %y = scf.for %i = %c0 to %end step %c1 iter_args(%counts = %zeros) -> tensor<16xi32> {
    %bin = tensor.extract %bins[%i] : tensor<999xindex>
    %old = tensor.extract %counts[%bin] : tensor<16xi32>
    %new = arith.addi %old, %one : i32
    %next = tensor.insert %new into %counts[%bin] : tensor<16xi32>
    scf.yield %next : tensor<16xi32>
  }
  return %y : tensor<16xi32>
}
