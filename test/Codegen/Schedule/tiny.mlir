// Examples that part ways run one at a time, unless they turn out to be tiny.

// RUN: vmap-opt %s --vmap-cpu-pipeline=explain -o /dev/null 2>&1 | FileCheck %s
// RUN: vmap-run %s --dynamic-extent=3 --check
// RUN: vmap-run %s --dynamic-extent=8 --check
// RUN: vmap-run %s --dynamic-extent=9 --check

// CHECK: remark: {{.*}} #vmap.schedule<examples, {{.*}}tiny = 8>
// CHECK: remark: {{.*}} #vmap.schedule<chunks
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %close = arith.constant 0.3 : f32
  %y = scf.while (%old = %x) : (tensor<?xf32>) -> tensor<?xf32> {
    %first = tensor.extract %old[%c0] : tensor<?xf32>
    %is_far = arith.cmpf ogt, %first, %close : f32
    scf.condition(%is_far) %old : tensor<?xf32>
  } do {
  ^bb0(%old: tensor<?xf32>):
    %new = math.sin %old : tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}
