// Upstream's verifier refuses a computed padding without a word.

// RUN: not vmap-opt %s 2>&1 | count 0

// RUN: not vmap-run %s 2>&1 | FileCheck %s
// CHECK: :[[#@LINE+4]]:8: error: 'tosa.pad' op is refused by its dialect, which gives no reason
func.func @f(%x: tensor<?xf32>, %fill: tensor<1xf32>) -> tensor<?xf32> {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %padding = tosa.concat_shape %n, %n : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %y = tosa.pad %x, %padding, %fill : (tensor<?xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
