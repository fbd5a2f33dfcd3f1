// Upstream takes a square root on a GPU with libdevice's function, which is approximate.

// RUN: vmap-opt %s --pass-pipeline="builtin.module(gpu.module(convert-gpu-to-nvvm))" \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: llvm.call @__nv_sqrtf

// RUN: vmap-opt %s --pass-pipeline="builtin.module(builtin.module(vmap-gpu-pipeline))" | FileCheck %s
// CHECK: sqrt.rn.f32
gpu.module @upstream {
  func.func @root(%x: f32) -> f32 {
    %y = math.sqrt %x : f32
    return %y : f32
  }
}

module @ours {
  func.func @f(%x: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0>} {
    %y = math.sqrt %x : f32
    return %y : f32
  }
}
