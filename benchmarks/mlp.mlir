// A three-layer perceptron on one input.
// --in-axes=0,none,none,none
func.func @mlp(%x: tensor<784xf32>, %w1: tensor<784x512xf32>, %w2: tensor<512x512xf32>,
    %w3: tensor<512x10xf32>) -> tensor<10xf32> {
  %z1 = vmap.matmul %x, %w1 : (tensor<784xf32>, tensor<784x512xf32>) -> tensor<512xf32>
  %h1 = vmap.relu %z1 : (tensor<512xf32>) -> tensor<512xf32>
  %z2 = vmap.matmul %h1, %w2 : (tensor<512xf32>, tensor<512x512xf32>) -> tensor<512xf32>
  %h2 = vmap.relu %z2 : (tensor<512xf32>) -> tensor<512xf32>
  %logits = vmap.matmul %h2, %w3 : (tensor<512xf32>, tensor<512x10xf32>) -> tensor<10xf32>
  %y = vmap.softmax %logits : (tensor<10xf32>) -> tensor<10xf32>
  return %y : tensor<10xf32>
}
