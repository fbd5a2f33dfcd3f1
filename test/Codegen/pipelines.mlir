// Programs that take unusual routes through the pipelines.

// RUN: %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=256 %run_each %s --dynamic-extent=203
// RUN: env VMAP_VECTOR_BITS=128 %run_each %s --dynamic-extent=3
// RUN: %run_each %s --optimize=false
// RUN: %emulator %run_each %s --target=cuda --emulate

// Extents that fill no tile of the matrix kernel, and a depth of several blocks.
func.func @contractions(%x: tensor<1x7x11x13xf64>, %k: tensor<19x7x3x2xf64>, %w: tensor<1140x67xf64>)
    -> tensor<67xf64> attributes {vmap.in_axes = #vmap.axes<0, none, none>} {
  %h = vmap.conv %x, %k {strides = array<i64: 2, 1>} : (tensor<1x7x11x13xf64>, tensor<19x7x3x2xf64>) -> tensor<1x19x5x12xf64>
  %flat = tensor.collapse_shape %h [[0, 1, 2, 3]] : tensor<1x19x5x12xf64> into tensor<1140xf64>
  %y = vmap.matmul %flat, %w : (tensor<1140xf64>, tensor<1140x67xf64>) -> tensor<67xf64>
  return %y : tensor<67xf64>
}

// The whole batch is a constant, but no chunk of it folds to one.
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

// Two results start from the same zeros, and each is built in its final place.
func.func @shared_init(%a: tensor<90x90xf32>, %b: tensor<90x90xf32>, %x: tensor<90xf32>)
    -> (tensor<90xf32>, tensor<90xf32>) attributes {vmap.axis_size = 4} {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<90xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<90xf32>) -> tensor<90xf32>
  %y = linalg.matvec ins(%a, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  %z = linalg.matvec ins(%b, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  return %y, %z : tensor<90xf32>, tensor<90xf32>
}

// No map of the output is a plain loop.
func.func @blocks(%x: tensor<4x32xf32>, %out: tensor<128xf32>) -> tensor<128xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>} {
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 32 + j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : tensor<4x32xf32>) outs(%out : tensor<128xf32>) {
  ^bb0(%in: f32, %old: f32):
    %sum = arith.addf %in, %old : f32
    linalg.yield %sum : f32
  } -> tensor<128xf32>
  return %y : tensor<128xf32>
}

// Narrow operands of the tuned kernel, which adds in f32.
func.func @halves(%x: tensor<8x64xbf16>, %w: tensor<64x64xbf16>) -> tensor<8x64xbf16>
    attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %y = vmap.matmul %x, %w : (tensor<8x64xbf16>, tensor<64x64xbf16>) -> tensor<8x64xbf16>
  return %y : tensor<8x64xbf16>
}
