// RUN: vmap-opt %s --vmap-gpu-embed-kernels=chip=sm_90 | FileCheck %s --implicit-check-not=gpu.

// The image has the kernel, under the number of its line, and the function that it calls.
// CHECK-LABEL: func.func @fill
// CHECK: llvm.mlir.addressof @vmap.image.cache
// CHECK: llvm.mlir.addressof @vmap.kernel0_line[[LINE:[0-9]+]].cache
// CHECK: llvm.call @vmapCudaLaunch
// CHECK: llvm.mlir.global private constant @vmap.image("{{.*}}.target sm_90{{.*}}.entry kernel0_line[[LINE]](
// CHECK: llvm.mlir.global private constant @vmap.messages("{{.*}}embed-kernels.mlir:[[#]]:[[#]]: too far\00
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func @fill(%y: memref<?xi32>, %size: index, %value: i32) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%i, %j, %k) in (%a = %size, %b = %c1, %c = %c1)
      threads(%l, %m, %n) in (%d = %c1, %e = %c1, %f = %c1) {
    %is_inside = arith.cmpi ult, %i, %size : index
    cf.assert %is_inside, "too far"
    %doubled = func.call @twice(%value) : (i32) -> i32
    memref.store %doubled, %y[%i] : memref<?xi32>
    gpu.terminator
  }
  return
}
