func.func @f(%x: !row, %w: !weights) -> tensor<16xf32> {
  %y = vmap.matmul %x, %w : (!row, !weights) -> tensor<16xf32>
  return %y : tensor<16xf32>
}
