// Upstream's verifier wants the offset of a slice to be inside its axis, even if the slice is empty.

// RUN: echo 'func.func @f(%%x: tensor<0xf32>) { \
// RUN:     %%y = tensor.extract_slice %%x[0] [0] [1] : tensor<0xf32> to tensor<0xf32> return }' \
// RUN:   | not vmap-opt 2>&1 | FileCheck %s --check-prefix=UPSTREAM
// UPSTREAM: offset 0 is out-of-bounds: 0 >= 0

// RUN: vmap-run %s --check | FileCheck %s
// CHECK: result 0: 3xf32 [0, 0, 0]
// CHECK: result 1: 0xf32
func.func @f(%x: tensor<0xf32>) -> (tensor<3xf32>, tensor<0xf32>) {
  %padded = vmap.pad %x {low = array<i64: 1>, high = array<i64: 2>} : (tensor<0xf32>) -> tensor<3xf32>
  %slice = vmap.strided_slice %x {begin = array<i64: 0>, end = array<i64: 5>, strides = array<i64: 1>}
      : (tensor<0xf32>) -> tensor<0xf32>
  return %padded, %slice : tensor<3xf32>, tensor<0xf32>
}
