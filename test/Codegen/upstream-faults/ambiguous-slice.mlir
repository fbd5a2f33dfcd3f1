// Upstream cannot tell which axis of size 1 this slice drops. --expand-strided-metadata then reads
// memory that was never set, so no test can say how it fails.

// RUN: vmap-run %s --in-axes=0 --axis-size=3 --check
// RUN: vmap-run %s --in-axes=0 --axis-size=3 --check --loops
func.func @f(%x: tensor<1x6x1xf32>) -> tensor<3x1xf32> {
  %y = tensor.extract_slice %x[0, 1, 0] [1, 3, 1] [1, 2, 1] : tensor<1x6x1xf32> to tensor<3x1xf32>
  return %y : tensor<3x1xf32>
}
