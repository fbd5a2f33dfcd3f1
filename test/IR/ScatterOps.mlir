// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @updates(%x: tensor<4x3xf32>, %y: tensor<2xi32>, %z: tensor<2x2xf32>) {
  // expected-error @below {{the updates must have shape [2, 3], but has [2, 2]}}
  %r = vmap.scatter %x, %y, %z
      : (tensor<4x3xf32>, tensor<2xi32>, tensor<2x2xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @sum_of_flags(%x: tensor<4xi1>, %y: tensor<2xi32>, %z: tensor<2xi1>) {
  // expected-error @below {{cannot add elements of type i1}}
  %r = vmap.scatter %x, %y, %z {reduction = "add"}
      : (tensor<4xi1>, tensor<2xi32>, tensor<2xi1>) -> tensor<4xi1>
  return
}

// -----

func.func @num_segments(%x: tensor<4xf32>, %y: tensor<4xi32>) {
  // expected-error @below {{num_segments must not be negative}}
  %r = vmap.segment_reduce %x, %y {num_segments = -1}
      : (tensor<4xf32>, tensor<4xi32>) -> tensor<1xf32>
  return
}

// -----

func.func @segment_ids(%x: tensor<4xf32>, %y: tensor<3xi32>) {
  // expected-error @below {{the segment ids must have shape [4], but has [3]}}
  %r = vmap.segment_reduce %x, %y {num_segments = 2}
      : (tensor<4xf32>, tensor<3xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @ngram_size(%x: tensor<4xi32>, %y: tensor<5xf32>) {
  // expected-error @below {{ngram_size must be positive}}
  %r = vmap.no_repeat_ngram %x, %y {ngram_size = 0}
      : (tensor<4xi32>, tensor<5xf32>) -> tensor<5xf32>
  return
}
