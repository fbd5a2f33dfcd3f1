// RUN: vmap-opt %s --vmap-codegen-check-sizes | FileCheck %s

// CHECK-LABEL: @dynamic
// CHECK: scf.if
// CHECK: llvm.call @vmapFail
// CHECK: memref.alloc
func.func @dynamic(%n: index) -> memref<?x?xf32> {
  %buffer = memref.alloc(%n, %n) : memref<?x?xf32>
  return %buffer : memref<?x?xf32>
}

// CHECK-LABEL: @static
// CHECK-NOT: vmapFail
// CHECK: return
func.func @static() -> memref<8xf32> {
  %buffer = memref.alloc() : memref<8xf32>
  return %buffer : memref<8xf32>
}

func.func private @use(memref<*xf32>)

// CHECK-LABEL: @descriptor_in_loop
// CHECK: %[[TOP:.*]] = llvm.intr.stacksave
// CHECK: func.call @use
// CHECK-NEXT: llvm.intr.stackrestore %[[TOP]]
func.func @descriptor_in_loop(%buffer: memref<8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %any = memref.cast %buffer : memref<8xf32> to memref<*xf32>
    func.call @use(%any) : (memref<*xf32>) -> ()
  }
  return
}
