// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @nothing_to_compute
// CHECK-NEXT: tensor.empty() : tensor<3x0xf32>
// CHECK-NEXT: tensor.empty() : tensor<3x0xi64>
// CHECK-NEXT: return
func.func @nothing_to_compute(%x: tensor<3x0xf32>) -> (tensor<3x0xf32>, tensor<3x0xi64>) {
  %r:2 = vmap.cummax %x {axis = 1} : (tensor<3x0xf32>) -> (tensor<3x0xf32>, tensor<3x0xi64>)
  return %r#0, %r#1 : tensor<3x0xf32>, tensor<3x0xi64>
}

// CHECK-LABEL: @result_forgets_its_extent
// CHECK: tensor.cast %{{.*}} : tensor<8xf32> to tensor<?xf32>
func.func @result_forgets_its_extent(%x: tensor<8xf32>) -> tensor<?xf32> {
  %r = vmap.relu %x : (tensor<8xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @checks_come_first
// CHECK: cf.assert {{.*}} "vmap.conv_transpose: a dynamic kernel must span the stride"
// CHECK: cf.assert {{.*}} "vmap.conv_transpose: an extent overflows"
// CHECK: tensor.empty
func.func @checks_come_first(%x: tensor<1x1x?xf32>, %y: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %r = vmap.conv_transpose %x, %y {strides = array<i64: 2>}
      : (tensor<1x1x?xf32>, tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return %r : tensor<1x1x?xf32>
}
