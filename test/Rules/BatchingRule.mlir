// RUN: vmap-opt %s --split-input-file --vmap=explain --verify-diagnostics

func.func @copies(%x: tensor<3xf32>, %w: tensor<4xf32>) -> (tensor<3xf32>, tensor<4xf32>)
    attributes {vmap.in_axes = #vmap.axes<1, none>} {
  // expected-remark @+2 {{transposed to move the batch from axis 1 to axis 0}}
  // expected-remark @+1 {{broadcast a shared value to give each example its own}}
  return %x, %w : tensor<3xf32>, tensor<4xf32>
}
