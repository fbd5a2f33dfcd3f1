// The chains of several registers take turns, and what spills stays within a cache line.

// RUN: vmap-compile %s --in-axes=0 --cpu=znver3 -o %t.o
// RUN: llvm-objdump -d --disassemble-symbols=vmap.task %t.o | FileCheck %s
// CHECK: andq $-0x{{20|40}}, %rsp
// CHECK: vpslld
// CHECK-NOT: vdivps
// CHECK: vpslld
// CHECK-NOT: vdivps
// CHECK: vpslld
// CHECK: vdivps

func.func @f(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %y = scf.for %i = %c0 to %c99 step %c1 iter_args(%old = %x) -> f32 {
    %new = math.tanh %old : f32
    scf.yield %new : f32
  }
  return %y : f32
}
