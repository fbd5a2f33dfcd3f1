// RUN: vmap-opt %s --vmap-codegen-split | FileCheck %s
// RUN: %run_each %s --dynamic-extent=50
// RUN: %run_each %s --dynamic-extent=0

// CHECK-LABEL: func @rows
// CHECK-NOT: vmap.batch_reduce
// CHECK: scf.for
func.func @rows(%row: tensor<8xf32>, %key: i32) -> (tensor<40x8xf32>, tensor<8xf32>, tensor<90xi32>)
    attributes {vmap.in_axes = #vmap.axes<0, 0>, vmap.out_axes = #vmap.axes<none, 0, none>} {
  %c7 = arith.constant 7 : i32
  %low = arith.andi %key, %c7 : i32
  %id = arith.index_cast %low : i32 to index
  %bent = math.tanh %row : tensor<8xf32>
  %zeros = arith.constant dense<0.0> : tensor<40x8xf32>
  %own = tensor.insert_slice %bent into %zeros[%id, 0] [1, 8] [1, 1]
      : tensor<8xf32> into tensor<40x8xf32>
  %sum = vmap.batch_reduce sum %own : tensor<40x8xf32>
  %none = arith.constant dense<0> : tensor<90xi32>
  %vote = tensor.insert %c7 into %none[%id] : tensor<90xi32>
  %votes = vmap.batch_reduce sum %vote : tensor<90xi32>
  return %sum, %bent, %votes : tensor<40x8xf32>, tensor<8xf32>, tensor<90xi32>
}

// CHECK-LABEL: func @windows
// CHECK-NOT: vmap.batch_reduce
// CHECK: scf.for
func.func @windows(%starts: tensor<4xi32>, %pairs: tensor<4x2xf32>) -> tensor<300xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0>, vmap.out_axes = #vmap.axes<none>} {
  %zeros = arith.constant dense<0.0> : tensor<300xf32>
  %own = vmap.scatter_windows %zeros, %starts, %pairs
      {indexed_axes = array<i64: 0>, index_vector_axis = 1, window_axes = array<i64: 1>}
      : (tensor<300xf32>, tensor<4xi32>, tensor<4x2xf32>) -> tensor<300xf32> {
  ^bb0(%present: f32, %update: f32):
    %sum = arith.addf %present, %update : f32
    vmap.return %sum : f32
  }
  %mean = vmap.batch_reduce mean %own : tensor<300xf32>
  return %mean : tensor<300xf32>
}

// The second update may overwrite the first.
// CHECK-LABEL: func @overwrites
// CHECK: vmap.batch_reduce
func.func @overwrites(%x: f32, %key: i1) -> tensor<90xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0>, vmap.out_axes = #vmap.axes<none>} {
  %c0 = arith.constant 0 : index
  %id = arith.index_castui %key : i1 to index
  %zeros = arith.constant dense<0.0> : tensor<90xf32>
  %first = tensor.insert %x into %zeros[%c0] : tensor<90xf32>
  %second = tensor.insert %x into %first[%id] : tensor<90xf32>
  %sum = vmap.batch_reduce sum %second : tensor<90xf32>
  return %sum : tensor<90xf32>
}

// The updates of seven such examples are kept at a time.
// CHECK-LABEL: func @pieces
// CHECK: scf.for {{.*}} step %c7
// CHECK: vmap.map
// CHECK: scf.for
func.func @pieces(%x: i8, %key: i8) -> (i8, tensor<17x524288xi8>)
    attributes {vmap.in_axes = #vmap.axes<0, 0>, vmap.out_axes = #vmap.axes<none, none>} {
  %c15 = arith.constant 15 : i8
  %low = arith.andi %key, %c15 : i8
  %id = arith.index_cast %low : i8 to index
  %row = tensor.splat %x : tensor<524288xi8>
  %zeros = arith.constant dense<0> : tensor<17x524288xi8>
  %own = tensor.insert_slice %row into %zeros[%id, 0] [1, 524288] [1, 1]
      : tensor<524288xi8> into tensor<17x524288xi8>
  %sum = vmap.batch_reduce sum %own : tensor<17x524288xi8>
  %total = vmap.batch_reduce sum %x : i8
  return %total, %sum : i8, tensor<17x524288xi8>
}
