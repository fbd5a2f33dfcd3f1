// RUN: vmap-opt %s --split-input-file --verify-diagnostics | vmap-opt --split-input-file \
// RUN:   | FileCheck %s

// CHECK-LABEL: @forms
// CHECK-NEXT: vmap.all_gather %arg1 over "b" : index -> tensor<?xindex>
// CHECK-NEXT: vmap.receive %arg0, %arg1 : tensor<?x2xf32>
// CHECK-NEXT: vmap.all_to_all %arg0 : tensor<?x2xf32>
// CHECK-NEXT: vmap.reduce_scatter mean %arg0 over "b" : tensor<?x2xf32> -> tensor<2xf32>
func.func @forms(%x: tensor<?x2xf32>, %i: index) {
  %0 = vmap.all_gather %i over "b" : index -> tensor<?xindex>
  %1 = vmap.receive %x, %i : tensor<?x2xf32>
  %2 = vmap.all_to_all %x : tensor<?x2xf32>
  %3 = vmap.reduce_scatter mean %x over "b" : tensor<?x2xf32> -> tensor<2xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @below {{has 'tensor<2xf32>' for one row of 'tensor<2x?xf32>'}}
  %0 = vmap.all_gather %x : tensor<2xf32> -> tensor<2x?xf32>
  return
}

// -----

func.func @f(%x: tensor<2xf32, "tiled">) {
  // expected-error @below {{cannot exchange a tensor with an encoding}}
  %0 = vmap.all_to_all %x : tensor<2xf32, "tiled">
  return
}

// -----

func.func @f(%x: tensor<2xi32>) {
  // expected-error @below {{mean needs floats}}
  %0 = vmap.reduce_scatter mean %x : tensor<2xi32> -> i32
  return
}
