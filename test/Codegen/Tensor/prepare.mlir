// RUN: vmap-opt %s --vmap-codegen-prepare | FileCheck %s

// The caller's arrays are never written.
// CHECK-LABEL: @public.impl(
// CHECK-SAME: bufferization.writable = false
// CHECK-SAME: llvm.emit_c_interface
func.func @public(%x: tensor<4xf32>) -> tensor<4xf32> {
  return %x : tensor<4xf32>
}

// CHECK-LABEL: @switch.impl
// CHECK-COUNT-2: arith.cmpi ult
// CHECK: scf.if
// CHECK-NEXT: %[[FIVE:.*]] = arith.constant 5 : index
// CHECK-NEXT: arith.cmpi slt, %arg0, %[[FIVE]]
func.func private @switch(%i: index, %a: f32, %b: f32) -> f32 {
  %y = scf.index_switch %i -> f32
  case 6 { scf.yield %b : f32 }
  case 2 { scf.yield %a : f32 }
  case 5 { scf.yield %a : f32 }
  default { scf.yield %b : f32 }
  return %y : f32
}

// CHECK-LABEL: @alloca.impl
// CHECK: %[[BUFFER:.*]] = memref.alloc() {bufferization.manual_deallocation}
// CHECK: memref.dealloc %[[BUFFER]]
func.func private @alloca(%x: f32) {
  %buffer = memref.alloca() : memref<f32>
  memref.store %x, %buffer[] : memref<f32>
  return
}
