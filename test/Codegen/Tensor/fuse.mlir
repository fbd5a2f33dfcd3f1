// RUN: vmap-opt %s --vmap-codegen-fuse | FileCheck %s

!m = tensor<64x64xf32>

// CHECK-LABEL: @into_reduction
// CHECK: linalg.generic
// CHECK: math.exp
// CHECK-NEXT: arith.addf
func.func @into_reduction(%x: !m, %zeros: tensor<64xf32>) -> tensor<64xf32> {
  %empty = tensor.empty() : !m
  %e = linalg.exp ins(%x : !m) outs(%empty : !m) -> !m
  %y = linalg.reduce { arith.addf } ins(%e : !m) outs(%zeros : tensor<64xf32>) dimensions = [1]
  return %y : tensor<64xf32>
}

// A product reads each element many times, and its kernel computes nothing else.
// CHECK-LABEL: @not_into_product
// CHECK: math.exp
// CHECK-NEXT: linalg.yield
// CHECK: arith.mulf
func.func @not_into_product(%x: !m, %zeros: !m) -> !m {
  %empty = tensor.empty() : !m
  %e = linalg.exp ins(%x : !m) outs(%empty : !m) -> !m
  %y = linalg.matmul ins(%e, %x : !m, !m) outs(%zeros : !m) -> !m
  return %y : !m
}

// CHECK-LABEL: @both_results
// CHECK: %{{.*}}:2 = linalg.generic
// CHECK: math.exp
// CHECK-NEXT: math.tanh
func.func @both_results(%x: !m) -> (!m, !m) {
  %empty = tensor.empty() : !m
  %e = linalg.exp ins(%x : !m) outs(%empty : !m) -> !m
  %t = linalg.tanh ins(%e : !m) outs(%empty : !m) -> !m
  return %e, %t : !m, !m
}
