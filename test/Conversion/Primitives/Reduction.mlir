// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @short_sum
// CHECK: arith.addf {{.*}} : f32
func.func @short_sum(%x: tensor<4096xf16>) -> tensor<f16> {
  %r = vmap.reduce %x : (tensor<4096xf16>) -> tensor<f16>
  return %r : tensor<f16>
}

// CHECK-LABEL: @long_sum
// CHECK: arith.addf {{.*}} : f64
func.func @long_sum(%x: tensor<4097xf32>) -> tensor<f32> {
  %r = vmap.reduce %x : (tensor<4097xf32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: @narrow_product
// CHECK: arith.mulf {{.*}} : f32
func.func @narrow_product(%x: tensor<8xbf16>) -> tensor<bf16> {
  %r = vmap.reduce %x {kind = "prod"} : (tensor<8xbf16>) -> tensor<bf16>
  return %r : tensor<bf16>
}

// CHECK-LABEL: @argmax
// CHECK: iterator_types = ["parallel", "reduction"]{{.*}} outs(%{{.*}} : tensor<4xi32>, tensor<4xf32>)
func.func @argmax(%x: tensor<4x8xf32>) -> tensor<4xi32> {
  %r = vmap.argmax %x : (tensor<4x8xf32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: @scan
// CHECK: scf.forall (%{{.*}}) in (4)
// CHECK: scf.for
// CHECK-COUNT-2: tensor.insert %
func.func @scan(%x: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xi64>) {
  %r:2 = vmap.cummax %x {axis = 1} : (tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xi64>)
  return %r#0, %r#1 : tensor<4x8xf32>, tensor<4x8xi64>
}
