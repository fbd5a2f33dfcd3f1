// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics

func.func private @solve(f32) -> f32 attributes {vmap.batched_by = @absent}
func.func @no_such_rule(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-error @below {{'func.call' calls @solve, whose vmap.batched_by names @absent, but there is no such function}}
  %y = call @solve(%x) : (f32) -> f32
  return %y : f32
}

// -----

func.func private @solve(f32) -> f32 attributes {vmap.batched_by = @solve_all}
func.func private @solve_all(tensor<?xf64>) -> tensor<?xf32>
func.func @rule_of_another_type(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-error @below {{cannot use @solve_all as the batched @solve: each of its arguments and results must have the same type, or one more axis in front}}
  %y = call @solve(%x) : (f32) -> f32
  return %y : f32
}

// -----

func.func private @solve(f32) -> f32 attributes {vmap.batched_by = @solve_all}
func.func private @solve_all(tensor<8xf32>) -> tensor<8xf32>
func.func @rule_of_another_size(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{@solve_all takes a mapped operand as shared, or another batch size}}
  %y = call @solve(%x) : (f32) -> f32
  return %y : f32
}

// -----

func.func @writes_a_buffer(%x: f32) -> f32 attributes {vmap.axis_size = 2} {
  // expected-remark @below {{the examples of memref<f32> cannot be stacked}}
  %buffer = memref.alloca() : memref<f32>
  linalg.fill ins(%x : f32) outs(%buffer : memref<f32>)
  %y = memref.load %buffer[] : memref<f32>
  return %y : f32
}

// -----

func.func private @first(%x: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %y = tensor.extract %x[%c0] : tensor<4xf32>
  return %y : f32
}
func.func @payload_takes_a_tensor(%x: tensor<4xf32>) -> tensor<4xf32> attributes {vmap.axis_size = 2} {
  // expected-remark @below {{its body holds 'func.call', which needs more than one element}}
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<4xf32>) {
  ^bb0(%old: f32):
    %first = func.call @first(%x) : (tensor<4xf32>) -> f32
    linalg.yield %first : f32
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}
func.func @generator_takes_a_tensor(%x: tensor<4xf32>) -> tensor<3xf32> attributes {vmap.axis_size = 2} {
  // expected-remark @below {{its body needs more than single elements}}
  %y = tensor.generate {
  ^bb0(%i: index):
    %first = func.call @first(%x) : (tensor<4xf32>) -> f32
    tensor.yield %first : f32
  } : tensor<3xf32>
  return %y : tensor<3xf32>
}
func.func @padding_takes_a_tensor(%x: tensor<4xf32>) -> tensor<5xf32> attributes {vmap.axis_size = 2} {
  // expected-remark @below {{its body needs more than single elements}}
  %y = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    %first = func.call @first(%x) : (tensor<4xf32>) -> f32
    tensor.yield %first : f32
  } : tensor<4xf32> to tensor<5xf32>
  return %y : tensor<5xf32>
}

// -----

func.func @mapped_tiles(%x: tensor<8xf32>, %tile: index, %tiles: tensor<?x?xf32>) -> tensor<8xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>} {
  // expected-remark @below {{'linalg.pack' runs in a loop over the batch: a tile size differs between examples}}
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%tile] into %tiles : tensor<8xf32> -> tensor<?x?xf32>
  // expected-remark @below {{'linalg.unpack' runs in a loop over the batch: a tile size differs between examples}}
  %y = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [%tile] into %x : tensor<?x?xf32> -> tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----

func.func @mapped_window(%x: tensor<8xf32>, %n: index, %patch: tensor<?xf32>) -> tensor<8xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>} {
  // expected-remark @below {{'tensor.insert_slice' runs in a loop over the batch: its size differs between examples}}
  %y = tensor.insert_slice %patch into %x[0] [%n] [1] : tensor<?xf32> into tensor<8xf32>
  return %y : tensor<8xf32>
}

// -----

func.func @unranked_source(%x: tensor<*xf32>, %shape: tensor<2xindex>) -> tensor<2x3xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>} {
  // expected-remark @below {{'tensor.reshape' runs in a loop over the batch: its source has no rank}}
  %y = tensor.reshape %x(%shape) : (tensor<*xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

func.func @mapped_size(%x: f32, %n: index) -> f32 attributes {vmap.axis_size = 2} {
  %c0 = arith.constant 0 : index
  // expected-remark @below {{'tensor.splat' runs in a loop over the batch: a size can differ between examples}}
  %row = tensor.splat %x[%n] : tensor<?xf32>
  %y = tensor.extract %row[%c0] : tensor<?xf32>
  return %y : f32
}
