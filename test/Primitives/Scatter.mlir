// RUN: vmap-test-primitives %s

func.func @scatter(%x: tensor<4x3xf32>, %i: tensor<2x3xi32>, %u: tensor<2x3x3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>)
    attributes {row.names = ["ScatterUpdate", "ScatterAdd", "ScatterMul", "ScatterDiv", "ScatterMax", "ScatterMin"],
                row.family = "native-batch"} {
  %none = vmap.scatter %x, %i, %u : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  %add = vmap.scatter %x, %i, %u {reduction = "add"} : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  %mul = vmap.scatter %x, %i, %u {reduction = "mul"} : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  %div = vmap.scatter %x, %i, %u {reduction = "div"} : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  %max = vmap.scatter %x, %i, %u {reduction = "max"} : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  %min = vmap.scatter %x, %i, %u {reduction = "min"} : (tensor<4x3xf32>, tensor<2x3xi32>, tensor<2x3x3xf32>) -> tensor<4x3xf32>
  return %none, %add, %mul, %div, %max, %min : tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>
}

func.func @scatter_integers(%x: tensor<4xi32> {row.range = [-99, 99]}, %i: tensor<5xi64>, %u: tensor<5xi32> {row.range = [1, 3]})
    -> (tensor<4xi32>, tensor<4xi32>)
    attributes {row.types = [i8, i64]} {
  %div = vmap.scatter %x, %i, %u {reduction = "div"} : (tensor<4xi32>, tensor<5xi64>, tensor<5xi32>) -> tensor<4xi32>
  %max = vmap.scatter %x, %i, %u {reduction = "max"} : (tensor<4xi32>, tensor<5xi64>, tensor<5xi32>) -> tensor<4xi32>
  return %div, %max : tensor<4xi32>, tensor<4xi32>
}

func.func @scatter_out_of_range(%x: tensor<2x3x2xf32>, %i: tensor<6xi32> {row.range = [-6, 5]}, %u: tensor<2x6x2xf32>)
    -> tensor<2x3x2xf32>
    attributes {row.types = []} {
  %add = vmap.scatter %x, %i, %u {axis = 1, reduction = "add"} : (tensor<2x3x2xf32>, tensor<6xi32>, tensor<2x6x2xf32>) -> tensor<2x3x2xf32>
  return %add : tensor<2x3x2xf32>
}

func.func @index_fill(%x: tensor<2x5x3xf32>, %i: tensor<3xi32> {row.range = [-5, 4]}, %u: tensor<f32>)
    -> tensor<2x5x3xf32>
    attributes {row.names = ["IndexFill"],
                row.family = "native-batch"} {
  %y = vmap.scatter %x, %i, %u {axis = -2} : (tensor<2x5x3xf32>, tensor<3xi32>, tensor<f32>) -> tensor<2x5x3xf32>
  return %y : tensor<2x5x3xf32>
}

func.func @scatter_nd(%x: tensor<2x3x2xf32>, %i: tensor<5x2xi32> {row.range = [0, 1], row.static}, %u: tensor<5x2xf32> {row.range = [0.5, 2.0]})
    -> (tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>)
    attributes {row.names = ["ScatterNdUpdate", "ScatterNdAdd", "ScatterNdSub", "ScatterNdMul", "ScatterNdDiv", "ScatterNdMax", "ScatterNdMin"],
                row.family = "native-batch"} {
  %none = vmap.scatter_nd %x, %i, %u : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %add = vmap.scatter_nd %x, %i, %u {reduction = "add"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %sub = vmap.scatter_nd %x, %i, %u {reduction = "sub"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %mul = vmap.scatter_nd %x, %i, %u {reduction = "mul"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %div = vmap.scatter_nd %x, %i, %u {reduction = "div"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %max = vmap.scatter_nd %x, %i, %u {reduction = "max"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  %min = vmap.scatter_nd %x, %i, %u {reduction = "min"} : (tensor<2x3x2xf32>, tensor<5x2xi32>, tensor<5x2xf32>) -> tensor<2x3x2xf32>
  return %none, %add, %sub, %mul, %div, %max, %min : tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>
}

func.func @tensor_scatter(%x: tensor<4x5xf32>, %i: tensor<2x3x2xi64> {row.static}, %u: tensor<2x3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>)
    attributes {row.names = ["TensorScatterAdd", "TensorScatterSub", "TensorScatterMul", "TensorScatterDiv", "TensorScatterMax"],
                row.family = "native-batch",
                row.types = []} {
  %add = vmap.scatter_nd %x, %i, %u {reduction = "add"} : (tensor<4x5xf32>, tensor<2x3x2xi64>, tensor<2x3xf32>) -> tensor<4x5xf32>
  %sub = vmap.scatter_nd %x, %i, %u {reduction = "sub"} : (tensor<4x5xf32>, tensor<2x3x2xi64>, tensor<2x3xf32>) -> tensor<4x5xf32>
  %mul = vmap.scatter_nd %x, %i, %u {reduction = "mul"} : (tensor<4x5xf32>, tensor<2x3x2xi64>, tensor<2x3xf32>) -> tensor<4x5xf32>
  %div = vmap.scatter_nd %x, %i, %u {reduction = "div"} : (tensor<4x5xf32>, tensor<2x3x2xi64>, tensor<2x3xf32>) -> tensor<4x5xf32>
  %max = vmap.scatter_nd %x, %i, %u {reduction = "max"} : (tensor<4x5xf32>, tensor<2x3x2xi64>, tensor<2x3xf32>) -> tensor<4x5xf32>
  return %add, %sub, %mul, %div, %max : tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5xf32>
}

func.func @scatter_into_zeros(%i: tensor<5x1xi32>, %u: tensor<5x3xf32>) -> tensor<4x3xf32>
    attributes {row.names = ["ScatterNd"], row.family = "native-batch"} {
  %zeros = arith.constant dense<0.0> : tensor<4x3xf32>
  %y = vmap.scatter_nd %zeros, %i, %u {reduction = "add"} : (tensor<4x3xf32>, tensor<5x1xi32>, tensor<5x3xf32>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}

func.func @scatter_nd_out_of_range(%x: tensor<3x4xf32>, %i: tensor<8x2xi32> {row.range = [-5, 4], row.static}, %u: tensor<8xf32>)
    -> tensor<3x4xf32>
    attributes {row.types = []} {
  %add = vmap.scatter_nd %x, %i, %u {reduction = "add"} : (tensor<3x4xf32>, tensor<8x2xi32>, tensor<8xf32>) -> tensor<3x4xf32>
  return %add : tensor<3x4xf32>
}

func.func @scatter_elements(%x: tensor<3x4x2xf32>, %i: tensor<2x5x2xi32> {row.range = [-4, 3]}, %u: tensor<2x5x2xf32> {row.range = [0.5, 2.0]})
    -> (tensor<3x4x2xf32>, tensor<3x4x2xf32>)
    attributes {row.names = ["TensorScatterElements"],
                row.family = "native-batch"} {
  %none = vmap.scatter_elements %x, %i, %u {axis = -2} : (tensor<3x4x2xf32>, tensor<2x5x2xi32>, tensor<2x5x2xf32>) -> tensor<3x4x2xf32>
  %add = vmap.scatter_elements %x, %i, %u {axis = -2, reduction = "add"} : (tensor<3x4x2xf32>, tensor<2x5x2xi32>, tensor<2x5x2xf32>) -> tensor<3x4x2xf32>
  return %none, %add : tensor<3x4x2xf32>, tensor<3x4x2xf32>
}

// No segment is empty, since what an empty one gives depends on the type.
func.func @segment_reduce(%x: tensor<2x3x4xf32>, %ids: tensor<2x3xi32> {row.recorded})
    -> (tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>)
    attributes {row.names = ["UnsortedSegmentSum", "UnsortedSegmentProd", "UnsortedSegmentMax", "UnsortedSegmentMin"],
                row.family = "native-batch"} {
  %sum = vmap.segment_reduce %x, %ids {num_segments = 3} : (tensor<2x3x4xf32>, tensor<2x3xi32>) -> tensor<3x4xf32>
  %prod = vmap.segment_reduce %x, %ids {num_segments = 3, reduction = "prod"} : (tensor<2x3x4xf32>, tensor<2x3xi32>) -> tensor<3x4xf32>
  %max = vmap.segment_reduce %x, %ids {num_segments = 3, reduction = "max"} : (tensor<2x3x4xf32>, tensor<2x3xi32>) -> tensor<3x4xf32>
  %min = vmap.segment_reduce %x, %ids {num_segments = 3, reduction = "min"} : (tensor<2x3x4xf32>, tensor<2x3xi32>) -> tensor<3x4xf32>
  return %sum, %prod, %max, %min : tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>
}

func.func @segment_reduce_empty(%x: tensor<4xi32> {row.range = [-9, 9]}, %ids: tensor<4xi32> {row.range = [-2, 4]})
    -> (tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>)
    attributes {row.types = []} {
  %sum = vmap.segment_reduce %x, %ids {num_segments = 5} : (tensor<4xi32>, tensor<4xi32>) -> tensor<5xi32>
  %prod = vmap.segment_reduce %x, %ids {num_segments = 5, reduction = "prod"} : (tensor<4xi32>, tensor<4xi32>) -> tensor<5xi32>
  %max = vmap.segment_reduce %x, %ids {num_segments = 5, reduction = "max"} : (tensor<4xi32>, tensor<4xi32>) -> tensor<5xi32>
  %min = vmap.segment_reduce %x, %ids {num_segments = 5, reduction = "min"} : (tensor<4xi32>, tensor<4xi32>) -> tensor<5xi32>
  return %sum, %prod, %max, %min : tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>
}

func.func @segment_reduce_empty_f16(%x: tensor<4xf16>, %ids: tensor<4xi32>)
    -> (tensor<5xf16>, tensor<5xf16>)
    attributes {row.types = []} {
  %max = vmap.segment_reduce %x, %ids {num_segments = 5, reduction = "max"} : (tensor<4xf16>, tensor<4xi32>) -> tensor<5xf16>
  %min = vmap.segment_reduce %x, %ids {num_segments = 5, reduction = "min"} : (tensor<4xf16>, tensor<4xi32>) -> tensor<5xf16>
  return %max, %min : tensor<5xf16>, tensor<5xf16>
}

// The lowest finite value depends on the type, so each has its own row.
func.func @no_repeat_ngram(%tokens: tensor<2x3x7xi32> {row.range = [0, 1]}, %p: tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["NoRepeatNGram"], row.family = "native-batch", row.types = []} {
  %y = vmap.no_repeat_ngram %tokens, %p {ngram_size = 3} : (tensor<2x3x7xi32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

func.func @no_repeat_ngram_f16(%tokens: tensor<1x2x3xi32>, %p: tensor<1x2x5xf16>) -> (tensor<1x2x5xf16>, tensor<1x2x5xf16>)
    attributes {row.types = []} {
  %single = vmap.no_repeat_ngram %tokens, %p : (tensor<1x2x3xi32>, tensor<1x2x5xf16>) -> tensor<1x2x5xf16>
  %pair = vmap.no_repeat_ngram %tokens, %p {ngram_size = 2} : (tensor<1x2x3xi32>, tensor<1x2x5xf16>) -> tensor<1x2x5xf16>
  return %single, %pair : tensor<1x2x5xf16>, tensor<1x2x5xf16>
}

func.func @gather_elements_grad(%i: tensor<2x5xi32>, %dy: tensor<2x5xf32>) -> tensor<2x4xf32>
    attributes {row.names = ["GatherDGradV2"], row.family = "native-batch", row.types = []} {
  %zeros = arith.constant dense<0.0> : tensor<2x4xf32>
  %dx = vmap.scatter_elements %zeros, %i, %dy {axis = 1, reduction = "add"}
      : (tensor<2x4xf32>, tensor<2x5xi32>, tensor<2x5xf32>) -> tensor<2x4xf32>
  return %dx : tensor<2x4xf32>
}

func.func @index_add(%x: tensor<2x4x3xf32>, %i: tensor<5xi32>, %u: tensor<2x5x3xf32>)
    -> tensor<2x4x3xf32>
    attributes {row.names = ["IndexAdd"], row.family = "native-batch", row.types = []} {
  %y = vmap.scatter %x, %i, %u {axis = 1, reduction = "add"}
      : (tensor<2x4x3xf32>, tensor<5xi32>, tensor<2x5x3xf32>) -> tensor<2x4x3xf32>
  return %y : tensor<2x4x3xf32>
}

func.func @update_rows(%x: tensor<4x3xf32>, %u: tensor<2x3xf32>)
    -> (tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>)
    attributes {row.names = ["InplaceAdd", "InplaceSub", "InplaceUpdate"],
                row.family = "native-batch", row.types = []} {
  %rows = arith.constant dense<[3, 1]> : tensor<2xi64>
  %add = vmap.scatter %x, %rows, %u {reduction = "add"}
      : (tensor<4x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %sub = vmap.scatter %x, %rows, %u {reduction = "sub"}
      : (tensor<4x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %none = vmap.scatter %x, %rows, %u
      : (tensor<4x3xf32>, tensor<2xi64>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %add, %sub, %none : tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>
}
