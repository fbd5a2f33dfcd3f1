// RUN: vmap-opt %s --vmap=explain --verify-diagnostics >/dev/null
// RUN: vmap-opt %s --vmap 2>&1 >/dev/null | not grep remark:

func.func @f(%x: tensor<2x3x6x6xf32>, %w: tensor<4xf32>) -> (tensor<2x3x3x3xf32>, tensor<4xf32>)
    attributes {vmap.in_axes = #vmap.axes<1, none>} {
  // expected-remark @below {{transpose}}
  %y = vmap.avg_pool %x {kernel = array<i64: 2, 2>, strides = array<i64: 2, 2>}
      : (tensor<2x3x6x6xf32>) -> tensor<2x3x3x3xf32>
  // expected-remark @below {{broadcast}}
  return %y, %w : tensor<2x3x3x3xf32>, tensor<4xf32>
}
