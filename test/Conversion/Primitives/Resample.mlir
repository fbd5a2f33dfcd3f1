// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @one_axis_at_a_time
// CHECK: outs(%{{.*}} : tensor<1x1x3x8xf32>)
// CHECK-COUNT-2: tensor.extract
// CHECK: outs(%{{.*}} : tensor<1x1x6x8xf32>)
// CHECK-COUNT-2: tensor.extract
// CHECK-NOT: tensor.extract
func.func @one_axis_at_a_time(%x: tensor<1x1x3x4xf32>) -> tensor<1x1x6x8xf32> {
  %r = vmap.resize %x {output_size = array<i64: 6, 8>, mode = "linear", coordinate_mode = "half_pixel"}
      : (tensor<1x1x3x4xf32>) -> tensor<1x1x6x8xf32>
  return %r : tensor<1x1x6x8xf32>
}

// A fused coordinate could pick another element.
// CHECK-LABEL: @nearest
// CHECK-NOT: fastmath
// CHECK: tensor.extract %arg0
// CHECK-NEXT: linalg.yield
func.func @nearest(%x: tensor<1x1x3x4xf32>) -> tensor<1x1x6x8xf32> {
  %r = vmap.resize %x {output_size = array<i64: 6, 8>}
      : (tensor<1x1x3x4xf32>) -> tensor<1x1x6x8xf32>
  return %r : tensor<1x1x6x8xf32>
}
