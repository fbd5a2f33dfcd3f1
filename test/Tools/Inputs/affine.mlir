// y = x * scale + shift, for one example.
func.func @affine(%x: tensor<3xf32>, %scale: f32, %shift: tensor<3xf32>) -> tensor<3xf32> {
  %scales = tensor.splat %scale : tensor<3xf32>
  %scaled = arith.mulf %x, %scales : tensor<3xf32>
  %y = arith.addf %scaled, %shift : tensor<3xf32>
  return %y : tensor<3xf32>
}
