// RUN: vmap-test-primitives %s

func.func @layer_norm(
    %x: tensor<2x3xf32>, %scale: tensor<3xf32>, %bias: tensor<3xf32>)
    -> (tensor<2x3xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
    attributes {row.names = ["LayerNorm"], row.family = "native-batch"} {
  %y:3 = vmap.layer_norm %x, %scale, %bias
      : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x3xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x1xf32>, tensor<2x1xf32>
}

func.func @layer_norm_axes(
    %x: tensor<2x3x4xf32>, %scale: tensor<3x4xf32>, %bias: tensor<3x4xf32>)
    -> (tensor<2x3x4xf32>, tensor<2x3x1xf32>, tensor<2x3x1xf32>) {
  %y:3 = vmap.layer_norm %x, %scale, %bias
      {begin_norm_axis = -1, begin_params_axis = 1, epsilon = 0.125}
      : (tensor<2x3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>)
      -> (tensor<2x3x4xf32>, tensor<2x3x1xf32>, tensor<2x3x1xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3x4xf32>, tensor<2x3x1xf32>, tensor<2x3x1xf32>
}

func.func @layer_norm_grad(
    %x: tensor<2x3x4xf32>, %dy: tensor<2x3x4xf32>,
    %variance: tensor<2x1x1xf32> {row.range = [0.5, 2.0]}, %mean: tensor<2x1x1xf32> {row.recorded},
    %scale: tensor<4xf32>)
    -> (tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>)
    attributes {row.names = ["LayerNormGrad"], row.family = "native-batch"} {
  %y:3 = vmap.layer_norm_grad %x, %dy, %variance, %mean, %scale {begin_params_axis = 2}
      : (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>, tensor<4xf32>)
      -> (tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @batch_norm(
    %x: tensor<2x3x2x2xf32>, %scale: tensor<3xf32>, %bias: tensor<3xf32>, %mean: tensor<3xf32>,
    %variance: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> tensor<2x3x2x2xf32>
    attributes {row.names = ["BatchNorm"], row.family = "native-batch"} {
  %y = vmap.batch_norm %x, %scale, %bias, %mean, %variance
      : (tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> tensor<2x3x2x2xf32>
  return %y : tensor<2x3x2x2xf32>
}

func.func @batch_norm_training(
    %x: tensor<4x3xf32>, %scale: tensor<3xf32>, %bias: tensor<3xf32>, %mean: tensor<3xf32>,
    %variance: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %y:5 = vmap.batch_norm %x, %scale, %bias, %mean, %variance
      {is_training = true, momentum = 0.25, epsilon = 0.125}
      : (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %y#0, %y#1, %y#2, %y#3, %y#4
      : tensor<4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @batch_norm_nhwc(
    %x: tensor<2x2x2x3xf32>, %scale: tensor<3xf32>, %bias: tensor<3xf32>, %mean: tensor<3xf32>,
    %variance: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %y:5 = vmap.batch_norm %x, %scale, %bias, %mean, %variance
      {is_training = true, data_format = "NHWC"}
      : (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
  return %y#0, %y#1, %y#2, %y#3, %y#4
      : tensor<2x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @batch_norm_grad(
    %dy: tensor<2x3x2x2xf32>, %x: tensor<2x3x2x2xf32>, %scale: tensor<3xf32>, %mean: tensor<3xf32>,
    %variance: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>)
    attributes {row.names = ["BatchNormGrad"], row.family = "native-batch"} {
  %y:3 = vmap.batch_norm_grad %dy, %x, %scale, %mean, %variance {is_training = true}
      : (tensor<2x3x2x2xf32>, tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3x2x2xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @batch_norm_grad_frozen(
    %dy: tensor<2x3x4xf32>, %x: tensor<2x3x4xf32>, %scale: tensor<4xf32>, %mean: tensor<4xf32>,
    %variance: tensor<4xf32> {row.range = [0.5, 2.0]})
    -> (tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %y:3 = vmap.batch_norm_grad %dy, %x, %scale, %mean, %variance
      {epsilon = 0.125, data_format = "NHWC"}
      : (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
      -> (tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @instance_norm(
    %x: tensor<2x3x4xf32>, %scale: tensor<3xf32>, %bias: tensor<3xf32>, %mean: tensor<3xf32>,
    %variance: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["InstanceNorm"], row.family = "native-batch"} {
  %y:5 = vmap.instance_norm %x, %scale, %bias, %mean, %variance
      : (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2, %y#3, %y#4
      : tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @lrn(%x: tensor<2x5x1x3xf32>) -> tensor<2x5x1x3xf32>
    attributes {row.names = ["LRN"], row.family = "fold-into-leading"} {
  %y = vmap.lrn %x : (tensor<2x5x1x3xf32>) -> tensor<2x5x1x3xf32>
  return %y : tensor<2x5x1x3xf32>
}

func.func @lrn_grad(%dy: tensor<2x5x1x3xf32>, %x: tensor<2x5x1x3xf32>) -> tensor<2x5x1x3xf32>
    attributes {row.names = ["LRNGrad"], row.family = "fold-into-leading"} {
  %y = vmap.lrn_grad %dy, %x {depth_radius = 1, bias = 1.5, alpha = 0.5, beta = 0.75}
      : (tensor<2x5x1x3xf32>, tensor<2x5x1x3xf32>) -> tensor<2x5x1x3xf32>
  return %y : tensor<2x5x1x3xf32>
}

func.func @batch_norm_grad_grad(%dy: tensor<2x3x4xf32>, %x: tensor<2x3x4xf32> {row.recorded},
    %scale: tensor<3xf32>, %mean: tensor<3xf32> {row.recorded},
    %variance: tensor<3xf32> {row.recorded}, %ddx: tensor<2x3x4xf32>, %ddscale: tensor<3xf32>,
    %ddbias: tensor<3xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3xf32>)
    attributes {row.names = ["BatchNormGradGrad"], row.family = "native-batch", row.types = [f64]} {
  %ddy, %dx, %dscale = vmap.batch_norm_grad_grad %dy, %x, %scale, %mean, %variance, %ddx, %ddscale, %ddbias
      {is_training = true, epsilon = 0.125}
      : (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
      tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3xf32>)
  return %ddy, %dx, %dscale : tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3xf32>
}

func.func @batch_norm_grad_grad_frozen(%dy: tensor<2x4x3xf32>, %x: tensor<2x4x3xf32>,
    %scale: tensor<3xf32>, %mean: tensor<3xf32>, %variance: tensor<3xf32> {row.range = [0.5, 2.0]},
    %ddx: tensor<2x4x3xf32>, %ddscale: tensor<3xf32>, %ddbias: tensor<3xf32>)
    -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<3xf32>)
    attributes {row.types = [f16]} {
  %ddy, %dx, %dscale = vmap.batch_norm_grad_grad %dy, %x, %scale, %mean, %variance, %ddx, %ddscale, %ddbias
      {data_format = "NHWC"}
      : (tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>,
      tensor<2x4x3xf32>, tensor<3xf32>, tensor<3xf32>)
      -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<3xf32>)
  return %ddy, %dx, %dscale : tensor<2x4x3xf32>, tensor<2x4x3xf32>, tensor<3xf32>
}

func.func @instance_norm_grad(%dy: tensor<2x3x4xf32>, %x: tensor<2x3x4xf32> {row.recorded},
    %scale: tensor<3xf32>, %mean: tensor<2x3xf32> {row.recorded},
    %variance: tensor<2x3xf32> {row.recorded})
    -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>)
    attributes {row.names = ["InstanceNormGrad"], row.family = "native-batch", row.types = [f16]} {
  %dx, %dscale, %dbias = vmap.instance_norm_grad %dy, %x, %scale, %mean, %variance
      : (tensor<2x3x4xf32>, tensor<2x3x4xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
      -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>)
  return %dx, %dscale, %dbias : tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>
}

func.func @renorm(%x: tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x4xf32>)
    attributes {row.names = ["Renorm"], row.family = "native-batch"} {
  %y0 = vmap.renorm %x {axis = 1, max_norm = 1.625} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %y1 = vmap.renorm %x {axis = -1, max_norm = 3.0, p = 1.0}
      : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y0, %y1 : tensor<2x3x4xf32>, tensor<2x3x4xf32>
}

func.func @renorm_orders(%x: tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xf32>)
    attributes {row.types = []} {
  %y0 = vmap.renorm %x {max_norm = 0.875, p = 7.5} : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %y1 = vmap.renorm %x {max_norm = 0.75, p = 0x7FF0000000000000 : f64}
      : (tensor<3x4xf32>) -> tensor<3x4xf32>
  return %y0, %y1 : tensor<3x4xf32>, tensor<3x4xf32>
}
