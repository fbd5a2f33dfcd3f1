// A select that works in place stores whole vectors.

// RUN: vmap-compile %s --in-axes=0,none --cpu=znver3 -o %t.o
// RUN: llvm-objdump -d --disassemble-symbols=vmap.task %t.o | FileCheck %s
// CHECK: vmaxps
// CHECK-NOT: vmaskmov

func.func @f(%x: tensor<64xf32>, %w: tensor<64x64xf32>) -> tensor<64xf32> {
  %z = vmap.matmul %x, %w : (tensor<64xf32>, tensor<64x64xf32>) -> tensor<64xf32>
  %h = vmap.relu %z : (tensor<64xf32>) -> tensor<64xf32>
  %y = vmap.matmul %h, %w : (tensor<64xf32>, tensor<64x64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}
