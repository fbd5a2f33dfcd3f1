// Each kind of kernel: its form, and its values on the emulated device.

// RUN: vmap-opt %s --vmap-gpu-pipeline=emulate --mlir-print-ir-after=vmap-gpu-form-kernels \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=gpu.launch --implicit-check-not=vmapCudaRead
// RUN: %emulator %run_each %s --target=cuda --emulate --dynamic-extent=0
// RUN: %emulator %run_each %s --target=cuda --emulate --dynamic-extent=1
// RUN: %emulator %run_each %s --target=cuda --emulate --dynamic-extent=801

// A small body is one kernel, with its loop inside.
// CHECK-LABEL: func.func @halvings.impl
// CHECK: gpu.launch
// CHECK: scf.while
// CHECK: gpu.terminator
func.func @halvings(%x: f32) -> f32 attributes {vmap.in_axes = #vmap.axes<0>} {
  %half = arith.constant 0.5 : f32
  %small = arith.constant 0.01 : f32
  %y = scf.while (%v = %x) : (f32) -> f32 {
    %goes_on = arith.cmpf ogt, %v, %small : f32
    scf.condition(%goes_on) %v : f32
  } do {
  ^bb0(%v: f32):
    %next = arith.mulf %v, %half : f32
    scf.yield %next : f32
  }
  return %y : f32
}

// Elementwise ops fuse into the reduction, and a warp shares a row.
// CHECK-LABEL: func.func @row_sums.impl
// CHECK: gpu.launch
// CHECK: math.exp
// CHECK-COUNT-5: gpu.shuffle xor
func.func @row_sums(%x: tensor<100xf32>) -> tensor<f32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %e = math.exp %x : tensor<100xf32>
  %y = vmap.reduce %e : (tensor<100xf32>) -> tensor<f32>
  return %y : tensor<f32>
}

// With the batch last, neighbouring threads already read neighbours.
// CHECK-LABEL: func.func @column_maxima.impl
// CHECK: gpu.launch
// CHECK-NOT: gpu.shuffle
func.func @column_maxima(%x: tensor<100xf16>) -> tensor<f16> attributes {vmap.in_axes = #vmap.axes<1>} {
  %y = vmap.reduce %x {kind = "max"} : (tensor<100xf16>) -> tensor<f16>
  return %y : tensor<f16>
}

// Few outputs of many terms are reduced in parts.
// CHECK-LABEL: func.func @batch_sum.impl
// CHECK: gpu.launch
// CHECK: gpu.launch
// CHECK-COUNT-10: gpu.shuffle xor
func.func @batch_sum(%x: tensor<70xi64>) -> tensor<70xi64>
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.out_axes = #vmap.axes<none>} {
  %y = vmap.batch_reduce sum %x : tensor<70xi64>
  return %y : tensor<70xi64>
}

// Matrices go to cuBLAS where they lie, whichever way round.
// CHECK-LABEL: func.func @products.impl
// CHECK-COUNT-2: llvm.call @vmapCudaGemm
func.func @products(%a: tensor<32x24xf32>, %b: tensor<40x24xf32>) -> tensor<24x40xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %c = vmap.matmul %a, %b {transpose_b = true} : (tensor<32x24xf32>, tensor<40x24xf32>) -> tensor<32x40xf32>
  %d = vmap.matmul %a, %c {transpose_a = true} : (tensor<32x24xf32>, tensor<32x40xf32>) -> tensor<24x40xf32>
  return %d : tensor<24x40xf32>
}

// The windows of a convolution are packed first, and its result is unpacked.
// CHECK-LABEL: func.func @convolution.impl
// CHECK: gpu.launch
// CHECK: llvm.call @vmapCudaGemm
// CHECK: gpu.launch
func.func @convolution(%x: tensor<1x3x8x8xf64>, %w: tensor<5x3x3x3xf64>) -> tensor<1x5x6x6xf64>
    attributes {vmap.in_axes = #vmap.axes<0, none>} {
  %y = vmap.conv %x, %w : (tensor<1x3x8x8xf64>, tensor<5x3x3x3xf64>) -> tensor<1x5x6x6xf64>
  return %y : tensor<1x5x6x6xf64>
}
