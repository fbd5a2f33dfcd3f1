// RUN: vmap-test-primitives %s

func.func @gradient_descent(
    %var: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]}, %grad: tensor<2x3xf32>)
    -> tensor<2x3xf32>
    attributes {row.names = ["ApplyGradientDescent"], row.family = "state-update"} {
  %y = vmap.gradient_descent %var, %lr, %grad
      : (tensor<2x3xf32>, tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @proximal_gradient_descent(
    %var: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]},
    %l1: tensor<f32> {row.range = [0.0625, 0.25]}, %l2: tensor<f32> {row.range = [0.125, 1.0]},
    %grad: tensor<2x3xf32>)
    -> tensor<2x3xf32>
    attributes {row.names = ["ApplyProximalGradientDescent"], row.family = "state-update"} {
  %y = vmap.proximal_gradient_descent %var, %lr, %l1, %l2, %grad
      : (tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @power_sign(
    %var: tensor<2x3xf32>, %m: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]},
    %logbase: tensor<f32> {row.range = [0.125, 1.0]},
    %sign_decay: tensor<f32> {row.range = [0.125, 1.0]},
    %beta: tensor<f32> {row.range = [0.5, 0.9375]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyPowerSign"], row.family = "state-update"} {
  %y:2 = vmap.power_sign %var, %m, %lr, %logbase, %sign_decay, %beta, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>,
         tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1 : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adam(
    %var: tensor<2x3xf32>, %m: tensor<2x3xf32>, %v: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %beta1_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %beta1: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["Adam"], row.family = "state-update"} {
  %y:3 = vmap.adam %var, %m, %v, %beta1_power, %beta2_power, %lr, %beta1, %beta2, %epsilon, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adam_nesterov(
    %var: tensor<2x3xf32>, %m: tensor<2x3xf32>, %v: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %beta1_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %beta1: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %y:3 = vmap.adam %var, %m, %v, %beta1_power, %beta2_power, %lr, %beta1, %beta2, %epsilon, %grad
      {use_nesterov = true}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @amsgrad(
    %var: tensor<2x3xf32>, %m: tensor<2x3xf32>, %v: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %v_max: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %beta1_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %beta1: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyAdamWithAmsgrad", "ApplyAdamWithAmsgradV2"], row.family = "state-update"} {
  %y:4 = vmap.amsgrad %var, %m, %v, %v_max, %beta1_power, %beta2_power, %lr, %beta1, %beta2, %epsilon, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2, %y#3
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adamax(
    %var: tensor<2x3xf32>, %m: tensor<2x3xf32>, %v: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %beta1_power: tensor<f32> {row.range = [0.5, 0.9375]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %beta1: tensor<f32> {row.range = [0.5, 0.9375]},
    %beta2: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyAdaMax"], row.family = "state-update"} {
  %y:3 = vmap.adamax %var, %m, %v, %beta1_power, %lr, %beta1, %beta2, %epsilon, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adadelta(
    %var: tensor<2x3xf32>, %accum: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %accum_update: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %rho: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyAdadelta"], row.family = "state-update"} {
  %y:3 = vmap.adadelta %var, %accum, %accum_update, %lr, %rho, %epsilon, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
         tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @rms_prop(
    %var: tensor<2x3xf32>, %mean_square: tensor<2x3xf32> {row.range = [0.5, 2.0]},
    %moment: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]}, %grad: tensor<2x3xf32>,
    %decay: tensor<f32> {row.range = [0.5, 0.9375]},
    %momentum: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyRMSProp"], row.family = "state-update"} {
  %y:3 = vmap.rms_prop %var, %mean_square, %moment, %lr, %grad, %decay, %momentum, %epsilon
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<2x3xf32>,
         tensor<f32>, tensor<f32>, tensor<f32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @centered_rms_prop(
    %var: tensor<2x3xf32>, %mean_grad: tensor<2x3xf32> {row.range = [-0.25, 0.25]},
    %mean_square: tensor<2x3xf32> {row.range = [0.5, 2.0]}, %moment: tensor<2x3xf32>,
    %grad: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]},
    %decay: tensor<f32> {row.range = [0.5, 0.9375]},
    %momentum: tensor<f32> {row.range = [0.5, 0.9375]},
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyCenteredRMSProp"], row.family = "state-update"} {
  %y:4 = vmap.centered_rms_prop %var, %mean_grad, %mean_square, %moment, %grad, %lr, %decay, %momentum, %epsilon
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
         tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2, %y#3
      : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adagrad(
    %var: tensor<2x3xf32>, %accum: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %grad: tensor<2x3xf32>,
    %epsilon: tensor<f32> {row.range = [0.0625, 0.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyAdagradV2"], row.family = "state-update"} {
  %y:2 = vmap.adagrad %var, %accum, %lr, %grad, %epsilon
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<2x3xf32>, tensor<f32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1 : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @proximal_adagrad(
    %var: tensor<2x3xf32>, %accum: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %l1: tensor<f32> {row.range = [0.0625, 0.25]},
    %l2: tensor<f32> {row.range = [0.125, 1.0]}, %grad: tensor<2x3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyProximalAdagrad"], row.family = "state-update"} {
  %y:2 = vmap.proximal_adagrad %var, %accum, %lr, %l1, %l2, %grad
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<2x3xf32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1 : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @adagrad_da(
    %var: tensor<2x3xf32>, %grad_sum: tensor<2x3xf32>,
    %accum: tensor<2x3xf32> {row.range = [0.125, 1.0]}, %grad: tensor<2x3xf32>,
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %l1: tensor<f32> {row.range = [0.0625, 0.25]},
    %l2: tensor<f32> {row.range = [0.125, 1.0]}, %step: tensor<i32> {row.range = [1, 3]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyAdagradDA"], row.family = "state-update"} {
  %y:3 = vmap.adagrad_da %var, %grad_sum, %accum, %grad, %lr, %l1, %l2, %step
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<i32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @ftrl(
    %var: tensor<2x3xf32>, %accum: tensor<2x3xf32> {row.range = [0.125, 1.0]},
    %linear: tensor<2x3xf32>, %grad: tensor<2x3xf32>, %lr: tensor<f32> {row.range = [0.125, 1.0]},
    %l1: tensor<f32> {row.range = [0.0625, 0.25]}, %l2: tensor<f32> {row.range = [0.125, 1.0]},
    %lr_power: tensor<f32> {row.range = [-0.75, -0.25]})
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
    attributes {row.names = ["ApplyFtrl"], row.family = "state-update"} {
  %y:3 = vmap.ftrl %var, %accum, %linear, %grad, %lr, %l1, %l2, %lr_power
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>,
         tensor<f32>, tensor<f32>, tensor<f32>)
      -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// Indices repeat, and some lie outside the table.
func.func @sparse_adagrad(
    %var: tensor<4x2xf32>, %accum: tensor<4x2xf32> {row.range = [0.125, 1.0]},
    %grad: tensor<3x2xf32>, %indices: tensor<3xi32> {row.range = [-1, 4]},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %epsilon: tensor<f32> {row.range = [0.0625, 0.25]})
    -> (tensor<4x2xf32>, tensor<4x2xf32>)
    attributes {row.names = ["SparseApplyAdagrad", "SparseApplyAdagradV2"], row.family = "native-batch"} {
  %y:2 = vmap.sparse_adagrad %var, %accum, %grad, %indices, %lr, %epsilon
      : (tensor<4x2xf32>, tensor<4x2xf32>, tensor<3x2xf32>, tensor<3xi32>, tensor<f32>, tensor<f32>)
      -> (tensor<4x2xf32>, tensor<4x2xf32>)
  return %y#0, %y#1 : tensor<4x2xf32>, tensor<4x2xf32>
}

func.func @sparse_adagrad_frozen(
    %var: tensor<4x2xf32>, %accum: tensor<4x2xf32> {row.range = [0.125, 1.0]},
    %grad: tensor<3x2xf32>, %indices: tensor<3xi32> {row.distinct},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %epsilon: tensor<f32> {row.range = [0.0625, 0.25]})
    -> (tensor<4x2xf32>, tensor<4x2xf32>) {
  %y:2 = vmap.sparse_adagrad %var, %accum, %grad, %indices, %lr, %epsilon {update_slots = false}
      : (tensor<4x2xf32>, tensor<4x2xf32>, tensor<3x2xf32>, tensor<3xi32>, tensor<f32>, tensor<f32>)
      -> (tensor<4x2xf32>, tensor<4x2xf32>)
  return %y#0, %y#1 : tensor<4x2xf32>, tensor<4x2xf32>
}

func.func @sparse_ftrl(
    %var: tensor<4x2xf32>, %accum: tensor<4x2xf32> {row.range = [0.125, 1.0]},
    %linear: tensor<4x2xf32>, %grad: tensor<3x2xf32>, %indices: tensor<3xi32> {row.distinct},
    %lr: tensor<f32> {row.range = [0.125, 1.0]}, %l1: tensor<f32> {row.range = [0.0625, 0.25]},
    %l2: tensor<f32> {row.range = [0.125, 1.0]},
    %lr_power: tensor<f32> {row.range = [-0.75, -0.25]})
    -> (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>)
    attributes {row.names = ["SparseApplyFtrl"], row.family = "native-batch"} {
  %y:3 = vmap.sparse_ftrl %var, %accum, %linear, %grad, %indices, %lr, %l1, %l2, %lr_power
      : (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>, tensor<3x2xf32>, tensor<3xi32>,
         tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>)
      -> (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>)
  return %y#0, %y#1, %y#2 : tensor<4x2xf32>, tensor<4x2xf32>, tensor<4x2xf32>
}
