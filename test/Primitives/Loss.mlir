// RUN: vmap-test-primitives %s

func.func @bce_with_logits_loss(
    %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]},
    %target: tensor<2x3xf32> {row.range = [0.0, 1.0]},
    %weight: tensor<2x1xf32> {row.range = [0.5, 2.0]},
    %pos_weight: tensor<3xf32> {row.range = [0.5, 2.0]})
    -> (tensor<f32>, tensor<f32>, tensor<2x3xf32>)
    attributes {row.names = ["BCEWithLogitsLoss"], row.family = "native-batch"} {
  %mean = vmap.bce_with_logits_loss %x, %target weight(%weight) pos_weight(%pos_weight)
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1xf32>, tensor<3xf32>) -> tensor<f32>
  %sum = vmap.bce_with_logits_loss %x, %target pos_weight(%pos_weight) {reduction = "sum"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<f32>
  %none = vmap.bce_with_logits_loss %x, %target weight(%weight) {reduction = "none"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %mean, %sum, %none : tensor<f32>, tensor<f32>, tensor<2x3xf32>
}

func.func @bce_of_scalars(
    %x: tensor<f32> {row.range = [-4.0, 4.0]}, %target: tensor<f32> {row.range = [0.0, 1.0]})
    -> tensor<f32> {
  %mean = vmap.bce_with_logits_loss %x, %target
      : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %mean : tensor<f32>
}

func.func @kl_div_loss(
    %x: tensor<2x3xf32> {row.range = [-3.0, 0.0]},
    %target: tensor<2x3xf32> {row.range = [0.0, 1.0]})
    -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>)
    attributes {row.names = ["KLDivLoss"], row.family = "native-batch"} {
  %mean = vmap.kl_div_loss %x, %target
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<f32>
  %batchmean = vmap.kl_div_loss %x, %target {reduction = "batchmean"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<f32>
  %sum = vmap.kl_div_loss %x, %target {reduction = "sum"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<f32>
  %none = vmap.kl_div_loss %x, %target {reduction = "none"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %mean, %batchmean, %sum, %none : tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>
}

func.func @kl_div_loss_grad(
    %dy: tensor<f32>, %each_dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-3.0, 0.0]},
    %target: tensor<2x3xf32> {row.range = [0.0, 1.0]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["KLDivLossGrad"], row.family = "native-batch"} {
  %mean = vmap.kl_div_loss_grad %dy, %x, %target
      : (tensor<f32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %batchmean = vmap.kl_div_loss_grad %dy, %x, %target {reduction = "batchmean"}
      : (tensor<f32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %sum = vmap.kl_div_loss_grad %dy, %x, %target {reduction = "sum"}
      : (tensor<f32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %none = vmap.kl_div_loss_grad %each_dy, %x, %target {reduction = "none"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %mean, %batchmean, %sum, %none
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @smooth_l1_loss(
    %x: tensor<2x3xf32>, %target: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<f32>, tensor<f32>)
    attributes {row.names = ["SmoothL1Loss"], row.family = "native-batch"} {
  %none = vmap.smooth_l1_loss %x, %target {beta = 0.5}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %mean = vmap.smooth_l1_loss %x, %target {beta = 0.5, reduction = "mean"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<f32>
  %sum = vmap.smooth_l1_loss %x, %target {beta = 0.5, reduction = "sum"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<f32>
  return %none, %mean, %sum : tensor<2x3xf32>, tensor<f32>, tensor<f32>
}

func.func @smooth_l1_loss_grad(
    %x: tensor<2x3xf32>, %target: tensor<2x3xf32>, %dy: tensor<f32>, %each_dy: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["SmoothL1LossGrad"], row.family = "native-batch"} {
  %none = vmap.smooth_l1_loss_grad %x, %target, %each_dy
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %mean = vmap.smooth_l1_loss_grad %x, %target, %dy {reduction = "mean"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %sum = vmap.smooth_l1_loss_grad %x, %target, %dy {reduction = "sum"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %none, %mean, %sum : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @nll_loss(
    %x: tensor<3x4xf32> {row.range = [-3.0, 0.0]}, %labels: tensor<3xi32>,
    %weight: tensor<4xf32> {row.range = [0.5, 2.0]})
    -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>, tensor<f32>) {
  %mean:2 = vmap.nll_loss %x, %labels, %weight
      : (tensor<3x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  %sum:2 = vmap.nll_loss %x, %labels, %weight {reduction = "sum"}
      : (tensor<3x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  %none:2 = vmap.nll_loss %x, %labels, %weight {reduction = "none"}
      : (tensor<3x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<f32>)
  return %mean#0, %mean#1, %sum#0, %sum#1, %none#0, %none#1
      : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<3xf32>, tensor<f32>
}

func.func @nll_loss_ignored(
    %x: tensor<3x4xf32> {row.range = [-3.0, 0.0]}, %labels: tensor<3xi32>,
    %weight: tensor<4xf32> {row.range = [0.5, 2.0]})
    -> (tensor<f32>, tensor<3xf32>) attributes {row.types = []} {
  %mean:2 = vmap.nll_loss %x, %labels, %weight
      : (tensor<3x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<f32>, tensor<f32>)
  %none:2 = vmap.nll_loss %x, %labels, %weight {reduction = "none"}
      : (tensor<3x4xf32>, tensor<3xi32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<f32>)
  return %mean#0, %none#0 : tensor<f32>, tensor<3xf32>
}

func.func @nll_loss_grad(
    %x: tensor<3x4xf32> {row.range = [-3.0, 0.0]}, %labels: tensor<3xi32>,
    %weight: tensor<4xf32> {row.range = [0.5, 2.0]}, %total: tensor<f32> {row.range = [0.5, 2.0]},
    %dy: tensor<f32>, %each_dy: tensor<3xf32>)
    -> (tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>)
    attributes {row.names = ["NLLLossGrad"], row.family = "native-batch"} {
  %mean = vmap.nll_loss_grad %x, %dy, %labels, %weight, %total {ignore_index = 2}
      : (tensor<3x4xf32>, tensor<f32>, tensor<3xi32>, tensor<4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %sum = vmap.nll_loss_grad %x, %dy, %labels, %weight, %total {ignore_index = 2, reduction = "sum"}
      : (tensor<3x4xf32>, tensor<f32>, tensor<3xi32>, tensor<4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %none = vmap.nll_loss_grad %x, %each_dy, %labels, %weight, %total {ignore_index = 2, reduction = "none"}
      : (tensor<3x4xf32>, tensor<3xf32>, tensor<3xi32>, tensor<4xf32>, tensor<f32>) -> tensor<3x4xf32>
  return %mean, %sum, %none : tensor<3x4xf32>, tensor<3x4xf32>, tensor<3x4xf32>
}
