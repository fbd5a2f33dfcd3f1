// Upstream's matrices for Winograd's transform have the precision of f32, also for f64.

// RUN: split-file %s %t
// RUN: cat %t/f.mlir %t/script.mlir | vmap-opt --transform-interpreter \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: 0.3333333432674408

// RUN: vmap-run %t/f.mlir | FileCheck %s
// RUN: vmap-run %t/f.mlir --optimize=false | FileCheck %s
// CHECK: result 0: i1 [1]

//--- f.mlir
func.func @f() -> i1 {
  %filter = arith.constant dense<1.0> : tensor<1x3x3x1xf64>
  %empty = tensor.empty() : tensor<6x6x1x1xf64>
  %y = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x3x1xf64>)
      outs(%empty : tensor<6x6x1x1xf64>) -> tensor<6x6x1x1xf64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ninth = tensor.extract %y[%c1, %c1, %c0, %c0] : tensor<6x6x1x1xf64>
  %expected = arith.constant 0.1111111111111111 : f64
  %error = arith.subf %ninth, %expected : f64
  %size = math.absf %error : f64
  %bound = arith.constant 1.0e-15 : f64
  %is_close = arith.cmpf olt, %size, %bound : f64
  return %is_close : i1
}

//--- script.mlir
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.winograd_filter_transform"]} in %root
        : (!transform.any_op) -> !transform.any_op
    %loops = transform.structured.decompose_winograd_op %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
