// RUN: vmap-opt %s --vmap-mark='func=f in-axes=1 out-axes=none,1 axis-size=10 chunk-size=4' --vmap | FileCheck %s
// RUN: vmap-opt %s --vmap-mark='func=f in-axes=1 out-axes=none,1 axis-size=10 memory-limit=3500' --vmap | FileCheck %s

// A dynamic batch that is empty, shorter than a chunk, and longer.
// DEFINE: %{run} = vmap-run %s --func=f --in-axes=1 --out-axes=none,1 --check
// RUN: %{run} --chunk-size=4 --dynamic-extent=0
// RUN: %{run} --chunk-size=4 --dynamic-extent=3
// RUN: %{run} --memory-limit=3500 --dynamic-extent=11

// No value in the loop is as large as the batch.
// CHECK: scf.for {{.*}} step %c4 {{.*}} -> (tensor<100x10xf32>, tensor<100xf64>)
// CHECK: arith.minsi %{{.*}}, %c4
// CHECK: math.exp %{{.*}} : tensor<100x?xf32>
func.func @f(%x: tensor<100xf32>) -> (tensor<100xf32>, tensor<100xf32>) {
  %y = math.exp %x : tensor<100xf32>
  %sum = vmap.batch_reduce sum %y : tensor<100xf32>
  return %sum, %y : tensor<100xf32>, tensor<100xf32>
}

// A running sum in f32 would stop growing at 2^21.
// DEFINE: %{mean} = vmap-run %s --func=mean --out-axes=none --dynamic-extent=40000000
// RUN: %{mean} --chunk-size=1 | FileCheck %s --check-prefix=MEAN
// RUN: %{mean} | FileCheck %s --check-prefix=MEAN
// RUN: %{mean} --loops --optimize=false | FileCheck %s --check-prefix=MEAN
// MEAN: result 0: f32 [0.{{10000|09999}}
func.func @mean(%flag: i1) -> f32 {
  %tenth = arith.constant 0.1 : f32
  %next = arith.constant 0.10000001 : f32
  %x = arith.select %flag, %tenth, %next : f32
  %mean = vmap.batch_reduce mean %x : f32
  return %mean : f32
}
