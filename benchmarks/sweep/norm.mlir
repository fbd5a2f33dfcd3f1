func.func @f(%x: !row) -> tensor<f32> {
  %squares = arith.mulf %x, %x : !row
  %sum = vmap.reduce %squares : (!row) -> tensor<f32>
  %norm = math.sqrt %sum : tensor<f32>
  return %norm : tensor<f32>
}
