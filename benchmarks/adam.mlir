// One step of Adam without bias correction, for one model of a sweep.
// --in-axes=0,0,0,0,0
!weights = tensor<65536xf32>

func.func @adam(%p: !weights, %m: !weights, %v: !weights, %g: !weights, %lr: f32)
    -> (!weights, !weights, !weights) {
  %beta1 = arith.constant dense<0.9> : !weights
  %rest1 = arith.constant dense<0.1> : !weights
  %old_m = arith.mulf %beta1, %m : !weights
  %added_m = arith.mulf %rest1, %g : !weights
  %new_m = arith.addf %old_m, %added_m : !weights

  %beta2 = arith.constant dense<0.999> : !weights
  %rest2 = arith.constant dense<0.001> : !weights
  %old_v = arith.mulf %beta2, %v : !weights
  %scaled_g = arith.mulf %rest2, %g : !weights
  %added_v = arith.mulf %scaled_g, %g : !weights
  %new_v = arith.addf %old_v, %added_v : !weights

  %epsilon = arith.constant dense<1.0e-8> : !weights
  %rate = tensor.splat %lr : !weights
  %root = math.sqrt %new_v : !weights
  %numerator = arith.mulf %rate, %new_m : !weights
  %denominator = arith.addf %root, %epsilon : !weights
  %step = arith.divf %numerator, %denominator : !weights
  %new_p = arith.subf %p, %step : !weights
  return %new_p, %new_m, %new_v : !weights, !weights, !weights
}
