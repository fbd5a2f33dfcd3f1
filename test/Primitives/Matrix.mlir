// RUN: vmap-test-primitives %s

func.func @diag(%x: tensor<2x3xf32>) -> tensor<2x3x2x3xf32>
    attributes {row.names = ["Diag"], row.family = "native-batch"} {
  %y = vmap.diag %x : (tensor<2x3xf32>) -> tensor<2x3x2x3xf32>
  return %y : tensor<2x3x2x3xf32>
}

func.func @band_part(%x: tensor<2x3x5xf32>, %lower: tensor<i64> {row.range = [-1, 3]},
    %upper: tensor<i64> {row.range = [-1, 3]}) -> tensor<2x3x5xf32>
    attributes {row.names = ["MatrixBandPart"], row.family = "native-batch", row.types = []} {
  %y = vmap.band_part %x, %lower, %upper
      : (tensor<2x3x5xf32>, tensor<i64>, tensor<i64>) -> tensor<2x3x5xf32>
  return %y : tensor<2x3x5xf32>
}

func.func @matrix_diag_part(%x: tensor<2x3x4xf32>, %padding: tensor<f32>)
    -> (tensor<2x3xf32>, tensor<2x6x3xf32>, tensor<2x3x3xf32>)
    attributes {row.names = ["MatrixDiagPartV3"], row.family = "native-batch", row.types = [f16]} {
  %y0 = vmap.matrix_diag_part %x : (tensor<2x3x4xf32>) -> tensor<2x3xf32>
  %y1 = vmap.matrix_diag_part %x, %padding {k = array<i64: -2, 3>}
      : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x6x3xf32>
  %y2 = vmap.matrix_diag_part %x, %padding {k = array<i64: 1, 3>, align = "LEFT_RIGHT"}
      : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3x3xf32>
  return %y0, %y1, %y2 : tensor<2x3xf32>, tensor<2x6x3xf32>, tensor<2x3x3xf32>
}

func.func @matrix_set_diag(%x: tensor<2x4x3xf32>, %one: tensor<2x2xf32>, %band: tensor<2x5x3xf32>)
    -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>)
    attributes {row.names = ["MatrixSetDiagV3"], row.family = "native-batch", row.types = [f16]} {
  %y0 = vmap.matrix_set_diag %x, %one {k = array<i64: -2>}
      : (tensor<2x4x3xf32>, tensor<2x2xf32>) -> tensor<2x4x3xf32>
  %y1 = vmap.matrix_set_diag %x, %band {k = array<i64: -3, 1>, align = "RIGHT_RIGHT"}
      : (tensor<2x4x3xf32>, tensor<2x5x3xf32>) -> tensor<2x4x3xf32>
  return %y0, %y1 : tensor<2x4x3xf32>, tensor<2x4x3xf32>
}

func.func @matrix_diag(%d: tensor<2x3xi32> {row.range = [-9, 9]}, %padding: tensor<i32>)
    -> (tensor<2x4x4xi32>, tensor<4x5xi32>)
    attributes {row.names = ["MatrixDiagV3"], row.family = "native-batch", row.types = [i8]} {
  %y0 = vmap.matrix_diag %d {k = array<i64: 1>} : (tensor<2x3xi32>) -> tensor<2x4x4xi32>
  %y1 = vmap.matrix_diag %d, %padding {k = array<i64: -2, -1>, num_cols = 5, align = "LEFT_RIGHT"}
      : (tensor<2x3xi32>, tensor<i32>) -> tensor<4x5xi32>
  return %y0, %y1 : tensor<2x4x4xi32>, tensor<4x5xi32>
}
