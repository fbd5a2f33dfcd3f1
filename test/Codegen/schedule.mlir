// How the CPU pipeline runs a map, on a given processor.

// RUN: vmap-opt %s --vmap-cpu-schedule='vector-bits=512 cache-bytes=1048576 threads=2' | FileCheck %s -DLANES=32
// RUN: vmap-opt %s --vmap-cpu-schedule='vector-bits=256 cache-bytes=1048576 threads=2' | FileCheck %s -DLANES=16

// The results are right with each width of vector, and with a remainder of every kind.
// RUN: %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=256 %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=128 %run_each %s --dynamic-extent=3

// CHECK-LABEL: @lanes
// CHECK: scf.forall
// CHECK: scf.while {{.*}} : (f32, f32) -> (f32, f32)
// CHECK: } {simd_lanes = [[LANES]] : i64}
func.func @lanes(%x: tensor<2xf32>) -> tensor<2xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %limit = arith.constant 5.0 : f32
  %step = arith.constant dense<0.25> : tensor<2xf32>
  %y = scf.while (%v = %x) : (tensor<2xf32>) -> tensor<2xf32> {
    %first = tensor.extract %v[%c0] : tensor<2xf32>
    %goes_on = arith.cmpf olt, %first, %limit : f32
    scf.condition(%goes_on) %v : tensor<2xf32>
  } do {
  ^bb0(%v: tensor<2xf32>):
    %wave = math.sin %v : tensor<2xf32>
    %rise = math.absf %wave : tensor<2xf32>
    %more = arith.addf %rise, %step : tensor<2xf32>
    %next = arith.addf %v, %more : tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %y : tensor<2xf32>
}

// No intermediate value is as large as the batch.
// CHECK-LABEL: @chunks
// CHECK: scf.forall
// CHECK: vmap.map({{.*}}) -> tensor<{{[0-9][0-9]?}}x1000xf32>
func.func @chunks(%x: tensor<1000xf32>) -> tensor<1000xf32> attributes {vmap.axis_size = 4096} {
  %y = vmap.softmax %x : (tensor<1000xf32>) -> tensor<1000xf32>
  return %y : tensor<1000xf32>
}

// Extents that fill no tile of the matrix kernel, and a depth of several blocks.
// CHECK-LABEL: @contractions
func.func @contractions(%x: tensor<1x7x11x13xf64>, %k: tensor<19x7x3x2xf64>, %w: tensor<1140x67xf64>)
    -> tensor<67xf64> attributes {vmap.in_axes = #vmap.axes<0, none, none>} {
  %h = vmap.conv %x, %k {strides = array<i64: 2, 1>} : (tensor<1x7x11x13xf64>, tensor<19x7x3x2xf64>) -> tensor<1x19x5x12xf64>
  %flat = tensor.collapse_shape %h [[0, 1, 2, 3]] : tensor<1x19x5x12xf64> into tensor<1140xf64>
  %y = vmap.matmul %flat, %w : (tensor<1140xf64>, tensor<1140x67xf64>) -> tensor<67xf64>
  return %y : tensor<67xf64>
}

// The whole batch is a constant, but no chunk of it folds to one.
// CHECK-LABEL: @constant_batch
func.func @constant_batch(%x: tensor<48xf32>) -> tensor<5000x48xf32> {
  %places = arith.constant dense<3> : tensor<5000xindex>
  %ys = vmap.map(%places) in_axes <0> out_axes <0> : (tensor<5000xindex>) -> tensor<5000x48xf32> {
  ^bb0(%place: index):
    %zero = arith.constant 0.0 : f32
    %cut = tensor.insert %zero into %x[%place] : tensor<48xf32>
    %wave = math.sin %cut : tensor<48xf32>
    %rise = math.exp %wave : tensor<48xf32>
    %y = math.cos %rise : tensor<48xf32>
    vmap.yield %y : tensor<48xf32>
  }
  return %ys : tensor<5000x48xf32>
}
