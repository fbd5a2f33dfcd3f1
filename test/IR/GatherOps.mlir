// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @max_norm(%x: tensor<2xi32>, %y: tensor<5x3xf32>) {
  // expected-error @below {{max_norm and norm_type must be positive}}
  %r:2 = vmap.embedding %x, %y {max_norm = 0.0}
      : (tensor<2xi32>, tensor<5x3xf32>) -> (tensor<2x3xf32>, tensor<5x3xf32>)
  return
}

// -----

func.func @depth(%x: tensor<2xi32>, %y: tensor<f32>, %z: tensor<f32>) {
  // expected-error @below {{depth must not be negative}}
  %r = vmap.one_hot %x, %y, %z {depth = -1}
      : (tensor<2xi32>, tensor<f32>, tensor<f32>) -> tensor<2x1xf32>
  return
}

// -----

func.func @insertion_point(%x: tensor<2147483648xi8>, %y: tensor<3xi8>) {
  // expected-error @below {{the result's type must be able to number all positions (2147483648 is less than 2147483649)}}
  %r = vmap.search_sorted %x, %y {dtype = i32}
      : (tensor<2147483648xi8>, tensor<3xi8>) -> tensor<3xi32>
  return
}
