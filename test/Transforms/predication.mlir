// What a mapped predicate must not cost.

// RUN: vmap-opt %s --vmap=strict | FileCheck %s

// CHECK-LABEL: @shared_matrix
// CHECK-NOT: x512x512xf32
// CHECK: linalg.matmul ins(%{{.*}}, %arg2 : tensor<8x512xf32>, tensor<512x512xf32>)
// CHECK-NOT: x512x512xf32
func.func @shared_matrix(%is_on: i1, %x: tensor<512xf32>, %w: tensor<512x512xf32>) -> tensor<512xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0, none>, vmap.axis_size = 8} {
  %y = scf.if %is_on -> tensor<512xf32> {
    %z = linalg.vecmat ins(%x, %w : tensor<512xf32>, tensor<512x512xf32>)
        outs(%x : tensor<512xf32>) -> tensor<512xf32>
    scf.yield %z : tensor<512xf32>
  } else {
    scf.yield %x : tensor<512xf32>
  }
  return %y : tensor<512xf32>
}

// The counter stays shared, and no op in the loop goes over the whole carry.
// CHECK-LABEL: @guarded_update
// CHECK: scf.for
// CHECK-NOT: {{(linalg|arith\.select).*8x1000xf32}}
// CHECK: tensor.insert_slice
// CHECK-NOT: {{(linalg|arith\.select).*8x1000xf32}}
// CHECK: return
func.func @guarded_update(%x: tensor<1000xf32>, %limit: f32) -> tensor<1000xf32>
    attributes {vmap.axis_size = 8} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000 = arith.constant 1000 : index
  %y = scf.for %i = %c0 to %c1000 step %c1 iter_args(%old = %x) -> tensor<1000xf32> {
    %element = tensor.extract %old[%i] : tensor<1000xf32>
    %is_over = arith.cmpf ogt, %element, %limit : f32
    %new = scf.if %is_over -> tensor<1000xf32> {
      %clipped = tensor.insert %limit into %old[%i] : tensor<1000xf32>
      scf.yield %clipped : tensor<1000xf32>
    } else {
      scf.yield %old : tensor<1000xf32>
    }
    scf.yield %new : tensor<1000xf32>
  }
  return %y : tensor<1000xf32>
}
