// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// A narrow coordinate may use all its bits.
// CHECK-LABEL: @gather
// CHECK: linalg.generic
// CHECK: %[[COORDINATE:.*]] = tensor.extract %arg1
// CHECK: %[[ROW:.*]] = arith.index_castui %[[COORDINATE]]
// CHECK: tensor.extract %arg0[%[[ROW]],
func.func @gather(%x: tensor<200x4xf32>, %rows: tensor<2x1xi8>) -> tensor<2x4xf32> {
  %y = tensor.gather %x[%rows] gather_dims([0]) : (tensor<200x4xf32>, tensor<2x1xi8>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// The loops cover the updates alone.
// CHECK-LABEL: @scatter
// CHECK: scf.for %{{.*}} to %c2 {{.*}} iter_args(%{{.*}} = %arg0)
// CHECK: scf.for %{{.*}} to %c4
// CHECK: tensor.insert
func.func @scatter(%x: tensor<200x4xf32>, %rows: tensor<2x1xindex>, %updates: tensor<2x4xf32>)
    -> tensor<200x4xf32> {
  %y = tensor.scatter %updates into %x[%rows] scatter_dims([0]) unique
      : (tensor<2x4xf32>, tensor<200x4xf32>, tensor<2x1xindex>) -> tensor<200x4xf32>
  return %y : tensor<200x4xf32>
}

// CHECK-LABEL: @bitcast
// CHECK: linalg.generic
// CHECK: arith.bitcast %{{.*}} : f32 to i32
func.func @bitcast(%x: tensor<?xf32>) -> tensor<?xi32> {
  %y = tensor.bitcast %x : tensor<?xf32> to tensor<?xi32>
  return %y : tensor<?xi32>
}

// CHECK-LABEL: @comparison
// CHECK: linalg.map
// CHECK: arith.cmpi slt, %arg1, %arg1 : tensor<4xi32>
func.func @comparison(%dynamic: tensor<?xi32>, %static: tensor<4xi32>) -> (tensor<?xi1>, tensor<4xi1>) {
  %lowered = arith.cmpi slt, %dynamic, %dynamic : tensor<?xi32>
  %kept = arith.cmpi slt, %static, %static : tensor<4xi32>
  return %lowered, %kept : tensor<?xi1>, tensor<4xi1>
}
