// RUN: vmap-opt %s --vmap-mark='in-axes=1 out-axes=none,1 axis-size=10 chunk-size=4' --vmap | FileCheck %s
// RUN: vmap-opt %s --vmap-mark='in-axes=1 out-axes=none,1 axis-size=10 memory-limit=3500' --vmap | FileCheck %s

// A dynamic batch that is empty, shorter than a chunk, and longer.
// DEFINE: %{run} = vmap-run %s --in-axes=1 --out-axes=none,1 --check
// RUN: %{run} --chunk-size=4 --dynamic-extent=0
// RUN: %{run} --chunk-size=4 --dynamic-extent=3
// RUN: %{run} --memory-limit=3500 --dynamic-extent=11

// No value in the loop is as large as the batch, and the remainder comes after it.
// CHECK: scf.for
// CHECK: math.exp %{{.*}} : tensor<100x4xf32>
// CHECK: scf.yield
// CHECK: math.exp %{{.*}} : tensor<100x2xf32>
func.func @f(%x: tensor<100xf32>) -> (tensor<100xf32>, tensor<100xf32>) {
  %y = math.exp %x : tensor<100xf32>
  %sum = vmap.batch_reduce sum %y : tensor<100xf32>
  return %sum, %y : tensor<100xf32>, tensor<100xf32>
}
