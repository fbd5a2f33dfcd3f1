// No example suffers from code that it would not have run.

// RUN: %run_each %s --strict --optimize=false | FileCheck %s
// RUN: %run_each %s | FileCheck %s
// RUN: %emulator %run_each %s --target=cuda --emulate | FileCheck %s

// A division by zero would trap.
// CHECK-LABEL: @guarded_division
// CHECK-NEXT: result 0: 3xi32 [4, 0, -3]
func.func @guarded_division() -> tensor<3xi32> {
  %n_in = arith.constant dense<[3, 0, -4]> : tensor<3xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<3xi32>) -> tensor<3xi32> {
  ^bb0(%n: i32):
    %c0 = arith.constant 0 : i32
    %c12 = arith.constant 12 : i32
    %is_safe = arith.cmpi ne, %n, %c0 : i32
    %r = scf.if %is_safe -> i32 {
      %q = arith.divsi %c12, %n : i32
      scf.yield %q : i32
    } else {
      scf.yield %c0 : i32
    }
    vmap.yield %r : i32
  }
  return %y : tensor<3xi32>
}

// The Collatz loop never ends from 0.
// CHECK-LABEL: @guarded_loop
// CHECK-NEXT: result 0: 4xi32 [8, 0, 0, 16]
func.func @guarded_loop() -> tensor<4xi32> {
  %n_in = arith.constant dense<[6, 0, 1, 7]> : tensor<4xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<4xi32>) -> tensor<4xi32> {
  ^bb0(%n: i32):
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %c2 = arith.constant 2 : i32
    %c3 = arith.constant 3 : i32
    %ends = arith.cmpi sgt, %n, %c0 : i32
    %r = scf.if %ends -> i32 {
      %final:2 = scf.while (%x = %n, %steps = %c0) : (i32, i32) -> (i32, i32) {
        %goes_on = arith.cmpi ne, %x, %c1 : i32
        scf.condition(%goes_on) %x, %steps : i32, i32
      } do {
      ^bb0(%x: i32, %steps: i32):
        %is_odd = arith.trunci %x : i32 to i1
        %half = arith.divsi %x, %c2 : i32
        %triple = arith.muli %x, %c3 : i32
        %up = arith.addi %triple, %c1 : i32
        %next = arith.select %is_odd, %up, %half : i32
        %more = arith.addi %steps, %c1 : i32
        scf.yield %next, %more : i32, i32
      }
      scf.yield %final#1 : i32
    } else {
      scf.yield %c0 : i32
    }
    vmap.yield %r : i32
  }
  return %y : tensor<4xi32>
}

// Neither the assertion nor the NaN of the root reaches a negative example.
// CHECK-LABEL: @guarded_assertion
// CHECK-NEXT: result 0: 3xf32 [2, -1, 3]
func.func @guarded_assertion() -> tensor<3xf32> {
  %x_in = arith.constant dense<[4.0, -1.0, 9.0]> : tensor<3xf32>
  %y = vmap.map(%x_in) in_axes <0> out_axes <0>
      : (tensor<3xf32>) -> tensor<3xf32> {
  ^bb0(%x: f32):
    %zero = arith.constant 0.0 : f32
    %is_positive = arith.cmpf ogt, %x, %zero : f32
    %r = scf.if %is_positive -> f32 {
      cf.assert %is_positive, "negative"
      %root = math.sqrt %x : f32
      scf.yield %root : f32
    } else {
      scf.yield %x : f32
    }
    vmap.yield %r : f32
  }
  return %y : tensor<3xf32>
}

// An index that is far out of range is never used.
// CHECK-LABEL: @guarded_read
// CHECK-NEXT: result 0: 3xi32 [30, -1, 10]
func.func @guarded_read() -> tensor<3xi32> {
  %i_in = arith.constant dense<[2, 4000000000000, 0]> : tensor<3xindex>
  %y = vmap.map(%i_in) in_axes <0> out_axes <0>
      : (tensor<3xindex>) -> tensor<3xi32> {
  ^bb0(%i: index):
    %c3 = arith.constant 3 : index
    %table = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
    %missing = arith.constant -1 : i32
    %is_inside = arith.cmpi ult, %i, %c3 : index
    %r = scf.if %is_inside -> i32 {
      %entry = tensor.extract %table[%i] : tensor<3xi32>
      scf.yield %entry : i32
    } else {
      scf.yield %missing : i32
    }
    vmap.yield %r : i32
  }
  return %y : tensor<3xi32>
}

// A region that no example takes is skipped, with its shared work.
// CHECK-LABEL: @untaken_region
// CHECK-NEXT: result 0: 2xi32 [1, 2]
func.func @untaken_region() -> tensor<2xi32> {
  %n_in = arith.constant dense<[1, 2]> : tensor<2xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%n: i32):
    %c0 = arith.constant 0 : i32
    %false = arith.constant false
    %is_negative = arith.cmpi slt, %n, %c0 : i32
    scf.if %is_negative {
      cf.assert %false, "unreachable"
    }
    vmap.yield %n : i32
  }
  return %y : tensor<2xi32>
}

// Each example takes its own case.
// CHECK-LABEL: @switch
// CHECK-NEXT: result 0: 3xi32 [25, 6, 14]
func.func @switch() -> tensor<3xi32> {
  %k_in = arith.constant dense<[1, 7, 0]> : tensor<3xindex>
  %n_in = arith.constant dense<[5, 6, 7]> : tensor<3xi32>
  %y = vmap.map(%k_in, %n_in) in_axes <0> out_axes <0>
      : (tensor<3xindex>, tensor<3xi32>) -> tensor<3xi32> {
  ^bb0(%k: index, %n: i32):
    %r = scf.index_switch %k -> i32
    case 0 {
      %twice = arith.addi %n, %n : i32
      scf.yield %twice : i32
    }
    case 1 {
      %square = arith.muli %n, %n : i32
      scf.yield %square : i32
    }
    default {
      scf.yield %n : i32
    }
    vmap.yield %r : i32
  }
  return %y : tensor<3xi32>
}

// Each example has its own range, and one of them is empty.
// CHECK-LABEL: @mapped_bounds
// CHECK-NEXT: result 0: 3xindex [6, 0, 15]
func.func @mapped_bounds() -> tensor<3xindex> {
  %from_in = arith.constant dense<[0, 5, 2]> : tensor<3xindex>
  %to_in = arith.constant dense<[4, 1, 9]> : tensor<3xindex>
  %step_in = arith.constant dense<[1, 1, 3]> : tensor<3xindex>
  %y = vmap.map(%from_in, %to_in, %step_in) in_axes <0> out_axes <0>
      : (tensor<3xindex>, tensor<3xindex>, tensor<3xindex>) -> tensor<3xindex> {
  ^bb0(%from: index, %to: index, %step: index):
    %c0 = arith.constant 0 : index
    %r = scf.for %i = %from to %to step %step iter_args(%sum = %c0) -> index {
      %next = arith.addi %sum, %i : index
      scf.yield %next : index
    }
    vmap.yield %r : index
  }
  return %y : tensor<3xindex>
}

// One element of a carried tensor changes, in some rounds.
// CHECK-LABEL: @guarded_update
// CHECK-NEXT: result 0: 2xi32 [50, 34]
func.func @guarded_update() -> tensor<2xi32> {
  %period_in = arith.constant dense<[2, 3]> : tensor<2xindex>
  %y = vmap.map(%period_in) in_axes <0> out_axes <0>
      : (tensor<2xindex>) -> tensor<2xi32> {
  ^bb0(%period: index):
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c100 = arith.constant 100 : index
    %zeros = arith.constant dense<0> : tensor<100xi32>
    %one = arith.constant 1 : i32
    %marks = scf.for %i = %c0 to %c100 step %c1 iter_args(%old = %zeros) -> tensor<100xi32> {
      %phase = arith.remui %i, %period : index
      %is_due = arith.cmpi eq, %phase, %c0 : index
      %new = scf.if %is_due -> tensor<100xi32> {
        %marked = tensor.insert %one into %old[%i] : tensor<100xi32>
        scf.yield %marked : tensor<100xi32>
      } else {
        scf.yield %old : tensor<100xi32>
      }
      scf.yield %new : tensor<100xi32>
    }
    %r = vmap.reduce %marks : (tensor<100xi32>) -> tensor<i32>
    vmap.yield %r : tensor<i32>
  }
  return %y : tensor<2xi32>
}

// A parallel loop of an example.
// CHECK-LABEL: @forall
// CHECK-NEXT: result 0: 2x3xi32 [0, 1, 2, 0, 10, 20]
func.func @forall() -> tensor<2x3xi32> {
  %n_in = arith.constant dense<[1, 10]> : tensor<2xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<2xi32>) -> tensor<2x3xi32> {
  ^bb0(%n: i32):
    %empty = tensor.empty() : tensor<3xi32>
    %r = scf.forall (%i) in (3) shared_outs(%out = %empty) -> tensor<3xi32> {
      %number = arith.index_cast %i : index to i32
      %product = arith.muli %number, %n : i32
      %piece = tensor.from_elements %product : tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %piece into %out[%i] [1] [1] : tensor<1xi32> into tensor<3xi32>
      }
    }
    vmap.yield %r : tensor<3xi32>
  }
  return %y : tensor<2x3xi32>
}

func.func private @hundred_over(%n: i32) -> i32 {
  %c100 = arith.constant 100 : i32
  %q = arith.divsi %c100, %n : i32
  return %q : i32
}

// The guard holds inside a callee.
// CHECK-LABEL: @guarded_call
// CHECK-NEXT: result 0: 2xi32 [0, 20]
func.func @guarded_call() -> tensor<2xi32> {
  %n_in = arith.constant dense<[0, 5]> : tensor<2xi32>
  %y = vmap.map(%n_in) in_axes <0> out_axes <0>
      : (tensor<2xi32>) -> tensor<2xi32> {
  ^bb0(%n: i32):
    %c0 = arith.constant 0 : i32
    %is_safe = arith.cmpi ne, %n, %c0 : i32
    %r = scf.if %is_safe -> i32 {
      %q = func.call @hundred_over(%n) : (i32) -> i32
      scf.yield %q : i32
    } else {
      scf.yield %c0 : i32
    }
    vmap.yield %r : i32
  }
  return %y : tensor<2xi32>
}
