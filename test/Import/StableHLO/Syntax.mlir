// Each pretty form gives the attributes of the generic one. The forms that are not here are in the
// recorded modules.

// RUN: vmap-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @forms
func.func @forms(%x: tensor<4xf32>, %i: tensor<1xi32>, %n: tensor<i32>, %c: tensor<1x4x1xf32>) {
  // CHECK: {limit_indices = array<i64: 4>, start_indices = array<i64: 1>, strides = array<i64: 2>}
  %0 = stablehlo.slice %x [1:4:2] : (tensor<4xf32>) -> tensor<2xf32>
  // CHECK: {compare_type = #stablehlo<comparison_type TOTALORDER>, comparison_direction = #stablehlo<comparison_direction LT>}
  %1 = stablehlo.compare LT, %x, %x, TOTALORDER : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // CHECK: (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = stablehlo.select %1, %x, %x : tensor<4xi1>, tensor<4xf32>
  // CHECK: (tensor<4xf32>, tensor<4xf32>) -> tensor<4xcomplex<f32>>
  %3 = stablehlo.complex %x, %x : tensor<4xcomplex<f32>>
  // CHECK: {exponent_bits = 5 : i32, mantissa_bits = 10 : i32}
  %4 = stablehlo.reduce_precision %x, format = e5m10 : tensor<4xf32>
  // CHECK: #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [], rhs_contracting_dimensions = []>
  // CHECK-SAME: precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision DEFAULT>]
  %5 = stablehlo.dot_general %x, %x, batching_dims = [0] x [0], contracting_dims = [] x [],
      precision = [HIGH, DEFAULT] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // CHECK: #stablehlo.conv<[b, 0, f]x[i, 0, o]->[b, 0, f]>, lhs_dilation = array<i64: 2>
  // CHECK-SAME: padding = dense<{{\[\[}}-1, 2]]> : tensor<1x2xi64>, window_reversal = array<i1: true>
  %6 = stablehlo.convolution(%c, %c) dim_numbers = [b, 0, f]x[i, 0, o]->[b, 0, f],
      window = {pad = [[-1, 2]], lhs_dilate = [2], reverse = [true]}
      : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x5x1xf32>
  // CHECK: {dimension = 0 : i64} : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  %7 = stablehlo.set_dimension_size %x, %n, dim = 0
      : (tensor<4xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<4>>
  // CHECK: "stablehlo.optimization_barrier"() : () -> ()
  stablehlo.optimization_barrier()
  // CHECK: {is_stable = false, k = 2 : i64} : (tensor<4xf32>) -> (tensor<2xf32>, tensor<2xi32>)
  %8:2 = chlo.top_k(%x, k = 2, is_stable = false) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  // CHECK: "sdy.sharding_group"(%{{.*}}) : (tensor<4xf32>) -> ()
  sdy.sharding_group %x group_id=1 : tensor<4xf32>
  return
}

// -----

func.func @format(%x: tensor<f32>) {
  // expected-error @below {{expected a format such as e8m7}}
  %0 = stablehlo.reduce_precision %x, format = half : tensor<f32>
}

// -----

func.func @applies(%x: tensor<f32>) {
  // expected-error @below {{can apply only an op of StableHLO, to one input}}
  %0 = stablehlo.reduce(%x init: %x) applies arith.addf across dimensions = []
      : (tensor<f32>, tensor<f32>) -> tensor<f32>
}

// -----

// expected-error @below {{the torch dialect cannot be read: export with output_type="linalg-on-tensors"}}
func.func private @torch(!torch.vtensor<[2],f32>)

// -----

// expected-error @below {{the vhlo dialect cannot be read: print the StableHLO that it was serialised from}}
vhlo.func_v1 @main() -> ()
