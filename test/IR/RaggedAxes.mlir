// RUN: vmap-opt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: sed '/^.. -----/,$d' %s | vmap-opt --emit-bytecode | vmap-opt | FileCheck %s

// CHECK: vmap.in_axes = #vmap.axes<1, ragged...>
func.func @marked(%x: tensor<2xf32>, %y: tensor<?xf32>)
    attributes {vmap.in_axes = #vmap.axes<1, ragged...>} {
  return
}

// CHECK: vmap.map(%arg0, %arg1, %arg2) in_axes <ragged, -1> out_axes <ragged>
func.func @map(%rows: tensor<?x2xf32>, %offsets: tensor<4xindex>, %ys: tensor<5x3xf32>) {
  %r:2 = vmap.map(%rows, %offsets, %ys) in_axes <ragged, -1> out_axes <ragged>
      : (tensor<?x2xf32>, tensor<4xindex>, tensor<5x3xf32>) -> (tensor<?x2xf32>, tensor<4xindex>) {
  ^bb0(%x: tensor<?x2xf32>, %y: tensor<5xf32>):
    vmap.yield %x : tensor<?x2xf32>
  }
  return
}

// -----

// expected-error @below {{cannot take argument #0 as ragged: an example has to be a tensor whose first extent is dynamic}}
func.func @f(%x: tensor<2x?xf32>) attributes {vmap.in_axes = #vmap.axes<ragged>} {
  return
}

// -----

func.func @f(%rows: tensor<?xf32>, %offsets: tensor<?xi32>) {
  // expected-error @below {{needs, for each ragged axis, a tensor of rows and then a vector of at least one index}}
  vmap.map(%rows, %offsets) in_axes <ragged> out_axes <0> : (tensor<?xf32>, tensor<?xi32>) -> () {
  ^bb0(%x: tensor<?xf32>):
  }
  return
}

// -----

func.func @f(%x: tensor<?x?xf32>) {
  // expected-error @below {{has no place for the offsets of a ragged batch}}
  %y = vmap.relu %x {vmap.in_axes = #vmap.axes<ragged>} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}
