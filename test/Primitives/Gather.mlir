// RUN: vmap-test-primitives %s

func.func @gather(%x: tensor<2x5x3xf32>, %i: tensor<4x2xi32> {row.range = [-5, 4]}) -> tensor<2x4x2x3xf32>
    attributes {row.names = ["Gather"], row.family = "shift-axis, native-batch",
                row.types = [f16, bf16, f64, i8, i64]} {
  %y = vmap.gather %x, %i {axis = -2} : (tensor<2x5x3xf32>, tensor<4x2xi32>) -> tensor<2x4x2x3xf32>
  return %y : tensor<2x4x2x3xf32>
}

func.func @gather_batch_dims(%x: tensor<2x3x5xi32> {row.range = [-99, 99]}, %i: tensor<2x4xi64> {row.range = [0, 4]}) -> tensor<2x3x4xi32>
    attributes {row.types = [i16]} {
  %y = vmap.gather %x, %i {axis = 2, batch_dims = 1} : (tensor<2x3x5xi32>, tensor<2x4xi64>) -> tensor<2x3x4xi32>
  return %y : tensor<2x3x4xi32>
}

func.func @gather_one(%x: tensor<4x2xi1>, %i: tensor<index>) -> tensor<2xi1>
    attributes {row.types = []} {
  %y = vmap.gather %x, %i : (tensor<4x2xi1>, tensor<index>) -> tensor<2xi1>
  return %y : tensor<2xi1>
}

func.func @gather_out_of_range(%x: tensor<3x2xf32>, %i: tensor<6xi64> {row.range = [-6, 5]}) -> tensor<6x2xf32>
    attributes {row.types = []} {
  %y = vmap.gather %x, %i : (tensor<3x2xf32>, tensor<6xi64>) -> tensor<6x2xf32>
  return %y : tensor<6x2xf32>
}

func.func @gather_nd(%x: tensor<4x5x3xf32>, %i: tensor<3x2xi32> {row.static}) -> tensor<3x3xf32>
    attributes {row.names = ["GatherNd"], row.family = "native-batch"} {
  %y = vmap.gather_nd %x, %i : (tensor<4x5x3xf32>, tensor<3x2xi32>) -> tensor<3x3xf32>
  return %y : tensor<3x3xf32>
}

func.func @gather_nd_out_of_range(%x: tensor<3x4xf32>, %i: tensor<3x4x2xi32> {row.range = [-5, 4], row.static}) -> tensor<3x4xf32>
    attributes {row.types = []} {
  %y = vmap.gather_nd %x, %i : (tensor<3x4xf32>, tensor<3x4x2xi32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

func.func @gather_elements(%x: tensor<3x4x2xf32>, %i: tensor<2x5x2xi32> {row.range = [-4, 3]}) -> tensor<2x5x2xf32>
    attributes {row.names = ["GatherD"], row.family = "native-batch"} {
  %y = vmap.gather_elements %x, %i {axis = -2} : (tensor<3x4x2xf32>, tensor<2x5x2xi32>) -> tensor<2x5x2xf32>
  return %y : tensor<2x5x2xf32>
}

func.func @embedding(%i: tensor<2x3xi32> {row.range = [0, 4]}, %w: tensor<5x4xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["Embedding"], row.family = "native-batch"} {
  %y = vmap.embedding %i, %w : (tensor<2x3xi32>, tensor<5x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

func.func @embedding_max_norm(%i: tensor<6xi32> {row.range = [0, 4]}, %w: tensor<5x3xf32>)
    -> (tensor<6x3xf32>, tensor<5x3xf32>, tensor<6x3xf32>, tensor<6x3xf32>) {
  %y:2 = vmap.embedding %i, %w {max_norm = 0.9} : (tensor<6xi32>, tensor<5x3xf32>) -> (tensor<6x3xf32>, tensor<5x3xf32>)
  %p:2 = vmap.embedding %i, %w {max_norm = 1.1, norm_type = 1.5} : (tensor<6xi32>, tensor<5x3xf32>) -> (tensor<6x3xf32>, tensor<5x3xf32>)
  %inf:2 = vmap.embedding %i, %w {max_norm = 0.7, norm_type = 0x7FF0000000000000 : f64} : (tensor<6xi32>, tensor<5x3xf32>) -> (tensor<6x3xf32>, tensor<5x3xf32>)
  return %y#0, %y#1, %p#0, %inf#0 : tensor<6x3xf32>, tensor<5x3xf32>, tensor<6x3xf32>, tensor<6x3xf32>
}

func.func @one_hot(%i: tensor<2x3xi32> {row.range = [-1, 4]}, %on: tensor<f32>, %off: tensor<f32>) -> (tensor<2x3x4xf32>, tensor<2x4x3xf32>)
    attributes {row.names = ["OneHot"], row.family = "native-batch"} {
  %last = vmap.one_hot %i, %on, %off {depth = 4} : (tensor<2x3xi32>, tensor<f32>, tensor<f32>) -> tensor<2x3x4xf32>
  %middle = vmap.one_hot %i, %on, %off {depth = 4, axis = 1} : (tensor<2x3xi32>, tensor<f32>, tensor<f32>) -> tensor<2x4x3xf32>
  return %last, %middle : tensor<2x3x4xf32>, tensor<2x4x3xf32>
}

func.func @masked_select_grad(%x: tensor<2x4xf32>, %mask: tensor<4xi1>, %dy: tensor<8xf32>) -> tensor<2x4xf32>
    attributes {row.names = ["MaskedSelectGrad"], row.family = "native-batch"} {
  %dx = vmap.masked_select_grad %x, %mask, %dy : (tensor<2x4xf32>, tensor<4xi1>, tensor<8xf32>) -> tensor<2x4xf32>
  return %dx : tensor<2x4xf32>
}

func.func @search_sorted(%s: tensor<2x5xf32> {row.recorded}, %v: tensor<2x4xf32>) -> (tensor<2x4xi64>, tensor<2x4xi32>)
    attributes {row.names = ["SearchSorted"], row.family = "native-batch"} {
  %left = vmap.search_sorted %s, %v : (tensor<2x5xf32>, tensor<2x4xf32>) -> tensor<2x4xi64>
  %right = vmap.search_sorted %s, %v {right = true, dtype = i32} : (tensor<2x5xf32>, tensor<2x4xf32>) -> tensor<2x4xi32>
  return %left, %right : tensor<2x4xi64>, tensor<2x4xi32>
}

func.func @search_sorted_sorter(%s: tensor<4xf32> {row.recorded}, %v: tensor<2x3xf32>, %sorter: tensor<4xi64> {row.recorded}) -> (tensor<2x3xi64>, tensor<2x3xi64>)
    attributes {row.types = []} {
  %left = vmap.search_sorted %s, %v, %sorter : (tensor<4xf32>, tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x3xi64>
  %right = vmap.search_sorted %s, %v, %sorter {right = true} : (tensor<4xf32>, tensor<2x3xf32>, tensor<4xi64>) -> tensor<2x3xi64>
  return %left, %right : tensor<2x3xi64>, tensor<2x3xi64>
}

func.func @nonzero(%x: tensor<2x3xf32> {row.shared}) -> (tensor<?x2xi64>, tensor<i64>)
    attributes {row.names = ["NonZero"], row.family = "native-batch, given a capacity"} {
  %positions, %count = vmap.nonzero %x : (tensor<2x3xf32>) -> (tensor<?x2xi64>, tensor<i64>)
  return %positions, %count : tensor<?x2xi64>, tensor<i64>
}

func.func @nonzero_capacity(%x: tensor<2x4xi32> {row.range = [0, 1]}) -> (tensor<5x2xi64>, tensor<i64>)
    attributes {row.types = [i8]} {
  %positions, %count = vmap.nonzero %x {capacity = 5, fill_value = -1} : (tensor<2x4xi32>) -> (tensor<5x2xi64>, tensor<i64>)
  return %positions, %count : tensor<5x2xi64>, tensor<i64>
}

func.func @unique_consecutive(%x: tensor<2x3xf32> {row.shared}) -> (tensor<?xf32>, tensor<2x3xi64>, tensor<?xi64>, tensor<i64>)
    attributes {row.names = ["UniqueConsecutive"], row.family = "native-batch, given a capacity"} {
  %r:4 = vmap.unique_consecutive %x : (tensor<2x3xf32>) -> (tensor<?xf32>, tensor<2x3xi64>, tensor<?xi64>, tensor<i64>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<?xf32>, tensor<2x3xi64>, tensor<?xi64>, tensor<i64>
}

func.func @unique_consecutive_capacity(%x: tensor<2x3xi32> {row.range = [1, 2]}) -> (tensor<4xi32>, tensor<2x3xi64>, tensor<4xi64>, tensor<i64>)
    attributes {row.types = []} {
  %r:4 = vmap.unique_consecutive %x {capacity = 4} : (tensor<2x3xi32>) -> (tensor<4xi32>, tensor<2x3xi64>, tensor<4xi64>, tensor<i64>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<4xi32>, tensor<2x3xi64>, tensor<4xi64>, tensor<i64>
}

func.func @unique_consecutive_axis(%x: tensor<2x6xi32> {row.range = [1, 2]}) -> (tensor<2x5xi32>, tensor<6xi64>, tensor<5xi64>, tensor<i64>)
    attributes {row.types = []} {
  %r:4 = vmap.unique_consecutive %x {axis = -1, capacity = 5} : (tensor<2x6xi32>) -> (tensor<2x5xi32>, tensor<6xi64>, tensor<5xi64>, tensor<i64>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<2x5xi32>, tensor<6xi64>, tensor<5xi64>, tensor<i64>
}

func.func @masked_select(%x: tensor<2x3xf32> {row.shared}, %mask: tensor<3xi1> {row.shared})
    -> (tensor<?xf32>, tensor<i64>)
    attributes {row.names = ["MaskedSelect"], row.family = "native-batch, given a capacity",
                row.types = []} {
  %values, %count = vmap.masked_select %x, %mask
      : (tensor<2x3xf32>, tensor<3xi1>) -> (tensor<?xf32>, tensor<i64>)
  return %values, %count : tensor<?xf32>, tensor<i64>
}

func.func @masked_select_capacity(%x: tensor<3x1xf32>, %mask: tensor<2x1x2xi1>)
    -> (tensor<7xf32>, tensor<i64>)
    attributes {row.types = [f16]} {
  %values, %count = vmap.masked_select %x, %mask {capacity = 7}
      : (tensor<3x1xf32>, tensor<2x1x2xi1>) -> (tensor<7xf32>, tensor<i64>)
  return %values, %count : tensor<7xf32>, tensor<i64>
}

func.func @unique(%x: tensor<9xf32> {row.shared})
    -> (tensor<?xf32>, tensor<9xi64>, tensor<?xi64>, tensor<i64>)
    attributes {row.names = ["Unique"], row.family = "native-batch, given a capacity"} {
  %values, %inverse, %lengths, %count = vmap.unique %x
      : (tensor<9xf32>) -> (tensor<?xf32>, tensor<9xi64>, tensor<?xi64>, tensor<i64>)
  return %values, %inverse, %lengths, %count
      : tensor<?xf32>, tensor<9xi64>, tensor<?xi64>, tensor<i64>
}

func.func @unique_with_pad(%x: tensor<7xi32>, %padding: tensor<i32> {row.range = [-9, -1]})
    -> (tensor<7xi32>, tensor<7xi64>)
    attributes {row.names = ["UniqueWithPad"], row.family = "native-batch", row.types = [i8]} {
  %values, %inverse, %lengths, %count = vmap.unique %x, %padding {capacity = 7}
      : (tensor<7xi32>, tensor<i32>) -> (tensor<7xi32>, tensor<7xi64>, tensor<7xi64>, tensor<i64>)
  return %values, %inverse : tensor<7xi32>, tensor<7xi64>
}

func.func @unique_capacity(%x: tensor<2x4xf32>)
    -> (tensor<5xf32>, tensor<2x4xi64>, tensor<5xi64>, tensor<i64>)
    attributes {row.types = []} {
  %values, %inverse, %lengths, %count = vmap.unique %x {capacity = 5}
      : (tensor<2x4xf32>) -> (tensor<5xf32>, tensor<2x4xi64>, tensor<5xi64>, tensor<i64>)
  return %values, %inverse, %lengths, %count
      : tensor<5xf32>, tensor<2x4xi64>, tensor<5xi64>, tensor<i64>
}
