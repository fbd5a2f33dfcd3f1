// Dynamic extents that do not fit, or that overflow, fail the call.

// DEFINE: %{fails} = not vmap-run %s --dynamic-extent=5 --func
// DEFINE: %{says} = 2>&1 | FileCheck %s --check-prefix

// RUN: %{fails}=shape --in-axes=0 %{says}=SHAPE
// RUN: %{fails}=shape --in-axes=0 --loops --optimize=false %{says}=SHAPE
// SHAPE: vmap.bias_add: the bias has the wrong extent on axis 0
func.func @shape(%x: tensor<2x4xf32>, %bias: tensor<?xf32>) -> tensor<2x4xf32> {
  %y = vmap.bias_add %x, %bias : (tensor<2x4xf32>, tensor<?xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// RUN: %{fails}=broadcast --in-axes=0 %{says}=BROADCAST
// BROADCAST: vmap.xdivy: an operand has an extent that differs from the others; a dynamic extent does not stretch
func.func @broadcast(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<4xf32> {
  %z = vmap.xdivy %x, %y : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %z : tensor<4xf32>
}

// The extent would wrap around to 0.
// RUN: %{fails}=product %{says}=PRODUCT
// PRODUCT: vmap.tile: an extent overflows
func.func @product(%x: tensor<?xf32>) -> tensor<f32> {
  %long = vmap.pad %x {low = array<i64: 0>, high = array<i64: 11>} : (tensor<?xf32>) -> tensor<?xf32>
  %tiled = vmap.tile %long {multiples = array<i64: 1152921504606846976>} : (tensor<?xf32>) -> tensor<?xf32>
  %sum = vmap.reduce %tiled : (tensor<?xf32>) -> tensor<f32>
  return %sum : tensor<f32>
}

// RUN: %{fails}=range %{says}=RANGE
// RANGE: vmap.range: the range has more values than maxlen
func.func @range() -> tensor<?xi32> {
  %start = arith.constant dense<0> : tensor<i32>
  %stop = arith.constant dense<5> : tensor<i32>
  %step = arith.constant dense<1> : tensor<i32>
  %values, %count = vmap.range %start, %stop, %step {maxlen = 4}
      : (tensor<i32>, tensor<i32>, tensor<i32>) -> (tensor<?xi32>, tensor<i64>)
  return %values : tensor<?xi32>
}
