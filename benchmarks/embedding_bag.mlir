// The mean of 32 rows of a table.
// --in-axes=0,none
func.func @embedding_bag(%ids: tensor<32xi32>, %table: tensor<100000x64xf32>) -> tensor<64xf32> {
  %rows = vmap.gather %table, %ids : (tensor<100000x64xf32>, tensor<32xi32>) -> tensor<32x64xf32>
  %mean = vmap.reduce %rows {kind = "mean", axes = array<i64: 0>}
      : (tensor<32x64xf32>) -> tensor<64xf32>
  return %mean : tensor<64xf32>
}
