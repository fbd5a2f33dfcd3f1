// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @fuses
// CHECK: arith.mulf %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}} : f32
// CHECK-NEXT: %[[PRODUCT:.*]] = arith.mulf {{.*}} fastmath<contract>
// CHECK-NEXT: arith.addf %{{.*}}, %[[PRODUCT]] fastmath<contract>
func.func @fuses(%a: tensor<8xf32>, %b: tensor<8xf32>, %c: tensor<8xf32>, %d: tensor<f32>)
    -> tensor<8xf32> {
  %r = vmap.addcmul %a, %b, %c, %d
      : (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @threshold_is_rounded
// CHECK-NOT: fastmath
// CHECK: return
func.func @threshold_is_rounded(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xi1> {
  %r = vmap.is_close %x, %y : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xi1>
  return %r : tensor<8xi1>
}

// CHECK-LABEL: @division_never_traps
// CHECK: %[[DIVISOR:.*]] = arith.select %{{.*}}, %c1_i32, %
// CHECK-NEXT: arith.divsi %{{.*}}, %[[DIVISOR]]
func.func @division_never_traps(%x: tensor<8xi32>, %y: tensor<8xi32>) -> tensor<8xi32> {
  %r = vmap.truncate_div %x, %y : (tensor<8xi32>, tensor<8xi32>) -> tensor<8xi32>
  return %r : tensor<8xi32>
}

// CHECK-LABEL: @assignment_in_place
// CHECK: outs(%arg0 : tensor<2x3xf32>)
// CHECK: arith.addf
func.func @assignment_in_place(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = vmap.assign_add %x, %y : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
