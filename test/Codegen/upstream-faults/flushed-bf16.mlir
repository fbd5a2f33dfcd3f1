// LLVM moves a bf16 to another block through an instruction that drops subnormals.

// RUN: vmap-opt %s --convert-scf-to-cf --convert-to-llvm | mlir-translate --mlir-to-llvmir \
// RUN:   | llc -mtriple=x86_64 -mcpu=sapphirerapids | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: vcvtneps2bf16

// RUN: vmap-opt %s --vmap-cpu-pipeline=cpu=sapphirerapids | mlir-translate --mlir-to-llvmir \
// RUN:   | llc | FileCheck %s --implicit-check-not=vcvtneps2bf16
// CHECK: _mlir_ciface_f:
func.func @f(%from: memref<bf16>, %to: memref<bf16>, %flag: memref<i16>, %copies: i1) {
  %x = memref.load %from[] : memref<bf16>
  %zero = arith.constant 0 : i16
  memref.store %zero, %flag[] : memref<i16>
  scf.if %copies {
    memref.store %x, %to[] : memref<bf16>
  }
  return
}
