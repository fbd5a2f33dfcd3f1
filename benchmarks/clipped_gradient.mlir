// The gradient of sum((tanh(x w1) w2 - y)^2) for one example, clipped to norm 1.
// --in-axes=0,0,none,none
#outer = {
  indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
  iterator_types = ["parallel", "parallel"]
}

func.func @clipped_gradient(%x: tensor<256xf32>, %y: tensor<10xf32>, %w1: tensor<256x128xf32>,
    %w2: tensor<128x10xf32>) -> (tensor<256x128xf32>, tensor<128x10xf32>) {
  %z = vmap.matmul %x, %w1 : (tensor<256xf32>, tensor<256x128xf32>) -> tensor<128xf32>
  %h = math.tanh %z : tensor<128xf32>
  %prediction = vmap.matmul %h, %w2 : (tensor<128xf32>, tensor<128x10xf32>) -> tensor<10xf32>
  %error = arith.subf %prediction, %y : tensor<10xf32>

  %dprediction = arith.addf %error, %error : tensor<10xf32>
  %dh = vmap.matmul %w2, %dprediction : (tensor<128x10xf32>, tensor<10xf32>) -> tensor<128xf32>
  %dz = vmap.tanh_grad %h, %dh : (tensor<128xf32>, tensor<128xf32>) -> tensor<128xf32>
  %empty1 = tensor.empty() : tensor<256x128xf32>
  %g1 = linalg.generic #outer ins(%x, %dz : tensor<256xf32>, tensor<128xf32>)
      outs(%empty1 : tensor<256x128xf32>) {
  ^bb0(%row: f32, %column: f32, %unused: f32):
    %product = arith.mulf %row, %column : f32
    linalg.yield %product : f32
  } -> tensor<256x128xf32>
  %empty2 = tensor.empty() : tensor<128x10xf32>
  %g2 = linalg.generic #outer ins(%h, %dprediction : tensor<128xf32>, tensor<10xf32>)
      outs(%empty2 : tensor<128x10xf32>) {
  ^bb0(%row: f32, %column: f32, %unused: f32):
    %product = arith.mulf %row, %column : f32
    linalg.yield %product : f32
  } -> tensor<128x10xf32>

  %squares1 = arith.mulf %g1, %g1 : tensor<256x128xf32>
  %squares2 = arith.mulf %g2, %g2 : tensor<128x10xf32>
  %sum1 = vmap.reduce %squares1 : (tensor<256x128xf32>) -> tensor<f32>
  %sum2 = vmap.reduce %squares2 : (tensor<128x10xf32>) -> tensor<f32>
  %sum = arith.addf %sum1, %sum2 : tensor<f32>
  %squared = tensor.extract %sum[] : tensor<f32>
  %norm = math.sqrt %squared : f32
  %one = arith.constant 1.0 : f32
  %divisor = arith.maximumf %one, %norm : f32
  %scale = arith.divf %one, %divisor : f32
  %scale1 = tensor.splat %scale : tensor<256x128xf32>
  %scale2 = tensor.splat %scale : tensor<128x10xf32>
  %clipped1 = arith.mulf %g1, %scale1 : tensor<256x128xf32>
  %clipped2 = arith.mulf %g2, %scale2 : tensor<128x10xf32>
  return %clipped1, %clipped2 : tensor<256x128xf32>, tensor<128x10xf32>
}
