// What has no batched form runs in a loop, and says so.

// RUN: %run_each %s | FileCheck %s
// RUN: %emulator %run_each %s --target=cuda --emulate | FileCheck %s
// RUN: vmap-opt %s --vmap 2>&1 >/dev/null | FileCheck %s --check-prefix=LOOP
// RUN: not vmap-opt %s --vmap=strict 2>&1 | FileCheck %s --check-prefix=STRICT

// LOOP: fallback.mlir:{{[0-9]+}}:{{[0-9]+}}: remark: 'tensor.extract_slice' runs in a loop over the batch: a size can differ between examples
// LOOP: remark: 'func.call' runs in a loop over the batch: @factorial is recursive
// STRICT: error: 'tensor.extract_slice' needs a loop over the batch

// A slice of mapped length, reduced.
// CHECK-LABEL: @ragged_sum
// CHECK-NEXT: result 0: 3xi32 [3, 0, 10]
func.func @ragged_sum() -> tensor<3xi32> {
  %length_in = arith.constant dense<[2, 0, 4]> : tensor<3xindex>
  %y = vmap.map(%length_in) in_axes <0> out_axes <0>
      : (tensor<3xindex>) -> tensor<3xi32> {
  ^bb0(%length: index):
    %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
    %head = tensor.extract_slice %x[0] [%length] [1] : tensor<4xi32> to tensor<?xi32>
    %r = vmap.reduce %head : (tensor<?xi32>) -> tensor<i32>
    vmap.yield %r : tensor<i32>
  }
  return %y : tensor<3xi32>
}

func.func private @factorial(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %goes_on = arith.cmpi sgt, %n, %c1 : i32
  %r = scf.if %goes_on -> i32 {
    %less = arith.subi %n, %c1 : i32
    %rest = func.call @factorial(%less) : (i32) -> i32
    %product = arith.muli %n, %rest : i32
    scf.yield %product : i32
  } else {
    scf.yield %c1 : i32
  }
  return %r : i32
}

// Each example goes to its own depth.
// CHECK-LABEL: @recursion
// CHECK-NEXT: result 0: 3xi32 [120, 1, 6]
func.func @recursion() -> tensor<3xi32> {
  %n_in = arith.constant dense<[5, 0, 3]> : tensor<3xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<3xi32>) -> tensor<3xi32> {
  ^bb0(%n: i32):
    %r = func.call @factorial(%n) : (i32) -> i32
    vmap.yield %r : i32
  }
  return %y : tensor<3xi32>
}
