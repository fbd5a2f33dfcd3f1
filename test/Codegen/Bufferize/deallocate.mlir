// RUN: vmap-opt %s --vmap-codegen-deallocate --canonicalize | FileCheck %s

// CHECK-LABEL: @carried
// CHECK-NOT: bufferization.dealloc
func.func @carried(%n: index, %step: index) {
  %first = memref.alloc() : memref<8xf32>
  %last = scf.for %i = %step to %n step %step iter_args(%now = %first) -> memref<8xf32> {
    memref.dealloc %now : memref<8xf32>
    %next = memref.alloc() : memref<8xf32>
    scf.yield %next : memref<8xf32>
  }
  memref.dealloc %last : memref<8xf32>
  return
}

// CHECK-LABEL: @mixed
// CHECK: scf.for
// CHECK: bufferization.dealloc
// CHECK: scf.yield
func.func @mixed(%n: index, %step: index) -> f32 {
  %first = memref.alloc() {bufferization.manual_deallocation} : memref<8xf32>
  %last = scf.for %i = %step to %n step %step iter_args(%now = %first) -> memref<8xf32> {
    %next = memref.alloc() : memref<8xf32>
    memref.copy %now, %next : memref<8xf32> to memref<8xf32>
    scf.yield %next : memref<8xf32>
  }
  %x = memref.load %last[%step] : memref<8xf32>
  return %x : f32
}

// What cannot be the same memory is freed apart.
// RUN: vmap-opt %s --vmap-codegen-deallocate | FileCheck %s --check-prefix=APART
// APART-LABEL: @apart
// APART: bufferization.dealloc (%{{[a-z_0-9]+}} : memref<{{[0-9x]*}}f32>) if
// APART: bufferization.dealloc (%{{[a-z_0-9]+}}, %{{.*}} retain
// CHECK-LABEL: @apart
func.func @apart(%c: i1) -> memref<8xf32> {
  %alone = memref.alloc() : memref<8xf32>
  %a = memref.alloc() : memref<8xf32>
  %b = memref.alloc() : memref<8xf32>
  memref.copy %alone, %a : memref<8xf32> to memref<8xf32>
  %either = arith.select %c, %a, %b : memref<8xf32>
  return %either : memref<8xf32>
}
