// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @key(%x: tensor<3xi32>) {
  // expected-error @below {{the key must have shape [2], but has [3]}}
  %r = vmap.random_uniform %x {shape = array<i64: 3>} : (tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @num_samples(%x: tensor<2xi32>, %y: tensor<3xf32>) {
  // expected-error @below {{num_samples must not be negative}}
  %r = vmap.random_categorical %x, %y {num_samples = -1}
      : (tensor<2xi32>, tensor<3xf32>) -> tensor<1xi64>
  return
}

// -----

func.func @no_classes(%x: tensor<2xi32>, %y: tensor<0xf32>) {
  // expected-error @below {{there must be a class to draw (0 is less than 1)}}
  %r = vmap.random_categorical %x, %y {num_samples = 1}
      : (tensor<2xi32>, tensor<0xf32>) -> tensor<1xi64>
  return
}

// -----

func.func @too_many_classes(%x: tensor<2xi32>, %y: tensor<129xf32>) {
  // expected-error @below {{the result's type must be able to number all classes (128 is less than 129)}}
  %r = vmap.random_categorical %x, %y {num_samples = 1, dtype = i8}
      : (tensor<2xi32>, tensor<129xf32>) -> tensor<1xi8>
  return
}

// -----

func.func @keep_prob(%x: tensor<2xi32>, %y: tensor<3xf32>) {
  // expected-error @below {{keep_prob must be between 0 and 1}}
  %r:2 = vmap.dropout %x, %y {keep_prob = 1.5}
      : (tensor<2xi32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xi1>)
  return
}

// -----

func.func @negative_spatial_rank(%x: tensor<2xi32>, %y: tensor<3xf32>) {
  // expected-error @below {{spatial_rank must not be negative}}
  %r:2 = vmap.dropout %x, %y {spatial_rank = -1}
      : (tensor<2xi32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xi1>)
  return
}

// -----

func.func @spatial_rank(%x: tensor<2xi32>, %y: tensor<3xf32>) {
  // expected-error @below {{with this spatial_rank, the input must have rank 2 or more}}
  %r:2 = vmap.dropout %x, %y {spatial_rank = 2}
      : (tensor<2xi32>, tensor<3xf32>) -> (tensor<3xf32>, tensor<3xi1>)
  return
}

// -----

func.func @num_sampled(%x: tensor<2xi32>, %y: tensor<3xi64>) {
  // expected-error @below {{num_sampled must not be negative}}
  %r:3 = vmap.uniform_candidate_sampler %x, %y {num_sampled = -1, range_max = 4}
      : (tensor<2xi32>, tensor<3xi64>) -> (tensor<1xi64>, tensor<3xf32>, tensor<1xf32>)
  return
}

// -----

func.func @range_max(%x: tensor<2xi32>, %y: tensor<3xi64>) {
  // expected-error @below {{range_max must be positive}}
  %r:3 = vmap.uniform_candidate_sampler %x, %y {num_sampled = 1, range_max = 0}
      : (tensor<2xi32>, tensor<3xi64>) -> (tensor<1xi64>, tensor<3xf32>, tensor<1xf32>)
  return
}

// -----

func.func @unique(%x: tensor<2xi32>, %y: tensor<3xi64>) {
  // expected-error @below {{cannot draw 5 unique classes out of 4}}
  %r:3 = vmap.uniform_candidate_sampler %x, %y {num_sampled = 5, range_max = 4, unique = true}
      : (tensor<2xi32>, tensor<3xi64>) -> (tensor<5xi64>, tensor<3xf32>, tensor<5xf32>)
  return
}

// -----

func.func @choice_count(%key: tensor<2xi32>, %mask: tensor<4xi1>) {
  // expected-error @below {{count must be positive}}
  %r:2 = vmap.random_choice_with_mask %key, %mask {count = 0}
      : (tensor<2xi32>, tensor<4xi1>) -> (tensor<0x1xi32>, tensor<0xi1>)
  return
}
