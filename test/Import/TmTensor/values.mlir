// Each op against NumPy, batched, and the same from the generic form.

// REQUIRES: numpy
// RUN: %python %S/Inputs/values.py %s
// RUN: vmap-opt %s --vmap-import > %t.pretty
// RUN: vmap-opt %s --mlir-print-op-generic | vmap-opt --vmap-import | diff - %t.pretty

func.func @scan(%x: tensor<4x3xf32>, %start: tensor<3xf32>, %y: tensor<?xi32>, %one: tensor<i32>)
    -> (tensor<4x3xf32>, tensor<3xf32>, tensor<?xi32>, tensor<i32>) {
  %0:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>)
      outs(%x, %start : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%total: f32, %next: f32):
    %sum = arith.addf %total, %next : f32
    tm_tensor.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  %1:2 = tm_tensor.scan dimension(0) inclusive(false) ins(%y : tensor<?xi32>)
      outs(%y, %one : tensor<?xi32>, tensor<i32>) {
  ^bb0(%total: i32, %next: i32):
    %product = arith.muli %total, %next : i32
    tm_tensor.yield %product : i32
  } -> tensor<?xi32>, tensor<i32>
  return %0#0, %0#1, %1#0, %1#1 : tensor<4x3xf32>, tensor<3xf32>, tensor<?xi32>, tensor<i32>
}

func.func @scatter(%x: tensor<4x6xf32>, %at: tensor<5x2xi64>, %u: tensor<5xf32>,
                   %rows: tensor<3x1xi32>, %v: tensor<3x1x6xf32>)
    -> (tensor<4x6xf32>, tensor<4x6xf32>) {
  %0 = tm_tensor.scatter {dimension_map = array<i64: 1, 0>} unique_indices(false)
      ins(%u, %at : tensor<5xf32>, tensor<5x2xi64>) outs(%x : tensor<4x6xf32>) {
  ^bb0(%update: f32, %present: f32):
    %rest = arith.subf %present, %update : f32
    tm_tensor.yield %rest : f32
  } -> tensor<4x6xf32>
  %1 = "tm_tensor.scatter"(%v, %rows, %x)
      <{dimension_map = array<i64: 0>, operandSegmentSizes = array<i32: 2, 1>,
        unique_indices = false}> ({
  ^bb0(%update: f32, %present: f32):
    "tm_tensor.yield"(%update) : (f32) -> ()
  }) : (tensor<3x1x6xf32>, tensor<3x1xi32>, tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0, %1 : tensor<4x6xf32>, tensor<4x6xf32>
}

func.func @sort(%x: tensor<7x2xf32>, %y: tensor<7x2xi64>) -> (tensor<7x2xf32>, tensor<7x2xi64>) {
  %0:2 = tm_tensor.sort dimension(0) outs(%x, %y : tensor<7x2xf32>, tensor<7x2xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %stay = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %stay : i1
  } -> tensor<7x2xf32>, tensor<7x2xi64>
  return %0#0, %0#1 : tensor<7x2xf32>, tensor<7x2xi64>
}

func.func @topk(%x: tensor<6xf32>, %labels: tensor<6xi32>, %best: tensor<3xf32>,
                %known: tensor<3xi32>) -> (tensor<3xf32>, tensor<3xi32>, tensor<3xi32>) {
  %worst = arith.constant dense<0x7F800000> : tensor<3xf32>
  %none = arith.constant dense<2147483647> : tensor<3xi32>
  %0:2 = tm_tensor.topk dimension(0) ins(%x : tensor<6xf32>)
      outs(%worst, %none : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%new: f32, %old: f32):
    %wins = arith.cmpf olt, %new, %old : f32
    tm_tensor.yield %wins : i1
  } -> tensor<3xf32>, tensor<3xi32>
  %1:2 = tm_tensor.topk dimension(0) ins(%x, %labels : tensor<6xf32>, tensor<6xi32>)
      outs(%best, %known : tensor<3xf32>, tensor<3xi32>) {
  ^bb0(%new: f32, %old: f32):
    %wins = arith.cmpf ogt, %new, %old : f32
    tm_tensor.yield %wins : i1
  } -> tensor<3xf32>, tensor<3xi32>
  return %0#0, %0#1, %1#1 : tensor<3xf32>, tensor<3xi32>, tensor<3xi32>
}

!query = tensor<2x5x8xf32>
!key = tensor<2x?x8xf32>
!value = tensor<2x?x4xf32>
!out = tensor<2x5x4xf32>
func.func @attention(%q: !query, %k: !key, %v: !value, %bias: tensor<2x5x?xf32>,
                     %mask: tensor<2x5x?xi1>) -> (!out, !out, !out) {
  %out = tensor.empty() : !out
  %0 = tm_tensor.attention {scale = 0.7 : f64} ins(%q, %k, %v : !query, !key, !value)
      outs(%out : !out) -> !out
  %1 = tm_tensor.attention ins(%q, %k, %v, %bias : !query, !key, !value, tensor<2x5x?xf32>)
      outs(%out : !out) -> !out
  %2 = tm_tensor.attention ins(%q, %k, %v, %mask : !query, !key, !value, tensor<2x5x?xi1>)
      outs(%out : !out) -> !out
  return %0, %1, %2 : !out, !out, !out
}
