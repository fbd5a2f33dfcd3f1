// One head of scaled dot-product attention.
// --in-axes=0,0,0
func.func @attention(%q: tensor<128x64xf32>, %k: tensor<128x64xf32>, %v: tensor<128x64xf32>)
    -> tensor<128x64xf32> {
  %scale = arith.constant dense<0.125> : tensor<128x128xf32>
  %scores = vmap.matmul %q, %k {transpose_b = true}
      : (tensor<128x64xf32>, tensor<128x64xf32>) -> tensor<128x128xf32>
  %scaled = arith.mulf %scores, %scale : tensor<128x128xf32>
  %weights = vmap.softmax %scaled : (tensor<128x128xf32>) -> tensor<128x128xf32>
  %y = vmap.matmul %weights, %v : (tensor<128x128xf32>, tensor<128x64xf32>) -> tensor<128x64xf32>
  return %y : tensor<128x64xf32>
}
