// RUN: vmap-test-primitives %s

//===----------------------------------------------------------------------===//
// Rearranging and repeating
//===----------------------------------------------------------------------===//

func.func @reshape(%x: tensor<2x3x4xf32>) -> (tensor<6x2x2xf32>, tensor<3x8xf32>, tensor<2x12x1xf32>)
    attributes {row.names = ["Reshape"], row.family = "extend-shape"} {
  %aligned = vmap.reshape %x {shape = array<i64: -1, 2, 2>} : (tensor<2x3x4xf32>) -> tensor<6x2x2xf32>
  %across = vmap.reshape %x {shape = array<i64: 3, 8>} : (tensor<2x3x4xf32>) -> tensor<3x8xf32>
  %tail = vmap.reshape %x {shape = array<i64: -1, 1>, axis = -2} : (tensor<2x3x4xf32>) -> tensor<2x12x1xf32>
  return %aligned, %across, %tail : tensor<6x2x2xf32>, tensor<3x8xf32>, tensor<2x12x1xf32>
}

func.func @reshape_units(%x: tensor<1x1xi32>, %y: tensor<2x3xi1>) -> (tensor<i32>, tensor<1xi32>, tensor<2x1x1x3xi1>)
    attributes {row.types = []} {
  %scalar = vmap.reshape %x {shape = array<i64>} : (tensor<1x1xi32>) -> tensor<i32>
  %vector = vmap.reshape %scalar {shape = array<i64: -1>} : (tensor<i32>) -> tensor<1xi32>
  %spread = vmap.reshape %y {shape = array<i64: 1, 1>, axis = 1, num_axes = 0} : (tensor<2x3xi1>) -> tensor<2x1x1x3xi1>
  return %scalar, %vector, %spread : tensor<i32>, tensor<1xi32>, tensor<2x1x1x3xi1>
}

func.func @expand_dims(%x: tensor<2x3xf32>) -> tensor<2x1x3xf32>
    attributes {row.names = ["ExpandDims"], row.family = "shift-axis", row.types = []} {
  %y = tensor.expand_shape %x [[0], [1, 2]] output_shape [2, 1, 3] : tensor<2x3xf32> into tensor<2x1x3xf32>
  return %y : tensor<2x1x3xf32>
}

func.func @squeeze(%x: tensor<1x3x1x2xf32>) -> tensor<3x2xf32>
    attributes {row.names = ["Squeeze"], row.family = "shift-axis", row.types = []} {
  %y = tensor.collapse_shape %x [[0, 1], [2, 3]] : tensor<1x3x1x2xf32> into tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

func.func @flatten(%x: tensor<2x3x4xf32>) -> tensor<2x12xf32>
    attributes {row.names = ["Flatten"], row.family = "shift-axis", row.types = []} {
  %y = tensor.collapse_shape %x [[0], [1, 2]] : tensor<2x3x4xf32> into tensor<2x12xf32>
  return %y : tensor<2x12xf32>
}

func.func @transpose(%x: tensor<2x3x4xf32>) -> (tensor<4x2x3xf32>, tensor<4x3x2xf32>)
    attributes {row.names = ["Transpose", "TransposeExtView"], row.family = "structured",
                row.op = "linalg.transpose", row.types = []} {
  %e0 = tensor.empty() : tensor<4x2x3xf32>
  %rotated = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%e0 : tensor<4x2x3xf32>) permutation = [2, 0, 1]
  %e1 = tensor.empty() : tensor<4x3x2xf32>
  %swapped = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%e1 : tensor<4x3x2xf32>) permutation = [2, 1, 0]
  return %rotated, %swapped : tensor<4x2x3xf32>, tensor<4x3x2xf32>
}

func.func @broadcast_to(%x: tensor<3x1xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["BroadcastTo"], row.family = "extend-shape"} {
  %y = vmap.broadcast_to %x {shape = array<i64: 2, -1, 4>} : (tensor<3x1xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

func.func @tile(%x: tensor<2x3xf32>) -> (tensor<2x6xf32>, tensor<2x6x3xf32>)
    attributes {row.names = ["Tile"], row.family = "extend-shape"} {
  %shorter = vmap.tile %x {multiples = array<i64: 2>} : (tensor<2x3xf32>) -> tensor<2x6xf32>
  %longer = vmap.tile %x {multiples = array<i64: 2, 3, 1>} : (tensor<2x3xf32>) -> tensor<2x6x3xf32>
  return %shorter, %longer : tensor<2x6xf32>, tensor<2x6x3xf32>
}

func.func @concat(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) -> tensor<2x7xf32>
    attributes {row.names = ["Concat"], row.family = "shift-axis", row.types = []} {
  %z = tensor.concat dim(1) %x, %y : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
  return %z : tensor<2x7xf32>
}

func.func @stack(%x: tensor<4x3xf32>, %y: tensor<4x3xf32> {row.static}) -> (tensor<2x4x3xf32>, tensor<4x3x3xf32>)
    attributes {row.names = ["Stack"], row.family = "shift-axis"} {
  %first = vmap.stack %x, %y : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<2x4x3xf32>
  %last = vmap.stack %x, %y, %x {axis = -1} : (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3x3xf32>
  return %first, %last : tensor<2x4x3xf32>, tensor<4x3x3xf32>
}

func.func @meshgrid(%x: tensor<2xf32>, %y: tensor<3xf32>, %z: tensor<4xf32>)
    -> (tensor<3x2x4xf32>, tensor<3x2x4xf32>, tensor<3x2x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["Meshgrid"], row.family = "native-batch"} {
  %xy:3 = vmap.meshgrid %x, %y, %z : (tensor<2xf32>, tensor<3xf32>, tensor<4xf32>) -> (tensor<3x2x4xf32>, tensor<3x2x4xf32>, tensor<3x2x4xf32>)
  %ij:2 = vmap.meshgrid %x, %y {indexing = "ij"} : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return %xy#0, %xy#1, %xy#2, %ij#0, %ij#1 : tensor<3x2x4xf32>, tensor<3x2x4xf32>, tensor<3x2x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @reverse_sequence(%x: tensor<4x2x4xf32>, %n: tensor<4xi32> {row.range = [0, 4]}) -> (tensor<4x2x4xf32>, tensor<4x2x4xf32>)
    attributes {row.names = ["ReverseSequence"], row.family = "native-batch"} {
  %last = vmap.reverse_sequence %x, %n {seq_dim = 2} : (tensor<4x2x4xf32>, tensor<4xi32>) -> tensor<4x2x4xf32>
  %first = vmap.reverse_sequence %x, %n {seq_dim = 0, batch_dim = -1} : (tensor<4x2x4xf32>, tensor<4xi32>) -> tensor<4x2x4xf32>
  return %last, %first : tensor<4x2x4xf32>, tensor<4x2x4xf32>
}

//===----------------------------------------------------------------------===//
// Slicing
//===----------------------------------------------------------------------===//

func.func @split(%x: tensor<3x4x2xf32>) -> (tensor<3x2x2xf32>, tensor<3x2x2xf32>)
    attributes {row.names = ["Split"], row.family = "shift-axis"} {
  %y:2 = vmap.split %x {axis = -2, output_num = 2} : (tensor<3x4x2xf32>) -> (tensor<3x2x2xf32>, tensor<3x2x2xf32>)
  return %y#0, %y#1 : tensor<3x2x2xf32>, tensor<3x2x2xf32>
}

func.func @unstack(%x: tensor<3x2x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>)
    attributes {row.names = ["Unstack"], row.family = "shift-axis"} {
  %y:2 = vmap.unstack %x {axis = 1, num = 2} : (tensor<3x2x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>)
  return %y#0, %y#1 : tensor<3x4xf32>, tensor<3x4xf32>
}

func.func @slice(%x: tensor<4x5xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["Slice"], row.family = "extend-shape", row.types = []} {
  %y = tensor.extract_slice %x[1, 2] [2, 3] [1, 1] : tensor<4x5xf32> to tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @slice_grad(%dy: tensor<2x3xf32>) -> tensor<4x5xf32>
    attributes {row.names = ["SliceGrad"], row.family = "extend-shape", row.op = "tensor.insert_slice", row.types = []} {
  %zeros = arith.constant dense<0.0> : tensor<4x5xf32>
  %dx = tensor.insert_slice %dy into %zeros[1, 2] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<4x5xf32>
  return %dx : tensor<4x5xf32>
}

// x[1:9, -1:0:-2] and x[:-1, 2::-1, -3]
func.func @strided_slice(%x: tensor<3x5x4xf32>) -> (tensor<2x2x4xf32>, tensor<2x3xf32>)
    attributes {row.names = ["StridedSlice"], row.family = "extend-shape"} {
  %plain = vmap.strided_slice %x {begin = array<i64: 1, -1>, end = array<i64: 9, 0>, strides = array<i64: 1, -2>}
      : (tensor<3x5x4xf32>) -> tensor<2x2x4xf32>
  %masked = vmap.strided_slice %x {begin = array<i64: 1, 2, -3>, end = array<i64: -1, 1, -2>, strides = array<i64: 1, -1, 1>,
                                   begin_mask = 1, end_mask = 2, shrink_axis_mask = 4}
      : (tensor<3x5x4xf32>) -> tensor<2x3xf32>
  return %plain, %masked : tensor<2x2x4xf32>, tensor<2x3xf32>
}

// x[1, None, ..., ::-3, None], x[..., -9:9:2] and x[2:1]
func.func @strided_slice_ellipsis(%x: tensor<3x2x2x5xf32>) -> (tensor<1x2x2x2x1xf32>, tensor<3x2x2x3xf32>, tensor<0x2x2x5xf32>)
    attributes {row.types = []} {
  %all = vmap.strided_slice %x {begin = array<i64: 1, 0, 0, 0, 0>, end = array<i64: 0, 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, -3, 1>,
                                shrink_axis_mask = 1, new_axis_mask = 18, ellipsis_mask = 4, begin_mask = 8, end_mask = 8}
      : (tensor<3x2x2x5xf32>) -> tensor<1x2x2x2x1xf32>
  %clamped = vmap.strided_slice %x {begin = array<i64: 0, -9>, end = array<i64: 0, 9>, strides = array<i64: 1, 2>, ellipsis_mask = 1}
      : (tensor<3x2x2x5xf32>) -> tensor<3x2x2x3xf32>
  %empty = vmap.strided_slice %x {begin = array<i64: 2>, end = array<i64: 1>, strides = array<i64: 1>}
      : (tensor<3x2x2x5xf32>) -> tensor<0x2x2x5xf32>
  return %all, %clamped, %empty : tensor<1x2x2x2x1xf32>, tensor<3x2x2x3xf32>, tensor<0x2x2x5xf32>
}

// x[1:9, -1:0:-2]
func.func @strided_slice_grad(%dy: tensor<2x2x4xf32>) -> tensor<3x5x4xf32>
    attributes {row.names = ["StridedSliceGrad"], row.family = "native-batch"} {
  %dx = vmap.strided_slice_grad %dy {shape = array<i64: 3, 5, 4>, begin = array<i64: 1, -1>, end = array<i64: 9, 0>, strides = array<i64: 1, -2>}
      : (tensor<2x2x4xf32>) -> tensor<3x5x4xf32>
  return %dx : tensor<3x5x4xf32>
}

// x[1, None, ..., ::-3, None]
func.func @strided_slice_grad_ellipsis(%dy: tensor<1x4x2x1xf32>) -> tensor<3x4x5xf32>
    attributes {row.types = []} {
  %dx = vmap.strided_slice_grad %dy {shape = array<i64: 3, 4, 5>,
                                     begin = array<i64: 1, 0, 0, 0, 0>, end = array<i64: 0, 0, 0, 0, 0>, strides = array<i64: 1, 1, 1, -3, 1>,
                                     shrink_axis_mask = 1, new_axis_mask = 18, ellipsis_mask = 4, begin_mask = 8, end_mask = 8}
      : (tensor<1x4x2x1xf32>) -> tensor<3x4x5xf32>
  return %dx : tensor<3x4x5xf32>
}

//===----------------------------------------------------------------------===//
// Building tensors
//===----------------------------------------------------------------------===//

func.func @fill(%value: f32) -> tensor<2x3xf32>
    attributes {row.names = ["Fill", "FillV2"], row.family = "extend-shape", row.types = []} {
  %y = tensor.splat %value : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @fills(%x: tensor<2x3xf32>, %value: f32) -> tensor<2x3xf32>
    attributes {row.names = ["Fills"], row.family = "structured", row.types = []} {
  %y = linalg.fill ins(%value : f32) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @tensor_shape(%x: tensor<2x5xf32>) -> tensor<2xindex>
    attributes {row.names = ["TensorShape"], row.family = "structural", row.op = "tensor.dim", row.types = []} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dynamic = tensor.cast %x : tensor<2x5xf32> to tensor<?x?xf32>
  %rows = tensor.dim %dynamic, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %dynamic, %c1 : tensor<?x?xf32>
  %shape = tensor.from_elements %rows, %columns : tensor<2xindex>
  return %shape : tensor<2xindex>
}

func.func @linspace(%start: tensor<f32>, %stop: tensor<f32>) -> (tensor<6xf32>, tensor<1xf32>)
    attributes {row.names = ["LinSpace"], row.family = "native-batch"} {
  %six = vmap.linspace %start, %stop {num = 6} : (tensor<f32>, tensor<f32>) -> tensor<6xf32>
  %one = vmap.linspace %start, %stop {num = 1} : (tensor<f32>, tensor<f32>) -> tensor<1xf32>
  return %six, %one : tensor<6xf32>, tensor<1xf32>
}

func.func @range(%start: tensor<f32> {row.shared}, %stop: tensor<f32> {row.shared, row.range = [2.0, 3.0]}, %step: tensor<f32> {row.shared, row.range = [0.25, 1.0]})
    -> (tensor<?xf32>, tensor<i64>)
    attributes {row.names = ["Range"], row.family = "native-batch, given a capacity"} {
  %values, %count = vmap.range %start, %stop, %step : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<?xf32>, tensor<i64>)
  return %values, %count : tensor<?xf32>, tensor<i64>
}

func.func @range_capacity(%start: tensor<i32> {row.range = [-5, 5]}, %stop: tensor<i32> {row.range = [-5, 9]}, %step: tensor<i32> {row.range = [1, 3]})
    -> (tensor<4xi32>, tensor<i64>)
    attributes {row.types = [i8, i64]} {
  %values, %count = vmap.range %start, %stop, %step {capacity = 4} : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<4xi32>, tensor<i64>)
  return %values, %count : tensor<4xi32>, tensor<i64>
}

func.func @space_to_batch(%x: tensor<2x1x3x4xf32>) -> tensor<12x1x2x2xf32>
    attributes {row.names = ["SpaceToBatchND"], row.family = "native-batch", row.types = []} {
  %y = vmap.space_to_batch %x {block_shape = array<i64: 2, 3>, padding = array<i64: 1, 0, 0, 2>}
      : (tensor<2x1x3x4xf32>) -> tensor<12x1x2x2xf32>
  return %y : tensor<12x1x2x2xf32>
}

func.func @batch_to_space(%x: tensor<12x1x2x3xf32>) -> tensor<2x1x3x5xf32>
    attributes {row.names = ["BatchToSpaceND"], row.family = "native-batch", row.types = []} {
  %y = vmap.batch_to_space %x {block_shape = array<i64: 2, 3>, crops = array<i64: 1, 0, 2, 2>}
      : (tensor<12x1x2x3xf32>) -> tensor<2x1x3x5xf32>
  return %y : tensor<2x1x3x5xf32>
}
