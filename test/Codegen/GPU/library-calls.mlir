// Which library a primitive goes to, and what a failure of that library says.

// DEFINE: %{run} = vmap-run %s --target=cuda --emulate
// DEFINE: %{trace} = %emulator VMAP_EMULATOR_TRACE=1 %{run} --check
// DEFINE: %{check} = FileCheck %s --implicit-check-not=emulator:

// RUN: %{trace} --func=small --in-axes=0,none 2>&1 | %{check} --check-prefix=SMALL
// SMALL-NOT: {{cublas|cufft|cusolver}}
// SMALL: cuLaunchKernel
// SMALL-NOT: {{cublas|cufft|cusolver}}
func.func @small(%a: tensor<9x9xf32>, %x: tensor<16xf32>) -> (tensor<9xf32>, tensor<9xcomplex<f32>>) {
  %s = vmap.svdvals %a : (tensor<9x9xf32>) -> tensor<9xf32>
  %y = vmap.rfft %x : (tensor<16xf32>) -> tensor<9xcomplex<f32>>
  return %s, %y : tensor<9xf32>, tensor<9xcomplex<f32>>
}

// Six signals are four and two.
// RUN: %{trace} --func=spectrum --in-axes=0 --axis-size=6 2>&1 | %{check} --check-prefix=PLANS
// PLANS-COUNT-2: cufftExecR2C
// PLANS-NOT: cufftExec
// RUN: not %emulator VMAP_EMULATOR_FAIL=cufftMakePlanMany64:2 %{run} --func=spectrum --in-axes=0 2>&1 | %{check} --check-prefix=MEMORY
// MEMORY: error: @spectrum failed: out of GPU memory in cuFFT
// RUN: rm -rf %t && mkdir %t && echo > %t/libcufft.so.11
// RUN: not env LD_LIBRARY_PATH=%t:%build/lib/emulator VMAP_EMULATOR_VERSION=12040 %{run} --func=spectrum --in-axes=0 2>&1 \
// RUN:   | %{check} --check-prefix=OLD
// OLD: error: @spectrum failed: cannot load cuFFT 11, the newest that this driver supports
func.func @spectrum(%x: tensor<80xf16>) -> tensor<17xcomplex<f32>> {
  %every_other = tensor.extract_slice %x[1] [33] [2] : tensor<80xf16> to tensor<33xf16>
  %y = vmap.rfft %every_other : (tensor<33xf16>) -> tensor<17xcomplex<f32>>
  return %y : tensor<17xcomplex<f32>>
}

// Systems that share a matrix are given its address again.
// RUN: %{trace} --func=nested --in-axes=0,none 2>&1 | %{check} --check-prefix=NESTED
// NESTED: cublasDtrsmBatched
// NESTED-NOT: trsm
func.func @nested(%a: tensor<40x40xf64>, %b: tensor<3x2x40xf64>) -> tensor<3x2x40xf64> {
  %ones = tensor.expand_shape %a [[0, 1], [2]] output_shape [1, 40, 40]
      : tensor<40x40xf64> into tensor<1x40x40xf64>
  %x = vmap.triangular_solve %ones, %b {left_side = false, unit_diagonal = true}
      : (tensor<1x40x40xf64>, tensor<3x2x40xf64>) -> tensor<3x2x40xf64>
  return %x : tensor<3x2x40xf64>
}

// No library sees what kernels have left unwritten after an assertion.
// RUN: not %{trace} --func=guarded --in-axes=0 2>&1 | %{check} --check-prefix=GUARDED --implicit-check-not=potrf
// RUN: not %emulator VMAP_EMULATOR_FAIL=cusolverDnSgesvd:6 %{run} --func=values --in-axes=0 2>&1 | %{check} --check-prefix=SOLVER
// GUARDED: error: @guarded failed: {{.*}} the corner is too small
// SOLVER: error: @values failed: cuSOLVER failed with status 6
func.func @guarded(%a: tensor<40x40xf32>) -> tensor<40x40xf32> {
  %zero = arith.constant 0 : index
  %much = arith.constant 99.0 : f32
  %corner = tensor.extract %a[%zero, %zero] : tensor<40x40xf32>
  %is_large = arith.cmpf ogt, %corner, %much : f32
  cf.assert %is_large, "the corner is too small"
  %l = vmap.cholesky %a : (tensor<40x40xf32>) -> tensor<40x40xf32>
  return %l : tensor<40x40xf32>
}

// RUN: %{trace} --func=values --in-axes=0 --loops 2>&1 | %{check} --check-prefix=LOOP
// LOOP: cusolverDnSgesvd
func.func @values(%a: tensor<11x20xf32>) -> tensor<11xf32> {
  %s = vmap.svdvals %a : (tensor<11x20xf32>) -> tensor<11xf32>
  return %s : tensor<11xf32>
}

// RUN: %{trace} --func=halves --in-axes=0,none,0,none --axis-size=64 2>&1 | %{check} --check-prefix=HALVES
// HALVES-COUNT-2: cublasGemmStridedBatchedEx_64
func.func @halves(%x: tensor<600xbf16>, %v: tensor<600x8xbf16>, %y: tensor<600xf16>, %w: tensor<600x8xf16>)
    -> (tensor<8xbf16>, tensor<8xf16>) {
  %xv = vmap.matmul %x, %v : (tensor<600xbf16>, tensor<600x8xbf16>) -> tensor<8xbf16>
  %yw = vmap.matmul %y, %w : (tensor<600xf16>, tensor<600x8xf16>) -> tensor<8xf16>
  return %xv, %yw : tensor<8xbf16>, tensor<8xf16>
}
