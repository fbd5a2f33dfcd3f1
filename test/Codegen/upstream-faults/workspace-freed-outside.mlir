// Upstream frees the workspace of the product after the loop in which it is allocated.

// RUN: not vmap-opt %s --linalg-generalize-named-ops --sparse-reinterpret-map --sparsification \
// RUN:   --sparse-tensor-codegen 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: operand #0 does not dominate this use

// RUN: vmap-opt %s --vmap-codegen-sparsify | FileCheck %s
// CHECK: scf.index_switch
// CHECK: memref.dealloc
#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>
!matrix = tensor<4x4xf32, #csr>
func.func @f(%a: !matrix, %n: index, %step: index) -> !matrix {
  %power = scf.for %i = %step to %n step %step iter_args(%now = %a) -> !matrix {
    %zeros = tensor.empty() : !matrix
    %next = linalg.matmul ins(%now, %a : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
    scf.yield %next : !matrix
  }
  return %power : !matrix
}
