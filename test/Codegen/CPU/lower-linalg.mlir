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
