// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @lowest_float
// CHECK: %[[LOWEST:.*]] = arith.constant 0xFF800000 : f32
// CHECK: tensor.pad
// CHECK: tensor.yield %[[LOWEST]]
// CHECK: arith.maximumf
func.func @lowest_float(%x: tensor<1x3x6xf32>) -> tensor<1x3x6xf32> {
  %r = vmap.max_pool %x {kernel = array<i64: 2>, pad_mode = "same"}
      : (tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
  return %r : tensor<1x3x6xf32>
}

// CHECK-LABEL: @lowest_integer
// CHECK: %[[LOWEST:.*]] = arith.constant -128 : i8
// CHECK: linalg.fill ins(%[[LOWEST]]
// CHECK: arith.maxsi
func.func @lowest_integer(%x: tensor<1x3x6xi8>) -> tensor<1x3x5xi8> {
  %r = vmap.max_pool %x {kernel = array<i64: 2>} : (tensor<1x3x6xi8>) -> tensor<1x3x5xi8>
  return %r : tensor<1x3x5xi8>
}

// CHECK-LABEL: @even_windows
// CHECK-NOT: scf.for
// CHECK: iterator_types = ["parallel", "parallel", "reduction"]
func.func @even_windows(%x: tensor<3x6xf32>) -> tensor<3x2xf32> {
  %r = vmap.adaptive_avg_pool %x {output_size = array<i64: 2>}
      : (tensor<3x6xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// CHECK-LABEL: @uneven_windows
// CHECK: linalg.generic
// CHECK: scf.for
// CHECK-NEXT: tensor.extract %arg0
func.func @uneven_windows(%x: tensor<3x7xf32>) -> tensor<3x2xf32> {
  %r = vmap.adaptive_avg_pool %x {output_size = array<i64: 2>}
      : (tensor<3x7xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
