// Upstream computes a slice in the place where it will be inserted, before that place is checked.

// RUN: vmap-opt %s --eliminate-empty-tensors | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-LABEL: @asserted
// UPSTREAM: %[[PLACE:.*]] = tensor.extract_slice
// UPSTREAM: linalg.fill ins(%{{.*}} : i32) outs(%[[PLACE]] :
// UPSTREAM: cf.assert
// UPSTREAM-LABEL: @branched
// UPSTREAM: %[[PLACE:.*]] = tensor.extract_slice
// UPSTREAM: linalg.fill ins(%{{.*}} : i32) outs(%[[PLACE]] :
// UPSTREAM: scf.if

// RUN: vmap-opt %s --vmap-codegen-bufferize | FileCheck %s
// CHECK-LABEL: @asserted
// CHECK-NOT: memref.subview
// CHECK: cf.assert
// CHECK-NEXT: memref.subview
func.func @asserted(%x: tensor<8xi32>, %value: i32, %offset: index, %fits: i1) -> tensor<8xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %pair = linalg.fill ins(%value : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  cf.assert %fits, "the pair does not fit"
  %y = tensor.insert_slice %pair into %x[%offset] [2] [1] : tensor<2xi32> into tensor<8xi32>
  return %y : tensor<8xi32>
}

// CHECK-LABEL: @branched
// CHECK-NOT: memref.subview
// CHECK: scf.if
// CHECK-NEXT: memref.subview
func.func @branched(%x: tensor<8xi32>, %other: tensor<8xi32>, %value: i32, %offset: index, %fits: i1)
    -> tensor<8xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %pair = linalg.fill ins(%value : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %y = scf.if %fits -> tensor<8xi32> {
    %updated = tensor.insert_slice %pair into %x[%offset] [2] [1] : tensor<2xi32> into tensor<8xi32>
    scf.yield %updated : tensor<8xi32>
  } else {
    scf.yield %other : tensor<8xi32>
  }
  return %y : tensor<8xi32>
}
