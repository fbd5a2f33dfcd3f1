// A loop with two exits is lifted to one that carries poison, which upstream cannot bufferize.

// RUN: not vmap-opt %s --lift-cf-to-scf \
// RUN:   --one-shot-bufferize='bufferize-function-boundaries allow-return-allocs-from-loops' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: op was not bufferized
// UPSTREAM: ub.poison

// RUN: vmap-run %s | FileCheck %s
// CHECK: result 0: 2xi32 [0, 8]
func.func @f() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %limit = arith.constant 7 : i32
  %x = arith.constant dense<[1, 2]> : tensor<2xi32>
  cf.br ^test(%x : tensor<2xi32>)
^test(%v: tensor<2xi32>):
  %first = tensor.extract %v[%c0] : tensor<2xi32>
  %is_done = arith.cmpi sgt, %first, %limit : i32
  cf.cond_br %is_done, ^done, ^step
^step:
  %twice = linalg.add ins(%v, %v : tensor<2xi32>, tensor<2xi32>) outs(%v : tensor<2xi32>) -> tensor<2xi32>
  %second = tensor.extract %twice[%c1] : tensor<2xi32>
  %is_over = arith.cmpi sgt, %second, %limit : i32
  cf.cond_br %is_over, ^over, ^test(%twice : tensor<2xi32>)
^over:
  %cleared = tensor.insert %zero into %twice[%c0] : tensor<2xi32>
  return %cleared : tensor<2xi32>
^done:
  return %v : tensor<2xi32>
}
