// Each strategy's rewrite, from a complete schedule.

// RUN: vmap-opt %s --vmap-codegen-apply --split-input-file --verify-diagnostics | FileCheck %s

!batch = tensor<?xf32>

// CHECK-LABEL: @lanes
// CHECK: scf.forall
// CHECK: scf.for
// CHECK: math.sin %{{.*}} : f32
// CHECK: } {vmap.lanes = 8 : i64}
// CHECK-NOT: vmap.map
func.func @lanes(%xs: !batch) -> !batch {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0>
      attributes {vmap.schedule = #vmap.schedule<lanes, size = 32, width = 8, small = 1, unroll = 1>} : (!batch) -> !batch {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : !batch
}

// The number of chunks is a multiple of the threads that the call gets.
// CHECK-LABEL: @chunks
// CHECK: vmap.thread_count
// CHECK: scf.forall
// CHECK: %[[CHUNK:.*]] = tensor.extract_slice %arg0
// CHECK: vmap.map(%[[CHUNK]]) {{.*}}#vmap.schedule<whole>
func.func @chunks(%xs: !batch) -> !batch {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0>
      attributes {vmap.schedule = #vmap.schedule<chunks, size = 32>} : (!batch) -> !batch {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : !batch
}

// The blocks of a sum do not depend on the threads. A second map adds up their partial results.
// CHECK-LABEL: @blocks
// CHECK-NOT: vmap.thread_count
// CHECK: %[[PARTIAL:.*]] = scf.forall (%{{.*}}) in (4) {{.*}} -> (tensor<4xf32>)
// CHECK: vmap.map(%[[PARTIAL]]) {{.*}}#vmap.schedule<whole>
func.func @blocks(%xs: tensor<1000xf32>) -> f32 {
  %sum = vmap.map(%xs) in_axes <0> out_axes <none>
      attributes {vmap.schedule = #vmap.schedule<chunks, size = 32, blocks = 4, grain = 8>} : (tensor<1000xf32>) -> f32 {
  ^bb0(%x: f32):
    %total = vmap.batch_reduce sum %x : f32
    vmap.yield %total : f32
  }
  return %sum : f32
}

// CHECK-LABEL: @few
// CHECK: scf.if
// CHECK-NEXT: vmap.map({{.*}}#vmap.schedule<whole>
// CHECK: else
// CHECK: scf.forall
func.func @few(%xs: tensor<?xf32>) -> f32 {
  %sum = vmap.map(%xs) in_axes <0> out_axes <none>
      attributes {vmap.schedule = #vmap.schedule<chunks, size = 32, blocks = 4, grain = 8, few = 8>} : (tensor<?xf32>) -> f32 {
  ^bb0(%x: f32):
    %total = vmap.batch_reduce sum %x : f32
    vmap.yield %total : f32
  }
  return %sum : f32
}

// CHECK-LABEL: @plain_loop
// CHECK: scf.if
// CHECK-NOT: vmap.lanes
// CHECK: math.sqrt {{.*}} : tensor<4xf32>
// CHECK: else
// CHECK: } {vmap.lanes = 8 : i64}
func.func @plain_loop(%xs: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> attributes {vmap.schedule =
      #vmap.schedule<lanes, size = 32, width = 8, small = 64, unroll = 512, staged_inputs = [0], few = 3>}
      : (tensor<?x4xf32>) -> tensor<?x4xf32> {
  ^bb0(%x: tensor<4xf32>):
    %y = math.sqrt %x : tensor<4xf32>
    vmap.yield %y : tensor<4xf32>
  }
  return %ys : tensor<?x4xf32>
}

// The plain loop might fuse other ops.
// CHECK-LABEL: @one_lane
// CHECK: scf.if
// CHECK: memref.alloc() {{.*}} : memref<4x1xf32>
// CHECK: } {vmap.lanes = 1 : i64}
// CHECK: else
// CHECK: memref.alloc() {{.*}} : memref<4x32xf32>
// CHECK: } {vmap.lanes = 8 : i64}
func.func @one_lane(%xs: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> attributes {vmap.schedule =
      #vmap.schedule<lanes, size = 32, width = 8, small = 64, unroll = 512, staged_inputs = [0], few = 1>}
      : (tensor<?x4xf32>) -> tensor<?x4xf32> {
  ^bb0(%x: tensor<4xf32>):
    %y = arith.mulf %x, %x fastmath<contract> : tensor<4xf32>
    vmap.yield %y : tensor<4xf32>
  }
  return %ys : tensor<?x4xf32>
}

// CHECK-LABEL: @examples
// CHECK: scf.forall
// CHECK: scf.for
// CHECK: math.sin %{{.*}} : f32
// CHECK-NOT: vmap.{{lanes|map}}
// CHECK: return
func.func @examples(%xs: !batch) -> !batch {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0>
      attributes {vmap.schedule = #vmap.schedule<examples, size = 32>} : (!batch) -> !batch {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : !batch
}

// -----

!batch = tensor<?xf32>
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"GPU" = #dlti.target_device_spec<"chip" = "sm_90">>} {
  // CHECK-LABEL: @threads
  // CHECK: scf.forall
  // CHECK: math.sin %{{.*}} : f32
  // CHECK-NOT: vmap.{{lanes|map}}
  func.func @threads(%xs: !batch) -> !batch {
    %ys = vmap.map(%xs) in_axes <0> out_axes <0>
        attributes {vmap.schedule = #vmap.schedule<threads, size = 1, small = 1, unroll = 1>} : (!batch) -> !batch {
    ^bb0(%x: f32):
      %y = math.sin %x : f32
      vmap.yield %y : f32
    }
    return %ys : !batch
  }
}

// -----

func.func @not_selected(%xs: tensor<9xf32>) -> tensor<9xf32> {
  // expected-error @below {{this map cannot run as #vmap.schedule<chunks>}}
  // expected-note @below {{the schedule lacks some numbers, which --vmap-codegen-select adds}}
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> attributes {vmap.schedule = #vmap.schedule<chunks>}
      : (tensor<9xf32>) -> tensor<9xf32> {
  ^bb0(%x: f32):
    vmap.yield %x : f32
  }
  return %ys : tensor<9xf32>
}

// -----

func.func @not_split(%xs: tensor<9xf32>, %w: f32) -> f32 {
  // expected-error @below {{this map cannot run as}}
  %y = vmap.map(%xs, %w) in_axes <0, none> out_axes <none> attributes {vmap.schedule = #vmap.schedule<chunks, size = 2>}
      : (tensor<9xf32>, f32) -> f32 {
  ^bb0(%x: f32, %shared: f32):
    // expected-note @below {{a shared result is computed inside the map}}
    %e = math.exp %shared : f32
    vmap.yield %e : f32
  }
  return %y : f32
}

// -----

func.func @still_marked(%xs: tensor<9x4xf32>) -> tensor<9x4xf32> {
  // expected-error @below {{this map cannot run as}}
  // expected-note @below {{its primitives have no lowering}}
  %ys = vmap.map(%xs) in_axes <0> out_axes <0>
      attributes {vmap.schedule = #vmap.schedule<lanes, size = 8, width = 8, small = 4, unroll = 4>}
      : (tensor<9x4xf32>) -> tensor<9x4xf32> {
  ^bb0(%x: tensor<4xf32>):
    // expected-error @below {{still carries batch axes}}
    %y = vmap.relu %x {vmap.in_axes = #vmap.axes<0>} : (tensor<4xf32>) -> tensor<4xf32>
    vmap.yield %y : tensor<4xf32>
  }
  return %ys : tensor<9x4xf32>
}
