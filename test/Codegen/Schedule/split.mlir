// RUN: vmap-opt %s --vmap-codegen-split=explain --verify-diagnostics | FileCheck %s

// Shared work comes out, and a batch reduction ends a part. Each part keeps the schedule.
// CHECK-LABEL: @parts
// CHECK: math.exp %arg1
// CHECK: vmap.map({{.*}}#vmap.schedule<chunks>
// CHECK: vmap.batch_reduce sum
// CHECK-NEXT: vmap.yield
// CHECK: vmap.map({{.*}}#vmap.schedule<chunks>
// CHECK: arith.divf
func.func @parts(%x: f32, %w: f32) -> f32
    attributes {vmap.in_axes = #vmap.axes<0, none>, vmap.axis_size = 100, vmap.schedule = #vmap.schedule<chunks>} {
  %scale = math.exp %w : f32
  %scaled = arith.mulf %x, %scale : f32
  %total = vmap.batch_reduce sum %scaled : f32
  %share = arith.divf %scaled, %total : f32
  return %share : f32
}

func.func private @square(%x: f32) -> f32 {
  %y = arith.mulf %x, %x : f32
  return %y : f32
}

// CHECK-LABEL: @inlined
// CHECK-NOT: call
// CHECK: arith.mulf
func.func @inlined(%x: f32) -> f32 attributes {vmap.axis_size = 100} {
  %y = call @square(%x) : (f32) -> f32
  return %y : f32
}

// CHECK-LABEL: @vector_kept
// CHECK: vmap.map
// CHECK-NOT: vmap.map
func.func @vector_kept(%x: f32) -> f32 attributes {vmap.axis_size = 100} {
  // expected-remark @below {{a map stays in one piece: each example would have to keep this 'vector<4xf32>'}}
  %lanes = vector.broadcast %x : f32 to vector<4xf32>
  %total = vmap.batch_reduce sum %x : f32
  %y = vector.reduction <add>, %lanes, %total : vector<4xf32> into f32
  return %y : f32
}
