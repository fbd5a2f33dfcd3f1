// RUN: vmap-opt %s --vmap-codegen-bufferize --canonicalize --cse --canonicalize | FileCheck %s

// CHECK-LABEL: @updated_in_place
// CHECK-NOT: memref.{{alloc|copy}}
// CHECK: scf.for
// CHECK-NEXT: memref.store %{{.*}}, %arg0
// CHECK-NEXT: memref.store %{{.*}}, %arg1
// CHECK-NEXT: }
func.func @updated_in_place(%x: tensor<8xindex>, %y: tensor<8xindex>, %n: index)
    -> (tensor<8xindex>, tensor<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %y) -> (tensor<8xindex>, tensor<8xindex>) {
    %next_a = tensor.insert %i into %a[%i] : tensor<8xindex>
    %next_b = tensor.insert %n into %b[%i] : tensor<8xindex>
    scf.yield %next_a, %next_b : tensor<8xindex>, tensor<8xindex>
  }
  return %r#0, %r#1 : tensor<8xindex>, tensor<8xindex>
}

// The copy goes to the carry that does not own the buffer.
// CHECK-LABEL: @second_carry_twice
// CHECK: memref.store %{{.*}}, %arg1
// CHECK: } do {
// CHECK: memref.copy %arg1, %[[COPY:.*]] :
// CHECK-NEXT: scf.yield %[[COPY]] :
func.func @second_carry_twice(%x: tensor<8xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %r:2 = scf.while (%a = %x, %b = %y) : (tensor<8xf32>, tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
    %p = tensor.extract %a[%c0] : tensor<8xf32>
    %q = tensor.extract %b[%c0] : tensor<8xf32>
    %differ = arith.cmpf one, %p, %q : f32
    %changed = tensor.insert %p into %b[%c0] : tensor<8xf32>
    scf.condition(%differ) %a, %changed : tensor<8xf32>, tensor<8xf32>
  } do {
  ^bb0(%a: tensor<8xf32>, %b: tensor<8xf32>):
    scf.yield %b, %b : tensor<8xf32>, tensor<8xf32>
  }
  return %r#0 : tensor<8xf32>
}

// A carry that starts as a slice and goes on dense has a layout that fits both.
// CHECK-LABEL: @changing_layout
// CHECK: scf.for {{.*}} -> (memref<4xf32, strided<[?], offset: ?>>)
func.func @changing_layout(%x: tensor<8xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %odd = tensor.extract_slice %x[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%v = %odd) -> tensor<4xf32> {
    %empty = tensor.empty() : tensor<4xf32>
    %next = linalg.exp ins(%v : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %first = tensor.extract %y[%c0] : tensor<4xf32>
  return %first : f32
}

// RUN: vmap-opt %s --vmap-codegen-bufferize=optimize=false | FileCheck %s --check-prefix=PLAIN
// PLAIN-LABEL: @built_in_its_place
// PLAIN: memref.alloc
// CHECK-LABEL: @built_in_its_place
// CHECK-NEXT: %[[PLACE:.*]] = memref.subview %arg0[%arg2]
// CHECK-NEXT: linalg.fill ins(%arg1 : f32) outs(%[[PLACE]] :
// CHECK-NEXT: return %arg0
func.func @built_in_its_place(%x: tensor<8xf32>, %value: f32, %offset: index) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %pair = linalg.fill ins(%value : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %y = tensor.insert_slice %pair into %x[%offset] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %y : tensor<8xf32>
}

// CHECK-LABEL: @returned_from_branch
// CHECK-NOT: memref.copy
// CHECK: return
func.func @returned_from_branch(%is_empty: i1, %n: index, %x: f32) -> tensor<?xf32> {
  %y = scf.if %is_empty -> tensor<?xf32> {
    %none = tensor.empty() : tensor<0xf32>
    %cast = tensor.cast %none : tensor<0xf32> to tensor<?xf32>
    scf.yield %cast : tensor<?xf32>
  } else {
    %empty = tensor.empty(%n) : tensor<?xf32>
    %full = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %full : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}

// RUN: vmap-opt %s --vmap-codegen-bufferize | FileCheck %s --check-prefix=ONCE
// ONCE-LABEL: @read_twice
// ONCE-COUNT-2: memref.load
// ONCE-NOT: memref.load
func.func @read_twice(%x: tensor<8xf32>, %i: index, %j: index) -> (f32, f32, f32) {
  %a = tensor.extract %x[%i] : tensor<8xf32>
  %b = tensor.extract %x[%j] : tensor<8xf32>
  %c = tensor.extract %x[%i] : tensor<8xf32>
  return %a, %b, %c : f32, f32, f32
}
