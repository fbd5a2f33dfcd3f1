func.func @sort(%x: tensor<5xf32>) -> tensor<5xf32> {
  %y = toy.sort %x along 0 : tensor<5xf32>
  return %y : tensor<5xf32>
}
