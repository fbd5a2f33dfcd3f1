// A view that is updated once may be copied, although the task is a loop's round.

// RUN: vmap-run %s --in-axes=0,0 --prefer=lanes --explain --dynamic-extent=37 --check 2>&1 | FileCheck %s
// CHECK: this map runs in SIMD lanes
// CHECK: check passed
func.func @f(%x: tensor<600xf32>, %v: f32) -> tensor<300xf32> {
  %c7 = arith.constant 7 : index
  %table = math.sin %x : tensor<600xf32>
  %half = tensor.extract_slice %table[5] [300] [1] : tensor<600xf32> to tensor<300xf32>
  %y = tensor.insert %v into %half[%c7] : tensor<300xf32>
  return %y : tensor<300xf32>
}
