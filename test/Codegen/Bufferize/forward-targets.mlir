// RUN: vmap-opt %s --vmap-codegen-forward-targets | FileCheck %s

!row = memref<100xf32>
!table = memref<8x100xf32>
!place = memref<100xf32, strided<[1], offset: ?>>

// CHECK-LABEL: @from_branches
// CHECK: memref.alloc() : memref<8x100xf32>
// CHECK-NOT: memref.alloc
// CHECK-COUNT-2: memref.view
// CHECK-NOT: memref.copy
// CHECK: return
func.func @from_branches(%is_first: i1, %i: index, %a: f32, %b: f32) -> !table {
  %y = memref.alloc() : !table
  %t = scf.if %is_first -> !row {
    %first = memref.alloc() : !row
    linalg.fill ins(%a : f32) outs(%first : !row)
    scf.yield %first : !row
  } else {
    %second = memref.alloc() : !row
    linalg.fill ins(%b : f32) outs(%second : !row)
    scf.yield %second : !row
  }
  %place = memref.subview %y[%i, 0] [1, 100] [1, 1] : !table to !place
  memref.copy %t, %place : !row to !place
  return %y : !table
}

// CHECK-LABEL: @branch_gives_argument
// CHECK: memref.copy
func.func @branch_gives_argument(%is_first: i1, %i: index, %a: f32, %x: !row) -> !table {
  %y = memref.alloc() : !table
  %t = scf.if %is_first -> !row {
    %first = memref.alloc() : !row
    linalg.fill ins(%a : f32) outs(%first : !row)
    scf.yield %first : !row
  } else {
    scf.yield %x : !row
  }
  %place = memref.subview %y[%i, 0] [1, 100] [1, 1] : !table to !place
  memref.copy %t, %place : !row to !place
  return %y : !table
}

// CHECK-LABEL: @target_is_read
// CHECK: memref.copy
func.func @target_is_read(%i: index, %a: f32) -> (!table, f32) {
  %y = memref.alloc() : !table
  linalg.fill ins(%a : f32) outs(%y : !table)
  %t = memref.alloc() : !row
  memref.store %a, %t[%i] : !row
  %old = memref.load %y[%i, %i] : !table
  %place = memref.subview %y[%i, 0] [1, 100] [1, 1] : !table to !place
  memref.copy %t, %place : !row to !place
  return %y, %old : !table, f32
}

// CHECK-LABEL: @source_lives_on
// CHECK: memref.copy
func.func @source_lives_on(%i: index, %a: f32) -> (!table, !row) {
  %y = memref.alloc() : !table
  %t = memref.alloc() : !row
  linalg.fill ins(%a : f32) outs(%t : !row)
  %place = memref.subview %y[%i, 0] [1, 100] [1, 1] : !table to !place
  memref.copy %t, %place : !row to !place
  return %y, %t : !table, !row
}

// CHECK-LABEL: @guarded
// CHECK: memref.copy
func.func @guarded(%i: index, %a: f32, %is_inside: i1) -> !table {
  %y = memref.alloc() : !table
  %t = memref.alloc() : !row
  linalg.fill ins(%a : f32) outs(%t : !row)
  cf.assert %is_inside, "the row is outside"
  %place = memref.subview %y[%i, 0] [1, 100] [1, 1] : !table to !place
  memref.copy %t, %place : !row to !place
  return %y : !table
}

// CHECK-LABEL: @column
// CHECK: memref.copy
func.func @column(%i: index, %a: f32) -> memref<100x8xf32> {
  %y = memref.alloc() : memref<100x8xf32>
  %t = memref.alloc() : !row
  linalg.fill ins(%a : f32) outs(%t : !row)
  %place = memref.subview %y[0, %i] [100, 1] [1, 1] : memref<100x8xf32> to memref<100xf32, strided<[8], offset: ?>>
  memref.copy %t, %place : !row to memref<100xf32, strided<[8], offset: ?>>
  return %y : memref<100x8xf32>
}

// CHECK-LABEL: @small_with_known_index
// CHECK: memref.copy
func.func @small_with_known_index(%i: index, %a: f32) -> memref<8x4xf32> {
  %c1 = arith.constant 1 : index
  %y = memref.alloc() : memref<8x4xf32>
  %t = memref.alloc() : memref<4xf32>
  memref.store %a, %t[%c1] : memref<4xf32>
  %place = memref.subview %y[%i, 0] [1, 4] [1, 1] : memref<8x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  memref.copy %t, %place : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  return %y : memref<8x4xf32>
}

// Registers cannot hold this one.
// CHECK-LABEL: @small_with_unknown_index
// CHECK-NOT: memref.copy
// CHECK: return
func.func @small_with_unknown_index(%i: index, %bin: index, %a: f32) -> memref<8x4xf32> {
  %y = memref.alloc() : memref<8x4xf32>
  %t = memref.alloc() : memref<4xf32>
  memref.store %a, %t[%bin] : memref<4xf32>
  %place = memref.subview %y[%i, 0] [1, 4] [1, 1] : memref<8x4xf32> to memref<4xf32, strided<[1], offset: ?>>
  memref.copy %t, %place : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  return %y : memref<8x4xf32>
}
