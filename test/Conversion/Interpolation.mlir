// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @four_neighbours
// CHECK-NOT: scf.if
// CHECK-COUNT-4: tensor.extract %arg0
// CHECK-NOT: tensor.extract
func.func @four_neighbours(%x: tensor<1x1x4x4xf32>, %y: tensor<1x2x2x2xf32>)
    -> tensor<1x1x2x2xf32> {
  %r = vmap.grid_sample %x, %y : (tensor<1x1x4x4xf32>, tensor<1x2x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %r : tensor<1x1x2x2xf32>
}

// A coordinate outside the image, or a NaN, becomes 0 before it is converted.
// CHECK-LABEL: @index_is_in_bounds
// CHECK: %[[INSIDE:.*]] = arith.andi
// CHECK: %[[SAFE:.*]] = arith.select %[[INSIDE]]
// CHECK-NEXT: arith.fptosi %[[SAFE]]
// CHECK: %[[BOUNDED:.*]] = arith.minsi
// CHECK-NEXT: %[[INDEX:.*]] = arith.index_cast %[[BOUNDED]]
// CHECK: tensor.extract %arg0[%{{.*}}, %{{.*}}, %[[INDEX]]]
// CHECK: arith.select %[[INSIDE]]
func.func @index_is_in_bounds(%x: tensor<1x1x4xf32>, %y: tensor<1x2x1xf32>) -> tensor<1x1x2xf32> {
  %r = vmap.grid_sample %x, %y {mode = "nearest"}
      : (tensor<1x1x4xf32>, tensor<1x2x1xf32>) -> tensor<1x1x2xf32>
  return %r : tensor<1x1x2xf32>
}
