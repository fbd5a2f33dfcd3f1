// RUN: vmap-test-primitives %s

func.func @matmul(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) -> tensor<2x4xf32>
    attributes {row.names = ["MatMul"], row.family = "linalg", row.op = "linalg.matmul"} {
  %zeros = arith.constant dense<0.0> : tensor<2x4xf32>
  %y = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
      outs(%zeros : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

func.func @outer(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["Ger"], row.family = "linalg", row.op = "linalg.generic"} {
  %empty = tensor.empty() : tensor<2x3xf32>
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>,
                       affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %b : tensor<2xf32>, tensor<3xf32>) outs(%empty : tensor<2x3xf32>) {
  ^bb0(%left: f32, %right: f32, %unused: f32):
    %product = arith.mulf %left, %right : f32
    linalg.yield %product : f32
  } -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @batch_matmul(%a: tensor<5x3x2xf32>, %b: tensor<5x4x3xf32>) -> tensor<5x2x4xf32>
    attributes {row.names = ["BatchMatMul"], row.family = "native-batch"} {
  %y = vmap.matmul %a, %b {transpose_a = true, transpose_b = true}
      : (tensor<5x3x2xf32>, tensor<5x4x3xf32>) -> tensor<5x2x4xf32>
  return %y : tensor<5x2x4xf32>
}

func.func @matmul_broadcast(%a: tensor<2x1x3x4xf32>, %b: tensor<5x4x2xf32>) -> tensor<2x5x3x2xf32>
    attributes {row.names = ["MatMulExt"], row.family = "native-batch"} {
  %y = vmap.matmul %a, %b : (tensor<2x1x3x4xf32>, tensor<5x4x2xf32>) -> tensor<2x5x3x2xf32>
  return %y : tensor<2x5x3x2xf32>
}

func.func @vector_matrix(%a: tensor<3xf32>, %b: tensor<2x3x4xf32>) -> tensor<2x4xf32> {
  %y = vmap.matmul %a, %b : (tensor<3xf32>, tensor<2x3x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

func.func @dot(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<i32>
    attributes {row.types = [i8, i64]} {
  %y = vmap.matmul %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<i32>
  return %y : tensor<i32>
}

func.func @dense(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32>
    attributes {row.names = ["Dense"], row.family = "native-batch"} {
  %y = vmap.dense %x, %w, %b : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

func.func @dense_vector_input(
    %x: tensor<3xf32>, %w: tensor<4x3xf32>, %b: tensor<f32>)
    -> tensor<4xf32> {
  %y = vmap.dense %x, %w, %b : (tensor<3xf32>, tensor<4x3xf32>, tensor<f32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @dense_vector_weight(%x: tensor<2x4x3xf32>, %w: tensor<3xf32>) -> tensor<2x4xf32> {
  %y = vmap.dense %x, %w : (tensor<2x4x3xf32>, tensor<3xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

func.func @bias_add(%x: tensor<2x3x4xf32>, %b: tensor<3xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["BiasAdd"], row.family = "native-batch"} {
  %y = vmap.bias_add %x, %b : (tensor<2x3x4xf32>, tensor<3xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

func.func @bias_add_nhwc(%x: tensor<1x2x4x3xf32>, %b: tensor<3xf32>) -> tensor<1x2x4x3xf32> {
  %y = vmap.bias_add %x, %b {data_format = "NHWC"}
      : (tensor<1x2x4x3xf32>, tensor<3xf32>) -> tensor<1x2x4x3xf32>
  return %y : tensor<1x2x4x3xf32>
}

func.func @bias_add_grad(%dy: tensor<2x3x4xf32>) -> tensor<3xf32>
    attributes {row.names = ["BiasAddGrad"], row.family = "native-batch"} {
  %y = vmap.bias_add_grad %dy : (tensor<2x3x4xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func @bias_add_grad_nhwc(%dy: tensor<1x2x4x3xf32>) -> tensor<3xf32> {
  %y = vmap.bias_add_grad %dy {data_format = "NHWC"} : (tensor<1x2x4x3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func @pdist(%x: tensor<5x3xf32>) -> tensor<10xf32>
    attributes {row.names = ["Pdist"], row.family = "native-batch"} {
  %y = vmap.pdist %x : (tensor<5x3xf32>) -> tensor<10xf32>
  return %y : tensor<10xf32>
}

func.func @pdist_orders(
    %x: tensor<3x2xf32>)
    -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %count = vmap.pdist %x {p = 0.0} : (tensor<3x2xf32>) -> tensor<3xf32>
  %sum = vmap.pdist %x {p = 1.0} : (tensor<3x2xf32>) -> tensor<3xf32>
  %cubic = vmap.pdist %x {p = 3.0} : (tensor<3x2xf32>) -> tensor<3xf32>
  %largest = vmap.pdist %x {p = 0x7FF0000000000000 : f64} : (tensor<3x2xf32>) -> tensor<3xf32>
  return %count, %sum, %cubic, %largest : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @cdist(%x: tensor<2x3x5xf32>, %y: tensor<2x4x5xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["Cdist"], row.family = "native-batch"} {
  %d = vmap.cdist %x, %y : (tensor<2x3x5xf32>, tensor<2x4x5xf32>) -> tensor<2x3x4xf32>
  return %d : tensor<2x3x4xf32>
}

func.func @cdist_grad(%dd: tensor<2x3x4xf32>, %x: tensor<2x3x5xf32>, %y: tensor<2x4x5xf32>)
    -> tensor<2x3x5xf32>
    attributes {row.names = ["CdistGrad"], row.family = "native-batch"} {
  %dx = vmap.cdist_grad %dd, %x, %y
      : (tensor<2x3x4xf32>, tensor<2x3x5xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return %dx : tensor<2x3x5xf32>
}

func.func @cdist_orders(%dd: tensor<2x3x4xf32>, %x: tensor<2x3x2xf32>, %y: tensor<4x2xf32>)
    -> (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>,
        tensor<2x3x2xf32>, tensor<2x3x2xf32>)
    attributes {row.types = []} {
  %d = vmap.cdist %x, %y {p = 3.0} : (tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x4xf32>
  %dx0 = vmap.cdist_grad %dd, %x, %y {p = 0.0}
      : (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  %dx1 = vmap.cdist_grad %dd, %x, %y {p = 0.5}
      : (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  %dx2 = vmap.cdist_grad %dd, %x, %y {p = 1.0}
      : (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  %dx3 = vmap.cdist_grad %dd, %x, %y {p = 3.0}
      : (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  %dx4 = vmap.cdist_grad %dd, %x, %y {p = 0x7FF0000000000000 : f64}
      : (tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<4x2xf32>) -> tensor<2x3x2xf32>
  return %d, %dx0, %dx1, %dx2, %dx3, %dx4
      : tensor<2x3x4xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>, tensor<2x3x2xf32>,
        tensor<2x3x2xf32>, tensor<2x3x2xf32>
}
