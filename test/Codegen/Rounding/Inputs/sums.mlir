// Each of these takes two batches of the same shape.

func.func @scalars(%x: f32, %y: f32) -> f32 {
  %product = arith.mulf %x, %y fastmath<fast> : f32
  %sum = arith.addf %product, %x fastmath<fast> : f32
  %wave = math.sin %sum fastmath<fast> : f32
  return %wave : f32
}

func.func @short_rows(%x: tensor<5xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
  %product = arith.mulf %x, %y : tensor<5xf32>
  %z = vmap.softmax %product : (tensor<5xf32>) -> tensor<5xf32>
  return %z : tensor<5xf32>
}

func.func @long_rows(%x: tensor<333xf32>, %y: tensor<333xf32>) -> tensor<333xf32> {
  %product = arith.mulf %x, %y : tensor<333xf32>
  %z = vmap.softmax %product : (tensor<333xf32>) -> tensor<333xf32>
  return %z : tensor<333xf32>
}

func.func @dot(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<f32> {
  %zero = arith.constant dense<0.0> : tensor<f32>
  %z = linalg.dot ins(%x, %y : tensor<?xf32>, tensor<?xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
  return %z : tensor<f32>
}

func.func @matrices(%x: tensor<37x37xf32>, %y: tensor<37x37xf32>) -> tensor<37x37xf32> {
  %z = vmap.matmul %x, %y : (tensor<37x37xf32>, tensor<37x37xf32>) -> tensor<37x37xf32>
  return %z : tensor<37x37xf32>
}
