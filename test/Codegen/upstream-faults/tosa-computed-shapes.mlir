// Upstream converts an op only if its shape is a constant.

// RUN: not vmap-opt %s --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named,tosa-to-linalg))" 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: failed to legalize operation 'tosa.

// RUN: vmap-run %s | FileCheck %s
// RUN: vmap-run %s --optimize=false | FileCheck %s
// CHECK: result 0: 16xf32
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %two = tosa.div_floor_shape %n, %four : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %y = tosa.tile %x, %two : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}
