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
