// Each failure is an error that names its cause, and frees the device's memory.

// DEFINE: %{run} = vmap-run %s --in-axes=0,none --target=cuda --emulate
// DEFINE: %{check} = FileCheck %s --implicit-check-not=emulator:

// RUN: not %emulator %{run} --func=guarded 2>&1 | %{check} --check-prefix=ASSERT
// ASSERT: error: @guarded failed: {{.*}}errors.mlir:[[#]]:[[#]]: the divisor is not positive

// RUN: not %emulator VMAP_EMULATOR_FAIL=cuInit:100 %{run} --func=layers 2>&1 | %{check} --check-prefix=DEVICE
// DEVICE: error: @layers failed: there is no CUDA device
// RUN: not %emulator VMAP_EMULATOR_FAIL=cuMemAllocFromPoolAsync:2 %{run} --func=layers 2>&1 | %{check} --check-prefix=MEMORY
// MEMORY: error: @layers failed: out of GPU memory
// RUN: not %emulator VMAP_EMULATOR_FAIL=cuLaunchKernel:701 %{run} --func=layers 2>&1 | %{check} --check-prefix=LAUNCH
// LAUNCH: error: @layers failed: cuLaunchKernel failed: emulated error (CUDA error 701)
// RUN: not %emulator VMAP_EMULATOR_FAIL=cublasCreate_v2:1 %{run} --func=layers 2>&1 | %{check} --check-prefix=BLAS
// BLAS: error: @layers failed: cuBLAS failed with status 1

// A driver of CUDA 12 gets cuBLAS 12, even where 13 is installed.
// RUN: rm -rf %t && mkdir %t && echo > %t/libcublas.so.12
// RUN: not env LD_LIBRARY_PATH=%t:%build/lib/emulator VMAP_EMULATOR_VERSION=12040 %{run} --func=layers 2>&1 \
// RUN:   | %{check} --check-prefix=OLD
// OLD: error: @layers failed: cannot load cuBLAS 12, the newest that this driver supports
// RUN: ln -sf %build/lib/emulator/libcuda.so.1 %t/libcublas.so.12
// RUN: env LD_LIBRARY_PATH=%t:%build/lib/emulator VMAP_EMULATOR_VERSION=12040 %{run} --func=layers --check

// A driver that is no library at all.
// RUN: rm -rf %t && mkdir %t && echo > %t/libcuda.so.1
// RUN: not env LD_LIBRARY_PATH=%t %{run} --func=layers 2>&1 | %{check} --check-prefix=DRIVER
// DRIVER: error: @layers failed: cannot load the NVIDIA driver

// RUN: not vmap-run %s --func=layers --target=cuda --chip=sm_9 2>&1 | %{check} --check-prefix=CHIP
// CHIP: error: LLVM has no NVIDIA chip 'sm_9'
// RUN: not vmap-run %s --func=layers --tf32 2>&1 | %{check} --check-prefix=TARGET
// TARGET: error: --chip and --tf32 need --target=cuda

// From the first product to the last, the host neither waits nor copies.
// RUN: %emulator VMAP_EMULATOR_TRACE=1 %{run} --func=layers 2>&1 | %{check} --check-prefix=TRACE
// TRACE: cublasGemm
// TRACE-NOT: {{cuStreamSynchronize|cuMemcpy}}
// TRACE: cuLaunchKernel
// TRACE-NOT: {{cuStreamSynchronize|cuMemcpy}}
// TRACE: cublasGemm

func.func @guarded(%x: i32, %scale: i32) -> i32 {
  %is_safe = arith.cmpi sgt, %x, %scale : i32
  cf.assert %is_safe, "the divisor is not positive"
  %difference = arith.subi %x, %scale : i32
  %y = arith.divsi %x, %difference : i32
  return %y : i32
}

func.func @layers(%x: tensor<64xf32>, %w: tensor<64x64xf32>) -> tensor<64xf32> {
  %z = vmap.matmul %x, %w : (tensor<64xf32>, tensor<64x64xf32>) -> tensor<64xf32>
  %h = math.tanh %z : tensor<64xf32>
  %y = vmap.matmul %h, %w : (tensor<64xf32>, tensor<64x64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}
