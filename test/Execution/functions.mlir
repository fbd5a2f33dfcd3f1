// --func chooses a function, marked or not, and no other has to compile.

// RUN: vmap-run %s --func=marked | FileCheck %s --check-prefix=MARKED
// MARKED: result 0: 3xindex [0, 1, 2]
// RUN: vmap-run %s --func=@marked --axis-size=2 | FileCheck %s --check-prefix=NESTED
// NESTED: result 0: 2x3xindex [0, 1, 2, 0, 1, 2]
func.func @marked(%x: f32) -> index attributes {vmap.in_axes = #vmap.axes<0>, vmap.axis_size = 3} {
  %i = vmap.axis_index
  return %i : index
}

// RUN: vmap-run %s --func=hidden | FileCheck %s --check-prefix=HIDDEN
// HIDDEN: result 0: i32 [7]
module @inner {
  func.func private @hidden() -> i32 {
    %seven = arith.constant 7 : i32
    return %seven : i32
  }
}

// RUN: not vmap-run %s --func=buffer 2>&1 | FileCheck %s --check-prefix=BUFFER
// BUFFER: functions.mlir:[[@LINE+1]]:1: error: function @buffer cannot be called from outside: argument 0 is 'memref<2xf32>'
func.func @buffer(%x: memref<2xf32>) {
  return
}

// RUN: not vmap-run %s --func=asserts --dynamic-extent=2 2>&1 | FileCheck %s --check-prefix=ASSERTS
// ASSERTS: error: @asserts failed: {{.*}}x must be empty
func.func @asserts(%x: tensor<?xf32>) {
  %zero = arith.constant 0 : index
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %empty = arith.cmpi eq, %size, %zero : index
  cf.assert %empty, "x must be empty"
  return
}

// RUN: not vmap-run %s --func=links 2>&1 | FileCheck %s --check-prefix=LINKS
// LINKS: error: cannot load the compiled code: {{.*}}defined_nowhere
func.func private @defined_nowhere()
func.func @links() {
  call @defined_nowhere() : () -> ()
  return
}

// RUN: not vmap-run %s 2>&1 | FileCheck %s --check-prefix=WHICH
// WHICH: error: there are 4 public functions, so choose one with the func option; the functions are @marked, @hidden, @buffer, @asserts, @links
// RUN: not vmap-run %s --func=other 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: error: there is no function @other; the functions are @marked,
