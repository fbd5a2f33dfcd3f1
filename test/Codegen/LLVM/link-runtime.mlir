// RUN: vmap-opt %s --vmap-codegen-link-runtime | FileCheck %s -DPREFIX=vmap
// RUN: vmap-opt %s --vmap-codegen-link-runtime=cuda | FileCheck %s -DPREFIX=vmapCuda

// CHECK: llvm.func @[[PREFIX]]Allocate(i64) -> (!llvm.ptr {llvm.noalias})
// CHECK: llvm.func @[[PREFIX]]Free(!llvm.ptr)
// CHECK: llvm.func @[[PREFIX]]AllocateResult(i64, i64)
llvm.func @_mlir_memref_to_llvm_alloc(i64) -> !llvm.ptr
llvm.func @_mlir_memref_to_llvm_free(!llvm.ptr)
llvm.func @vmapAllocateResult(i64, i64) -> !llvm.ptr

// CHECK: llvm.func internal @f.impl
// CHECK-NEXT: llvm.call @[[PREFIX]]Allocate(
// CHECK-NEXT: llvm.call @[[PREFIX]]Free(
// CHECK-NEXT: llvm.call @[[PREFIX]]AllocateResult(
llvm.func @f.impl(%size: i64) {
  %scratch = llvm.call @_mlir_memref_to_llvm_alloc(%size) : (i64) -> !llvm.ptr
  llvm.call @_mlir_memref_to_llvm_free(%scratch) : (!llvm.ptr) -> ()
  %result = llvm.call @vmapAllocateResult(%size, %size) : (i64, i64) -> !llvm.ptr
  llvm.return
}

// Only the C interface is exported, under the function's own name.
// CHECK: llvm.func @_mlir_ciface_f(
llvm.func @_mlir_ciface_f.impl(%size: i64) {
  llvm.call @f.impl(%size) : (i64) -> ()
  llvm.return
}
