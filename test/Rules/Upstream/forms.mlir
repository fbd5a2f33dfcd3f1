// RUN: vmap-opt %s --vmap=strict | FileCheck %s --implicit-check-not=scf.for --implicit-check-not=vmap.
// RUN: %run_each %s --dynamic-extent=5

// A mapped vector times a shared matrix, with no copy of the matrix.
// CHECK-LABEL: @vecmat
// CHECK: linalg.matmul ins(%arg0, %arg1 : tensor<?x7xf32>, tensor<7x3xf32>)
func.func @vecmat(%x: tensor<7xf32>, %w: tensor<7x3xf32>) -> tensor<3xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %zeros = arith.constant dense<0.0> : tensor<3xf32>
  %y = linalg.vecmat ins(%x, %w : tensor<7xf32>, tensor<7x3xf32>) outs(%zeros : tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

// CHECK-LABEL: @matmul
// CHECK: linalg.batch_matmul ins(%arg0, %arg1 :
func.func @matmul(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %y = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// Shared work is done once, and the batch axis stays where it is.
// CHECK-LABEL: @shared_work
// CHECK: math.exp %arg1 : tensor<4xf32>
// CHECK-NOT: linalg.transpose
// CHECK: return %{{.*}} : tensor<4x?xf32>
func.func @shared_work(%x: tensor<4xf32>, %w: tensor<4xf32>) -> tensor<4xf32>
    attributes {vmap.in_axes = #vmap.axes<1, none>, vmap.out_axes = #vmap.axes<-1>} {
  %scale = math.exp %w : tensor<4xf32>
  %y = arith.mulf %x, %scale : tensor<4xf32>
  return %y : tensor<4xf32>
}

// The index and the captured scalar belong to the example.
// CHECK-LABEL: @index_and_capture
// CHECK: linalg.index 1
func.func @index_and_capture(%scale: i64) -> tensor<3xi64> attributes {vmap.in_axes = #vmap.axes<0>} {
  %empty = tensor.empty() : tensor<3xi64>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%empty : tensor<3xi64>) {
  ^bb0(%unused: i64):
    %i = linalg.index 0 : index
    %number = arith.index_cast %i : index to i64
    %scaled = arith.muli %number, %scale : i64
    linalg.yield %scaled : i64
  } -> tensor<3xi64>
  return %y : tensor<3xi64>
}

// CHECK-LABEL: @mapped_offset
// CHECK: tensor.extract %arg0[
func.func @mapped_offset(%x: tensor<6xf32>, %start: index) -> tensor<2xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>} {
  %y = tensor.extract_slice %x[%start] [2] [1] : tensor<6xf32> to tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: @dynamic_extents
// CHECK: tensor.concat dim(1)
// CHECK: tensor.pad {{.*}} low[0, 1] high[0, 2]
func.func @dynamic_extents(%x: tensor<?xf32>, %fill: f32) -> tensor<?xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %twice = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %y = tensor.pad %twice low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: @softmax
// CHECK: linalg.softmax dimension(1)
func.func @softmax(%x: tensor<5xf32>) -> tensor<5xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %empty = tensor.empty() : tensor<5xf32>
  %y = linalg.softmax dimension(0) ins(%x : tensor<5xf32>) outs(%empty : tensor<5xf32>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}

// CHECK-LABEL: @pack
// CHECK: linalg.pack %arg0 inner_dims_pos = [1] inner_tiles = [2]
func.func @pack(%x: tensor<6xf32>) -> tensor<3x2xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %empty = tensor.empty() : tensor<3x2xf32>
  %y = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<6xf32> -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// CHECK-LABEL: @gather
func.func @gather(%x: tensor<4x2xf32>, %at: tensor<3x1xindex>) -> tensor<3x2xf32>
    attributes {vmap.in_axes = #vmap.axes<1, 0>} {
  %y = tensor.gather %x[%at] gather_dims([0]) : (tensor<4x2xf32>, tensor<3x1xindex>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// CHECK-LABEL: @complex_scalars
// CHECK: complex.mul
func.func @complex_scalars(%z: complex<f32>) -> complex<f32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %y = complex.mul %z, %z : complex<f32>
  return %y : complex<f32>
}

// CHECK-LABEL: @tosa
// CHECK-NOT: tosa.
// CHECK: return
func.func @tosa(%x: tensor<2x3xf32>) -> tensor<2x1xf32> attributes {vmap.in_axes = #vmap.axes<2>} {
  %e = tosa.sigmoid %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y = tosa.reduce_sum %e {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// A callee is batched once, however often it is called.
// CHECK: func.func private @square_batched(%arg0: tensor<?xf32>)
// CHECK-LABEL: @calls
// CHECK-COUNT-2: call @square_batched(
func.func private @square(%x: f32) -> f32 {
  %y = arith.mulf %x, %x : f32
  return %y : f32
}
func.func @calls(%x: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0>} {
  %square = call @square(%x) : (f32) -> f32
  %y = call @square(%square) : (f32) -> f32
  return %y : f32
}
