// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @named
// CHECK-NOT: tensor.pad
// CHECK: linalg.conv_2d_nchw_fchw {{.*}}strides = dense<2>{{.*}} ins(%arg0, %arg1 :
func.func @named(%x: tensor<1x3x9x9xf32>, %y: tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32> {
  %r = vmap.conv %x, %y {strides = array<i64: 2, 2>}
      : (tensor<1x3x9x9xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32>
  return %r : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: @narrow
// CHECK: linalg.conv_2d_nhwc_fhwc {{.*}} -> tensor<1x4x4x4xf32>
// CHECK: arith.truncf {{.*}} : f32 to bf16
func.func @narrow(%x: tensor<1x5x5x3xbf16>, %y: tensor<4x2x2x3xbf16>) -> tensor<1x4x4x4xbf16> {
  %r = vmap.conv %x, %y {data_format = "NHWC"}
      : (tensor<1x5x5x3xbf16>, tensor<4x2x2x3xbf16>) -> tensor<1x4x4x4xbf16>
  return %r : tensor<1x4x4x4xbf16>
}

// CHECK-LABEL: @groups
// CHECK: tensor.expand_shape %arg0 {{.*}} into tensor<1x2x2x9xf32>
// CHECK: tensor.expand_shape %arg1 {{.*}} into tensor<2x3x2x3xf32>
// CHECK: arith.mulf {{.*}} fastmath<contract>
// CHECK-NEXT: arith.addf {{.*}} fastmath<contract>
// CHECK: tensor.collapse_shape {{.*}} into tensor<1x6x7xf32>
func.func @groups(%x: tensor<1x4x9xf32>, %y: tensor<6x2x3xf32>) -> tensor<1x6x7xf32> {
  %r = vmap.conv %x, %y {groups = 2} : (tensor<1x4x9xf32>, tensor<6x2x3xf32>) -> tensor<1x6x7xf32>
  return %r : tensor<1x6x7xf32>
}
