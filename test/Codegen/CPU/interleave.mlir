// RUN: vmap-opt %s --vmap-codegen-set-target=cpu=x86-64-v3 --vmap-cpu-interleave | FileCheck %s

!v = vector<8xf32>

// Sixteen registers have room for three. What uses the first waits for all of them.
// CHECK-LABEL: func @independent
// CHECK: math.exp {{.*}} : vector<24xf32>
// CHECK: arith.negf
// CHECK: math.exp {{.*}} : vector<8xf32>
func.func @independent(%a: !v, %b: !v, %c: !v, %d: !v) -> (!v, !v, !v, !v) {
  %w = math.exp %a : !v
  %minus = arith.negf %w : !v
  %x = math.exp %b : !v
  %y = math.exp %c : !v
  %z = math.exp %d : !v
  return %minus, %x, %y, %z : !v, !v, !v, !v
}

// CHECK-LABEL: func @dependent
// CHECK-COUNT-2: math.exp {{.*}} : vector<8xf32>
func.func @dependent(%a: !v) -> !v {
  %x = math.exp %a : !v
  %minus = arith.negf %x : !v
  %y = math.exp %minus : !v
  return %y : !v
}

// CHECK-LABEL: func @through_memory
// CHECK-COUNT-2: math.exp {{.*}} : vector<8xf32>
func.func @through_memory(%a: !v, %cell: memref<!v>) -> !v {
  %x = math.exp %a : !v
  memref.store %x, %cell[] : memref<!v>
  %b = memref.load %cell[] : memref<!v>
  %y = math.exp %b : !v
  return %y : !v
}

// CHECK-LABEL: func @angles
// CHECK: math.sincos {{.*}} : vector<16xf32>
// CHECK-NOT: math.
// CHECK: return
func.func @angles(%a: !v, %b: !v) -> (!v, !v, !v, !v) {
  %w = math.cos %a : !v
  %x = math.sin %b : !v
  %y = math.sin %a : !v
  %z = math.cos %b : !v
  return %w, %x, %y, %z : !v, !v, !v, !v
}

// CHECK-LABEL: func @invariant
// CHECK: math.exp {{.*}} : vector<8xf32>
// CHECK: scf.for
// CHECK: math.exp {{.*}} : vector<8xf32>
func.func @invariant(%a: !v, %n: index) -> !v {
  %r = scf.for %i = %n to %n step %n iter_args(%old = %a) -> !v {
    %x = math.exp %old : !v
    %minus = arith.negf %a : !v
    %y = math.exp %minus : !v
    %new = arith.mulf %x, %y : !v
    scf.yield %new : !v
  }
  return %r : !v
}
