// RUN: vmap-test-primitives %s

func.func @sort(%x: tensor<2x7xf32>) -> tensor<2x7xf32> {
  %r = vmap.sort %x
      : (tensor<2x7xf32>) -> tensor<2x7xf32> {
  ^bb0(%a: f32, %b: f32):
    %before = arith.cmpf olt, %a, %b : f32
    vmap.return %before : i1
  }
  return %r : tensor<2x7xf32>
}

func.func @sort_is_stable(%x: tensor<9x2xi32>, %y: tensor<9x2xf32>)
    -> (tensor<9x2xi32>, tensor<9x2xf32>) attributes {row.types = [f16, i8, i64]} {
  %r:2 = vmap.sort %x, %y {axis = 0}
      : (tensor<9x2xi32>, tensor<9x2xf32>) -> (tensor<9x2xi32>, tensor<9x2xf32>) {
  ^bb0(%a: i32, %b: i32, %c: f32, %d: f32):
    %before = arith.cmpi sgt, %a, %b : i32
    vmap.return %before : i1
  }
  return %r#0, %r#1 : tensor<9x2xi32>, tensor<9x2xf32>
}

func.func @sort_unsigned(%x: tensor<6xi32> {row.range = [-100, 100]})
    -> tensor<6xi32> attributes {row.types = [i8, i64]} {
  %r = vmap.sort %x
      : (tensor<6xi32>) -> tensor<6xi32> {
  ^bb0(%a: i32, %b: i32):
    %before = arith.cmpi ult, %a, %b : i32
    vmap.return %before : i1
  }
  return %r : tensor<6xi32>
}

func.func @sort_long(%x: tensor<70xi32> {row.range = [-100, 100]})
    -> tensor<70xi32> attributes {row.types = [i8, i64]} {
  %r = vmap.sort %x
      : (tensor<70xi32>) -> tensor<70xi32> {
  ^bb0(%a: i32, %b: i32):
    %before = arith.cmpi sgt, %a, %b : i32
    vmap.return %before : i1
  }
  return %r : tensor<70xi32>
}

func.func @sort_by_two_keys(%x: tensor<5xi32> {row.range = [0, 1]}, %y: tensor<5xf32>)
    -> (tensor<5xi32>, tensor<5xf32>) attributes {row.types = [bf16]} {
  %r:2 = vmap.sort %x, %y
      : (tensor<5xi32>, tensor<5xf32>) -> (tensor<5xi32>, tensor<5xf32>) {
  ^bb0(%a: i32, %b: i32, %c: f32, %d: f32):
    %ties = arith.cmpi eq, %a, %b : i32
    %first = arith.cmpi slt, %a, %b : i32
    %second = arith.cmpf olt, %c, %d : f32
    %before = arith.select %ties, %second, %first : i1
    vmap.return %before : i1
  }
  return %r#0, %r#1 : tensor<5xi32>, tensor<5xf32>
}

// The body captures a scalar.
func.func @sort_by_distance(%x: tensor<6xi32> {row.range = [0, 9]}, %center: i32)
    -> tensor<6xi32> attributes {row.types = []} {
  %r = vmap.sort %x
      : (tensor<6xi32>) -> tensor<6xi32> {
  ^bb0(%a: i32, %b: i32):
    %0 = arith.subi %a, %center : i32
    %1 = arith.subi %b, %center : i32
    %2 = math.absi %0 : i32
    %3 = math.absi %1 : i32
    %before = arith.cmpi slt, %2, %3 : i32
    vmap.return %before : i1
  }
  return %r : tensor<6xi32>
}

// The body captures a tensor, and is more than a comparison of keys.
func.func @sort_by_table(%x: tensor<2x5xindex>, %table: tensor<4xf32>)
    -> tensor<2x5xindex> attributes {row.types = []} {
  %r = vmap.sort %x
      : (tensor<2x5xindex>) -> tensor<2x5xindex> {
  ^bb0(%a: index, %b: index):
    %0 = tensor.extract %table[%a] : tensor<4xf32>
    %1 = tensor.extract %table[%b] : tensor<4xf32>
    %gap = arith.subf %1, %0 : f32
    %zero = arith.constant 0.0 : f32
    %before = arith.cmpf ogt, %gap, %zero : f32
    vmap.return %before : i1
  }
  return %r : tensor<2x5xindex>
}

func.func @scan(%x: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = vmap.scan %x
      : (tensor<2x5xf32>) -> tensor<2x5xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    vmap.return %sum : f32
  }
  return %r : tensor<2x5xf32>
}

// Composes linear functions, which do not commute.
func.func @scan_recurrence(%x: tensor<4x3xf32>, %y: tensor<4x3xf32>)
    -> (tensor<4x3xf32>, tensor<4x3xf32>) attributes {row.types = [f64]} {
  %r:2 = vmap.scan %x, %y {axis = 0, reverse = true}
      : (tensor<4x3xf32>, tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %d: f32):
    %scale = arith.mulf %a, %c : f32
    %scaled = arith.mulf %b, %c : f32
    %shift = arith.addf %scaled, %d : f32
    vmap.return %scale, %shift : f32, f32
  }
  return %r#0, %r#1 : tensor<4x3xf32>, tensor<4x3xf32>
}

// The body takes a captured tensor whole.
func.func @scan_up_to_a_limit(
    %x: tensor<6xi32>,
    %limits: tensor<2xi32> {row.range = [3, 5], row.static})
    -> tensor<6xi32> attributes {row.types = []} {
  %r = vmap.scan %x
      : (tensor<6xi32>) -> tensor<6xi32> {
  ^bb0(%a: i32, %b: i32):
    %last = tensor.extract_slice %limits[1] [1] [1] : tensor<2xi32> to tensor<i32>
    %limit = tensor.extract %last[] : tensor<i32>
    %sum = arith.addi %a, %b : i32
    %capped = arith.minsi %sum, %limit : i32
    vmap.return %capped : i32
  }
  return %r : tensor<6xi32>
}

func.func @gather_windows(%x: tensor<6xf32>, %i: tensor<5xi32> {row.range = [-2, 6]})
    -> tensor<5x2xf32> {
  %r = vmap.gather_windows %x, %i
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: 2>}
      : (tensor<6xf32>, tensor<5xi32>) -> tensor<5x2xf32>
  return %r : tensor<5x2xf32>
}

func.func @gather_windows_batched(
    %x: tensor<4x2x3x5xf32>,
    %i: tensor<3x2x2xi32> {row.range = [-2, 6], row.static})
    -> tensor<3x3x2x2xf32> attributes {row.types = [i8, i64]} {
  %r = vmap.gather_windows %x, %i
      {indexed_axes = array<i64: 3, 0>, index_vector_axis = 1, window_axes = array<i64: 0, 2>,
       collapsed_axes = array<i64: 0>, input_batching_axes = array<i64: 1>,
       indices_batching_axes = array<i64: 2>, window_sizes = array<i64: 1, 1, -1, 2>}
      : (tensor<4x2x3x5xf32>, tensor<3x2x2xi32>) -> tensor<3x3x2x2xf32>
  return %r : tensor<3x3x2x2xf32>
}

func.func @gather_windows_unsigned(
    %x: tensor<6xf32>,
    %i: tensor<5xi32> {row.range = [-2, 6]},
    %like: tensor<3xf32>) -> tensor<5x3xf32> attributes {row.types = [i8, i64]} {
  %r = vmap.gather_windows %x, %i, %like
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       window_sizes = array<i64: -1>, unsigned_indices = true}
      : (tensor<6xf32>, tensor<5xi32>, tensor<3xf32>) -> tensor<5x3xf32>
  return %r : tensor<5x3xf32>
}

func.func @scatter_windows(
    %x: tensor<6xf32>,
    %i: tensor<5xi32> {row.range = [-2, 6]},
    %u: tensor<5x2xf32>) -> tensor<6xf32> {
  %r = vmap.scatter_windows %x, %i, %u
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>}
      : (tensor<6xf32>, tensor<5xi32>, tensor<5x2xf32>) -> tensor<6xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    vmap.return %sum : f32
  }
  return %r : tensor<6xf32>
}

func.func @scatter_windows_batched(
    %x: tensor<4x2x3x5xf32>,
    %i: tensor<3x2x2xi32> {row.range = [-1, 4], row.static},
    %u: tensor<3x3x2x2xf32>) -> tensor<4x2x3x5xf32> attributes {row.types = [i8]} {
  %r = vmap.scatter_windows %x, %i, %u
      {indexed_axes = array<i64: 3, 0>, index_vector_axis = 1, window_axes = array<i64: 0, 2>,
       collapsed_axes = array<i64: 0>, input_batching_axes = array<i64: 1>,
       indices_batching_axes = array<i64: 2>}
      : (tensor<4x2x3x5xf32>, tensor<3x2x2xi32>, tensor<3x3x2x2xf32>) -> tensor<4x2x3x5xf32> {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    vmap.return %sum : f32
  }
  return %r : tensor<4x2x3x5xf32>
}

// Long rows are updated in vectors.
func.func @scatter_windows_of_rows(
    %x: tensor<3x34xf32>,
    %i: tensor<4x2xi32> {row.range = [0, 3], row.static},
    %u: tensor<32x4xf32>) -> tensor<3x34xf32> attributes {row.types = [f16]} {
  %r = vmap.scatter_windows %x, %i, %u
      {indexed_axes = array<i64: 0, 1>, index_vector_axis = 1, window_axes = array<i64: 0>,
       collapsed_axes = array<i64: 0>}
      : (tensor<3x34xf32>, tensor<4x2xi32>, tensor<32x4xf32>) -> tensor<3x34xf32> {
  ^bb0(%a: f32, %b: f32):
    %rest = arith.subf %a, %b : f32
    vmap.return %rest : f32
  }
  return %r : tensor<3x34xf32>
}

// Replaces in one input, and adds to the other.
func.func @scatter_windows_partial(
    %x: tensor<6xf32>,
    %y: tensor<6xi32>,
    %i: tensor<5xi32> {row.range = [-2, 6]},
    %u: tensor<5x3xf32>,
    %v: tensor<5x3xi32>,
    %weight: i32) -> (tensor<6xf32>, tensor<6xi32>) attributes {row.types = []} {
  %r:2 = vmap.scatter_windows %x, %y, %i, %u, %v
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>,
       partial_windows = true}
      : (tensor<6xf32>, tensor<6xi32>, tensor<5xi32>, tensor<5x3xf32>, tensor<5x3xi32>)
      -> (tensor<6xf32>, tensor<6xi32>) {
  ^bb0(%a: f32, %b: i32, %c: f32, %d: i32):
    %weighted = arith.muli %d, %weight : i32
    %sum = arith.addi %b, %weighted : i32
    vmap.return %c, %sum : f32, i32
  }
  return %r#0, %r#1 : tensor<6xf32>, tensor<6xi32>
}
