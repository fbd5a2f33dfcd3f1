// RUN: vmap-opt %s --verify-diagnostics --vmap-codegen-split --vmap-codegen-select=explain

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// expected-remark @below {{this map runs in chunks}}
func.func @mapped_matrix(%dense: tensor<4x4xf32>, %x: tensor<4xf32>) -> tensor<4xf32>
    attributes {vmap.axis_size = 99} {
  // expected-note @below {{not in SIMD lanes: a sparse tensor has no scalar form}}
  %a = sparse_tensor.convert %dense : tensor<4x4xf32> to tensor<4x4xf32, #csr>
  %y = linalg.matvec ins(%a, %x : tensor<4x4xf32, #csr>, tensor<4xf32>)
      outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
