// RUN: vmap-test-primitives %s

func.func @csr_to_dense(%pointers: tensor<4xi32> {row.recorded},
    %columns: tensor<6xi32> {row.range = [0, 4]}, %values: tensor<6xf32>) -> tensor<3x5xf32>
    attributes {row.names = ["CSRSparseMatrixToDense"], row.family = "native-batch",
                row.types = [f16, i64]} {
  %dense = vmap.csr_to_dense %pointers, %columns, %values {shape = array<i64: 3, 5>}
      : (tensor<4xi32>, tensor<6xi32>, tensor<6xf32>) -> tensor<3x5xf32>
  return %dense : tensor<3x5xf32>
}

func.func @csr_to_dense_spare(%pointers: tensor<5xi64> {row.recorded},
    %columns: tensor<6xi64> {row.range = [0, 2]}, %values: tensor<6xi32> {row.range = [-9, 9]})
    -> (tensor<2x2x3xi32>, tensor<6x3xi64>) {
  %dense = vmap.csr_to_dense %pointers, %columns, %values {shape = array<i64: 2, 2, 3>}
      : (tensor<5xi64>, tensor<6xi64>, tensor<6xi32>) -> tensor<2x2x3xi32>
  %indices = vmap.csr_to_coo %pointers, %columns {shape = array<i64: 2, 2, 3>}
      : (tensor<5xi64>, tensor<6xi64>) -> tensor<6x3xi64>
  return %dense, %indices : tensor<2x2x3xi32>, tensor<6x3xi64>
}

func.func @csr_to_coo(%pointers: tensor<4xi32> {row.recorded},
    %columns: tensor<6xi32> {row.range = [0, 4]}) -> tensor<6x2xi32>
    attributes {row.names = ["CSRSparseMatrixToSparseTensor"], row.family = "native-batch"} {
  %indices = vmap.csr_to_coo %pointers, %columns {shape = array<i64: 3, 5>}
      : (tensor<4xi32>, tensor<6xi32>) -> tensor<6x2xi32>
  return %indices : tensor<6x2xi32>
}

func.func @dense_to_csr(%x: tensor<3x4xf32>, %indices: tensor<5x2xi32> {row.recorded})
    -> (tensor<4xi32>, tensor<5xi32>, tensor<5xf32>)
    attributes {row.names = ["DenseToCSRSparseMatrix"], row.family = "native-batch",
                row.types = [f16]} {
  %pointers, %columns, %values = vmap.dense_to_csr %x, %indices
      : (tensor<3x4xf32>, tensor<5x2xi32>) -> (tensor<4xi32>, tensor<5xi32>, tensor<5xf32>)
  return %pointers, %columns, %values : tensor<4xi32>, tensor<5xi32>, tensor<5xf32>
}

func.func @dense_to_csr_unsorted(%x: tensor<2x3x4xi32> {row.range = [-9, 9]},
    %indices: tensor<7x3xi64> {row.range = [-1, 3]})
    -> (tensor<7xi64>, tensor<7xi64>, tensor<7xi32>) {
  %pointers, %columns, %values = vmap.dense_to_csr %x, %indices
      : (tensor<2x3x4xi32>, tensor<7x3xi64>) -> (tensor<7xi64>, tensor<7xi64>, tensor<7xi32>)
  return %pointers, %columns, %values : tensor<7xi64>, tensor<7xi64>, tensor<7xi32>
}

func.func @sparse_segment_mean(%x: tensor<4x3xf32>, %indices: tensor<5xi32>,
    %ids: tensor<5xi32> {row.recorded}) -> tensor<4x3xf32>
    attributes {row.names = ["SparseSegmentMean"], row.family = "native-batch", row.types = [f16]} {
  %y = vmap.sparse_segment_mean %x, %indices, %ids {num_segments = 4}
      : (tensor<4x3xf32>, tensor<5xi32>, tensor<5xi32>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}
