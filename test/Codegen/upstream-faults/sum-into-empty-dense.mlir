// Upstream folds the conversion into the sum, which then starts from whatever the memory holds.

// RUN: vmap-opt %s --pre-sparsification-rewrite | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: %[[EMPTY:.*]] = tensor.empty() : tensor<3xf32>
// UPSTREAM-NEXT: linalg.generic {{.*}} outs(%[[EMPTY]] : tensor<3xf32>)

// RUN: vmap-run %s | FileCheck %s
// CHECK: result 0: 3xf32 [1, 0, 2]
#vector = #sparse_tensor.encoding<{map = (i) -> (i : compressed)}>
func.func @f() -> tensor<3xf32> {
  %x = arith.constant dense<[1.0, 0.0, 2.0]> : tensor<3xf32>
  %a = sparse_tensor.convert %x : tensor<3xf32> to tensor<3xf32, #vector>
  %zeros = tensor.empty() : tensor<3xf32, #vector>
  %sum = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]
  } ins(%a : tensor<3xf32, #vector>) outs(%zeros : tensor<3xf32, #vector>) {
  ^bb0(%in: f32, %total: f32):
    %next = arith.addf %total, %in : f32
    linalg.yield %next : f32
  } -> tensor<3xf32, #vector>
  %dense = sparse_tensor.convert %sum : tensor<3xf32, #vector> to tensor<3xf32>
  return %dense : tensor<3xf32>
}
