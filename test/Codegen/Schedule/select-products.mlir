// RUN: vmap-opt %s --vmap-codegen-select-products=explain --verify-diagnostics | FileCheck %s
// RUN: vmap-opt %s --vmap-codegen-set-target=chip=sm_90 --vmap-codegen-select-products | FileCheck %s --check-prefix=GPU

!m = tensor<64x64xf32>
!half = tensor<64x64xbf16>

// CHECK-LABEL: @large
// CHECK: linalg.generic {{.*}}vmap.tuned_product
func.func @large(%a: !m, %c: !m) -> !m {
  %y = linalg.matmul ins(%a, %a : !m, !m) outs(%c : !m) -> !m
  return %y : !m
}

// CHECK-LABEL: @convolution
// CHECK: linalg.generic {{.*}}vmap.tuned_product
func.func @convolution(%x: tensor<1x34x8xf32>, %k: tensor<3x8x32xf32>, %c: tensor<1x32x32xf32>) -> tensor<1x32x32xf32> {
  %y = linalg.conv_1d_nwc_wcf ins(%x, %k : tensor<1x34x8xf32>, tensor<3x8x32xf32>)
      outs(%c : tensor<1x32x32xf32>) -> tensor<1x32x32xf32>
  return %y : tensor<1x32x32xf32>
}

// The CPU's kernel needs its operands extended, and cuBLAS does not.
// CHECK-LABEL: @halves
// CHECK: linalg.generic {{.*}} ins(%{{.*}} : tensor<64x64xf32>, tensor<64x64xf32>) {{.*}}vmap.tuned_product
// GPU-LABEL: @halves
// GPU-NEXT: linalg.generic {{.*}} ins(%{{.*}} : tensor<64x64xbf16>, tensor<64x64xbf16>) {{.*}}vmap.tuned_product
func.func @halves(%a: !half, %c: !m) -> !m {
  %y = linalg.matmul ins(%a, %a : !half, !half) outs(%c : !m) -> !m
  return %y : !m
}

// CHECK-NOT: vmap.tuned_product
func.func @integers(%a: tensor<64x64xi32>) -> tensor<64x64xi32> {
  // expected-remark @below {{this product misses the tuned kernel: it adds in i32, and the kernel in f32 or f64}}
  %y = linalg.matmul ins(%a, %a : tensor<64x64xi32>, tensor<64x64xi32>) outs(%a : tensor<64x64xi32>) -> tensor<64x64xi32>
  return %y : tensor<64x64xi32>
}

func.func @vector(%a: !m, %x: tensor<64xf32>) -> tensor<64xf32> {
  // expected-remark @below {{it uses each element of an operand fewer than 4 times}}
  %y = linalg.matvec ins(%a, %x : !m, tensor<64xf32>) outs(%x : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

func.func @small(%a: tensor<8x8xf32>) -> tensor<8x8xf32> {
  // expected-remark @below {{it is too small to pay for packing}}
  %y = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}

func.func @buffers(%a: memref<64x64xf16>, %c: memref<64x64xf32>) {
  // expected-remark @below {{it extends the elements of buffers}}
  linalg.matmul ins(%a, %a : memref<64x64xf16>, memref<64x64xf16>) outs(%c : memref<64x64xf32>)
  return
}

// Weights are extended once, and an operand where it is computed.
// RUN: vmap-opt %s --vmap-codegen-select-products | FileCheck %s --check-prefix=ONCE
// ONCE-LABEL: @halves_in_loop
// ONCE: arith.extf
// ONCE: scf.for
// ONCE: arith.truncf
// ONCE-NEXT: arith.extf
// ONCE-NOT: arith.extf
// ONCE: vmap.tuned_product
// CHECK-LABEL: @halves_in_loop
func.func @halves_in_loop(%w: !half, %x: !m, %n: index) -> !m {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%h = %x) -> !m {
    %empty = tensor.empty() : !half
    %narrow = linalg.copy ins(%h : !m) outs(%empty : !half) -> !half
    %next = linalg.matmul ins(%narrow, %w : !half, !half) outs(%h : !m) -> !m
    scf.yield %next : !m
  }
  return %y : !m
}

// Floats hold these sums exactly, the first only just.
// CHECK-LABEL: @bytes
// CHECK: ins(%{{.*}} : tensor<8x1024xf32>, tensor<1024x8xf32>) {{.*}}vmap.tuned_product
// GPU-LABEL: @bytes
// GPU-NEXT: linalg.matmul
func.func @bytes(%a: tensor<8x1024xi8>, %b: tensor<1024x8xi8>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %y = linalg.matmul ins(%a, %b : tensor<8x1024xi8>, tensor<1024x8xi8>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %y : tensor<8x8xi32>
}

// CHECK-LABEL: @more_bytes
// CHECK: ins(%{{.*}} : tensor<8x1025xf64>, tensor<1025x8xf64>) {{.*}}vmap.tuned_product
func.func @more_bytes(%a: tensor<8x1025xi8>, %b: tensor<1025x8xi8>, %c: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %y = linalg.matmul ins(%a, %b : tensor<8x1025xi8>, tensor<1025x8xi8>) outs(%c : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %y : tensor<8x8xi32>
}
