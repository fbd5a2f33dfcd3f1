// RUN: vmap-opt %s --vmap-mark='in-axes=-1,none axis-size=8' | FileCheck %s --check-prefix=MARKED
// MARKED: @scale{{.*}}vmap.axis_size = 8 : i64, vmap.in_axes = #vmap.axes<-1, none>

// RUN: vmap-opt %s --vmap-mark='in-axes={0, None} name=scale_all' --vmap | FileCheck %s --check-prefix=COPY
// COPY-DAG: @scale(%arg0: tensor<3xf32> {model.name = "x"}, %arg1: tensor<3xf32>) -> tensor<3xf32>
// COPY-DAG: @scale_all(%arg0: tensor<?x3xf32> {model.name = "x"}, %arg1: tensor<3xf32>) -> tensor<?x3xf32>
// COPY-DAG: func.func private @unrelated()
// COPY-DAG: weights: "0x04000000

// RUN: vmap-opt %s --vmap-mark='in-axes=0,none axis-size=4' --vmap-mark='in-axes=none,1 axis-size=5' --vmap \
// RUN:   | FileCheck %s --check-prefix=TWICE
// TWICE: @scale(%arg0: tensor<4x3xf32> {model.name = "x"}, %arg1: tensor<3x5xf32>) -> tensor<5x4x3xf32>

// RUN: not vmap-opt %s --vmap-mark=func=nope 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}}@nope{{.*}}@scale
// RUN: not vmap-opt %s --vmap-mark=in-axes=2 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: mark.mlir:{{[0-9]+}}:1: error: {{.*}}axis 2
// RUN: not vmap-opt %s --vmap-mark=in-axes=0,0,0 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: mark.mlir:{{[0-9]+}}:1: error: {{.*}}2 arguments
// RUN: not vmap-opt %s --vmap-mark=in-axes=none 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: error: {{.*}}axis_size

func.func @scale(%x: tensor<3xf32> {model.name = "x"}, %w: tensor<3xf32>) -> tensor<3xf32> {
  %bias = arith.constant dense_resource<weights> : tensor<3xf32>
  %product = arith.mulf %x, %w : tensor<3xf32>
  %y = arith.addf %product, %bias : tensor<3xf32>
  return %y : tensor<3xf32>
}

func.func private @unrelated() {
  return
}

{-#
  dialect_resources: {builtin: {weights: "0x040000000000803F0000004000004040"}}
#-}
