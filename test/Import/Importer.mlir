// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics | FileCheck %s

// An operand that was cast from a ranked tensor has that rank.
// CHECK-LABEL: @recovered_rank
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<4xf32>)
func.func @recovered_rank(%x: tensor<4xf32>) -> tensor<*xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<*xf32>
  %y = tosa.exp %any : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// Extents that are known to be the same need no check.
// CHECK-LABEL: @same_extent
// CHECK-NOT: cf.assert
// CHECK: return
func.func @same_extent(%x: tensor<?xf32>) -> tensor<?xf32> {
  %e = tosa.exp %x : (tensor<?xf32>) -> tensor<?xf32>
  %y = tosa.add %x, %e : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @below {{cannot import 'tosa.exp': the rank of operand #0 is not known}}
  %y = tosa.exp %x : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @wrong_result(%x: tensor<4xf32>) -> tensor<5xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<*xf32>
  %shape = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{its result is a tensor<8xf32>, and not a tensor<5xf32>}}
  %y = tosa.tile %any, %shape : (tensor<*xf32>, !tosa.shape<1>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}

// -----

func.func @block_integers(%x: tensor<4x!tosa.mxint8>) -> tensor<4x!tosa.mxint8> {
  // expected-error @below {{its elements are not integers or floats}}
  %y = tosa.identity %x : (tensor<4x!tosa.mxint8>) -> tensor<4x!tosa.mxint8>
  return %y : tensor<4x!tosa.mxint8>
}
