// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// Twenty rounds of Threefry, in straight code.
// CHECK-LABEL: @uniform
// CHECK: linalg.index
// CHECK-COUNT-20: arith.shli {{.*}} : i32
// CHECK-NOT: arith.shli
// CHECK: arith.sitofp
func.func @uniform(%x: tensor<2xi32>) -> tensor<8xf32> {
  %r = vmap.random_uniform %x {shape = array<i64: 8>} : (tensor<2xi32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @shared_mask
// CHECK: outs(%{{.*}} : tensor<1x8xi1>)
// CHECK: arith.cmpf olt
// CHECK: outs(%{{.*}} : tensor<4x8xf32>)
func.func @shared_mask(%x: tensor<1x2xi32>, %y: tensor<4x8xf32>)
    -> (tensor<4x8xf32>, tensor<4x8xi1>) {
  %r:2 = vmap.dropout %x, %y {batch_rank = 1}
      : (tensor<1x2xi32>, tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<4x8xi1>)
  return %r#0, %r#1 : tensor<4x8xf32>, tensor<4x8xi1>
}

// CHECK-LABEL: @counts_depend_on_no_fusing
// CHECK-NOT: fastmath
// CHECK: return
func.func @counts_depend_on_no_fusing(%x: tensor<2xi32>, %y: tensor<8xf32>) -> tensor<2x8xi64> {
  %r = vmap.random_poisson %x, %y {shape = array<i64: 2>}
      : (tensor<2xi32>, tensor<8xf32>) -> tensor<2x8xi64>
  return %r : tensor<2x8xi64>
}
