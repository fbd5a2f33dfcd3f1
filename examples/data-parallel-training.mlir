// Data-parallel training of a logistic regression, with each example's gradient clipped to the
// norm %clip. It is written for one example, and runs on one process or on many:
//
//   mpirun -n 4 vmap-run --mpi examples/data-parallel-training.mlir \
//     --in-axes=0,0,none... --out-axes=none --input=x.npy --input=label.npy --input=w.npy \
//     --input=clip.npy --output=trained.npy --output=loss.npy
//
// A rank keeps its own examples. In each step only the mean gradient and the mean loss travel.

func.func @train(%x: tensor<16xf32>, %label: f32, %start: tensor<16xf32>, %clip: f32)
    -> (tensor<16xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %steps = arith.constant 50 : index
  %zero = arith.constant 0.0 : f32
  %trained:2 = scf.for %step = %c0 to %steps step %c1 iter_args(%w = %start, %last = %zero)
      -> (tensor<16xf32>, f32) {
    %gradient, %loss = func.call @gradient(%x, %label, %w)
        : (tensor<16xf32>, f32, tensor<16xf32>) -> (tensor<16xf32>, f32)
    %clipped = func.call @clip(%gradient, %clip) : (tensor<16xf32>, f32) -> tensor<16xf32>
    %mean = vmap.batch_reduce mean %clipped : tensor<16xf32>
    %mean_loss = vmap.batch_reduce mean %loss : f32
    %next = arith.subf %w, %mean : tensor<16xf32>
    scf.yield %next, %mean_loss : tensor<16xf32>, f32
  }
  return %trained#0, %trained#1 : tensor<16xf32>, f32
}

// The loss is log(1 + exp(-label * x.w)), for a label of 1 or -1.
func.func private @gradient(%x: tensor<16xf32>, %label: f32, %w: tensor<16xf32>)
    -> (tensor<16xf32>, f32) {
  %one = arith.constant 1.0 : f32
  %score = func.call @dot(%x, %w) : (tensor<16xf32>, tensor<16xf32>) -> f32
  %opposite = arith.negf %label : f32
  %error = arith.mulf %opposite, %score : f32
  %odds = math.exp %error : f32
  %loss = math.log1p %odds : f32
  %total = arith.addf %one, %odds : f32
  %chance = arith.divf %odds, %total : f32
  %slope = arith.mulf %opposite, %chance : f32
  %slopes = tensor.splat %slope : tensor<16xf32>
  %gradient = arith.mulf %slopes, %x : tensor<16xf32>
  return %gradient, %loss : tensor<16xf32>, f32
}

func.func private @clip(%gradient: tensor<16xf32>, %clip: f32) -> tensor<16xf32> {
  %square = func.call @dot(%gradient, %gradient) : (tensor<16xf32>, tensor<16xf32>) -> f32
  %norm = math.sqrt %square : f32
  %divisor = arith.maximumf %norm, %clip : f32
  %scale = arith.divf %clip, %divisor : f32
  %scales = tensor.splat %scale : tensor<16xf32>
  %clipped = arith.mulf %gradient, %scales : tensor<16xf32>
  return %clipped : tensor<16xf32>
}

func.func private @dot(%a: tensor<16xf32>, %b: tensor<16xf32>) -> f32 {
  %product = vmap.matmul %a, %b : (tensor<16xf32>, tensor<16xf32>) -> tensor<f32>
  %dot = tensor.extract %product[] : tensor<f32>
  return %dot : f32
}
