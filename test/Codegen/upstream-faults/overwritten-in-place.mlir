// Two results start from the same zeros. Upstream fills those in the place of the one, and then
// takes that for where the other is built.

// RUN: vmap-opt %s --eliminate-empty-tensors | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: %[[PLACE:.*]] = tensor.extract_slice
// UPSTREAM: %[[ZEROS:.*]] = linalg.fill ins(%{{.*}} : f32) outs(%[[PLACE]] :
// UPSTREAM-COUNT-2: linalg.matvec {{.*}} outs(%[[ZEROS]] :

// RUN: vmap-run %s --in-axes=0 --axis-size=4 --check
func.func @example(%a: tensor<90x90xf32>, %b: tensor<90x90xf32>, %x: tensor<90xf32>,
                           %ys: tensor<180xf32>, %zs: tensor<180xf32>) -> (tensor<180xf32>, tensor<180xf32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<90xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<90xf32>) -> tensor<90xf32>
  %y = linalg.matvec ins(%a, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  %z = linalg.matvec ins(%b, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  %all_y = tensor.insert_slice %y into %ys[0] [90] [1] : tensor<90xf32> into tensor<180xf32>
  %all_z = tensor.insert_slice %z into %zs[0] [90] [1] : tensor<90xf32> into tensor<180xf32>
  return %all_y, %all_z : tensor<180xf32>, tensor<180xf32>
}
