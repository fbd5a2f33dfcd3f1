// One perceptron of an ensemble, on inputs that all of them see.
// --in-axes=none,0,0,0
func.func @ensemble(%x: tensor<32x128xf32>, %w1: tensor<128x256xf32>, %w2: tensor<256x256xf32>,
    %w3: tensor<256x10xf32>) -> tensor<32x10xf32> {
  %z1 = vmap.matmul %x, %w1 : (tensor<32x128xf32>, tensor<128x256xf32>) -> tensor<32x256xf32>
  %h1 = vmap.relu %z1 : (tensor<32x256xf32>) -> tensor<32x256xf32>
  %z2 = vmap.matmul %h1, %w2 : (tensor<32x256xf32>, tensor<256x256xf32>) -> tensor<32x256xf32>
  %h2 = vmap.relu %z2 : (tensor<32x256xf32>) -> tensor<32x256xf32>
  %logits = vmap.matmul %h2, %w3 : (tensor<32x256xf32>, tensor<256x10xf32>) -> tensor<32x10xf32>
  %y = vmap.softmax %logits : (tensor<32x10xf32>) -> tensor<32x10xf32>
  return %y : tensor<32x10xf32>
}
