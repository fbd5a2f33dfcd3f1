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

// It has code of its own for a batch of one. In plain scalar code, the product of the counter
// would be fused with its sum.
func.func @scan(%x: tensor<70xf32>, %y: tensor<70xf32>) -> tensor<70xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c70 = arith.constant 70 : index
  %rate = arith.constant 0.013 : f32
  %z:2 = scf.for %i = %c0 to %c70 step %c1 iter_args(%all = %x, %last = %rate) -> (tensor<70xf32>, f32) {
    %whole = arith.index_cast %i : index to i32
    %count = arith.sitofp %whole : i32 to f32
    %time = arith.mulf %count, %rate : f32
    %a = tensor.extract %x[%i] : tensor<70xf32>
    %b = tensor.extract %y[%i] : tensor<70xf32>
    %push = arith.addf %time, %a : f32
    %kept = arith.mulf %last, %b : f32
    %now = arith.addf %kept, %push : f32
    %next = tensor.insert %now into %all[%i] : tensor<70xf32>
    scf.yield %next, %now : tensor<70xf32>, f32
  }
  return %z#0 : tensor<70xf32>
}

func.func @images(%x: tensor<1x16x16x16xf32>, %y: tensor<1x16x16x16xf32>) -> tensor<1x16x14x14xf32> {
  %zeros = arith.constant dense<0.0> : tensor<1x16x14x14xf32>
  %filter = arith.constant dense<0.3> : tensor<16x16x3x3xf32>
  %both = arith.mulf %x, %y : tensor<1x16x16x16xf32>
  %z = linalg.conv_2d_nchw_fchw ins(%both, %filter : tensor<1x16x16x16xf32>, tensor<16x16x3x3xf32>)
      outs(%zeros : tensor<1x16x14x14xf32>) -> tensor<1x16x14x14xf32>
  return %z : tensor<1x16x14x14xf32>
}
