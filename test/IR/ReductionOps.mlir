// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @repeated_axis(%x: tensor<2x3xf32>) {
  // expected-error @below {{axes names axis 1 twice}}
  %r = vmap.reduce %x {axes = array<i64: 1, -1>} : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @empty_axis(%x: tensor<2x0xf32>) {
  // expected-error @below {{a reduced axis must not be empty (0 is less than 1)}}
  %r = vmap.argmax %x : (tensor<2x0xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @sum_of_flags(%x: tensor<3xi1>) {
  // expected-error @below {{cannot take the sum of i1; cast it to a number first}}
  %r = vmap.reduce %x : (tensor<3xi1>) -> tensor<i1>
  return
}

// -----

func.func @norm(%x: tensor<3xf32>) {
  // expected-error @below {{p must not be negative}}
  %r = vmap.lp_norm %x {p = -1} : (tensor<3xf32>) -> tensor<f32>
  return
}

// -----

func.func @negative_k(%x: tensor<3xf32>) {
  // expected-error @below {{k must not be negative}}
  %r:2 = vmap.top_k %x {k = -1} : (tensor<3xf32>) -> (tensor<1xf32>, tensor<1xi32>)
  return
}

// -----

func.func @too_few_elements(%x: tensor<3xf32>) {
  // expected-error @below {{the axis must have at least k elements (3 is less than 4)}}
  %r:2 = vmap.top_k %x {k = 4} : (tensor<3xf32>) -> (tensor<4xf32>, tensor<4xi32>)
  return
}

// -----

func.func @negative_k_of_test(%x: tensor<2x3xf32>, %y: tensor<2xi32>) {
  // expected-error @below {{k must not be negative}}
  %r = vmap.in_top_k %x, %y {k = -1} : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2xi1>
  return
}

// -----

func.func @positions(%x: tensor<2147483649xi8>) {
  // expected-error @below {{able to number all positions (2147483648 is less than 2147483649)}}
  %r = vmap.argmax %x : (tensor<2147483649xi8>) -> tensor<i32>
  return
}
