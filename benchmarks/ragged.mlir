// A layer that is applied to each row.
// --in-axes=ragged,none --out-axes=ragged --func=layer
func.func @layer(%x: tensor<?x256xf32>, %w: tensor<256x256xf32>) -> tensor<?x256xf32> {
  %y = vmap.matmul %x, %w : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<?x256xf32>
  return %y : tensor<?x256xf32>
}

// A transformer block on one sequence: four heads of 64, and a perceptron of 1024.
// --in-axes=ragged,none... --out-axes=ragged --func=block
func.func @block(%x: tensor<?x256xf32>, %gamma: tensor<256xf32>, %beta: tensor<256xf32>,
    %wq: tensor<256x256xf32>, %wk: tensor<256x256xf32>, %wv: tensor<256x256xf32>,
    %wo: tensor<256x256xf32>, %w1: tensor<256x1024xf32>, %w2: tensor<1024x256xf32>)
    -> tensor<?x256xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %x, %c0 : tensor<?x256xf32>
  %h = func.call @normalize(%x, %gamma, %beta)
      : (tensor<?x256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<?x256xf32>
  %q = func.call @heads(%h, %wq) : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<4x?x64xf32>
  %k = func.call @heads(%h, %wk) : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<4x?x64xf32>
  %v = func.call @heads(%h, %wv) : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<4x?x64xf32>

  %scores = vmap.matmul %q, %k {transpose_b = true}
      : (tensor<4x?x64xf32>, tensor<4x?x64xf32>) -> tensor<4x?x?xf32>
  %eighth = arith.constant 0.125 : f32
  %scale = tensor.splat %eighth[%length, %length] : tensor<4x?x?xf32>
  %scaled = arith.mulf %scores, %scale : tensor<4x?x?xf32>
  %weights = vmap.softmax %scaled : (tensor<4x?x?xf32>) -> tensor<4x?x?xf32>
  %mixed = vmap.matmul %weights, %v : (tensor<4x?x?xf32>, tensor<4x?x64xf32>) -> tensor<4x?x64xf32>
  %empty = tensor.empty(%length) : tensor<?x4x64xf32>
  %tokens = linalg.transpose ins(%mixed : tensor<4x?x64xf32>) outs(%empty : tensor<?x4x64xf32>)
      permutation = [1, 0, 2]
  %joined = tensor.collapse_shape %tokens [[0], [1, 2]] : tensor<?x4x64xf32> into tensor<?x256xf32>
  %attended = vmap.matmul %joined, %wo : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<?x256xf32>
  %x1 = arith.addf %x, %attended : tensor<?x256xf32>

  %h1 = func.call @normalize(%x1, %gamma, %beta)
      : (tensor<?x256xf32>, tensor<256xf32>, tensor<256xf32>) -> tensor<?x256xf32>
  %wide = vmap.matmul %h1, %w1 : (tensor<?x256xf32>, tensor<256x1024xf32>) -> tensor<?x1024xf32>
  %active = vmap.gelu %wide : (tensor<?x1024xf32>) -> tensor<?x1024xf32>
  %narrow = vmap.matmul %active, %w2 : (tensor<?x1024xf32>, tensor<1024x256xf32>) -> tensor<?x256xf32>
  %y = arith.addf %x1, %narrow : tensor<?x256xf32>
  return %y : tensor<?x256xf32>
}

func.func private @normalize(%x: tensor<?x256xf32>, %gamma: tensor<256xf32>,
    %beta: tensor<256xf32>) -> tensor<?x256xf32> {
  %y, %mean, %variance = vmap.layer_norm %x, %gamma, %beta
      {begin_norm_axis = 1, begin_params_axis = 1, epsilon = 1.0e-5}
      : (tensor<?x256xf32>, tensor<256xf32>, tensor<256xf32>)
      -> (tensor<?x256xf32>, tensor<?x1xf32>, tensor<?x1xf32>)
  return %y : tensor<?x256xf32>
}

func.func private @heads(%x: tensor<?x256xf32>, %w: tensor<256x256xf32>) -> tensor<4x?x64xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %x, %c0 : tensor<?x256xf32>
  %y = vmap.matmul %x, %w : (tensor<?x256xf32>, tensor<256x256xf32>) -> tensor<?x256xf32>
  %split = tensor.expand_shape %y [[0], [1, 2]] output_shape [%length, 4, 64]
      : tensor<?x256xf32> into tensor<?x4x64xf32>
  %empty = tensor.empty(%length) : tensor<4x?x64xf32>
  %heads = linalg.transpose ins(%split : tensor<?x4x64xf32>) outs(%empty : tensor<4x?x64xf32>)
      permutation = [1, 0, 2]
  return %heads : tensor<4x?x64xf32>
}
