// RUN: vmap-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: #vmap.schedule<whole>
func.func private @whole() attributes {vmap.schedule = #vmap.schedule<whole>}
// CHECK: #vmap.schedule<chunks, size = 64, blocks = 8, grain = 16>
func.func private @chunks() attributes {vmap.schedule = #vmap.schedule<chunks, grain = 16, size = 64, blocks = 8>}
// CHECK: #vmap.schedule<lanes, size = 32, width = 16, small = 64, unroll = 128, large = 4096, fuse = true, staged_inputs = [0, 2]>
func.func private @lanes() attributes {vmap.schedule = #vmap.schedule<
    lanes, size = 32, width = 16, small = 64, unroll = 128, large = 4096, fuse = true, staged_inputs = [0, 2]>}

// -----

// expected-error @below {{the strategy 'chunks' has no parameter 'width'}}
func.func private @f() attributes {vmap.schedule = #vmap.schedule<chunks, width = 8>}

// -----

// expected-error @below {{'size' must be from 1 to 16777216, but is -1}}
func.func private @f() attributes {vmap.schedule = #vmap.schedule<chunks, size = -1>}

// -----

// expected-error @below {{'width' must be a power of two that divides 'size'}}
func.func private @f() attributes {vmap.schedule = #vmap.schedule<lanes, size = 24, width = 16>}

// -----

// expected-error @below {{a schedule that says how to make scalar code also needs 'size', 'small'}}
func.func private @f() attributes {vmap.schedule = #vmap.schedule<lanes, fuse = true>}

// -----

// expected-error @below {{vmap.schedule has to be a #vmap.schedule on a vmap.map or a function}}
func.func private @f() attributes {vmap.schedule = "lanes"}

// -----

func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  // expected-error @below {{vmap.lanes has to be a power of two up to 1024, on an scf.for that counts indices by 1}}
  scf.for %i = %c0 to %n step %c2 {
  } {vmap.lanes = 8}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{vmap.lane_scratch has to be a unit on a memref.alloc of a static, dense array}}
  %buffer = memref.alloc(%n) {vmap.lane_scratch} : memref<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{vmap.tuned_product has to be a unit on a structured op}}
  %y = arith.mulf %x, %x {vmap.tuned_product} : f32
  return
}

// -----

func.func @patience_alone(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-error @below {{vmap.patience has to be a number of rounds, beside vmap.lanes}}
  scf.for %i = %c0 to %n step %c1 {
  } {vmap.patience = 8}
  return
}
