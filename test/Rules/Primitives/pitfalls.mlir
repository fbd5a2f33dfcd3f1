// Each case on which MindSpore 2.4's own vmap rule is wrong, or fails. The verifier holds each op to
// the shape that is written, and its values are compared with the loop's.

// RUN: %run_each %s --strict --optimize=false | FileCheck %s

// Each example divides by its own count, and has its own gradient.
// CHECK-LABEL: @smooth_l1_grad_mean
// CHECK-NEXT: result 0: 2x3xf32 [1, 1, 1, 10, 10, 10]
func.func @smooth_l1_grad_mean() -> tensor<2x3xf32> {
  %a = arith.constant dense<2.0> : tensor<2x3xf32>
  %b = arith.constant dense<0.0> : tensor<2x3xf32>
  %c = arith.constant dense<[3.0, 30.0]> : tensor<2xf32>
  %y = vmap.smooth_l1_loss_grad %a, %b, %c {reduction = "mean", vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// Likewise for a sum.
// CHECK-LABEL: @smooth_l1_grad_sum
// CHECK-NEXT: result 0: 2x3xf32 [1, 1, 1, 10, 10, 10]
func.func @smooth_l1_grad_sum() -> tensor<2x3xf32> {
  %a = arith.constant dense<2.0> : tensor<2x3xf32>
  %b = arith.constant dense<0.0> : tensor<2x3xf32>
  %c = arith.constant dense<[1.0, 10.0]> : tensor<2xf32>
  %y = vmap.smooth_l1_loss_grad %a, %b, %c {reduction = "sum", vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// With nothing mapped, the operands keep their order.
// CHECK-LABEL: @smooth_l1_grad_shared
// CHECK-NEXT: result 0: 2x1xf32 [0.5, 0.5]
func.func @smooth_l1_grad_shared() -> tensor<2x1xf32> {
  %a = arith.constant dense<3.0> : tensor<1xf32>
  %b = arith.constant dense<0.0> : tensor<1xf32>
  %c = arith.constant dense<0.5> : tensor<1xf32>
  %y = vmap.smooth_l1_loss_grad %a, %b, %c {vmap.in_axes = #vmap.axes<none>, vmap.axis_size = 2}
      : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// The channels are not summed.
// CHECK-LABEL: @bias_add_grad_nhwc
// CHECK-NEXT: result 0: 2x3xf32 [16, 16, 16, 16, 16, 16]
func.func @bias_add_grad_nhwc() -> tensor<2x3xf32> {
  %a = arith.constant dense<1.0> : tensor<2x1x4x4x3xf32>
  %y = vmap.bias_add_grad %a {data_format = "NHWC", vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x4x4x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// No axis of an example survives the mean.
// CHECK-LABEL: @bce_mapped_weight
func.func @bce_mapped_weight(%a: tensor<3x4xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>,
    %d: tensor<4xf32>) -> tensor<2xf32> {
  %y = vmap.bce_with_logits_loss %a, %b weight(%c) pos_weight(%d) {vmap.in_axes = #vmap.axes<none,
      none, 0, none>}
      : (tensor<3x4xf32>, tensor<3x4xf32>, tensor<2x4xf32>, tensor<4xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// The mean does not run over the batch.
// CHECK-LABEL: @bce_of_scalars
func.func @bce_of_scalars(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>,
    %d: tensor<2xf32>) -> tensor<2xf32> {
  %y = vmap.bce_with_logits_loss %a, %b weight(%c) pos_weight(%d) {vmap.in_axes = #vmap.axes<0>}
      : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// The width equals the batch size, and must not take its place.
// CHECK-LABEL: @batch_norm_nhwc_scale
func.func @batch_norm_nhwc_scale(%a: tensor<1x2x2x3xf32>, %b: tensor<2x3xf32>, %c: tensor<3xf32>,
    %d: tensor<3xf32>) -> tensor<2x1x2x2x3xf32> {
  %e = arith.constant dense<1.0> : tensor<3xf32>
  %y = vmap.batch_norm %a, %b, %c, %d, %e {data_format = "NHWC", vmap.in_axes = #vmap.axes<none, 0,
      none, none, none>}
      : (tensor<1x2x2x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
        -> tensor<2x1x2x2x3xf32>
  return %y : tensor<2x1x2x2x3xf32>
}

// Each example has its own decay.
// CHECK-LABEL: @rms_prop_decay
func.func @rms_prop_decay(%a: tensor<2x3xf32>, %c: tensor<2x3xf32>, %d: tensor<f32>,
    %e: tensor<2x3xf32>, %g: tensor<f32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %b = arith.constant dense<1.0> : tensor<2x3xf32>
  %f = arith.constant dense<[0.9, 0.5]> : tensor<2xf32>
  %h = arith.constant dense<0.125> : tensor<f32>
  %y:3 = vmap.rms_prop %a, %b, %c, %d, %e, %f, %g, %h {vmap.in_axes = #vmap.axes<0, 0, 0, none, 0,
      0, none, none>}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>, tensor<2x3xf32>,
        tensor<2xf32>, tensor<f32>, tensor<f32>) -> (tensor<2x3xf32>, tensor<2x3xf32>,
        tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// The state has the batch behind its rows.
// CHECK-LABEL: @sparse_adagrad_axis_1
func.func @sparse_adagrad_axis_1(%a: tensor<2x2x3xf32>, %c: tensor<1x3xf32>, %e: tensor<f32>)
    -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>) {
  %b = arith.constant dense<1.0> : tensor<2x2x3xf32>
  %d = arith.constant dense<[1]> : tensor<1xi32>
  %f = arith.constant dense<0.125> : tensor<f32>
  %y:2 = vmap.sparse_adagrad %a, %b, %c, %d, %e, %f {vmap.in_axes = #vmap.axes<1, 1, none, none,
      none, none>, vmap.out_axes = #vmap.axes<1>}
      : (tensor<2x2x3xf32>, tensor<2x2x3xf32>, tensor<1x3xf32>, tensor<1xi32>, tensor<f32>,
        tensor<f32>) -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>)
  return %y#0, %y#1 : tensor<2x2x3xf32>, tensor<2x2x3xf32>
}

// Shared state and a mapped gradient give mapped state.
// CHECK-LABEL: @sparse_ftrl_shared_state
func.func @sparse_ftrl_shared_state(%a: tensor<2x3xf32>, %c: tensor<2x3xf32>, %d: tensor<2x1x3xf32>)
    -> (tensor<2x2x3xf32>, tensor<2x2x3xf32>, tensor<2x2x3xf32>) {
  %b = arith.constant dense<1.0> : tensor<2x3xf32>
  %e = arith.constant dense<[1]> : tensor<1xi32>
  %f = arith.constant dense<0.5> : tensor<f32>
  %g = arith.constant dense<0.125> : tensor<f32>
  %h = arith.constant dense<0.125> : tensor<f32>
  %i = arith.constant dense<-0.5> : tensor<f32>
  %y:3 = vmap.sparse_ftrl %a, %b, %c, %d, %e, %f, %g, %h, %i {vmap.in_axes = #vmap.axes<none, none,
      none, 0, none, none, none, none, none>}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1x3xf32>, tensor<1xi32>,
        tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<2x2x3xf32>,
        tensor<2x2x3xf32>, tensor<2x2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x2x3xf32>, tensor<2x2x3xf32>, tensor<2x2x3xf32>
}

// What one example crops does not move into the next.
// CHECK-LABEL: @pad_and_crop
// CHECK-NEXT: result 0: 2x2x1x1x1xf32 [0, 1, 0, 3]
func.func @pad_and_crop() -> tensor<2x2x1x1x1xf32> {
  %a = arith.constant dense<[[[[[1.0]]], [[[2.0]]]], [[[[3.0]]], [[[4.0]]]]]> : tensor<2x2x1x1x1xf32>
  %y = vmap.pad %a {low = array<i64: 1, 0, 0, 0>, high = array<i64: -1, 0, 0, 0>,
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x2x1x1x1xf32>) -> tensor<2x2x1x1x1xf32>
  return %y : tensor<2x2x1x1x1xf32>
}

// An index out of range does not reach the next example.
// CHECK-LABEL: @scatter_nd_out_of_range
// CHECK-NEXT: result 0: 2x3xf32 [0, 0, 0, 7, 0, 0]
func.func @scatter_nd_out_of_range() -> tensor<2x3xf32> {
  %a = arith.constant dense<0.0> : tensor<3xf32>
  %b = arith.constant dense<[[[3]], [[0]]]> : tensor<2x1x1xi32>
  %c = arith.constant dense<[[5.0], [7.0]]> : tensor<2x1xf32>
  %y = vmap.scatter_nd %a, %b, %c {reduction = "add", vmap.in_axes = #vmap.axes<none, 0, 0>}
      : (tensor<3xf32>, tensor<2x1x1xi32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// Nor does a box crop the next example's image.
// CHECK-LABEL: @crop_out_of_range
// CHECK-NEXT: result 0: 2x1x1x1x1xf32 [0, 7]
func.func @crop_out_of_range() -> tensor<2x1x1x1x1xf32> {
  %a = arith.constant dense<[[[[[5.0]]]], [[[[7.0]]]]]> : tensor<2x1x1x1x1xf32>
  %b = arith.constant dense<[[0.0, 0.0, 1.0, 1.0]]> : tensor<1x4xf32>
  %c = arith.constant dense<[[1], [0]]> : tensor<2x1xi32>
  %y = vmap.crop_and_resize %a, %b, %c {crop_size = array<i64: 1, 1>, vmap.in_axes = #vmap.axes<0,
      none, 0>}
      : (tensor<2x1x1x1x1xf32>, tensor<1x4xf32>, tensor<2x1xi32>) -> tensor<2x1x1x1x1xf32>
  return %y : tensor<2x1x1x1x1xf32>
}

// A negative index counts from the end of its own example.
// CHECK-LABEL: @gather_negative
// CHECK-NEXT: result 0: 2x1xf32 [3, 6]
func.func @gather_negative() -> tensor<2x1xf32> {
  %a = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %b = arith.constant dense<-1> : tensor<2x1xi32>
  %y = vmap.gather %a, %b {vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3xf32>, tensor<2x1xi32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}

// The indices pair with an example's rows, and not with the examples.
// CHECK-LABEL: @gather_batch_dims
func.func @gather_batch_dims(%a: tensor<2x2x5xf32>, %b: tensor<2x1xi32>) -> tensor<2x2x1xf32> {
  %y = vmap.gather %a, %b {axis = 1, batch_dims = 1, vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x2x5xf32>, tensor<2x1xi32>) -> tensor<2x2x1xf32>
  return %y : tensor<2x2x1xf32>
}

// The result has one batch axis.
// CHECK-LABEL: @tensor_scatter_shared_input
func.func @tensor_scatter_shared_input(%a: tensor<3xf32>, %b: tensor<2x1x1xi32>,
    %c: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %y = vmap.scatter_nd %a, %b, %c {reduction = "mul", vmap.in_axes = #vmap.axes<none, 0, 0>}
      : (tensor<3xf32>, tensor<2x1x1xi32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// The multiples count from the last axis.
// CHECK-LABEL: @tile_short_multiples
func.func @tile_short_multiples(%a: tensor<2x3x4xf32>) -> tensor<2x3x8xf32> {
  %y = vmap.tile %a {multiples = array<i64: 2>, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3x4xf32>) -> tensor<2x3x8xf32>
  return %y : tensor<2x3x8xf32>
}

// The axis is that of an example.
// CHECK-LABEL: @reverse_sequence_axis
func.func @reverse_sequence_axis(%a: tensor<2x2x3x3xf32>) -> tensor<2x2x3x3xf32> {
  %b = arith.constant dense<[2, 3]> : tensor<2xi32>
  %y = vmap.reverse_sequence %a, %b {seq_dim = 2, vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x2x3x3xf32>, tensor<2xi32>) -> tensor<2x2x3x3xf32>
  return %y : tensor<2x2x3x3xf32>
}

// x[..., 0]
// CHECK-LABEL: @slice_ellipsis
func.func @slice_ellipsis(%a: tensor<2x3x4xf32>) -> tensor<2x3xf32> {
  %y = vmap.strided_slice %a {begin = array<i64: 0, 0>, end = array<i64: 0, 1>, strides = array<i64:
      1, 1>, ellipsis_mask = 1, shrink_axis_mask = 2, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3x4xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// And its gradient.
// CHECK-LABEL: @slice_grad_ellipsis
func.func @slice_grad_ellipsis(%a: tensor<2x3xf32>) -> tensor<2x3x4xf32> {
  %y = vmap.strided_slice_grad %a {begin = array<i64: 0, 0>, end = array<i64: 0, 1>,
      strides = array<i64: 1, 1>, ellipsis_mask = 1, shrink_axis_mask = 2, shape = array<i64: 3, 4>,
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// A batch of one is not squeezed.
// CHECK-LABEL: @squeeze_batch_of_one
// CHECK-NEXT: result 0: 1x3xf32
func.func @squeeze_batch_of_one(%x: tensor<3x1xf32>) -> tensor<3xf32>
    attributes {vmap.axis_size = 1} {
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<3x1xf32> into tensor<3xf32>
  return %y : tensor<3xf32>
}

// The shared operand is compared with the other, and not with itself.
// CHECK-LABEL: @is_close_shared
// CHECK-NEXT: result 0: 2x3xi1 [{{1|true}}, {{0|false}}, {{1|true}}, {{0|false}}, {{1|true}}, {{0|false}}]
func.func @is_close_shared() -> tensor<2x3xi1> {
  %a = arith.constant dense<1.0> : tensor<3xf32>
  %b = arith.constant dense<[[1.0, 2.0, 1.0], [2.0, 1.0, 2.0]]> : tensor<2x3xf32>
  %y = vmap.is_close %a, %b {vmap.in_axes = #vmap.axes<none, 0>}
      : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %y : tensor<2x3xi1>
}

// The gradients of the parameters have their shape.
// CHECK-LABEL: @layer_norm_grad_params
func.func @layer_norm_grad_params(%a: tensor<2x2x3x4xf32>, %b: tensor<2x2x3x4xf32>,
    %d: tensor<2x1x1xf32>, %e: tensor<4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x4xf32>,
    tensor<2x4xf32>) {
  %c = arith.constant dense<1.0> : tensor<2x1x1xf32>
  %y:3 = vmap.layer_norm_grad %a, %b, %c, %d, %e {begin_params_axis = 2,
      vmap.in_axes = #vmap.axes<0, 0, none, none, none>}
      : (tensor<2x2x3x4xf32>, tensor<2x2x3x4xf32>, tensor<2x1x1xf32>, tensor<2x1x1xf32>,
        tensor<4xf32>) -> (tensor<2x2x3x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x2x3x4xf32>, tensor<2x4xf32>, tensor<2x4xf32>
}

// Axis 0 is that of an example.
// CHECK-LABEL: @median_grad_axis
func.func @median_grad_axis(%a: tensor<2x4xf32>, %b: tensor<2x3x4xf32>, %c: tensor<2x4xf32>,
    %d: tensor<2x4xi64>) -> tensor<2x3x4xf32> {
  %y = vmap.median_grad %a, %b, %c, %d {axes = array<i64: 0>, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x4xf32>, tensor<2x3x4xf32>, tensor<2x4xf32>, tensor<2x4xi64>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// The operands have the batch on different axes.
// CHECK-LABEL: @scatter_elements_axes
func.func @scatter_elements_axes(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %b = arith.constant dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>
  %y = vmap.scatter_elements %a, %b, %c {vmap.in_axes = #vmap.axes<0, 1, 1>}
      : (tensor<2x2xf32>, tensor<2x2xi32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}

// The op keeps its attributes.
// CHECK-LABEL: @dim_map_formats
// CHECK-NEXT: result 0: 2x2xi32 [0, 2, 3, 1]
func.func @dim_map_formats() -> tensor<2x2xi32> {
  %a = arith.constant dense<[[0, 1], [2, 3]]> : tensor<2x2xi32>
  %y = vmap.data_format_dim_map %a {src_format = "NCHW", dst_format = "NHWC",
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return %y : tensor<2x2xi32>
}

// A shared result is broadcast along its out axis.
// CHECK-LABEL: @shared_result_on_axis_1
// CHECK-NEXT: result 0: 3x2xf32 [1, 1, 2, 2, 3, 3]
func.func @shared_result_on_axis_1() -> tensor<3x2xf32> {
  %a = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %y = vmap.relu %a {vmap.in_axes = #vmap.axes<none>, vmap.out_axes = #vmap.axes<1>,
      vmap.axis_size = 2}
      : (tensor<3xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

//===----------------------------------------------------------------------===//
// Valid programs that MindSpore refuses, or on which it fails
//===----------------------------------------------------------------------===//

// The batch is the last axis.
// CHECK-LABEL: @bce_axis_1
func.func @bce_axis_1(%a: tensor<3x2xf32>, %b: tensor<3x2xf32>, %c: tensor<3x2xf32>,
    %d: tensor<3x2xf32>) -> tensor<2xf32> {
  %y = vmap.bce_with_logits_loss %a, %b weight(%c) pos_weight(%d) {vmap.in_axes = #vmap.axes<1>}
      : (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}

// Each example has its own gradient.
// CHECK-LABEL: @kl_div_grad
// CHECK-NEXT: result 0: 2x3xf32 [-1, -1, -1, -10, -10, -10]
func.func @kl_div_grad(%b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = arith.constant dense<[3.0, 30.0]> : tensor<2xf32>
  %c = arith.constant dense<1.0> : tensor<2x3xf32>
  %y = vmap.kl_div_loss_grad %a, %b, %c {vmap.in_axes = #vmap.axes<0>}
      : (tensor<2xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// The channels are last.
// CHECK-LABEL: @bias_add_nhwc
func.func @bias_add_nhwc(%a: tensor<2x1x4x4x3xf32>, %b: tensor<3xf32>) -> tensor<2x1x4x4x3xf32> {
  %y = vmap.bias_add %a, %b {data_format = "NHWC", vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x1x4x4x3xf32>, tensor<3xf32>) -> tensor<2x1x4x4x3xf32>
  return %y : tensor<2x1x4x4x3xf32>
}

// An example of any rank.
// CHECK-LABEL: @mirror_pad
func.func @mirror_pad(%a: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %y = vmap.pad %a {low = array<i64: 1>, high = array<i64: 1>, mode = "reflect",
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x3xf32>) -> tensor<2x5xf32>
  return %y : tensor<2x5xf32>
}

// Likewise.
// CHECK-LABEL: @edge_pad
func.func @edge_pad(%a: tensor<2x1x2x5xf32>) -> tensor<2x1x2x7xf32> {
  %y = vmap.pad %a {low = array<i64: 0, 0, 1>, high = array<i64: 0, 0, 1>, mode = "edge",
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x2x5xf32>) -> tensor<2x1x2x7xf32>
  return %y : tensor<2x1x2x7xf32>
}

// The first axis is padded, with a value for each example.
// CHECK-LABEL: @pad_mapped_value
// CHECK-NEXT: result 0: 2x3x1x1x1xf32 [5, 0, 5, 7, 0, 7]
func.func @pad_mapped_value() -> tensor<2x3x1x1x1xf32> {
  %a = arith.constant dense<0.0> : tensor<2x1x1x1x1xf32>
  %b = arith.constant dense<[5.0, 7.0]> : tensor<2xf32>
  %y = vmap.pad %a, %b {low = array<i64: 1, 0, 0, 0>, high = array<i64: 1, 0, 0, 0>,
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x1x1x1xf32>, tensor<2xf32>) -> tensor<2x3x1x1x1xf32>
  return %y : tensor<2x3x1x1x1xf32>
}

// A shared input and a mapped gradient.
// CHECK-LABEL: @fast_gelu_jacobian
func.func @fast_gelu_jacobian(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %y = vmap.gelu_grad %a, %b {approximation = "sigmoid", vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// Likewise.
// CHECK-LABEL: @hard_swish_jacobian
func.func @hard_swish_jacobian(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %y = vmap.hard_swish_grad %a, %b {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// Likewise.
// CHECK-LABEL: @shrink_jacobian
func.func @shrink_jacobian(%a: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %y = vmap.shrink_grad %a, %b {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// An update with nothing mapped.
// CHECK-LABEL: @adamax_shared
func.func @adamax_shared(%a: tensor<3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<f32>,
    %e: tensor<f32>, %f: tensor<f32>, %g: tensor<f32>, %h: tensor<f32>, %i: tensor<3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %y:3 = vmap.adamax %a, %b, %c, %d, %e, %f, %g, %h, %i {vmap.in_axes = #vmap.axes<none>,
      vmap.axis_size = 2}
      : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
        tensor<f32>, tensor<f32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>,
        tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// Likewise.
// CHECK-LABEL: @adadelta_shared
func.func @adadelta_shared(%a: tensor<3xf32>, %d: tensor<f32>, %g: tensor<3xf32>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %b = arith.constant dense<1.0> : tensor<3xf32>
  %c = arith.constant dense<1.0> : tensor<3xf32>
  %e = arith.constant dense<0.5> : tensor<f32>
  %f = arith.constant dense<0.5> : tensor<f32>
  %y:3 = vmap.adadelta %a, %b, %c, %d, %e, %f, %g {vmap.in_axes = #vmap.axes<none>,
      vmap.axis_size = 2}
      : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>,
        tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// Only epsilon is mapped, which makes the new weights so.
// CHECK-LABEL: @amsgrad_epsilon
func.func @amsgrad_epsilon(%a: tensor<3xf32>, %b: tensor<3xf32>, %e: tensor<f32>, %g: tensor<f32>,
    %h: tensor<f32>, %k: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>) {
  %c = arith.constant dense<1.0> : tensor<3xf32>
  %d = arith.constant dense<1.0> : tensor<3xf32>
  %f = arith.constant dense<0.5> : tensor<f32>
  %i = arith.constant dense<0.5> : tensor<f32>
  %j = arith.constant dense<[0.125, 0.5]> : tensor<2xf32>
  %y:4 = vmap.amsgrad %a, %b, %c, %d, %e, %f, %g, %h, %i, %j, %k {vmap.in_axes = #vmap.axes<none,
      none, none, none, none, none, none, none, none, 0, none>}
      : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<f32>, tensor<f32>,
        tensor<f32>, tensor<f32>, tensor<f32>, tensor<2xf32>, tensor<3xf32>) -> (tensor<2x3xf32>,
        tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2, %y#3 : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// The state has the batch last.
// CHECK-LABEL: @state_on_axis_1
func.func @state_on_axis_1(%a: tensor<3x2xf32>, %b: tensor<f32>, %c: tensor<3xf32>)
    -> tensor<3x2xf32> {
  %y = vmap.gradient_descent %a, %b, %c {vmap.in_axes = #vmap.axes<1, none, none>,
      vmap.out_axes = #vmap.axes<1>}
      : (tensor<3x2xf32>, tensor<f32>, tensor<3xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// Likewise.
// CHECK-LABEL: @scatter_on_axis_1
func.func @scatter_on_axis_1(%a: tensor<3x2xf32>, %b: tensor<2xi32>, %c: tensor<2xf32>)
    -> tensor<3x2xf32> {
  %y = vmap.scatter %a, %b, %c {reduction = "add", vmap.in_axes = #vmap.axes<1, none, none>,
      vmap.out_axes = #vmap.axes<1>}
      : (tensor<3x2xf32>, tensor<2xi32>, tensor<2xf32>) -> tensor<3x2xf32>
  return %y : tensor<3x2xf32>
}

// Each example has its own statistics.
// CHECK-LABEL: @batch_norm_training
func.func @batch_norm_training(%a: tensor<2x4x3xf32>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>,
    %d: tensor<2x3xf32>, %e: tensor<2x3xf32>) -> (tensor<2x4x3xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %y:5 = vmap.batch_norm %a, %b, %c, %d, %e {is_training = true, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x4x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
        -> (tensor<2x4x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2, %y#3, %y#4 : tensor<2x4x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
      tensor<2x3xf32>, tensor<2x3xf32>
}

// Only the scale is mapped.
// CHECK-LABEL: @batch_norm_shared_input
func.func @batch_norm_shared_input(%a: tensor<4x3xf32>, %b: tensor<2x3xf32>, %c: tensor<3xf32>,
    %d: tensor<3xf32>) -> tensor<2x4x3xf32> {
  %e = arith.constant dense<1.0> : tensor<3xf32>
  %y = vmap.batch_norm %a, %b, %c, %d, %e {vmap.in_axes = #vmap.axes<none, 0, none, none, none>}
      : (tensor<4x3xf32>, tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
        -> tensor<2x4x3xf32>
  return %y : tensor<2x4x3xf32>
}

// The scale and the bias are no state.
// CHECK-LABEL: @instance_norm_shared_scale
func.func @instance_norm_shared_scale(%a: tensor<2x1x3x4xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>,
    %d: tensor<2x3xf32>, %e: tensor<2x3xf32>) -> (tensor<2x1x3x4xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>, tensor<2x1x3xf32>, tensor<2x1x3xf32>) {
  %y:5 = vmap.instance_norm %a, %b, %c, %d, %e {vmap.in_axes = #vmap.axes<0, none, none, 0, 0>}
      : (tensor<2x1x3x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
        -> (tensor<2x1x3x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1x3xf32>,
        tensor<2x1x3xf32>)
  return %y#0, %y#1, %y#2, %y#3, %y#4 : tensor<2x1x3x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>,
      tensor<2x1x3xf32>, tensor<2x1x3xf32>
}

// A shared table is only read.
// CHECK-LABEL: @embedding
func.func @embedding(%a: tensor<2x3xi32>, %b: tensor<5x4xf32>) -> tensor<2x3x4xf32> {
  %y = vmap.embedding %a, %b {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x3xi32>, tensor<5x4xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}

// A vector of weights is no matrix.
// CHECK-LABEL: @dense_vector_weight
func.func @dense_vector_weight(%a: tensor<2x4x3xf32>, %b: tensor<3xf32>) -> tensor<2x4xf32> {
  %y = vmap.dense %a, %b {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x4x3xf32>, tensor<3xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// A scalar bias has no width.
// CHECK-LABEL: @dense_scalar_bias
func.func @dense_scalar_bias(%a: tensor<2x4x3xf32>, %b: tensor<5x3xf32>, %c: tensor<2xf32>)
    -> tensor<2x4x5xf32> {
  %y = vmap.dense %a, %b, %c {vmap.in_axes = #vmap.axes<0, none, 0>}
      : (tensor<2x4x3xf32>, tensor<5x3xf32>, tensor<2xf32>) -> tensor<2x4x5xf32>
  return %y : tensor<2x4x5xf32>
}

// The result is smaller than the input.
// CHECK-LABEL: @max_pool_nhwc
func.func @max_pool_nhwc(%a: tensor<2x1x4x4x3xf32>) -> tensor<2x1x2x2x3xf32> {
  %y = vmap.max_pool %a {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>,
      data_format = "NHWC", vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x4x4x3xf32>) -> tensor<2x1x2x2x3xf32>
  return %y : tensor<2x1x2x2x3xf32>
}

// The key is an operand.
// CHECK-LABEL: @dropout
func.func @dropout(%a: tensor<2x2xi32>, %b: tensor<2x8xf32>) -> (tensor<2x8xf32>, tensor<2x8xi1>) {
  %y:2 = vmap.dropout %a, %b {keep_prob = 0.5, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x2xi32>, tensor<2x8xf32>) -> (tensor<2x8xf32>, tensor<2x8xi1>)
  return %y#0, %y#1 : tensor<2x8xf32>, tensor<2x8xi1>
}

// Nothing is mapped.
// CHECK-LABEL: @pad_shared
func.func @pad_shared(%a: tensor<3xf32>) -> tensor<2x5xf32> {
  %y = vmap.pad %a {low = array<i64: 1>, high = array<i64: 1>, mode = "reflect",
      vmap.in_axes = #vmap.axes<none>, vmap.axis_size = 2}
      : (tensor<3xf32>) -> tensor<2x5xf32>
  return %y : tensor<2x5xf32>
}

// Likewise.
// CHECK-LABEL: @nonzero_shared
// CHECK-NEXT: result 0: 2x2x1xi64 [0, 2, 0, 2]
func.func @nonzero_shared() -> (tensor<2x?x1xi64>, tensor<2xi64>) {
  %a = arith.constant dense<[1.0, 0.0, 1.0]> : tensor<3xf32>
  %y:2 = vmap.nonzero %a {vmap.in_axes = #vmap.axes<none>, vmap.axis_size = 2}
      : (tensor<3xf32>) -> (tensor<2x?x1xi64>, tensor<2xi64>)
  return %y#0, %y#1 : tensor<2x?x1xi64>, tensor<2xi64>
}

// Likewise, with an axis.
// CHECK-LABEL: @gather_shared
func.func @gather_shared(%a: tensor<2x4xf32>, %b: tensor<3xi32>) -> tensor<2x2x3xf32> {
  %y = vmap.gather %a, %b {axis = 1, vmap.in_axes = #vmap.axes<none>, vmap.axis_size = 2}
      : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  return %y : tensor<2x2x3xf32>
}

// Likewise.
// CHECK-LABEL: @argmax_shared
func.func @argmax_shared(%a: tensor<3x4xf32>) -> (tensor<2x3x1xi64>, tensor<2x3x1xf32>) {
  %y:2 = vmap.argmax_with_value %a {axis = 1, keep_dims = true, vmap.in_axes = #vmap.axes<none>,
      vmap.axis_size = 2}
      : (tensor<3x4xf32>) -> (tensor<2x3x1xi64>, tensor<2x3x1xf32>)
  return %y#0, %y#1 : tensor<2x3x1xi64>, tensor<2x3x1xf32>
}

// Only the first operand is mapped.
// CHECK-LABEL: @crop_mapped_image
func.func @crop_mapped_image(%a: tensor<2x1x4x4x1xf32>) -> tensor<2x1x2x2x1xf32> {
  %b = arith.constant dense<[[0.0, 0.25, 1.0, 0.75]]> : tensor<1x4xf32>
  %c = arith.constant dense<0> : tensor<1xi32>
  %y = vmap.crop_and_resize %a, %b, %c {crop_size = array<i64: 2, 2>, vmap.in_axes = #vmap.axes<0,
      none, none>}
      : (tensor<2x1x4x4x1xf32>, tensor<1x4xf32>, tensor<1xi32>) -> tensor<2x1x2x2x1xf32>
  return %y : tensor<2x1x2x2x1xf32>
}

// Likewise.
// CHECK-LABEL: @resize_bilinear_grad
func.func @resize_bilinear_grad(%a: tensor<2x1x2x5x3xf32>, %b: tensor<1x2x3x7xf32>)
    -> tensor<2x1x2x3x7xf32> {
  %y = vmap.resize_grad %a, %b {mode = "linear", coordinate_mode = "half_pixel",
      vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x1x2x5x3xf32>, tensor<1x2x3x7xf32>) -> tensor<2x1x2x3x7xf32>
  return %y : tensor<2x1x2x3x7xf32>
}

// One spatial axis.
// CHECK-LABEL: @resize_linear_grad
func.func @resize_linear_grad(%a: tensor<2x1x2x7xf32>, %b: tensor<2x1x2x3xf32>)
    -> tensor<2x1x2x3xf32> {
  %y = vmap.resize_grad %a, %b {mode = "linear", coordinate_mode = "half_pixel",
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x2x7xf32>, tensor<2x1x2x3xf32>) -> tensor<2x1x2x3xf32>
  return %y : tensor<2x1x2x3xf32>
}

// The gradient and the total weight are mapped.
// CHECK-LABEL: @nll_loss_grad
func.func @nll_loss_grad(%a: tensor<2x4x3xf32>, %b: tensor<2xf32>, %d: tensor<3xf32>)
    -> tensor<2x4x3xf32> {
  %c = arith.constant dense<1> : tensor<2x4xi32>
  %e = arith.constant dense<[2.0, 4.0]> : tensor<2xf32>
  %y = vmap.nll_loss_grad %a, %b, %c, %d, %e {vmap.in_axes = #vmap.axes<0, 0, 0, none, 0>}
      : (tensor<2x4x3xf32>, tensor<2xf32>, tensor<2x4xi32>, tensor<3xf32>, tensor<2xf32>)
        -> tensor<2x4x3xf32>
  return %y : tensor<2x4x3xf32>
}

// Only the gradient is mapped.
// CHECK-LABEL: @batch_norm_grad_shared_input
func.func @batch_norm_grad_shared_input(%a: tensor<2x1x3x4x4xf32>, %b: tensor<1x3x4x4xf32>,
    %c: tensor<3xf32>, %d: tensor<3xf32>) -> (tensor<2x1x3x4x4xf32>, tensor<2x3xf32>,
    tensor<2x3xf32>) {
  %e = arith.constant dense<1.0> : tensor<3xf32>
  %y:3 = vmap.batch_norm_grad %a, %b, %c, %d, %e {is_training = true, vmap.in_axes = #vmap.axes<0,
      none, none, none, none>}
      : (tensor<2x1x3x4x4xf32>, tensor<1x3x4x4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>)
        -> (tensor<2x1x3x4x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>)
  return %y#0, %y#1, %y#2 : tensor<2x1x3x4x4xf32>, tensor<2x3xf32>, tensor<2x3xf32>
}

// Both operands are mapped.
// CHECK-LABEL: @conv_3d_both
func.func @conv_3d_both(%a: tensor<2x1x2x3x3x3xf32>, %b: tensor<2x4x2x2x2x2xf32>)
    -> tensor<2x1x4x2x2x2xf32> {
  %y = vmap.conv %a, %b {vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x2x3x3x3xf32>, tensor<2x4x2x2x2x2xf32>) -> tensor<2x1x4x2x2x2xf32>
  return %y : tensor<2x1x4x2x2x2xf32>
}

// Likewise.
// CHECK-LABEL: @conv_3d_transpose_both
func.func @conv_3d_transpose_both(%a: tensor<2x1x4x2x2x2xf32>, %b: tensor<2x4x2x2x2x2xf32>)
    -> tensor<2x1x2x3x3x3xf32> {
  %y = vmap.conv_transpose %a, %b {vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x4x2x2x2xf32>, tensor<2x4x2x2x2x2xf32>) -> tensor<2x1x2x3x3x3xf32>
  return %y : tensor<2x1x2x3x3x3xf32>
}

// Likewise.
// CHECK-LABEL: @conv_3d_weight_grad_both
func.func @conv_3d_weight_grad_both(%a: tensor<2x1x2x3x3x3xf32>, %b: tensor<2x1x4x2x2x2xf32>)
    -> tensor<2x4x2x2x2x2xf32> {
  %y = vmap.conv_weight_grad %a, %b {kernel = array<i64: 2, 2, 2>, vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x2x3x3x3xf32>, tensor<2x1x4x2x2x2xf32>) -> tensor<2x4x2x2x2x2xf32>
  return %y : tensor<2x4x2x2x2x2xf32>
}

// One input is shared.
// CHECK-LABEL: @meshgrid_shared
func.func @meshgrid_shared(%a: tensor<2x3xf32>, %b: tensor<4xf32>) -> (tensor<2x4x3xf32>,
    tensor<2x4x3xf32>) {
  %y:2 = vmap.meshgrid %a, %b {vmap.in_axes = #vmap.axes<0, none>}
      : (tensor<2x3xf32>, tensor<4xf32>) -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>)
  return %y#0, %y#1 : tensor<2x4x3xf32>, tensor<2x4x3xf32>
}

// An example's sequence is a vector, and the sorter is shared.
// CHECK-LABEL: @search_sorted_vector
func.func @search_sorted_vector(%b: tensor<2x3x4xf32>) -> tensor<2x3x4xi64> {
  %a = arith.constant dense<[[0.5, 0.0, -0.5], [0.75, 0.5, 0.25]]> : tensor<2x3xf32>
  %c = arith.constant dense<[2, 1, 0]> : tensor<3xi64>
  %y = vmap.search_sorted %a, %b, %c {vmap.in_axes = #vmap.axes<0, 0, none>}
      : (tensor<2x3xf32>, tensor<2x3x4xf32>, tensor<3xi64>) -> tensor<2x3x4xi64>
  return %y : tensor<2x3x4xi64>
}

// Only the lengths are mapped.
// CHECK-LABEL: @reverse_sequence_lengths
func.func @reverse_sequence_lengths(%a: tensor<2x3xf32>, %b: tensor<2x2xi32>) -> tensor<2x2x3xf32> {
  %y = vmap.reverse_sequence %a, %b {seq_dim = 1, vmap.in_axes = #vmap.axes<none, 0>}
      : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<2x2x3xf32>
  return %y : tensor<2x2x3xf32>
}

// Its shape does not depend on the data.
// CHECK-LABEL: @col2im
func.func @col2im(%a: tensor<2x1x1x4x4xf32>) -> tensor<2x1x1x3x3xf32> {
  %y = vmap.col2im %a {kernel = array<i64: 2, 2>, output_size = array<i64: 3, 3>,
      vmap.in_axes = #vmap.axes<0>}
      : (tensor<2x1x1x4x4xf32>) -> tensor<2x1x1x3x3xf32>
  return %y : tensor<2x1x1x3x3xf32>
}

// An op with an effect and nothing mapped.
// CHECK-LABEL: @shared_effect
func.func @shared_effect(%x: f32, %n: i32) -> f32 attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %zero = arith.constant 0 : i32
  %is_count = arith.cmpi sge, %n, %zero : i32
  cf.assert %is_count, "negative"
  return %x : f32
}
