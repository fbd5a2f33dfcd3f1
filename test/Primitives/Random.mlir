// RUN: vmap-test-primitives %s

// On an i64, this is the generator itself.
func.func @threefry(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %counter: tensor<i64> {row.range = [0, 1000]}) -> tensor<2xi32>
    attributes {row.types = []} {
  %words = vmap.derive_key %key, %counter
      : (tensor<2xi32>, tensor<i64>) -> tensor<2xi32>
  return %words : tensor<2xi32>
}

func.func @derive_key(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %data: tensor<3xi32> {row.range = [0, 100]}) -> tensor<3x2xi32>
    attributes {row.types = []} {
  %keys = vmap.derive_key %key, %data
      : (tensor<2xi32>, tensor<3xi32>) -> tensor<3x2xi32>
  return %keys : tensor<3x2xi32>
}

// An f64 takes other bits, and so is another number.
func.func @uniform(%key: tensor<2xi32> {row.range = [-1000000, 1000000]})
    -> tensor<2x3xf32>
    attributes {
      row.names = ["UniformReal"],
      row.family = "native-batch",
      row.types = [f16, bf16]} {
  %u = vmap.random_uniform %key {shape = array<i64: 2, 3>, dtype = f32}
      : (tensor<2xi32>) -> tensor<2x3xf32>
  return %u : tensor<2x3xf32>
}

func.func @uniform_f64(%key: tensor<2xi32> {row.range = [-1000000, 1000000]})
    -> tensor<f64>
    attributes {row.types = []} {
  %u = vmap.random_uniform %key {shape = array<i64>, dtype = f64}
      : (tensor<2xi32>) -> tensor<f64>
  return %u : tensor<f64>
}

func.func @normal(%key: tensor<2xi32> {row.range = [-1000000, 1000000]})
    -> tensor<2x3xf32>
    attributes {
      row.names = ["StandardNormal"],
      row.family = "native-batch",
      row.types = [f16, bf16]} {
  %z = vmap.random_normal %key {shape = array<i64: 2, 3>, dtype = f32}
      : (tensor<2xi32>) -> tensor<2x3xf32>
  return %z : tensor<2x3xf32>
}

func.func @uniform_int(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %low: tensor<i32> {row.range = [-9, 0]},
    %high: tensor<3xi32> {row.range = [-2, 99]}) -> tensor<2x3xi32>
    attributes {
      row.names = ["UniformInt"],
      row.family = "native-batch",
      row.types = []} {
  %n = vmap.random_int %key, %low, %high {shape = array<i64: 2, 3>}
      : (tensor<2xi32>, tensor<i32>, tensor<3xi32>) -> tensor<2x3xi32>
  return %n : tensor<2x3xi32>
}

func.func @uniform_i64(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %low: tensor<i64> {row.range = [-9, 0]},
    %high: tensor<i64> {row.range = [1, 99]}) -> tensor<8xi64>
    attributes {row.types = []} {
  %n = vmap.random_int %key, %low, %high {shape = array<i64: 8>}
      : (tensor<2xi32>, tensor<i64>, tensor<i64>) -> tensor<8xi64>
  return %n : tensor<8xi64>
}

func.func @bernoulli(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %like: tensor<3x4xi8>, %p: tensor<4xf32> {row.range = [0.0, 1.0]})
    -> tensor<3x4xi8>
    attributes {
      row.names = ["Bernoulli"],
      row.family = "native-batch",
      row.types = [f16, bf16]} {
  %y = vmap.random_bernoulli %key, %like, %p
      : (tensor<2xi32>, tensor<3x4xi8>, tensor<4xf32>) -> tensor<3x4xi8>
  return %y : tensor<3x4xi8>
}

// distributions.test checks the values.
func.func @poisson(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %rate: tensor<4xf32> {row.range = [0.0, 25.0]}) -> tensor<3x4xi64>
    attributes {
      row.names = ["RandomPoisson"],
      row.family = "native-batch",
      row.random} {
  %n = vmap.random_poisson %key, %rate {shape = array<i64: 3>}
      : (tensor<2xi32>, tensor<4xf32>) -> tensor<3x4xi64>
  return %n : tensor<3x4xi64>
}

func.func @categorical(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %logits: tensor<3x5xf32> {row.range = [-2.0, 2.0]}) -> tensor<3x4xi64>
    attributes {
      row.names = ["RandomCategorical"],
      row.family = "native-batch"} {
  %classes = vmap.random_categorical %key, %logits {num_samples = 4}
      : (tensor<2xi32>, tensor<3x5xf32>) -> tensor<3x4xi64>
  return %classes : tensor<3x4xi64>
}

func.func @shuffle(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %x: tensor<7x3xf32>) -> tensor<7x3xf32>
    attributes {
      row.names = ["RandomShuffle"],
      row.family = "native-batch",
      row.random} {
  %y = vmap.random_shuffle %key, %x
      : (tensor<2xi32>, tensor<7x3xf32>) -> tensor<7x3xf32>
  return %y : tensor<7x3xf32>
}

func.func @dropout(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %x: tensor<3x4xf32>)
    -> (tensor<3x4xf32>, tensor<3x4xi1>)
    attributes {row.names = ["Dropout"], row.family = "native-batch"} {
  %y, %mask = vmap.dropout %key, %x {keep_prob = 0.75}
      : (tensor<2xi32>, tensor<3x4xf32>) -> (tensor<3x4xf32>, tensor<3x4xi1>)
  return %y, %mask : tensor<3x4xf32>, tensor<3x4xi1>
}

func.func @dropout_2d(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %x: tensor<2x4x1x3xf32>)
    -> (tensor<2x4x1x3xf32>, tensor<2x4x1x3xi1>)
    attributes {
      row.names = ["Dropout2D"],
      row.family = "native-batch",
      row.types = []} {
  %y, %mask = vmap.dropout %key, %x {spatial_rank = 2}
      : (tensor<2xi32>, tensor<2x4x1x3xf32>)
      -> (tensor<2x4x1x3xf32>, tensor<2x4x1x3xi1>)
  return %y, %mask : tensor<2x4x1x3xf32>, tensor<2x4x1x3xi1>
}

func.func @dropout_3d(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %x: tensor<1x4x2x1x3xf32>)
    -> (tensor<1x4x2x1x3xf32>, tensor<1x4x2x1x3xi1>)
    attributes {
      row.names = ["Dropout3D"],
      row.family = "native-batch",
      row.types = []} {
  %y, %mask = vmap.dropout %key, %x {spatial_rank = 3}
      : (tensor<2xi32>, tensor<1x4x2x1x3xf32>)
      -> (tensor<1x4x2x1x3xf32>, tensor<1x4x2x1x3xi1>)
  return %y, %mask : tensor<1x4x2x1x3xf32>, tensor<1x4x2x1x3xi1>
}

func.func @candidates(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %classes: tensor<2x3xi64> {row.range = [0, 6]})
    -> (tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>)
    attributes {
      row.names = ["UniformCandidateSampler"],
      row.family = "native-batch",
      row.types = []} {
  %candidates, %true, %sampled = vmap.uniform_candidate_sampler %key, %classes
      {num_sampled = 4, range_max = 7}
      : (tensor<2xi32>, tensor<2x3xi64>)
      -> (tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>)
  return %candidates, %true, %sampled
      : tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>
}

func.func @candidates_unique(
    %key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %classes: tensor<2x3xi32> {row.range = [0, 6]})
    -> (tensor<5xi32>, tensor<2x3xf32>, tensor<5xf32>)
    attributes {row.types = []} {
  %candidates, %true, %sampled = vmap.uniform_candidate_sampler %key, %classes
      {num_sampled = 5, range_max = 7, unique = true}
      : (tensor<2xi32>, tensor<2x3xi32>)
      -> (tensor<5xi32>, tensor<2x3xf32>, tensor<5xf32>)
  return %candidates, %true, %sampled
      : tensor<5xi32>, tensor<2x3xf32>, tensor<5xf32>
}

func.func @candidates_avoid_hits(
    %key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %classes: tensor<2x3xi64> {row.range = [-1, 7]})
    -> (tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>)
    attributes {row.types = []} {
  %candidates, %true, %sampled = vmap.uniform_candidate_sampler %key, %classes
      {num_sampled = 4, range_max = 7, unique = true,
       remove_accidental_hits = true}
      : (tensor<2xi32>, tensor<2x3xi64>)
      -> (tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>)
  return %candidates, %true, %sampled
      : tensor<4xi64>, tensor<2x3xf32>, tensor<4xf32>
}

func.func @laplace(%key: tensor<2xi32> {row.range = [-1000000, 1000000]}) -> tensor<2x3xf32>
    attributes {row.names = ["StandardLaplace"], row.family = "native-batch", row.types = [f16]} {
  %y = vmap.random_laplace %key {shape = array<i64: 2, 3>, dtype = f32}
      : (tensor<2xi32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// distributions.test checks the values.
func.func @gamma(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %alpha: tensor<4xf32> {row.range = [0.25, 3.0]}) -> tensor<3x4xf32>
    attributes {row.names = ["RandomGamma"], row.family = "native-batch", row.random,
                row.types = [f64]} {
  %y = vmap.random_gamma %key, %alpha {shape = array<i64: 3>}
      : (tensor<2xi32>, tensor<4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

func.func @multinomial(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %weights: tensor<3x5xf32> {row.range = [0.0, 2.0]}) -> tensor<3x4xi32>
    attributes {row.names = ["Multinomial"], row.family = "native-batch",
                row.op = "vmap.random_categorical", row.types = []} {
  %logits = math.log %weights : tensor<3x5xf32>
  %classes = vmap.random_categorical %key, %logits {num_samples = 4, dtype = i32}
      : (tensor<2xi32>, tensor<3x5xf32>) -> tensor<3x4xi32>
  return %classes : tensor<3x4xi32>
}

func.func @choice_with_mask(%key: tensor<2xi32> {row.range = [-1000000, 1000000]},
    %mask: tensor<3x4xi1>) -> (tensor<5x2xi32>, tensor<5xi1>)
    attributes {row.names = ["RandomChoiceWithMask"], row.family = "native-batch"} {
  %positions, %valid = vmap.random_choice_with_mask %key, %mask {count = 5}
      : (tensor<2xi32>, tensor<3x4xi1>) -> (tensor<5x2xi32>, tensor<5xi1>)
  return %positions, %valid : tensor<5x2xi32>, tensor<5xi1>
}
