// A schedule that is written in the file is kept, and gives the loop's results.

// RUN: vmap-opt %s --vmap-codegen-split --vmap-codegen-select | FileCheck %s
// RUN: %run_each %s --dynamic-extent=203
// RUN: %run_each %s --dynamic-extent=1
// RUN: %run_each %s --dynamic-extent=0

// What a schedule leaves out is filled in.
// CHECK-LABEL: @partial
// CHECK: #vmap.schedule<lanes, size = 16, width = 4, small = 64,
func.func @partial(%x: f32) -> f32
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.schedule = #vmap.schedule<lanes, width = 4>} {
  %y = arith.negf %x : f32
  return %y : f32
}

// CHECK-LABEL: @wide_lanes
// CHECK: #vmap.schedule<lanes, size = 256, width = 128
func.func @wide_lanes(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<0, none>,
    vmap.schedule = #vmap.schedule<lanes, size = 256, width = 128>} {
  %y = vmap.softmax %x : (tensor<5xf32>) -> tensor<5xf32>
  %sum = vmap.batch_reduce sum %y : tensor<5xf32>
  return %y, %sum : tensor<5xf32>, tensor<5xf32>
}

// CHECK-LABEL: @in_scratch
// CHECK: #vmap.schedule<lanes, size = 8, width = 8, small = 2, unroll = 2, large = 64
func.func @in_scratch(%x: tensor<5xf32>) -> tensor<5xf32> attributes {
    vmap.in_axes = #vmap.axes<0>,
    vmap.schedule = #vmap.schedule<lanes, size = 8, width = 8, small = 2, unroll = 2, large = 64, staged_results = [0]>} {
  %y = vmap.softmax %x : (tensor<5xf32>) -> tensor<5xf32>
  return %y : tensor<5xf32>
}

// CHECK-LABEL: @small_chunks
// CHECK: #vmap.schedule<chunks, size = 3, blocks = 5, grain = 2
func.func @small_chunks(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<0, none>,
    vmap.schedule = #vmap.schedule<chunks, size = 3, blocks = 5, grain = 2>} {
  %y = vmap.softmax %x : (tensor<5xf32>) -> tensor<5xf32>
  %sum = vmap.batch_reduce sum %y : tensor<5xf32>
  return %y, %sum : tensor<5xf32>, tensor<5xf32>
}

// CHECK-LABEL: @one_by_one
// CHECK: #vmap.schedule<examples, size = 7
func.func @one_by_one(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<0, none>,
    vmap.schedule = #vmap.schedule<examples, size = 7>} {
  %y = vmap.softmax %x : (tensor<5xf32>) -> tensor<5xf32>
  %sum = vmap.batch_reduce sum %y : tensor<5xf32>
  return %y, %sum : tensor<5xf32>, tensor<5xf32>
}

// CHECK-LABEL: @whole
// CHECK: #vmap.schedule<whole
func.func @whole(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<0, none>,
    vmap.schedule = #vmap.schedule<whole>} {
  %y = vmap.softmax %x : (tensor<5xf32>) -> tensor<5xf32>
  %sum = vmap.batch_reduce sum %y : tensor<5xf32>
  return %y, %sum : tensor<5xf32>, tensor<5xf32>
}

// An inner map can have its schedule once the outer one is a loop.
// CHECK-LABEL: @inner
// CHECK: #vmap.schedule<examples,
// RUN: vmap-run %s --func=inner --explain 2>&1 | FileCheck %s --check-prefix=ROUNDS
// ROUNDS: forced.mlir:[[#@LINE+2]]:1: remark: this map runs one example at a time
// ROUNDS: forced.mlir:[[#@LINE+2]]:9: remark: this map runs in SIMD lanes
func.func @inner(%xs: tensor<40xf32>) -> tensor<40xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %ys = vmap.map(%xs) in_axes <0> out_axes <0> attributes {vmap.schedule = #vmap.schedule<lanes>}
      : (tensor<40xf32>) -> tensor<40xf32> {
  ^bb0(%x: f32):
    %y = math.sin %x : f32
    vmap.yield %y : f32
  }
  return %ys : tensor<40xf32>
}

// A batch of 0 or 1 takes one branch, and one of 203 the other.
// CHECK-LABEL: @few
// CHECK: #vmap.schedule<chunks, size = {{.*}}, few = 4>
func.func @few(%x: tensor<300xf32>) -> tensor<300xf32> attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<none>,
    vmap.schedule = #vmap.schedule<chunks, few = 4>} {
  %y = math.exp %x : tensor<300xf32>
  %sum = vmap.batch_reduce sum %y : tensor<300xf32>
  return %sum : tensor<300xf32>
}

// A few examples run as the plain loop, which has the bits of the lanes.
// CHECK-LABEL: @plain_loop
// CHECK: #vmap.schedule<lanes, {{.*}}, few = 5>
func.func @plain_loop(%x: tensor<6xf32>) -> tensor<6xf32> attributes {
    vmap.in_axes = #vmap.axes<0>, vmap.schedule = #vmap.schedule<lanes, few = 5>} {
  %y = vmap.sort %x : (tensor<6xf32>) -> tensor<6xf32> {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    vmap.return %less : i1
  }
  return %y : tensor<6xf32>
}
