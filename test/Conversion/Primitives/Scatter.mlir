// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @in_place
// CHECK-NOT: tensor.empty
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %arg0)
// CHECK: scf.if
// CHECK: arith.addf
// CHECK-NEXT: tensor.insert
func.func @in_place(%x: tensor<9x4xf32>, %y: tensor<2xi32>, %z: tensor<2x4xf32>)
    -> tensor<9x4xf32> {
  %r = vmap.scatter %x, %y, %z {reduction = "add"}
      : (tensor<9x4xf32>, tensor<2xi32>, tensor<2x4xf32>) -> tensor<9x4xf32>
  return %r : tensor<9x4xf32>
}

// Only the targets are widened, and rounded at the end.
// CHECK-LABEL: @narrow
// CHECK: %[[WIDE:.*]] = tensor.empty() : tensor<9xf32>
// CHECK-NOT: linalg.
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %[[WIDE]])
// CHECK: arith.addf {{.*}} : f32
// CHECK-NEXT: tensor.insert {{.*}} : tensor<9xf32>
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %arg0)
// CHECK: arith.truncf
func.func @narrow(%x: tensor<9xf16>, %y: tensor<2xi32>, %z: tensor<2xf16>) -> tensor<9xf16> {
  %r = vmap.scatter %x, %y, %z {reduction = "add"}
      : (tensor<9xf16>, tensor<2xi32>, tensor<2xf16>) -> tensor<9xf16>
  return %r : tensor<9xf16>
}

// CHECK-LABEL: @examples_in_parallel
// CHECK: scf.forall (%{{.*}}) in (8) shared_outs(%{{.*}} = %arg0)
// CHECK: tensor.parallel_insert_slice
func.func @examples_in_parallel(%x: tensor<8x9xf32>, %y: tensor<8x2xi32>, %z: tensor<8x2xf32>)
    -> tensor<8x9xf32> {
  %r = vmap.scatter %x, %y, %z {batch_rank = 1}
      : (tensor<8x9xf32>, tensor<8x2xi32>, tensor<8x2xf32>) -> tensor<8x9xf32>
  return %r : tensor<8x9xf32>
}
