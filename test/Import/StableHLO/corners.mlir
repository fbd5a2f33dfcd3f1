// Where XLA is no reference: it cannot run these ops, or departs from the specification.

// RUN: vmap-run %s --func=quantized | FileCheck %s --check-prefix=QUANTIZED
// RUN: vmap-run %s --func=per_axis | FileCheck %s --check-prefix=PER-AXIS
// RUN: vmap-run %s --func=promoted | FileCheck %s --check-prefix=PROMOTED
// RUN: vmap-run %s --func=stretched | FileCheck %s --check-prefix=STRETCHED
// RUN: vmap-run %s --func=partial_window | FileCheck %s --check-prefix=PARTIAL
// RUN: vmap-run %s --func=annotated | FileCheck %s --check-prefix=ANNOTATED
// RUN: vmap-run %s --func=alone | FileCheck %s --check-prefix=ALONE
// RUN: not vmap-run %s --func=asserted 2>&1 | FileCheck %s --check-prefix=ASSERTED

!halves = !quant.uniform<i8:f32, 0.5:-1>
!wholes = !quant.uniform<i8:f32, 1.0:-128>

// The sums are 2, -5 and 128, of which the second does not fit.
// QUANTIZED: [2, 0, 128]
func.func @quantized() -> tensor<3xf32> {
  %x = stablehlo.constant dense<[1.2, -2.4, 99.0]> : tensor<3xf32>
  %q = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!halves>
  %r = stablehlo.reshape %q : (tensor<3x!halves>) -> tensor<3x!halves>
  %sum = stablehlo.add %q, %r : (tensor<3x!halves>, tensor<3x!halves>) -> tensor<3x!wholes>
  %y = stablehlo.uniform_dequantize %sum : (tensor<3x!wholes>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}

!rows = !quant.uniform<i8:f32:0, {0.5, 2.0}>
!columns = !quant.uniform<i8:f32:1, {0.5, 2.0}>

// PER-AXIS: [2.5, 22]
func.func @per_axis() -> tensor<2xf32> {
  %x = stablehlo.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %w = stablehlo.constant dense<[[0.5, 1.0], [6.0, 8.0]]> : tensor<2x2xf32>
  %0 = stablehlo.uniform_quantize %w : (tensor<2x2xf32>) -> tensor<2x2x!rows>
  %1 = stablehlo.reshape %0 : (tensor<2x2x!rows>) -> tensor<1x2x2x!columns>
  %2 = stablehlo.reshape %1 : (tensor<1x2x2x!columns>) -> tensor<2x2x!rows>
  %3 = stablehlo.transpose %2, dims = [1, 0] : (tensor<2x2x!rows>) -> tensor<2x2x!columns>
  %y = stablehlo.dot_general %x, %3, contracting_dims = [0] x [0]
      : (tensor<2xf32>, tensor<2x2x!columns>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

!evens = !quant.uniform<i16:f32, 2.0>

// Each term is rounded to the body's type, and the sum has room there.
// PROMOTED: [180]
func.func @promoted() -> tensor<f32> {
  %x = stablehlo.constant dense<[60.5, 60.5, 60.5]> : tensor<3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %q = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!halves>
  %init = stablehlo.uniform_quantize %zero : (tensor<f32>) -> tensor<!halves>
  %total = stablehlo.reduce(%q init: %init) across dimensions = [0]
      : (tensor<3x!halves>, tensor<!halves>) -> tensor<!evens>
  reducer(%a: tensor<!evens>, %b: tensor<!evens>) {
    %sum = stablehlo.add %a, %b : tensor<!evens>
    stablehlo.return %sum : tensor<!evens>
  }
  %y = stablehlo.uniform_dequantize %total : (tensor<!evens>) -> tensor<f32>
  return %y : tensor<f32>
}

// A dynamic extent of `...` that turns out to be 1 is repeated.
// STRETCHED: [5, 11]
func.func @stretched() -> tensor<?xi32> {
  %x = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %y = stablehlo.constant dense<[[1, 2]]> : tensor<1x2xi32>
  %0 = stablehlo.convert %x : (tensor<2x2xi32>) -> tensor<?x2xi32>
  %1 = stablehlo.convert %y : (tensor<1x2xi32>) -> tensor<?x2xi32>
  %z = stablehlo.einsum %1, %0, config = "...a,...a->..." : (tensor<?x2xi32>, tensor<?x2xi32>) -> tensor<?xi32>
  return %z : tensor<?xi32>
}

// Only the updates that lie outside are dropped. XLA drops their whole window.
// PARTIAL: [2, 0, 0, 3]
func.func @partial_window() -> tensor<4xi32> {
  %x = stablehlo.constant dense<0> : tensor<4xi32>
  %starts = stablehlo.constant dense<[-1, 3]> : tensor<2xi32>
  %updates = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %y = "stablehlo.scatter"(%x, %starts, %updates) <{scatter_dimension_numbers = #stablehlo.scatter<
      update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) : (tensor<4xi32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

sdy.mesh @mesh = <["a"=1]>

// ANNOTATED: [5, 6]
func.func @annotated() -> (tensor<?xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) {
  %x = sdy.constant dense<[5, 6, 7]> : tensor<3xi32>
  %0 = sdy.reshard %x <@mesh, [{"a", ?}]> : tensor<3xi32>
  %1 = sdy.propagation_barrier %0 allowed_direction=NONE : tensor<3xi32>
  sdy.sharding_group %1 group_id=0 : tensor<3xi32>
  %2 = sdy.named_computation<"name">(%1) (%y: tensor<3xi32>) {
    %3 = stablehlo.custom_call @Sharding(%y) : (tensor<3xi32>) -> tensor<3xi32>
    %4 = stablehlo.custom_call @LayoutConstraint(%3) : (tensor<3xi32>) -> tensor<3xi32>
    %7 = stablehlo.custom_call @annotate_device_placement(%4) : (tensor<3xi32>) -> tensor<3xi32>
    %8 = stablehlo.custom_call @SPMDFullToShardShape(%7) : (tensor<3xi32>) -> tensor<3xi32>
    %9 = stablehlo.custom_call @SPMDShardToFullShape(%8) : (tensor<3xi32>) -> tensor<3xi32>
    sdy.return %9 : tensor<3xi32>
  } : (tensor<3xi32>) -> tensor<3xi32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %5 = stablehlo.set_dimension_size %2, %two, dim = 0
      : (tensor<3xi32>, tensor<i32>) -> tensor<?xi32, #stablehlo.bounds<3>>
  %6 = stablehlo.convert %5 : (tensor<?xi32, #stablehlo.bounds<3>>) -> tensor<?xi32>
  return %6 : tensor<?xi32>
}

// ALONE: [4, 9]
// ALONE: ui32 [0]
func.func @alone() -> (tensor<2xi64>, tensor<ui32>) {
  %x = stablehlo.constant dense<[4, 9]> : tensor<2xi32>
  %0 = "stablehlo.all_to_all"(%x) {concat_dimension = 0, split_count = 1, split_dimension = 0,
      replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xi32>) -> tensor<2xi32>
  %1 = "stablehlo.collective_broadcast"(%0) {replica_groups = #stablehlo.replica_group_mesh_axes<
      mesh = @mesh, axes = [#stablehlo.axis_ref<name = "a">]>} : (tensor<2xi32>) -> tensor<2xi32>
  %future = "stablehlo.async_start"(%1) ({
  ^bb0(%y: tensor<2xi32>):
    %sum = "stablehlo.cross-replica-sum"(%y) {replica_groups = dense<0> : tensor<1x1xi64>}
        : (tensor<2xi32>) -> tensor<2xi32>
    stablehlo.return %sum : tensor<2xi32>
  }) : (tensor<2xi32>) -> !stablehlo.future<tensor<2xi32>>
  %2 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<2xi32>>) -> tensor<2xi32>
  %3 = "stablehlo.collective_reduce"(%2) ({
  ^bb0(%a: tensor<i64>, %b: tensor<i64>):
    stablehlo.return %a : tensor<i64>
  }) {replica_groups = dense<0> : tensor<1x1xi64>} : (tensor<2xi32>) -> tensor<2xi64>
  %id = stablehlo.replica_id : tensor<ui32>
  return %3, %id : tensor<2xi64>, tensor<ui32>
}

// ASSERTED: Expected n >= 1, but n = 0 and m = ?. {2}
func.func @asserted(%m: tensor<i32>) {
  %n = stablehlo.constant dense<0> : tensor<i32>
  %holds = stablehlo.constant dense<false> : tensor<i1>
  stablehlo.custom_call @shape_assertion(%holds, %n, %m)
      {error_message = "Expected n >= 1, but n = {0} and m = {1}. {2}"}
      : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
  return
}
