// RUN: vmap-test-primitives %s

//===----------------------------------------------------------------------===//
// Sums and their kin
//===----------------------------------------------------------------------===//

func.func @reduce_sum(%x: tensor<2x3x4xf32>)
    -> (tensor<f32>, tensor<3xf32>, tensor<2x1x4xf32>)
    attributes {row.names = ["ReduceSum"], row.family = "shift-axis"} {
  %all = vmap.reduce %x : (tensor<2x3x4xf32>) -> tensor<f32>
  %outer = vmap.reduce %x {axes = array<i64: -1, 0>}
      : (tensor<2x3x4xf32>) -> tensor<3xf32>
  %kept = vmap.reduce %x {axes = array<i64: 1>, keep_dims = true}
      : (tensor<2x3x4xf32>) -> tensor<2x1x4xf32>
  return %all, %outer, %kept : tensor<f32>, tensor<3xf32>, tensor<2x1x4xf32>
}

func.func @reduce_no_axes(%x: tensor<2x3xf32>) -> tensor<2x3xf32> attributes {row.types = []} {
  %y = vmap.reduce %x {axes = array<i64>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @reduce_kinds(%x: tensor<2x3x4xf32>)
    -> (tensor<2x4xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<1x1x1xf32>)
    attributes {
      row.names = ["ReduceProd", "ReduceMean", "ReduceMax", "ReduceMin"],
      row.family = "shift-axis"} {
  %prod = vmap.reduce %x {kind = "prod", axes = array<i64: 1>}
      : (tensor<2x3x4xf32>) -> tensor<2x4xf32>
  %mean = vmap.reduce %x {kind = "mean", axes = array<i64: 0, 2>}
      : (tensor<2x3x4xf32>) -> tensor<3xf32>
  %max = vmap.reduce %x {kind = "max", axes = array<i64: -1>}
      : (tensor<2x3x4xf32>) -> tensor<2x3xf32>
  %min = vmap.reduce %x {kind = "min", keep_dims = true}
      : (tensor<2x3x4xf32>) -> tensor<1x1x1xf32>
  return %prod, %mean, %max, %min
      : tensor<2x4xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<1x1x1xf32>
}

func.func @reduce_integers(%x: tensor<2x3xi32> {row.range = [-5, 5]})
    -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
        tensor<2xi32>)
    attributes {row.types = [i8, i16, i64]} {
  %sum = vmap.reduce %x {kind = "sum", axes = array<i64: 1>}
      : (tensor<2x3xi32>) -> tensor<2xi32>
  %prod = vmap.reduce %x {kind = "prod", axes = array<i64: 1>}
      : (tensor<2x3xi32>) -> tensor<2xi32>
  %mean = vmap.reduce %x {kind = "mean", axes = array<i64: 1>}
      : (tensor<2x3xi32>) -> tensor<2xi32>
  %max = vmap.reduce %x {kind = "max", axes = array<i64: 1>}
      : (tensor<2x3xi32>) -> tensor<2xi32>
  %min = vmap.reduce %x {kind = "min", axes = array<i64: 1>}
      : (tensor<2x3xi32>) -> tensor<2xi32>
  return %sum, %prod, %mean, %max, %min
      : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>,
        tensor<2xi32>
}

func.func @reduce_truth(%flags: tensor<2x3xi1>, %x: tensor<2x3xf32>)
    -> (tensor<3xi1>, tensor<3xi1>, tensor<i1>)
    attributes {
      row.names = ["ReduceAll", "ReduceAny"],
      row.family = "shift-axis",
      row.types = [f16]} {
  %all = vmap.reduce %flags {kind = "all", axes = array<i64: 0>}
      : (tensor<2x3xi1>) -> tensor<3xi1>
  %any = vmap.reduce %flags {kind = "any", axes = array<i64: 0>}
      : (tensor<2x3xi1>) -> tensor<3xi1>
  %nonzero = vmap.reduce %x {kind = "all"} : (tensor<2x3xf32>) -> tensor<i1>
  return %all, %any, %nonzero : tensor<3xi1>, tensor<3xi1>, tensor<i1>
}

func.func @reduce_nan(%x: tensor<2x3xf32>)
    -> (tensor<3xf32>, tensor<3xf32>)
    attributes {row.types = []} {
  %max = vmap.reduce %x {kind = "max", axes = array<i64: 0>}
      : (tensor<2x3xf32>) -> tensor<3xf32>
  %min = vmap.reduce %x {kind = "min", axes = array<i64: 0>}
      : (tensor<2x3xf32>) -> tensor<3xf32>
  return %max, %min : tensor<3xf32>, tensor<3xf32>
}

func.func @reduce_nothing(%x: tensor<2x0xf32>)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
    attributes {row.types = []} {
  %sum = vmap.reduce %x {kind = "sum", axes = array<i64: 1>}
      : (tensor<2x0xf32>) -> tensor<2xf32>
  %prod = vmap.reduce %x {kind = "prod", axes = array<i64: 1>}
      : (tensor<2x0xf32>) -> tensor<2xf32>
  %mean = vmap.reduce %x {kind = "mean", axes = array<i64: 1>}
      : (tensor<2x0xf32>) -> tensor<2xf32>
  %max = vmap.reduce %x {kind = "max", axes = array<i64: 1>}
      : (tensor<2x0xf32>) -> tensor<2xf32>
  return %sum, %prod, %mean, %max
      : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

func.func @reduce_std(%x: tensor<2x3x4xf32>)
    -> (tensor<3xf32>, tensor<3xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>)
    attributes {row.names = ["ReduceStd"], row.family = "shift-axis"} {
  %std, %mean = vmap.reduce_std %x {axes = array<i64: 0, 2>}
      : (tensor<2x3x4xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %biased, %kept = vmap.reduce_std %x {unbiased = false, keep_dims = true}
      : (tensor<2x3x4xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>)
  return %std, %mean, %biased, %kept
      : tensor<3xf32>, tensor<3xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>
}

func.func @lp_norm(%x: tensor<2x3x4xf32>)
    -> (tensor<2x4xf32>, tensor<1x3x1xf32>, tensor<2x3xf32>, tensor<f32>)
    attributes {row.names = ["LpNorm"], row.family = "shift-axis"} {
  %two = vmap.lp_norm %x {axes = array<i64: 1>}
      : (tensor<2x3x4xf32>) -> tensor<2x4xf32>
  %one = vmap.lp_norm %x {p = 1, axes = array<i64: 0, 2>, keep_dims = true}
      : (tensor<2x3x4xf32>) -> tensor<1x3x1xf32>
  %three = vmap.lp_norm %x {p = 3, axes = array<i64: -1>, epsilon = 0.75}
      : (tensor<2x3x4xf32>) -> tensor<2x3xf32>
  %zero = vmap.lp_norm %x {p = 0} : (tensor<2x3x4xf32>) -> tensor<f32>
  return %two, %one, %three, %zero
      : tensor<2x4xf32>, tensor<1x3x1xf32>, tensor<2x3xf32>, tensor<f32>
}

func.func @square_sum_all(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>)
    -> (tensor<f32>, tensor<f32>)
    attributes {row.names = ["SquareSumAll"], row.family = "native-batch"} {
  %0, %1 = vmap.square_sum_all %x, %y
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<f32>, tensor<f32>)
  return %0, %1 : tensor<f32>, tensor<f32>
}

//===----------------------------------------------------------------------===//
// Extremes and their positions
//===----------------------------------------------------------------------===//

func.func @arg(%x: tensor<2x3x4xf32>)
    -> (tensor<2x3xi32>, tensor<2x4xi64>)
    attributes {
      row.names = ["Argmax", "Argmin"],
      row.family = "shift-axis",
      row.op = ["vmap.argmax", "vmap.argmin"]} {
  %max = vmap.argmax %x : (tensor<2x3x4xf32>) -> tensor<2x3xi32>
  %min = vmap.argmin %x {axis = 1, dtype = i64}
      : (tensor<2x3x4xf32>) -> tensor<2x4xi64>
  return %max, %min : tensor<2x3xi32>, tensor<2x4xi64>
}

func.func @arg_with_value(%x: tensor<2x3x4xf32>)
    -> (tensor<3x4xi64>, tensor<3x4xf32>, tensor<2x1x4xi64>, tensor<2x1x4xf32>)
    attributes {
      row.names = ["ArgMaxWithValue", "ArgMinWithValue"],
      row.family = "shift-axis",
      row.op = ["vmap.argmax_with_value", "vmap.argmin_with_value"]} {
  %i, %max = vmap.argmax_with_value %x
      : (tensor<2x3x4xf32>) -> (tensor<3x4xi64>, tensor<3x4xf32>)
  %j, %min = vmap.argmin_with_value %x {axis = -2, keep_dims = true}
      : (tensor<2x3x4xf32>) -> (tensor<2x1x4xi64>, tensor<2x1x4xf32>)
  return %i, %max, %j, %min
      : tensor<3x4xi64>, tensor<3x4xf32>, tensor<2x1x4xi64>, tensor<2x1x4xf32>
}

func.func @arg_corners(%x: tensor<3x4xf32>,
    %n: tensor<5xi32> {row.range = [-2, 2]})
    -> (tensor<3xi64>, tensor<3xf32>, tensor<3xi64>, tensor<i64>)
    attributes {row.types = [f16, i8]} {
  %i, %max = vmap.argmax_with_value %x {axis = 1}
      : (tensor<3x4xf32>) -> (tensor<3xi64>, tensor<3xf32>)
  %j = vmap.argmin %x {dtype = i64} : (tensor<3x4xf32>) -> tensor<3xi64>
  %k = vmap.argmax %n {dtype = i64} : (tensor<5xi32>) -> tensor<i64>
  return %i, %max, %j, %k
      : tensor<3xi64>, tensor<3xf32>, tensor<3xi64>, tensor<i64>
}

func.func @cumulative(%x: tensor<2x5xf32>)
    -> (tensor<2x5xf32>, tensor<2x5xi64>, tensor<2x5xf32>, tensor<2x5xi32>)
    attributes {
      row.names = ["Cummax", "Cummin"],
      row.family = "shift-axis",
      row.op = ["vmap.cummax", "vmap.cummin"]} {
  %max, %i = vmap.cummax %x {axis = -1}
      : (tensor<2x5xf32>) -> (tensor<2x5xf32>, tensor<2x5xi64>)
  %min, %j = vmap.cummin %x {axis = 0, dtype = i32}
      : (tensor<2x5xf32>) -> (tensor<2x5xf32>, tensor<2x5xi32>)
  return %max, %i, %min, %j
      : tensor<2x5xf32>, tensor<2x5xi64>, tensor<2x5xf32>, tensor<2x5xi32>
}

func.func @cummin_integers(%x: tensor<7xi32> {row.range = [-3, 3]})
    -> (tensor<7xi32>, tensor<7xi64>)
    attributes {row.types = [i8, i64]} {
  %min, %i = vmap.cummin %x {axis = 0}
      : (tensor<7xi32>) -> (tensor<7xi32>, tensor<7xi64>)
  return %min, %i : tensor<7xi32>, tensor<7xi64>
}

//===----------------------------------------------------------------------===//
// Order statistics
//===----------------------------------------------------------------------===//

func.func @top_k(%x: tensor<2x13xf32>)
    -> (tensor<2x6xf32>, tensor<2x6xi32>)
    attributes {row.names = ["TopK"], row.family = "shift-axis"} {
  %values, %indices = vmap.top_k %x {k = 6}
      : (tensor<2x13xf32>) -> (tensor<2x6xf32>, tensor<2x6xi32>)
  return %values, %indices : tensor<2x6xf32>, tensor<2x6xi32>
}

func.func @top_k_smallest(%x: tensor<5x2xf32>)
    -> (tensor<5x2xf32>, tensor<5x2xi64>)
    attributes {row.types = []} {
  %values, %indices = vmap.top_k %x
      {k = 5, axis = 0, largest = false, dtype = i64}
      : (tensor<5x2xf32>) -> (tensor<5x2xf32>, tensor<5x2xi64>)
  return %values, %indices : tensor<5x2xf32>, tensor<5x2xi64>
}

// Sums, because the order is unspecified.
func.func @top_k_unsorted(%x: tensor<9xi32> {row.range = [-9, 9]})
    -> (tensor<i32>, tensor<i64>)
    attributes {row.types = [i8]} {
  %values, %indices = vmap.top_k %x {k = 4, sorted = false, dtype = i64}
      : (tensor<9xi32>) -> (tensor<4xi32>, tensor<4xi64>)
  %0 = vmap.reduce %values : (tensor<4xi32>) -> tensor<i32>
  %1 = vmap.reduce %indices : (tensor<4xi64>) -> tensor<i64>
  return %0, %1 : tensor<i32>, tensor<i64>
}

func.func @top_k_ties(%x: tensor<2x13xf32>) -> (tensor<2x6xf32>, tensor<2x6xi32>)
    attributes {row.types = []} {
  %values, %indices = vmap.top_k %x {k = 6}
      : (tensor<2x13xf32>) -> (tensor<2x6xf32>, tensor<2x6xi32>)
  return %values, %indices : tensor<2x6xf32>, tensor<2x6xi32>
}

func.func @top_k_one_or_none(%x: tensor<2x3xf32>)
    -> (tensor<2x1xf32>, tensor<2x1xi32>, tensor<2x0xf32>, tensor<2x0xi32>)
    attributes {row.types = []} {
  %0, %1 = vmap.top_k %x {k = 1}
      : (tensor<2x3xf32>) -> (tensor<2x1xf32>, tensor<2x1xi32>)
  %2, %3 = vmap.top_k %x {k = 0}
      : (tensor<2x3xf32>) -> (tensor<2x0xf32>, tensor<2x0xi32>)
  return %0, %1, %2, %3
      : tensor<2x1xf32>, tensor<2x1xi32>, tensor<2x0xf32>, tensor<2x0xi32>
}

func.func @in_top_k(%scores: tensor<4x5xf32>,
    %targets: tensor<4xi32> {row.range = [0, 4]}) -> tensor<4xi1>
    attributes {
      row.names = ["InTopK"],
      row.family = "native-batch",
      row.types = [f16, bf16, f64, i64]} {
  %hits = vmap.in_top_k %scores, %targets {k = 2}
      : (tensor<4x5xf32>, tensor<4xi32>) -> tensor<4xi1>
  return %hits : tensor<4xi1>
}

func.func @median(%x: tensor<2x3x4xf32>)
    -> (tensor<2x4xf32>, tensor<2x4xi64>, tensor<2x3x1xf32>, tensor<2x3x1xi64>)
    attributes {row.names = ["Median"], row.family = "shift-axis"} {
  %0, %1 = vmap.median %x {axes = array<i64: 1>}
      : (tensor<2x3x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xi64>)
  %2, %3 = vmap.median %x {axes = array<i64: -1>, keep_dims = true}
      : (tensor<2x3x4xf32>) -> (tensor<2x3x1xf32>, tensor<2x3x1xi64>)
  return %0, %1, %2, %3
      : tensor<2x4xf32>, tensor<2x4xi64>, tensor<2x3x1xf32>, tensor<2x3x1xi64>
}

func.func @median_global(%x: tensor<3x4xi32> {row.range = [-9, 9]})
    -> (tensor<i32>, tensor<i64>)
    attributes {row.types = [i8, i16, i64]} {
  %value, %index = vmap.median %x
      : (tensor<3x4xi32>) -> (tensor<i32>, tensor<i64>)
  return %value, %index : tensor<i32>, tensor<i64>
}

func.func @median_nan(%x: tensor<3x4xf32>)
    -> (tensor<3xf32>, tensor<3xi64>, tensor<3xf32>, tensor<3xi64>)
    attributes {row.types = [bf16]} {
  %0, %1 = vmap.median %x {axes = array<i64: 1>}
      : (tensor<3x4xf32>) -> (tensor<3xf32>, tensor<3xi64>)
  %2, %3 = vmap.median %x {axes = array<i64: 1>, ignore_nan = true}
      : (tensor<3x4xf32>) -> (tensor<3xf32>, tensor<3xi64>)
  return %0, %1, %2, %3
      : tensor<3xf32>, tensor<3xi64>, tensor<3xf32>, tensor<3xi64>
}

func.func @median_grad(%dy: tensor<4xf32>, %x: tensor<3x4xf32>,
    %y: tensor<4xf32>, %indices: tensor<4xi64> {row.range = [0, 2]})
    -> tensor<3x4xf32>
    attributes {row.names = ["MedianGrad"], row.family = "native-batch"} {
  %dx = vmap.median_grad %dy, %x, %y, %indices {axes = array<i64: 0>}
      : (tensor<4xf32>, tensor<3x4xf32>, tensor<4xf32>, tensor<4xi64>)
      -> tensor<3x4xf32>
  return %dx : tensor<3x4xf32>
}

func.func @median_grad_global(%dy: tensor<f32>, %x: tensor<2x3xi32>,
    %y: tensor<i32>) -> tensor<2x3xf32> {
  %dx = vmap.median_grad %dy, %x, %y
      : (tensor<f32>, tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xf32>
  return %dx : tensor<2x3xf32>
}
