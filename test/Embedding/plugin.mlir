// RUN: %preload mlir-opt %s --load-dialect-plugin=%build/lib/VmapPlugin.so \
// RUN:   --pass-pipeline='builtin.module(vmap-mark{axis-size=4},vmap{strict},vmap-to-linalg)' \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @f(%{{.*}}: tensor<4x3xf32>) -> tensor<4x3xf32>
// CHECK-NOT: vmap.
// CHECK: linalg.generic
// CHECK-NOT: vmap.
func.func @f(%x: tensor<3xf32>) -> tensor<3xf32> {
  %y = vmap.relu %x : (tensor<3xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
