// Shared work that could trap stays behind the assertions of the examples.

// RUN: vmap-opt %s --vmap | FileCheck %s
// RUN: vmap-opt %s --vmap-to-loops | FileCheck %s

// The division is needed both by the examples and as a shared result.
// CHECK-LABEL: @division
// CHECK-NOT: arith.divsi
// CHECK: cf.assert
// CHECK: arith.divsi
// RUN: not vmap-run %s --func=division 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: not vmap-run %s --func=division --prefer=chunks 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: not vmap-run %s --func=division --loops 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: too few parts
func.func @division(%least: i32, %total: i32) -> (i32, i32)
    attributes {vmap.in_axes = #vmap.axes<0, none>, vmap.out_axes = #vmap.axes<0, none>, vmap.axis_size = 8,
                vmap.chunk_size = 3} {
  %eight = arith.constant 8 : i32
  %parts = arith.shrui %total, %eight : i32
  %enough = arith.cmpi sgt, %parts, %least : i32
  cf.assert %enough, "too few parts"
  %share = arith.divsi %total, %parts : i32
  %sum = arith.addi %share, %least : i32
  return %sum, %share : i32, i32
}

func.func private @checked(%n: i32) -> i32 attributes {no_inline} {
  %limit = arith.constant 1000 : i32
  %enough = arith.cmpi sgt, %n, %limit : i32
  cf.assert %enough, "too few parts"
  return %n : i32
}

// The assertion waits for a reduction, and the division for the assertion.
// CHECK-LABEL: @after_reduction
// CHECK-NOT: arith.divsi
// CHECK: call @checked
// CHECK: arith.divsi
// RUN: not vmap-run %s --func=after_reduction 2>&1 | FileCheck %s --check-prefix=FAILS
func.func @after_reduction(%x: i32) -> (i32, i32) attributes {vmap.in_axes = #vmap.axes<0>} {
  %eight = arith.constant 8 : i32
  %total = vmap.batch_reduce sum %x : i32
  %same = call @checked(%total) : (i32) -> i32
  %parts = arith.shrui %x, %eight : i32
  %share = arith.divsi %x, %parts : i32
  return %share, %same : i32, i32
}
