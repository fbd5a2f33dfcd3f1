// Upstream drops an init that the body does not read, although only its diagonal is written.

// RUN: vmap-opt %s --linalg-fuse-elementwise-ops | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: tensor.empty() : tensor<2x2xi32>

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2x2xi32 [1, 7, 7, 2]
func.func @f() -> tensor<2x2xi32> {
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %sevens = arith.constant dense<7> : tensor<2x2xi32>
  %y = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]
  } ins(%x : tensor<2xi32>) outs(%sevens : tensor<2x2xi32>) {
  ^bb0(%in: i32, %old: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}
