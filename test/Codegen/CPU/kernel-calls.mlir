// Each thread describes its products in a struct of its own.

// RUN: vmap-opt %s --vmap-cpu-pipeline | FileCheck %s

// CHECK-LABEL: llvm.func internal @vmap.task(
// CHECK: %[[LOOPS:.*]] = llvm.alloca
// CHECK: llvm.call @vmapContractF32(%[[LOOPS]],
func.func @f(%x: tensor<256xf32>, %w: tensor<256x256xf32>) -> tensor<256xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %y = vmap.matmul %x, %w : (tensor<256xf32>, tensor<256x256xf32>) -> tensor<256xf32>
  return %y : tensor<256xf32>
}
