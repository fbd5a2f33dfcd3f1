// Threads share the columns in strips whose width follows from the extents.

// RUN: %run_each %s --dynamic-extent=3
// RUN: %run_each %s --dynamic-extent=531
// RUN: %run_each %s --dynamic-extent=1500

func.func @open(%x: tensor<?xi32>) -> tensor<?xi32>
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<none>, vmap.schedule = #vmap.schedule<whole>} {
  %sum = vmap.batch_reduce sum %x : tensor<?xi32>
  return %sum : tensor<?xi32>
}

func.func @wide(%x: tensor<9001xi32>) -> tensor<9001xi32>
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<none>, vmap.schedule = #vmap.schedule<whole>} {
  %sum = vmap.batch_reduce sum %x : tensor<9001xi32>
  return %sum : tensor<9001xi32>
}
