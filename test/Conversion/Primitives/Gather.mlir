// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// An index out of range reads row 0, and a select drops it.
// CHECK-LABEL: @static_table
// CHECK-NOT: scf.if
// CHECK: %[[ROW:.*]] = arith.select %{{.*}}, %{{.*}}, %c0{{.*}} : index
// CHECK: tensor.extract %arg0[%[[ROW]],
// CHECK: arith.select {{.*}} : f32
func.func @static_table(%x: tensor<9x4xf32>, %y: tensor<2xi32>) -> tensor<2x4xf32> {
  %r = vmap.gather %x, %y : (tensor<9x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @table_may_be_empty
// CHECK: scf.if
// CHECK-NEXT: tensor.extract %arg0
func.func @table_may_be_empty(%x: tensor<?x4xf32>, %y: tensor<2xi32>) -> tensor<2x4xf32> {
  %r = vmap.gather %x, %y : (tensor<?x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: @shared_table
// CHECK-NOT: tensor<8x9x4xf32>
// CHECK: tensor.extract %arg0[%c0
func.func @shared_table(%x: tensor<1x9x4xf32>, %y: tensor<8x2xi32>) -> tensor<8x2x4xf32> {
  %r = vmap.gather %x, %y {batch_rank = 1}
      : (tensor<1x9x4xf32>, tensor<8x2xi32>) -> tensor<8x2x4xf32>
  return %r : tensor<8x2x4xf32>
}

// CHECK-LABEL: @search
// CHECK: math.ctlz
// CHECK: scf.for
// CHECK-NOT: scf.if
// CHECK: scf.yield
func.func @search(%x: tensor<100xf32>, %y: tensor<3xf32>) -> tensor<3xi64> {
  %r = vmap.search_sorted %x, %y : (tensor<100xf32>, tensor<3xf32>) -> tensor<3xi64>
  return %r : tensor<3xi64>
}
