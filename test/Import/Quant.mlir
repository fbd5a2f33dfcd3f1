// RUN: split-file %s %t
// RUN: vmap-opt %t/import.mlir --vmap-import --split-input-file --verify-diagnostics | FileCheck %s
// RUN: vmap-opt %t/map.mlir --vmap --verify-diagnostics

//--- import.mlir
// CHECK-LABEL: @stored(%arg0: tensor<4xi8>) -> tensor<4xf32>
func.func @stored(%q: tensor<4x!quant.uniform<i8:f32, 0.5>>) -> tensor<4xf32> {
  %x = quant.dcast %q : tensor<4x!quant.uniform<i8:f32, 0.5>> to tensor<4xf32>
  return %x : tensor<4xf32>
}

// CHECK-LABEL: @open_axis
// CHECK: cf.assert %{{.*}}, "quant.qcast: the scales do not cover axis 0"
func.func @open_axis(%x: tensor<?xf32>) -> tensor<?x!quant.uniform<i8:f32:0, {0.5, 2.0}>> {
  %q = quant.qcast %x : tensor<?xf32> to tensor<?x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
  return %q : tensor<?x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
}

//--- map.mlir
!q = !quant.uniform<i8:f32:0, {0.5, 2.0}>
// expected-error @below {{cannot map a tensor whose scales go by axis; run --vmap-import first}}
func.func @by_axis(%q: tensor<2x!q>) -> tensor<2xf32> attributes {vmap.axis_size = 3} {
  %x = quant.dcast %q : tensor<2x!q> to tensor<2xf32>
  return %x : tensor<2xf32>
}
