// What TOSA's verifier lets through, although its specification does not define it.

// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics

func.func @exp_of_integers(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-error @below {{cannot import 'tosa.exp': it is defined for floats only}}
  %y = tosa.exp %x : (tensor<4xi32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// -----

func.func @bits_of_floats(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{it is defined for integers only}}
  %y = tosa.bitwise_not %x : (tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

func.func @all_of_bytes(%x: tensor<4xi8>) -> tensor<1xi8> {
  // expected-error @below {{it is defined for i1 only}}
  %y = tosa.reduce_all %x {axis = 0 : i32} : (tensor<4xi8>) -> tensor<1xi8>
  return %y : tensor<1xi8>
}

// -----

// The verifier sees the ranks once they are known.
func.func @ranks(%x: tensor<4xf32>, %m: tensor<4x4xf32>) -> tensor<*xf32> {
  %any = tensor.cast %m : tensor<4x4xf32> to tensor<*xf32>
  // expected-error @below {{cannot import 'tosa.add': 'tosa.add' op operands don't have matching ranks}}
  %y = tosa.add %x, %any : (tensor<4xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @vectors(%x: vector<4xi32>, %s: vector<4xi8>) -> vector<4xi32> {
  // expected-error @below {{it is on vectors}}
  %y = tosa.apply_scale %x, %x, %s {rounding_mode = SINGLE_ROUND}
      : (vector<4xi32>, vector<4xi32>, vector<4xi8>) -> vector<4xi32>
  return %y : vector<4xi32>
}

// -----

func.func @table_of_words(%x: tensor<4xi32>, %t: tensor<256xi8>) -> tensor<4xi8> {
  // expected-error @below {{it is defined for integers of 8 and 16 bits only}}
  %y = tosa.table %x, %t : (tensor<4xi32>, tensor<256xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// -----

func.func @short_table(%x: tensor<4xi8>, %t: tensor<255xi8>) -> tensor<4xi8> {
  // expected-error @below {{the table does not have 256 entries}}
  %y = tosa.table %x, %t : (tensor<4xi8>, tensor<255xi8>) -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// -----

func.func @extent_of_unranked(%x: tensor<4xf32>, %like: tensor<*xf32>) -> tensor<?xf32> {
  %shape = tosa.dim %like {axis = 0 : i32} : (tensor<*xf32>) -> !tosa.shape<1>
  // expected-error @below {{its shape cannot be computed from ranked tensors and constants}}
  %y = tosa.reshape %x, %shape : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @unranked_condition(%x: tensor<i1>) -> tensor<i1> {
  // expected-error @below {{the rank of its condition is not known}}
  %y = tosa.while_loop (%a = %x) : (tensor<i1>) -> tensor<i1> {
    %any = tensor.cast %a : tensor<i1> to tensor<*xi1>
    tosa.yield %any : tensor<*xi1>
  } do {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  }
  return %y : tensor<i1>
}

// -----

func.func @long_shape(%x: tensor<4xf32>, %fill: tensor<1xf32>) -> tensor<*xf32> {
  %shape = tosa.const_shape {values = dense<2> : tensor<4xindex>} : () -> !tosa.shape<4>
  // expected-error @below {{its shape does not fit the rank of its input}}
  %y = tosa.pad %x, %shape, %fill : (tensor<4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @resize_to_floats(%x: tensor<1x2x2x1xi8>) -> tensor<1x3x3x1xf32> {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{it mixes integers and floats}}
  %y = tosa.resize %x, %scale, %none, %none {mode = BILINEAR}
      : (tensor<1x2x2x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return %y : tensor<1x3x3x1xf32>
}

// -----

func.func @unknown_padding(%x: tensor<4xf32>, %fill: tensor<1xf32>) -> tensor<?xf32> {
  %shape = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{the padding is negative}}
  %y = tosa.pad %x, %shape, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
