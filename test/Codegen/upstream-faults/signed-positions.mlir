// An insertion extends the sign of a position or a coordinate, which has none.

// RUN: vmap-opt %s --lower-sparse-ops-to-foreach --lower-sparse-foreach-to-scf \
// RUN:   --sparse-tensor-codegen | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM-LABEL: func.func private @_insert_
// UPSTREAM: arith.index_cast %{{.*}} : i8 to index

// RUN: vmap-run %s | FileCheck %s
// CHECK: result 0: 250xf32 [1, 1, {{.*}} min 1, mean 1, max 1
#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed), posWidth = 8, crdWidth = 8}>
func.func @f() -> tensor<250xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 250 : index
  %one = arith.constant 1.0 : f32
  %empty = bufferization.alloc_tensor() : tensor<250xf32, #vector>
  %filled = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %empty) -> tensor<250xf32, #vector> {
    %next = tensor.insert %one into %so_far[%i] : tensor<250xf32, #vector>
    scf.yield %next : tensor<250xf32, #vector>
  }
  %built = sparse_tensor.load %filled hasInserts : tensor<250xf32, #vector>
  %dense = sparse_tensor.convert %built : tensor<250xf32, #vector> to tensor<250xf32>
  return %dense : tensor<250xf32>
}
