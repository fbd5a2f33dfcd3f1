// Complex values run in lanes as pairs of real ones, through loops, branches and named ops.

// RUN: vmap-run %s --in-axes=0,0,none --dynamic-extent=37 --check --explain 2>&1 | FileCheck %s
// RUN: %emulator vmap-run %s --in-axes=0,0,none --target=cuda --emulate --check --explain 2>&1 \
// RUN:   | FileCheck %s --check-prefix=GPU

// CHECK: remark: this map runs in SIMD lanes
// CHECK-NOT: stays scalar
// GPU: remark: this map runs with a thread for each example

!z = complex<f32>
func.func @f(%v: tensor<2x!z>, %c: !z, %m: tensor<2x2x!z>) -> (tensor<4x!z>, !z) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %bound = arith.constant 1.0 : f32
  %i = complex.constant [0.0 : f32, 0.5 : f32] : !z
  %start = arith.constant dense<[(0.5, 0.0), (0.0, -1.0)]> : tensor<2x!z>
  %w, %last = scf.for %step = %c0 to %c6 step %c1 iter_args(%u = %v, %z = %c)
      -> (tensor<2x!z>, !z) {
    %next = linalg.matvec ins(%m, %u : tensor<2x2x!z>, tensor<2x!z>)
        outs(%start : tensor<2x!z>) -> tensor<2x!z>
    %size = complex.abs %z : !z
    %isLarge = arith.cmpf ogt, %size, %bound : f32
    %moved = scf.if %isLarge -> !z {
      %turned = complex.mul %z, %i : !z
      scf.yield %turned : !z
    } else {
      %first = tensor.extract %next[%c0] : tensor<2x!z>
      scf.yield %first : !z
    }
    %updated = tensor.insert %z into %next[%c1] : tensor<2x!z>
    scf.yield %updated, %moved : tensor<2x!z>, !z
  }
  %padded = tensor.pad %w low[1] high[1] {
  ^bb0(%position: index):
    tensor.yield %i : !z
  } : tensor<2x!z> to tensor<4x!z>
  return %padded, %last : tensor<4x!z>, !z
}
