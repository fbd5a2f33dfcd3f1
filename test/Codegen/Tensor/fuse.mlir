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

// Windows that do not overlap read each element once, however large the batch.
// CHECK-LABEL: @into_pooling
// CHECK: math.exp
// CHECK-NEXT: arith.maximumf
func.func @into_pooling(%x: tensor<?x8x8x4xf32>, %low: tensor<?x4x4x4xf32>) -> tensor<?x4x4x4xf32> {
  %e = linalg.exp ins(%x : tensor<?x8x8x4xf32>) outs(%x : tensor<?x8x8x4xf32>) -> tensor<?x8x8x4xf32>
  %window = tensor.empty() : tensor<2x2xf32>
  %y = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
      ins(%e, %window : tensor<?x8x8x4xf32>, tensor<2x2xf32>) outs(%low : tensor<?x4x4x4xf32>) -> tensor<?x4x4x4xf32>
  return %y : tensor<?x4x4x4xf32>
}

// The gradient of a weight for one example is computed where it is used. Adding zero drops the sign
// of a zero, so that stays.
// CHECK-LABEL: @outer_product
// CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]
// CHECK: arith.mulf
// CHECK-NEXT: arith.addf
// CHECK-NEXT: math.exp
// CHECK-NOT: linalg.generic
func.func @outer_product(%a: tensor<64x1xf32>, %b: tensor<1x64xf32>) -> !m {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !m
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !m) -> !m
  %p = linalg.matmul ins(%a, %b : tensor<64x1xf32>, tensor<1x64xf32>) outs(%zeros : !m) -> !m
  %t = linalg.transpose ins(%p : !m) outs(%empty : !m) permutation = [1, 0]
  %e = linalg.exp ins(%t : !m) outs(%empty : !m) -> !m
  return %e : !m
}

// CHECK-LABEL: @columns
// CHECK: linalg.generic
// CHECK: arith.negf
// CHECK: arith.select
// CHECK-NOT: {{linalg.generic|tensor.concat}}
// CHECK: return
func.func @columns(%x: tensor<64x1xf32>) -> tensor<64x2xf32> {
  %y = linalg.negf ins(%x : tensor<64x1xf32>) outs(%x : tensor<64x1xf32>) -> tensor<64x1xf32>
  %z = tensor.concat dim(1) %x, %y : (tensor<64x1xf32>, tensor<64x1xf32>) -> tensor<64x2xf32>
  return %z : tensor<64x2xf32>
}

// Over a batch, those add up to a plain product.
// CHECK-LABEL: @sum_of_outer_products
// CHECK: linalg.generic {{.*}} iterator_types = ["reduction", "parallel", "parallel"]
// CHECK: arith.mulf
// CHECK-NEXT: arith.addf
// CHECK-NEXT: linalg.yield
func.func @sum_of_outer_products(%a: tensor<9x64x1xf32>, %b: tensor<9x1x64xf32>) -> !m {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<9x64x64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<9x64x64xf32>) -> tensor<9x64x64xf32>
  %p = linalg.batch_matmul ins(%a, %b : tensor<9x64x1xf32>, tensor<9x1x64xf32>) outs(%zeros : tensor<9x64x64xf32>) -> tensor<9x64x64xf32>
  %room = tensor.empty() : !m
  %start = linalg.fill ins(%zero : f32) outs(%room : !m) -> !m
  %sum = linalg.reduce { arith.addf } ins(%p : tensor<9x64x64xf32>) outs(%start : !m) dimensions = [0]
  return %sum : !m
}
