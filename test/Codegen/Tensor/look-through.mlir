// RUN: vmap-opt %s --vmap-to-linalg --convert-elementwise-to-linalg --vmap-codegen-fuse | FileCheck %s
// RUN: vmap-run %s --func=two_indices --in-axes=0,0,none --dynamic-extent=5 --check
// RUN: vmap-run %s --func=longer_source --in-axes=0,0 --dynamic-extent=7 --check

// The indices, the gather and its use become one op.
// CHECK-LABEL: func @two_indices
// CHECK-NOT: tensor.concat
// CHECK: linalg.generic
// CHECK: arith.andi
// CHECK-NOT: linalg.generic
// CHECK: tensor.extract %arg2
// CHECK-NOT: linalg.generic
// CHECK: return
func.func @two_indices(%rows: tensor<100xi32>, %columns: tensor<100xi32>, %table: tensor<8x8xf32>)
    -> tensor<100xf32> {
  %seven = arith.constant dense<7> : tensor<100xi32>
  %row = arith.andi %rows, %seven : tensor<100xi32>
  %column = arith.andi %columns, %seven : tensor<100xi32>
  %left = tensor.expand_shape %row [[0, 1]] output_shape [100, 1]
      : tensor<100xi32> into tensor<100x1xi32>
  %right = tensor.expand_shape %column [[0, 1]] output_shape [100, 1]
      : tensor<100xi32> into tensor<100x1xi32>
  %pairs = tensor.concat dim(1) %left, %right
      : (tensor<100x1xi32>, tensor<100x1xi32>) -> tensor<100x2xi32>
  %empty = tensor.empty() : tensor<100x1xf32>
  %picked = linalg.map outs(%empty : tensor<100x1xf32>) (%unused: f32) {
    %n = linalg.index 0 : index
    %c0 = linalg.index 1 : index
    %first = arith.constant 0 : index
    %second = arith.constant 1 : index
    %i = tensor.extract %pairs[%n, %first] : tensor<100x2xi32>
    %j = tensor.extract %pairs[%n, %second] : tensor<100x2xi32>
    %down = arith.index_cast %i : i32 to index
    %across = arith.index_cast %j : i32 to index
    %shifted = arith.addi %across, %c0 : index
    %element = tensor.extract %table[%down, %shifted] : tensor<8x8xf32>
    linalg.yield %element : f32
  }
  %flat = tensor.collapse_shape %picked [[0, 1]] : tensor<100x1xf32> into tensor<100xf32>
  %y = math.absf %flat : tensor<100xf32>
  return %y : tensor<100xf32>
}

// As an operand, it would have to be as long as the result.
// CHECK-LABEL: func @longer_source
// CHECK: tensor.extract %arg1
func.func @longer_source(%x: tensor<70xf32>, %more: tensor<99xf32>) -> tensor<70xf32> {
  %y = linalg.map ins(%x : tensor<70xf32>) outs(%x : tensor<70xf32>) (%own: f32, %unused: f32) {
    %n = linalg.index 0 : index
    %other = tensor.extract %more[%n] : tensor<99xf32>
    %sum = arith.addf %own, %other : f32
    linalg.yield %sum : f32
  }
  return %y : tensor<70xf32>
}
