// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @negative_batch_rank(%x: tensor<3xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{batch_rank must not be negative}}
  %r = vmap.matmul %x, %y {batch_rank = -1} : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return
}

// -----

func.func @batch_rank(%x: tensor<3xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{with this batch_rank, each operand must have rank 2 or more, but has shape [3]}}
  %r = vmap.matmul %x, %y {batch_rank = 2} : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32>
  return
}

// -----

func.func @operands_do_not_broadcast(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{an operand of shape [3] does not broadcast to [2]}}
  %r = vmap.xdivy %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @negative_extent(%x: tensor<2xi32>) {
  // expected-error @below {{would have a result with a negative extent: [-2]}}
  %r = vmap.random_uniform %x {shape = array<i64: -2>} : (tensor<2xi32>) -> tensor<?xf32>
  return
}
