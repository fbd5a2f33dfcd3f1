// RUN: vmap-opt %s --split-input-file --verify-diagnostics --vmap --vmap-codegen-set-target \
// RUN:   --vmap-codegen-sparsify | FileCheck %s --implicit-check-not=sparse_tensor

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// The matrix is walked once: rows in threads, and the batch in lanes.
// CHECK-LABEL: @one_product
// CHECK: scf.forall (%[[ROW:.*]]) in (6)
// CHECK: scf.for
// CHECK: scf.for %[[EXAMPLE:.*]] = %{{.*}} to %c96
// CHECK: memref.store %{{.*}}[%[[ROW]], %[[EXAMPLE]]] : memref<6x96xf32>
// CHECK-NEXT: vmap.lanes
// CHECK-NOT: scf.for
func.func @one_product(%a: tensor<6x8xf32, #csr>, %x: tensor<8xf32>, %y: tensor<6xf32>)
    -> tensor<6xf32> attributes {vmap.in_axes = #vmap.axes<none, 0, 0>, vmap.axis_size = 95} {
  %r = linalg.matvec ins(%a, %x : tensor<6x8xf32, #csr>, tensor<8xf32>)
      outs(%y : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

#csc = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>

// Two columns add to one element.
// CHECK-LABEL: @columns_in_order
// CHECK-NOT: scf.forall
// CHECK-NOT: vmap.lanes
// CHECK: return
func.func @columns_in_order(%a: tensor<6x8xf32, #csc>, %x: tensor<8xf32>, %y: tensor<6xf32>)
    -> tensor<6xf32> {
  %r = linalg.matvec ins(%a, %x : tensor<6x8xf32, #csc>, tensor<8xf32>)
      outs(%y : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// -----

#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

func.func @file(%name: !llvm.ptr) -> tensor<8xf32, #vector> {
  // expected-error @below {{needs a file, which compiled code has no means to open}}
  %a = sparse_tensor.new %name : !llvm.ptr to tensor<8xf32, #vector>
  return %a : tensor<8xf32, #vector>
}

// -----

#batched = #sparse_tensor.encoding<{map = (i, j) -> (i : batch, j : compressed)}>

func.func @batch_level(%p: tensor<2x2xindex>, %c: tensor<2x3xindex>, %v: tensor<2x3xf32>)
    -> tensor<2x8xf32, #batched> {
  // expected-error @below {{has a batch level; use dense levels, or a map}}
  %a = sparse_tensor.assemble (%p, %c), %v
      : (tensor<2x2xindex>, tensor<2x3xindex>), tensor<2x3xf32> to tensor<2x8xf32, #batched>
  return %a : tensor<2x8xf32, #batched>
}

// -----

#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>

func.func @element(%a: tensor<8xf32, #vector>, %i: index) -> f32 {
  // expected-error @below {{is not an op that MLIR's sparsifier has code for}}
  %x = tensor.extract %a[%i] : tensor<8xf32, #vector>
  return %x : f32
}
