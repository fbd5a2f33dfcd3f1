// RUN: vmap-opt %s --vmap-codegen-overwrite-inputs | FileCheck %s

!m = memref<8x8xf32>
#same = affine_map<(i, j) -> (i, j)>
#plain = {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
#turned = {indexing_maps = [#same, affine_map<(i, j) -> (j, i)>, #same], iterator_types = ["parallel", "parallel"]}

func.func private @use(!m)

// CHECK-LABEL: @in_place
// CHECK: %[[A:.*]] = memref.alloc
// CHECK-NOT: alloc()
// CHECK: ins(%[[A]] : {{.*}}) outs(%[[A]] :
// CHECK: call @use(%[[A]])
// CHECK-NEXT: memref.dealloc %[[A]]
// CHECK-NEXT: return
func.func @in_place() {
  %a = memref.alloc() : !m
  call @use(%a) : (!m) -> ()
  %b = memref.alloc() : !m
  linalg.generic #plain ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %out: f32):
    %y = math.exp %x : f32
    linalg.yield %y : f32
  }
  memref.dealloc %a : !m
  call @use(%b) : (!m) -> ()
  memref.dealloc %b : !m
  return
}

// CHECK-LABEL: @read_later
// CHECK-COUNT-2: memref.alloc
func.func @read_later() {
  %a = memref.alloc() : !m
  call @use(%a) : (!m) -> ()
  %b = memref.alloc() : !m
  linalg.generic #plain ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %out: f32):
    %y = math.exp %x : f32
    linalg.yield %y : f32
  }
  call @use(%a) : (!m) -> ()
  memref.dealloc %a : !m
  call @use(%b) : (!m) -> ()
  memref.dealloc %b : !m
  return
}

// CHECK-LABEL: @also_transposed
// CHECK-COUNT-2: memref.alloc
func.func @also_transposed() {
  %a = memref.alloc() : !m
  call @use(%a) : (!m) -> ()
  %b = memref.alloc() : !m
  linalg.generic #turned ins(%a, %a : !m, !m) outs(%b : !m) {
  ^bb0(%x: f32, %t: f32, %out: f32):
    %y = arith.addf %x, %t : f32
    linalg.yield %y : f32
  }
  memref.dealloc %a : !m
  call @use(%b) : (!m) -> ()
  memref.dealloc %b : !m
  return
}

// CHECK-LABEL: @also_through_a_branch
// CHECK-COUNT-2: memref.alloc
func.func @also_through_a_branch(%c: i1, %other: !m, %i: index) {
  %a = memref.alloc() : !m
  call @use(%a) : (!m) -> ()
  %either = arith.select %c, %a, %other : !m
  %b = memref.alloc() : !m
  linalg.generic #plain ins(%a : !m) outs(%b : !m) {
  ^bb0(%x: f32, %out: f32):
    %picked = memref.load %either[%i, %i] : !m
    %y = arith.addf %x, %picked : f32
    linalg.yield %y : f32
  }
  memref.dealloc %a : !m
  call @use(%b) : (!m) -> ()
  memref.dealloc %b : !m
  return
}
