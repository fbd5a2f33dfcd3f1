// Programs that upstream's passes get wrong unless the pipeline guards against it.

// RUN: %run_each %s | FileCheck %s
// RUN: %run_each %s --optimize=false | FileCheck %s

// Two results start from the same zeros, and each is built in its final place.
// CHECK-LABEL: @shared_init
func.func @shared_init(%a: tensor<90x90xf32>, %b: tensor<90x90xf32>, %x: tensor<90xf32>)
    -> (tensor<90xf32>, tensor<90xf32>) attributes {vmap.axis_size = 4} {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<90xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<90xf32>) -> tensor<90xf32>
  %y = linalg.matvec ins(%a, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  %z = linalg.matvec ins(%b, %x : tensor<90x90xf32>, tensor<90xf32>) outs(%zeros : tensor<90xf32>) -> tensor<90xf32>
  return %y, %z : tensor<90xf32>, tensor<90xf32>
}

// The loop goes on with a constant, which its next round must not write to.
// CHECK-LABEL: @outside_carry
// CHECK-NEXT: result 0: 2xi32 [6, 7]
func.func @outside_carry() -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %again = arith.constant dense<[5, 7]> : tensor<2xi32>
  %one = arith.constant 1 : i32
  %final:2 = scf.while (%i = %c0, %v = %again) : (index, tensor<2xi32>) -> (index, tensor<2xi32>) {
    %first = tensor.extract %v[%c0] : tensor<2xi32>
    %more = arith.addi %first, %one : i32
    %changed = tensor.insert %more into %v[%c0] : tensor<2xi32>
    %goes_on = arith.cmpi ult, %i, %c3 : index
    scf.condition(%goes_on) %i, %changed : index, tensor<2xi32>
  } do {
  ^bb0(%i: index, %v: tensor<2xi32>):
    %next = arith.addi %i, %c1 : index
    scf.yield %next, %again : index, tensor<2xi32>
  }
  return %final#1 : tensor<2xi32>
}

// CHECK-LABEL: @self_xor
// CHECK-NEXT: result 0: 8x100xi32 [0, 0,
func.func @self_xor(%x: tensor<100xi32>) -> (tensor<100xi32>, tensor<100xi1>)
    attributes {vmap.in_axes = #vmap.axes<0>} {
  %y = arith.xori %x, %x : tensor<100xi32>
  %is_less = arith.cmpi slt, %x, %x : tensor<100xi32>
  return %y, %is_less : tensor<100xi32>, tensor<100xi1>
}

// No map of the output is a plain loop.
// CHECK-LABEL: @blocks
func.func @blocks(%x: tensor<4x32xf32>, %out: tensor<128xf32>) -> tensor<128xf32>
    attributes {vmap.in_axes = #vmap.axes<none, 0>} {
  %y = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i * 32 + j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : tensor<4x32xf32>) outs(%out : tensor<128xf32>) {
  ^bb0(%in: f32, %old: f32):
    %sum = arith.addf %in, %old : f32
    linalg.yield %sum : f32
  } -> tensor<128xf32>
  return %y : tensor<128xf32>
}

// The result is a slice whose rows lie apart. A device's results are copied as one block.
// RUN: %emulator vmap-run %s --func=open_slice --check --target=cuda --emulate
// CHECK-LABEL: @open_slice
func.func @open_slice(%x: tensor<?x100xf32>, %like: tensor<?xf32>) -> tensor<?x100xf32>
    attributes {vmap.in_axes = #vmap.axes<0, none>, vmap.axis_size = 3} {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %like, %c0 : tensor<?xf32>
  %twice = tensor.concat dim(0) %x, %x : (tensor<?x100xf32>, tensor<?x100xf32>) -> tensor<?x100xf32>
  %y = tensor.extract_slice %twice[0, 0] [%rows, 100] [1, 1] : tensor<?x100xf32> to tensor<?x100xf32>
  return %y : tensor<?x100xf32>
}
