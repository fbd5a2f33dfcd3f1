// Upstream gives two results of a loop or a call one buffer, and then updates one of them in place.

// RUN: vmap-opt %s --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: scf.yield %[[SUM:.*]], %[[SUM]] :
// UPSTREAM-NEXT: }
// UPSTREAM-NEXT: memref.store
// UPSTREAM: return %[[SUM:.*]], %[[SUM]] :
// UPSTREAM: call @sum_twice
// UPSTREAM-NEXT: memref.store

// RUN: %run_each %s | FileCheck %s
// RUN: %run_each %s --optimize=false | FileCheck %s

// CHECK-LABEL: @loop
// CHECK-NEXT: result 0: 2xi32 [4, 8]
// CHECK-NEXT: result 1: 2xi32 [0, 8]
func.func @loop() -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %y:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %x, %b = %x) -> (tensor<2xi32>, tensor<2xi32>) {
    %empty = tensor.empty() : tensor<2xi32>
    %sum = linalg.add ins(%a, %b : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %sum, %sum : tensor<2xi32>, tensor<2xi32>
  }
  %cleared = tensor.insert %zero into %y#1[%c0] : tensor<2xi32>
  return %y#0, %cleared : tensor<2xi32>, tensor<2xi32>
}

func.func private @sum_twice(%a: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %empty = tensor.empty() : tensor<2xi32>
  %sum = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  return %sum, %sum : tensor<2xi32>, tensor<2xi32>
}

// CHECK-LABEL: @callee
// CHECK-NEXT: result 0: 2xi32 [2, 4]
// CHECK-NEXT: result 1: 2xi32 [0, 4]
func.func @callee() -> (tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  %y:2 = call @sum_twice(%x) : (tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  %cleared = tensor.insert %zero into %y#1[%c0] : tensor<2xi32>
  return %y#0, %cleared : tensor<2xi32>, tensor<2xi32>
}
