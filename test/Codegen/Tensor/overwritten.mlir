// RUN: vmap-opt %s --vmap-codegen-split | FileCheck %s
// RUN: vmap-run %s --func=forwards --dynamic-extent=11 --check
// RUN: vmap-run %s --func=backwards --check
// RUN: vmap-run %s --func=backwards --check --prefer=chunks
// RUN: vmap-run %s --func=kept --check --prefer=chunks
// RUN: vmap-run %s --func=kept --check --prefer=examples

// CHECK-LABEL: func @forwards
// CHECK: %[[EMPTY:.*]] = tensor.empty
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %[[EMPTY]],
func.func @forwards(%x: tensor<?xf32>) -> tensor<?xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %y:2 = scf.for %i = %c0 to %n step %c1 iter_args(%all = %x, %last = %zero)
      -> (tensor<?xf32>, f32) {
    %e = tensor.extract %x[%i] : tensor<?xf32>
    %sum = arith.addf %last, %e : f32
    %next = tensor.insert %sum into %all[%i] : tensor<?xf32>
    scf.yield %next, %sum : tensor<?xf32>, f32
  }
  return %y#0 : tensor<?xf32>
}

// The index is spelt as JAX's is: reversed, wrapped round and clamped.
// CHECK-LABEL: func @backwards
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<20x3xf32>
// CHECK: scf.for {{.*}} iter_args(%{{.*}} = %[[EMPTY]],
func.func @backwards(%x: tensor<3xf32>) -> tensor<20x3xf32>
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c19 = arith.constant 19 : index
  %c20 = arith.constant 20 : index
  %zero = arith.constant 0 : i32
  %minus_one = arith.constant -1 : i32
  %length = arith.constant 20 : i32
  %ones = arith.constant dense<1.0> : tensor<20x3xf32>
  %y:2 = scf.for %i = %c0 to %c20 step %c1 iter_args(%all = %ones, %old = %x)
      -> (tensor<20x3xf32>, tensor<3xf32>) {
    %round = arith.index_cast %i : index to i32
    %back = arith.subi %minus_one, %round : i32
    %is_negative = arith.cmpi slt, %back, %zero : i32
    %wrapped = arith.addi %back, %length : i32
    %place = arith.select %is_negative, %wrapped, %back : i32
    %wide = arith.index_cast %place : i32 to index
    %low = arith.maxsi %wide, %c0 : index
    %at = arith.minsi %low, %c19 : index
    %new = math.sin %old : tensor<3xf32>
    %next = tensor.insert_slice %new into %all[%at, 0] [1, 3] [1, 1]
        : tensor<3xf32> into tensor<20x3xf32>
    scf.yield %next, %new : tensor<20x3xf32>, tensor<3xf32>
  }
  return %y#0 : tensor<20x3xf32>
}

// A clamp that takes hold, a part of each row, a row too many, and a read.
// CHECK-LABEL: func @kept
// CHECK-NOT: tensor.empty
// CHECK: return
func.func @kept(%x: tensor<20xf32>, %wide: tensor<20x2xf32>, %long: tensor<21xf32>)
    -> (tensor<20xf32>, tensor<20x2xf32>, tensor<21xf32>, tensor<20xf32>)
    attributes {vmap.in_axes = #vmap.axes<0, 0, 0>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c19 = arith.constant 19 : index
  %c20 = arith.constant 20 : index
  %y:4 = scf.for %i = %c0 to %c20 step %c1
      iter_args(%a = %x, %b = %wide, %c = %long, %d = %x)
      -> (tensor<20xf32>, tensor<20x2xf32>, tensor<21xf32>, tensor<20xf32>) {
    %e = tensor.extract %d[%c19] : tensor<20xf32>
    %twice = arith.addi %i, %i : index
    %clamped = arith.minsi %twice, %c19 : index
    %one = tensor.from_elements %e : tensor<1x1xf32>
    %a1 = tensor.insert %e into %a[%clamped] : tensor<20xf32>
    %b1 = tensor.insert_slice %one into %b[%i, 0] [1, 1] [1, 1]
        : tensor<1x1xf32> into tensor<20x2xf32>
    %c2 = tensor.insert %e into %c[%i] : tensor<21xf32>
    %d1 = tensor.insert %e into %d[%i] : tensor<20xf32>
    scf.yield %a1, %b1, %c2, %d1
        : tensor<20xf32>, tensor<20x2xf32>, tensor<21xf32>, tensor<20xf32>
  }
  return %y#0, %y#1, %y#2, %y#3
      : tensor<20xf32>, tensor<20x2xf32>, tensor<21xf32>, tensor<20xf32>
}

// CHECK-LABEL: func @narrow_counter
// CHECK-NOT: tensor.empty
func.func @narrow_counter(%x: tensor<20xf32>, %e: f32) -> tensor<20xf32>
    attributes {vmap.in_axes = #vmap.axes<0, 0>} {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c19 = arith.constant 19 : i32
  %y = scf.for %i = %c0 to %c19 step %c1 iter_args(%all = %x) -> tensor<20xf32> : i32 {
    %at = arith.index_cast %i : i32 to index
    %next = tensor.insert %e into %all[%at] : tensor<20xf32>
    scf.yield %next : tensor<20xf32>
  }
  return %y : tensor<20xf32>
}
