// Elementwise loops on complex numbers fill the lanes, in any layout.

// RUN: vmap-run %s --in-axes=0,1,none --prefer=chunks --dynamic-extent=13 --check --explain 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not="stays scalar"
// RUN: vmap-opt %s --vmap-mark=in-axes=0,0,none --vmap-cpu-pipeline=prefer=chunks \
// RUN:   | FileCheck %s --check-prefix=VECTORS

// CHECK: remark: this map runs in chunks
// VECTORS: llvm.fmul {{.*}} : vector<

!z = complex<f32>
#each = affine_map<(i) -> (i)>
func.func @f(%x: tensor<?x!z>, %y: tensor<?x!z>, %c: !z) -> tensor<?x!z> {
  %zero = arith.constant 0.0 : f32
  %result = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel"]}
      ins(%x : tensor<?x!z>) outs(%y : tensor<?x!z>) {
  ^bb0(%a: !z, %b: !z):
    %product = complex.mul %a, %b : !z
    %re = complex.re %a : !z
    %isRight = arith.cmpf ogt, %re, %zero : f32
    %chosen = arith.select %isRight, %product, %c : !z
    linalg.yield %chosen : !z
  } -> tensor<?x!z>
  return %result : tensor<?x!z>
}
