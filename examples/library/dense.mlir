// One layer of a network, for one example: max(x @ w, 0).
func.func @dense(%x: tensor<3xf32>, %w: tensor<3x2xf32>) -> tensor<2xf32> {
  %zeros = arith.constant dense<0.0> : tensor<2xf32>
  %product = linalg.vecmat ins(%x, %w : tensor<3xf32>, tensor<3x2xf32>)
                           outs(%zeros : tensor<2xf32>) -> tensor<2xf32>
  %y = arith.maximumf %product, %zeros : tensor<2xf32>
  return %y : tensor<2xf32>
}
