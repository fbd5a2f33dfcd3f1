// A matrix with no rows or no columns, in the runtime's kernels and in plain code.

// RUN: vmap-run %s --in-axes=0 --axis-size=2 --dynamic-extent=0 --check

func.func @f(%tall: tensor<3x?xf32>, %wide: tensor<?x3xf32>, %square: tensor<?x?xf32>)
    -> (tensor<3xi32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<f32>,
        tensor<?xf32>, tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x2xcomplex<f32>>) {
  %lu:3 = vmap.lu %tall : (tensor<3x?xf32>) -> (tensor<3x?xf32>, tensor<?xi32>, tensor<3xi32>)
  %q, %r = vmap.qr %tall {full_matrices = true}
      : (tensor<3x?xf32>) -> (tensor<3x3xf32>, tensor<3x?xf32>)
  %left:3 = vmap.svd %tall {full_matrices = true}
      : (tensor<3x?xf32>) -> (tensor<?xf32>, tensor<3x3xf32>, tensor<?x?xf32>)
  %right:3 = vmap.svd %wide {full_matrices = true}
      : (tensor<?x3xf32>) -> (tensor<?xf32>, tensor<?x?xf32>, tensor<3x3xf32>)
  %det = vmap.det %square : (tensor<?x?xf32>) -> tensor<f32>
  %values, %vectors = vmap.eigh %square : (tensor<?x?xf32>) -> (tensor<?xf32>, tensor<?x?xf32>)
  %factor = vmap.cholesky %square : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %x = vmap.solve %square, %wide : (tensor<?x?xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %spectrum = vmap.rfft %wide {rank = 2} : (tensor<?x3xf32>) -> tensor<?x2xcomplex<f32>>
  return %lu#2, %q, %left#1, %right#2, %det, %values, %factor, %x, %spectrum
      : tensor<3xi32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<f32>,
        tensor<?xf32>, tensor<?x?xf32>, tensor<?x3xf32>, tensor<?x2xcomplex<f32>>
}
