// Trains four linear models with Adam, each from its own random start and at its own learning rate.
// @train is written for one model. It prints their losses before and after 200 steps.
//
//   vmap-run examples/adam-ensemble.mlir --check

!inputs = tensor<32x4xf32>
!targets = tensor<32xf32>
!weights = tensor<4xf32>
!scalar = tensor<f32>

func.func private @loss(%w: !weights, %x: !inputs, %y: !targets) -> (!scalar, !weights) {
  %one = arith.constant dense<1.0> : !scalar
  %prediction = vmap.matmul %x, %w : (!inputs, !weights) -> !targets
  %loss = vmap.smooth_l1_loss %prediction, %y {reduction = "mean"} : (!targets, !targets) -> !scalar
  %dprediction = vmap.smooth_l1_loss_grad %prediction, %y, %one {reduction = "mean"}
      : (!targets, !targets, !scalar) -> !targets
  %dw = vmap.matmul %dprediction, %x : (!targets, !inputs) -> !weights
  return %loss, %dw : !scalar, !weights
}

func.func private @train(%start: !weights, %rate: !scalar, %x: !inputs, %y: !targets) -> !weights {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 200 : index
  %zeros = arith.constant dense<0.0> : !weights
  %beta1 = arith.constant dense<0.9> : !scalar
  %beta2 = arith.constant dense<0.999> : !scalar
  %epsilon = arith.constant dense<1.0e-8> : !scalar
  %final:5 = scf.for %step = %c0 to %steps step %c1
      iter_args(%w = %start, %m = %zeros, %v = %zeros, %power1 = %beta1, %power2 = %beta2)
      -> (!weights, !weights, !weights, !scalar, !scalar) {
    %loss, %dw = func.call @loss(%w, %x, %y) : (!weights, !inputs, !targets) -> (!scalar, !weights)
    %next:3 = vmap.adam %w, %m, %v, %power1, %power2, %rate, %beta1, %beta2, %epsilon, %dw
        : (!weights, !weights, !weights, !scalar, !scalar, !scalar, !scalar, !scalar, !scalar,
           !weights) -> (!weights, !weights, !weights)
    %next1 = arith.mulf %power1, %beta1 : !scalar
    %next2 = arith.mulf %power2, %beta2 : !scalar
    scf.yield %next#0, %next#1, %next#2, %next1, %next2
        : !weights, !weights, !weights, !scalar, !scalar
  }
  return %final#0 : !weights
}

func.func @sweep() -> (tensor<4xf32>, tensor<4xf32>) {
  %key = arith.constant dense<[0, 1]> : tensor<2xi32>
  %truth = arith.constant dense<[3.0, -2.0, 4.0, 1.0]> : !weights
  %x = vmap.random_normal %key {dtype = f32, shape = array<i64: 32, 4>} : (tensor<2xi32>) -> !inputs
  %y = vmap.matmul %x, %truth : (!inputs, !weights) -> !targets

  %rates = arith.constant dense<[0.001, 0.003, 0.01, 0.02]> : tensor<4xf32>
  %losses:2 = vmap.map(%rates) in_axes <0> out_axes <0>
      : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%rate: !scalar):
    %index = vmap.axis_index
    %number = arith.index_cast %index : index to i64
    %model = tensor.from_elements %number : tensor<i64>
    %own_key = vmap.derive_key %key, %model : (tensor<2xi32>, tensor<i64>) -> tensor<2xi32>
    %start = vmap.random_normal %own_key {dtype = f32, shape = array<i64: 4>}
        : (tensor<2xi32>) -> !weights
    %w = func.call @train(%start, %rate, %x, %y) : (!weights, !scalar, !inputs, !targets) -> !weights
    %before:2 = func.call @loss(%start, %x, %y) : (!weights, !inputs, !targets) -> (!scalar, !weights)
    %after:2 = func.call @loss(%w, %x, %y) : (!weights, !inputs, !targets) -> (!scalar, !weights)
    vmap.yield %before#0, %after#0 : !scalar, !scalar
  }
  return %losses#0, %losses#1 : tensor<4xf32>, tensor<4xf32>
}
