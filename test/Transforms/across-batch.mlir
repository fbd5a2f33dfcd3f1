// Ops that speak of the batch, with nesting and chunks.

// RUN: %run_each %s --strict --optimize=false | FileCheck %s
// RUN: %run_each %s | FileCheck %s
// RUN: %emulator %run_each %s --target=cuda --emulate | FileCheck %s

// All examples wait for a reduction, and then go on.
// CHECK-LABEL: @reductions
// CHECK-NEXT: result 0: f32 [20]
// CHECK-NEXT: result 1: f32 [8]
// CHECK-NEXT: result 2: f32 [1]
// CHECK-NEXT: result 3: 5xf32 [-3, 1, -2, 4, 0]
func.func @reductions() -> (f32, f32, f32, tensor<5xf32>) {
  %x_in = arith.constant dense<[1.0, 5.0, 2.0, 8.0, 4.0]> : tensor<5xf32>
  %y:4 = vmap.map(%x_in) in_axes <0> out_axes <none, none, none, 0>
      : (tensor<5xf32>) -> (f32, f32, f32, tensor<5xf32>) {
  ^bb0(%x: f32):
    %sum = vmap.batch_reduce sum %x : f32
    %max = vmap.batch_reduce max %x : f32
    %min = vmap.batch_reduce min %x : f32
    %mean = vmap.batch_reduce mean %x : f32
    %centred = arith.subf %x, %mean : f32
    vmap.yield %sum, %max, %min, %centred : f32, f32, f32, f32
  }
  return %y#0, %y#1, %y#2, %y#3 : f32, f32, f32, tensor<5xf32>
}

// Likewise in chunks with a remainder.
// CHECK-LABEL: @reductions_in_chunks
// CHECK-NEXT: result 0: f32 [20]
// CHECK-NEXT: result 1: f32 [8]
// CHECK-NEXT: result 2: f32 [1]
// CHECK-NEXT: result 3: 5xf32 [-3, 1, -2, 4, 0]
func.func @reductions_in_chunks() -> (f32, f32, f32, tensor<5xf32>) {
  %x_in = arith.constant dense<[1.0, 5.0, 2.0, 8.0, 4.0]> : tensor<5xf32>
  %y:4 = vmap.map(%x_in) in_axes <0> out_axes <none, none, none, 0> attributes {chunk_size = 2}
      : (tensor<5xf32>) -> (f32, f32, f32, tensor<5xf32>) {
  ^bb0(%x: f32):
    %sum = vmap.batch_reduce sum %x : f32
    %max = vmap.batch_reduce max %x : f32
    %min = vmap.batch_reduce min %x : f32
    %mean = vmap.batch_reduce mean %x : f32
    %centred = arith.subf %x, %mean : f32
    vmap.yield %sum, %max, %min, %centred : f32, f32, f32, f32
  }
  return %y#0, %y#1, %y#2, %y#3 : f32, f32, f32, tensor<5xf32>
}

// The index and the size are those of the whole batch.
// CHECK-LABEL: @index_in_chunks
// CHECK-NEXT: result 0: 5xindex [5, 4, 3, 2, 1]
func.func @index_in_chunks() -> tensor<5xindex> {
  %x_in = arith.constant dense<[1.0, 5.0, 2.0, 8.0, 4.0]> : tensor<5xf32>
  %y = vmap.map(%x_in) in_axes <0> out_axes <0> attributes {memory_limit = 40}
      : (tensor<5xf32>) -> tensor<5xindex> {
  ^bb0(%x: f32):
    %i = vmap.axis_index
    %n = vmap.axis_size
    %r = arith.subi %n, %i : index
    vmap.yield %r : index
  }
  return %y : tensor<5xindex>
}

// Two levels of equal size, on different axes.
// CHECK-LABEL: @named_levels
// CHECK-NEXT: result 0: 2x2xi32 [3, 3, 30, 30]
// CHECK-NEXT: result 1: 2x2xi32 [11, 22, 11, 22]
func.func @named_levels() -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %column_in = arith.constant dense<[[1, 2], [10, 20]]> : tensor<2x2xi32>
  %y:2 = vmap.map(%column_in) in_axes <1> out_axes <1> attributes {axis_name = "columns"}
      : (tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  ^bb0(%column: tensor<2xi32>):
    %r:2 = vmap.map(%column) in_axes <0> out_axes <0> : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
    ^bb0(%x: i32):
      %of_row = vmap.batch_reduce sum %x over "columns" : i32
      %of_column = vmap.batch_reduce sum %x : i32
      vmap.yield %of_row, %of_column : i32, i32
    }
    vmap.yield %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
  }
  return %y#0, %y#1 : tensor<2x2xi32>, tensor<2x2xi32>
}

func.func private @draw(%key: tensor<2xi32>, %i: index) -> tensor<f32> {
  %number = arith.index_cast %i : index to i64
  %data = tensor.from_elements %number : tensor<i64>
  %own = vmap.derive_key %key, %data : (tensor<2xi32>, tensor<i64>) -> tensor<2xi32>
  %x = vmap.random_uniform %own {dtype = f32, shape = array<i64>} : (tensor<2xi32>) -> tensor<f32>
  return %x : tensor<f32>
}

// Each example has its own numbers, which neither the chunks nor the batch size change.
// CHECK-LABEL: @keys
// CHECK-NEXT: result 0: 2xf32 {{\[}}[[FIRST:[0-9.]+]], [[SECOND:[0-9.]+]]]
// CHECK-NEXT: result 1: 3xf32 {{\[}}[[FIRST]], [[SECOND]],
// CHECK-NEXT: result 2: i1 [{{1|true}}]
func.func @keys() -> (tensor<2xf32>, tensor<3xf32>, i1) {
  %key = arith.constant dense<[7, 11]> : tensor<2xi32>
  %two = vmap.map() in_axes <none> out_axes <0> attributes {axis_size = 2} : () -> tensor<2xf32> {
    %i = vmap.axis_index
    %x = func.call @draw(%key, %i) : (tensor<2xi32>, index) -> tensor<f32>
    vmap.yield %x : tensor<f32>
  }
  %three = vmap.map() in_axes <none> out_axes <0> attributes {axis_size = 3, chunk_size = 1}
      : () -> tensor<3xf32> {
    %i = vmap.axis_index
    %x = func.call @draw(%key, %i) : (tensor<2xi32>, index) -> tensor<f32>
    vmap.yield %x : tensor<f32>
  }
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.extract %two[%c0] : tensor<2xf32>
  %second = tensor.extract %two[%c1] : tensor<2xf32>
  %differ = arith.cmpf one, %first, %second : f32
  return %two, %three, %differ : tensor<2xf32>, tensor<3xf32>, i1
}
