// Layer normalisation and GeLU, on one token.
// --in-axes=0,none,none
func.func @layernorm_gelu(%x: tensor<1024xf32>, %gamma: tensor<1024xf32>, %beta: tensor<1024xf32>)
    -> tensor<1024xf32> {
  %normalized, %mean, %variance = vmap.layer_norm %x, %gamma, %beta
      {begin_norm_axis = 0, begin_params_axis = 0, epsilon = 1.0e-5}
      : (tensor<1024xf32>, tensor<1024xf32>, tensor<1024xf32>)
      -> (tensor<1024xf32>, tensor<1xf32>, tensor<1xf32>)
  %y = vmap.gelu %normalized : (tensor<1024xf32>) -> tensor<1024xf32>
  return %y : tensor<1024xf32>
}
