// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 --vmap-cpu-lower-linalg=explain --verify-diagnostics \
// RUN:   | FileCheck %s

!m = memref<512x512xf32>

// A polynomial gets two registers for each value.
// CHECK-LABEL: @elementwise
// CHECK: scf.forall
// CHECK: math.exp
// CHECK: } {vmap.lanes = 32 : i64}
func.func @elementwise(%x: !m, %y: !m) {
  linalg.exp ins(%x : !m) outs(%y : !m)
  return
}

// CHECK-LABEL: @tuned
// CHECK: llvm.call @vmapContractF32
func.func @tuned(%a: !m, %b: !m, %c: !m) {
  linalg.matmul {vmap.tuned_product} ins(%a, %b : !m, !m) outs(%c : !m)
  return
}

// CHECK-LABEL: @transpose
// CHECK: llvm.call @vmapTranspose
func.func @transpose(%x: !m, %y: !m) {
  linalg.transpose ins(%x : !m) outs(%y : !m) permutation = [1, 0]
  return
}

// CHECK-LABEL: @not_linear
// CHECK: linalg.generic
func.func @not_linear(%x: memref<4xf32>, %y: memref<64xf32>) {
  // expected-remark @below {{this op runs as plain loops: its indices are not linear}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<4xf32>) outs(%y : memref<64xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// A thread takes a quarter of the columns, and goes down them in bands of 8 rows.
// CHECK-LABEL: @column_sums
// CHECK: scf.forall (%{{.*}}) in (4)
// CHECK: scf.for {{.*}} step %c8
// CHECK: scf.for {{.*}} to %c256
// CHECK: } {vmap.lanes = 32 : i64}
func.func @column_sums(%x: memref<1000x1024xf32>, %sums: memref<1024xf32>) {
  linalg.reduce { arith.addf } ins(%x : memref<1000x1024xf32>) outs(%sums : memref<1024xf32>) dimensions = [0]
  return
}

// Each round waits for the last, so four registers take turns, however short the rows are.
// CHECK-LABEL: @rounds_of_elements
// CHECK: } {vmap.lanes = 32 : i64}
func.func @rounds_of_elements(%x: memref<?x9xf32>, %y: memref<?x9xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  linalg.map ins(%x : memref<?x9xf32>) outs(%y : memref<?x9xf32>) (%first: f32, %unused: f32) {
    %last = scf.for %round = %c0 to %c16 step %c1 iter_args(%old = %first) -> f32 {
      %new = arith.mulf %old, %old : f32
      scf.yield %new : f32
    }
    linalg.yield %last : f32
  }
  return
}
