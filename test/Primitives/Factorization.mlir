// RUN: vmap-test-primitives %s

// residuals.test has the hard matrices, the larger sizes and the runtime's kernels. Here, a matrix
// whose rounding to f16 would change a pivot or be magnified is recorded, or has no narrow types.

func.func @lu(%a: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xi32>, tensor<3xi32>)
    attributes {row.types = [f64]} {
  %lu, %pivots, %permutation = vmap.lu %a
      : (tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xi32>, tensor<3xi32>)
  return %lu, %pivots, %permutation : tensor<3x2xf32>, tensor<2xi32>, tensor<3xi32>
}

func.func @lu_solve(
    %lu: tensor<3x3xf32> {row.recorded},
    %permutation: tensor<3xi32> {row.recorded},
    %b: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %x = vmap.lu_solve %lu, %permutation, %b
      : (tensor<3x3xf32>, tensor<3xi32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %x : tensor<3x2xf32>
}

func.func @solve(%a: tensor<2x3x3xf32> {row.recorded}, %b: tensor<2x3x2xf32>)
    -> tensor<2x3x2xf32>
    attributes {row.names = ["MatrixSolve"], row.family = "leading-axis"} {
  %x = vmap.solve %a, %b {adjoint = true}
      : (tensor<2x3x3xf32>, tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
  return %x : tensor<2x3x2xf32>
}

func.func @solve_vector(%a: tensor<2x2xcomplex<f32>> {row.recorded}, %b: tensor<2xcomplex<f32>>)
    -> tensor<2xcomplex<f32>> {
  %x = vmap.solve %a, %b
      : (tensor<2x2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return %x : tensor<2xcomplex<f32>>
}

func.func @inverse(%a: tensor<3x3xf32> {row.recorded}) -> tensor<3x3xf32> {
  %x = vmap.inverse %a : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %x : tensor<3x3xf32>
}

func.func @det(%a: tensor<2x3x3xf32>) -> tensor<2xf32>
    attributes {row.names = ["MatrixDeterminant"], row.family = "leading-axis"} {
  %det = vmap.det %a : (tensor<2x3x3xf32>) -> tensor<2xf32>
  return %det : tensor<2xf32>
}

func.func @det_empty(%a: tensor<0x0xf32>) -> tensor<f32> {
  %det = vmap.det %a : (tensor<0x0xf32>) -> tensor<f32>
  return %det : tensor<f32>
}

func.func @slogdet(%a: tensor<3x3xf32> {row.recorded}) -> (tensor<f32>, tensor<f32>)
    attributes {row.names = ["LogMatrixDeterminant"], row.family = "leading-axis"} {
  %sign, %logarithm = vmap.slogdet %a : (tensor<3x3xf32>) -> (tensor<f32>, tensor<f32>)
  return %sign, %logarithm : tensor<f32>, tensor<f32>
}

func.func @cholesky(%a: tensor<3x3xf32> {row.recorded}) -> tensor<3x3xf32> {
  %factor = vmap.cholesky %a : (tensor<3x3xf32>) -> tensor<3x3xf32>
  return %factor : tensor<3x3xf32>
}

func.func @triangular_solve(%a: tensor<3x3xf32> {row.range = [1.0, 2.0]}, %b: tensor<2x3xf32>)
    -> tensor<2x3xf32> {
  %x = vmap.triangular_solve %a, %b {left_side = false, lower = false}
      : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %x : tensor<2x3xf32>
}

func.func @householder_qr(%a: tensor<3x2xf32> {row.recorded}) -> (tensor<3x2xf32>, tensor<2xf32>) {
  %packed, %taus = vmap.householder_qr %a : (tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>)
  return %packed, %taus : tensor<3x2xf32>, tensor<2xf32>
}

func.func @householder_product(%packed: tensor<4x3xf32>, %taus: tensor<2xf32>) -> tensor<4x3xf32> {
  %q = vmap.householder_product %packed, %taus
      : (tensor<4x3xf32>, tensor<2xf32>) -> tensor<4x3xf32>
  return %q : tensor<4x3xf32>
}

func.func @qr(%a: tensor<3x2xf32> {row.recorded}) -> (tensor<3x3xf32>, tensor<3x2xf32>) {
  %q, %r = vmap.qr %a {full_matrices = true}
      : (tensor<3x2xf32>) -> (tensor<3x3xf32>, tensor<3x2xf32>)
  return %q, %r : tensor<3x3xf32>, tensor<3x2xf32>
}

// The signs of the vectors are free.
func.func @eigh(%a: tensor<3x3xf32> {row.recorded}) -> (tensor<3xf32>, tensor<3x3xf32>) {
  %values, %vectors = vmap.eigh %a : (tensor<3x3xf32>) -> (tensor<3xf32>, tensor<3x3xf32>)
  %vectors_size = math.absf %vectors : tensor<3x3xf32>
  return %values, %vectors_size : tensor<3xf32>, tensor<3x3xf32>
}

func.func @eigvalsh(%a: tensor<2x2xcomplex<f32>>) -> tensor<2xf32> {
  %values = vmap.eigvalsh %a {lower = false} : (tensor<2x2xcomplex<f32>>) -> tensor<2xf32>
  return %values : tensor<2xf32>
}

func.func @svd(%a: tensor<2x3xf32> {row.recorded})
    -> (tensor<2xf32>, tensor<2x2xf32>, tensor<2x3xf32>)
    attributes {row.names = ["Svd"], row.family = "leading-axis"} {
  %s, %u, %vh = vmap.svd %a
      : (tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x2xf32>, tensor<2x3xf32>)
  %u_size = math.absf %u : tensor<2x2xf32>
  %vh_size = math.absf %vh : tensor<2x3xf32>
  return %s, %u_size, %vh_size : tensor<2xf32>, tensor<2x2xf32>, tensor<2x3xf32>
}

func.func @svdvals(%a: tensor<3x2xf32>) -> tensor<2xf32> {
  %s = vmap.svdvals %a : (tensor<3x2xf32>) -> tensor<2xf32>
  return %s : tensor<2xf32>
}

func.func @pivoted_qr(%a: tensor<3x2xf32> {row.recorded})
    -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xi32>) {
  %packed, %taus, %permutation = vmap.pivoted_qr %a
      : (tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2xf32>, tensor<2xi32>)
  return %packed, %taus, %permutation : tensor<3x2xf32>, tensor<2xf32>, tensor<2xi32>
}

func.func @hessenberg(%a: tensor<3x3xf32> {row.recorded}) -> (tensor<3x3xf32>, tensor<2xf32>) {
  %packed, %taus = vmap.hessenberg %a : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<2xf32>)
  return %packed, %taus : tensor<3x3xf32>, tensor<2xf32>
}

func.func @tridiagonal(%a: tensor<3x3xf32> {row.recorded})
    -> (tensor<3x3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xf32>) {
  %r:4 = vmap.tridiagonal %a {lower = false}
      : (tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1, %r#2, %r#3 : tensor<3x3xf32>, tensor<3xf32>, tensor<2xf32>, tensor<2xf32>
}

// Of all eigenvalues, only the two of a complex pair have an order.
func.func @schur(%a: tensor<2x2xf32> {row.recorded}) -> tensor<2xcomplex<f32>> {
  %r:3 = vmap.schur %a
      : (tensor<2x2xf32>) -> (tensor<2xcomplex<f32>>, tensor<2x2xf32>, tensor<2x2xf32>)
  return %r#0 : tensor<2xcomplex<f32>>
}

func.func @eig(%a: tensor<2x2xf32> {row.recorded}) -> tensor<2xcomplex<f32>> {
  %r:3 = vmap.eig %a : (tensor<2x2xf32>)
      -> (tensor<2xcomplex<f32>>, tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>)
  return %r#0 : tensor<2xcomplex<f32>>
}

func.func @eigvals(%a: tensor<2x2xf32> {row.recorded}) -> tensor<2xcomplex<f32>> {
  %values = vmap.eigvals %a : (tensor<2x2xf32>) -> tensor<2xcomplex<f32>>
  return %values : tensor<2xcomplex<f32>>
}
