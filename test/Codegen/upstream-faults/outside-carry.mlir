// The loop goes on with a constant, to which upstream lets its next round write.

// RUN: vmap-opt %s --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: %[[CONSTANT:.*]] = memref.get_global
// UPSTREAM: scf.while (%{{.*}} = %{{.*}}, %[[CARRY:.*]] = %{{.*}})
// UPSTREAM: memref.store %{{.*}}, %[[CARRY]]
// UPSTREAM: scf.yield %{{.*}}, %[[CONSTANT]] :

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 2xi32 [6, 7]
func.func @outside_carry() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %again = arith.constant dense<[5, 7]> : tensor<2xi32>
  %one = arith.constant 1 : i32
  %final:2 = scf.while (%i = %c0, %v = %again) : (index, tensor<2xi32>) -> (index, tensor<2xi32>) {
    %first = tensor.extract %v[%c0] : tensor<2xi32>
    %more = arith.addi %first, %one : i32
    %changed = tensor.insert %more into %v[%c0] : tensor<2xi32>
    %goes_on = arith.cmpi ult, %i, %c3 : index
    scf.condition(%goes_on) %i, %changed : index, tensor<2xi32>
  } do {
  ^bb0(%i: index, %v: tensor<2xi32>):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %again : index, tensor<2xi32>
  }
  return %final#1 : tensor<2xi32>
}
