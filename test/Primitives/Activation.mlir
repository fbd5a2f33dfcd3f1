// RUN: vmap-test-primitives %s

func.func @relu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["ReLU"], row.family = "elementwise"} {
  %y = vmap.relu %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @relu_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["ReluGrad"], row.family = "elementwise"} {
  %y = vmap.relu_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @relu_integers(%x: tensor<2x3xi32> {row.range = [-3, 3]}) -> tensor<2x3xi32>
    attributes {row.types = [i8, i64]} {
  %y = vmap.relu %x : (tensor<2x3xi32>) -> tensor<2x3xi32>
  return %y : tensor<2x3xi32>
}

func.func @relu6(%x: tensor<2x3xf32> {row.range = [-4.0, 9.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["ReLU6"], row.family = "elementwise"} {
  %y = vmap.relu6 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @relu6_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 9.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["ReLU6Grad"], row.family = "elementwise"} {
  %y = vmap.relu6_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @elu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Elu"], row.family = "elementwise"} {
  %y = vmap.elu %x {alpha = 0.75} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @celu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["CeLU"], row.family = "elementwise"} {
  %y = vmap.celu %x {alpha = 1.5} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @selu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["SeLU"], row.family = "elementwise"} {
  %y = vmap.selu %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @gelu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["GeLU"], row.family = "elementwise"} {
  %y = vmap.gelu %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @gelu_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32> {
  %y = vmap.gelu_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @fast_gelu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["FastGeLU"], row.family = "elementwise"} {
  %y = vmap.gelu %x {approximation = "sigmoid"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @fast_gelu_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["FastGeLUGrad"], row.family = "elementwise"} {
  %y = vmap.gelu_grad %dy, %x {approximation = "sigmoid"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @exact_gelu(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32> {
  %y = vmap.gelu %x {approximation = "none"} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @exact_gelu_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32> {
  %y = vmap.gelu_grad %dy, %x {approximation = "none"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @sigmoid(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Sigmoid"], row.family = "elementwise"} {
  %y = vmap.sigmoid %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @tanh(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Tanh"], row.family = "elementwise"} {
  %y = math.tanh %x : tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @tanh_grad(%output: tensor<2x3xf32>, %dy: tensor<2x3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["TanhGrad"], row.family = "elementwise"} {
  %y = vmap.tanh_grad %output, %dy : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @softplus(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Softplus"], row.family = "elementwise"} {
  %y = vmap.softplus %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @softplus_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["SoftplusGrad"], row.family = "elementwise"} {
  %y = vmap.softplus_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @softsign(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Softsign"], row.family = "elementwise"} {
  %y = vmap.softsign %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @mish(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Mish"], row.family = "elementwise"} {
  %y = vmap.mish %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @far_out(%dy: tensor<2x3xf32>, %x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %y = vmap.mish %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %dx = vmap.gelu_grad %dy, %x {approximation = "sigmoid"}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y, %dx : tensor<2x3xf32>, tensor<2x3xf32>
}

func.func @hard_sigmoid(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["HSigmoid"], row.family = "elementwise"} {
  %y = vmap.hard_sigmoid %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @hard_swish(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["HSwish"], row.family = "elementwise"} {
  %y = vmap.hard_swish %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @hard_swish_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-4.0, 4.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["HSwishGrad"], row.family = "elementwise"} {
  %y = vmap.hard_swish_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @hard_shrink(%x: tensor<2x3xf32> {row.range = [-1.0, 1.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["HShrink"], row.family = "elementwise"} {
  %y = vmap.hard_shrink %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @soft_shrink(%x: tensor<2x3xf32> {row.range = [-1.0, 1.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["SoftShrink"], row.family = "elementwise"} {
  %y = vmap.soft_shrink %x {lambda = 0.25} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @shrink_grad(
    %dy: tensor<2x3xf32>, %x: tensor<2x3xf32> {row.range = [-1.0, 1.0]})
    -> tensor<2x3xf32>
    attributes {row.names = ["HShrinkGrad", "SoftShrinkGrad"], row.family = "elementwise"} {
  %y = vmap.shrink_grad %dy, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @softmax(%x: tensor<2x3xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["Softmax"], row.family = "shift-axis"} {
  %y = vmap.softmax %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @log_softmax(%x: tensor<2x3x4xf32> {row.range = [-4.0, 4.0]}) -> tensor<2x3x4xf32>
    attributes {row.names = ["LogSoftmax"], row.family = "shift-axis"} {
  %y = vmap.log_softmax %x {axis = 1} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

func.func @log_softmax_grad(
    %output: tensor<3x2xf32> {row.range = [-3.0, 0.0]}, %dy: tensor<3x2xf32>)
    -> tensor<3x2xf32>
    attributes {row.names = ["LogSoftmaxGrad"], row.family = "shift-axis"} {
  %y = vmap.log_softmax_grad %output, %dy {axis = -2}
      : (tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}
