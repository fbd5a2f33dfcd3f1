// RUN: vmap-opt %s --vmap-to-linalg --canonicalize | FileCheck %s

// Each key is computed once, and shares an integer with its position. Three
// elements take three exchanges.
// CHECK-LABEL: @network
// CHECK-NOT: scf.
// CHECK-COUNT-3: math.absf
// CHECK-NOT: math.absf
// CHECK-COUNT-3: arith.minsi {{.*}} : i64
// CHECK-NOT: arith.minsi
// CHECK: return
func.func @network(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = vmap.sort %x : (tensor<3xf32>) -> tensor<3xf32> {
  ^bb0(%a: f32, %b: f32):
    %0 = math.absf %a : f32
    %1 = math.absf %b : f32
    %before = arith.cmpf olt, %0, %1 : f32
    vmap.return %before : i1
  }
  return %r : tensor<3xf32>
}

// Integers that are their own keys need no positions.
// CHECK-LABEL: @radix
// CHECK: tensor.empty() : tensor<2x500xi16>
// CHECK-NOT: tensor<2x500x{{i32|i64}}>
// CHECK: linalg.fill {{.*}} -> tensor<2x256xi32>
func.func @radix(%x: tensor<500xi16>) -> tensor<500xi16> {
  %r = vmap.sort %x : (tensor<500xi16>) -> tensor<500xi16> {
  ^bb0(%a: i16, %b: i16):
    %before = arith.cmpi slt, %a, %b : i16
    vmap.return %before : i1
  }
  return %r : tensor<500xi16>
}

// The two sides differ, so the whole body runs for each comparison.
// CHECK-LABEL: @merge
// CHECK: tensor.empty() : tensor<2x500xf32>
// CHECK: %[[SINE:.*]] = math.sin
// CHECK: %[[COSINE:.*]] = math.cos
// CHECK: arith.cmpf olt, %[[SINE]], %[[COSINE]]
func.func @merge(%x: tensor<500xf32>) -> tensor<500xf32> {
  %r = vmap.sort %x : (tensor<500xf32>) -> tensor<500xf32> {
  ^bb0(%a: f32, %b: f32):
    %0 = math.sin %a : f32
    %1 = math.cos %b : f32
    %before = arith.cmpf olt, %0, %1 : f32
    vmap.return %before : i1
  }
  return %r : tensor<500xf32>
}

// Only the first 25 are used, so a heap of 25 will do.
// CHECK-LABEL: @first_few
// CHECK-NOT: tensor<2x500xi64>
// CHECK: tensor.empty() : tensor<25xi64>
// CHECK-NOT: tensor<2x500xi64>
func.func @first_few(%x: tensor<500xf32>) -> tensor<3xf32> {
  %r = vmap.sort %x : (tensor<500xf32>) -> tensor<500xf32> {
  ^bb0(%a: f32, %b: f32):
    %before = arith.cmpf ogt, %a, %b : f32
    vmap.return %before : i1
  }
  %few = tensor.extract_slice %r[22] [3] [1] : tensor<500xf32> to tensor<3xf32>
  return %few : tensor<3xf32>
}

// CHECK-LABEL: @narrow_sum
// CHECK: scf.for {{.*}} -> (tensor<500xbf16>, f32)
// CHECK-NOT: scf.for
// CHECK: arith.addf {{.*}} : f32
func.func @narrow_sum(%x: tensor<500xbf16>) -> tensor<500xbf16> {
  %r = vmap.scan %x : (tensor<500xbf16>) -> tensor<500xbf16> {
  ^bb0(%a: bf16, %b: bf16):
    %sum = arith.addf %a, %b : bf16
    vmap.return %sum : bf16
  }
  return %r : tensor<500xbf16>
}

// CHECK-LABEL: @one_element
// CHECK-NOT: {{linalg|scf.for|tensor.empty}}
// CHECK: scf.if
// CHECK-NOT: {{linalg|scf.for|tensor.empty}}
// CHECK: tensor.insert {{.*}} into %arg0
func.func @one_element(%x: tensor<500xf32>, %i: tensor<i32>, %u: tensor<f32>) -> tensor<500xf32> {
  %r = vmap.scatter_windows %x, %i, %u
      {indexed_axes = array<i64: 0>, collapsed_axes = array<i64: 0>, index_vector_axis = 0}
      : (tensor<500xf32>, tensor<i32>, tensor<f32>) -> tensor<500xf32> {
  ^bb0(%present: f32, %update: f32):
    vmap.return %update : f32
  }
  return %r : tensor<500xf32>
}

// CHECK-LABEL: @nothing_to_read
// CHECK-NOT: tensor.extract
// CHECK: return
func.func @nothing_to_read(%x: tensor<0xcomplex<f32>>, %i: tensor<3xi32>)
    -> tensor<3xcomplex<f32>> {
  %r = vmap.gather_windows %x, %i
      {indexed_axes = array<i64: 0>, collapsed_axes = array<i64: 0>, index_vector_axis = 1,
       window_sizes = array<i64: 0>}
      : (tensor<0xcomplex<f32>>, tensor<3xi32>) -> tensor<3xcomplex<f32>>
  return %r : tensor<3xcomplex<f32>>
}
