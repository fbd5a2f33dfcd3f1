// What an op becomes decides what it costs.

// RUN: vmap-opt %s --vmap-import --split-input-file --verify-diagnostics | FileCheck %s

// A broadcast and a constant are part of the op that reads them.
// CHECK-LABEL: @bias
// CHECK-NOT: linalg
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3xf32>)
// CHECK: arith.addf {{.*}} fastmath<contract>
// CHECK: linalg.generic {{.*}} ins(%{{[0-9]+}} : tensor<2x3xf32>)
// CHECK-NOT: linalg.generic
func.func @bias(%x: tensor<2x3xf32>, %b: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.broadcast_in_dim %b, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.add %x, %1 : tensor<2x3xf32>
  %3 = func.call @relu(%2) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %3 : tensor<2x3xf32>
}
// CHECK-NOT: @relu
func.func private @relu(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %2 = stablehlo.maximum %x, %1 : tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// -----

// A counted loop carries only what changes, and updates one element.
// CHECK-LABEL: @counted
// CHECK: scf.for {{.*}} -> (tensor<9xf32>) {
// CHECK-NOT: linalg
// CHECK: tensor.insert %
func.func @counted(%x: tensor<9xf32>, %v: tensor<1xf32>) -> tensor<9xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %0:3 = stablehlo.while(%i = %zero, %y = %x, %w = %v) : tensor<i32>, tensor<9xf32>, tensor<1xf32>
  cond {
    %end = stablehlo.constant dense<9> : tensor<i32>
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %z = stablehlo.dynamic_update_slice %y, %w, %i
        : (tensor<9xf32>, tensor<1xf32>, tensor<i32>) -> tensor<9xf32>
    %one = stablehlo.constant dense<1> : tensor<i32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %z, %w : tensor<i32>, tensor<9xf32>, tensor<1xf32>
  }
  return %0#1 : tensor<9xf32>
}

// -----

// CHECK-LABEL: @cumsum
// CHECK-SAME: tensor<9xui8>) -> tensor<9xui8>
// CHECK: vmap.scan {{.*}} reverse = true
func.func @cumsum(%x: tensor<9xui8>) -> tensor<9xui8> {
  %zero = stablehlo.constant dense<0> : tensor<ui8>
  %0 = "stablehlo.reduce_window"(%x, %zero)
      <{padding = dense<[[0, 8]]> : tensor<1x2xi64>, window_dimensions = array<i64: 9>}> ({
  ^bb0(%a: tensor<ui8>, %b: tensor<ui8>):
    %sum = stablehlo.add %a, %b : tensor<ui8>
    stablehlo.return %sum : tensor<ui8>
  }) : (tensor<9xui8>, tensor<ui8>) -> tensor<9xui8>
  return %0 : tensor<9xui8>
}

// -----

// The positions need neither a tensor nor a comparison.
// CHECK-LABEL: @argmax
// CHECK: linalg.generic {{.*}} ins(%arg0 : tensor<9xi8>)
// CHECK: arith.cmpi sge
// CHECK-NOT: arith.cmpi
func.func @argmax(%x: tensor<9xi8>, %lowest: tensor<i8>) -> tensor<i32> {
  %iota = stablehlo.iota dim = 0 : tensor<9xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %found:2 = stablehlo.reduce(%x init: %lowest), (%iota init: %zero) across dimensions = [0]
      : (tensor<9xi8>, tensor<9xi32>, tensor<i8>, tensor<i32>) -> (tensor<i8>, tensor<i32>)
  reducer(%a: tensor<i8>, %b: tensor<i8>) (%i: tensor<i32>, %j: tensor<i32>) {
    %0 = stablehlo.compare GT, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    %1 = stablehlo.compare NE, %a, %a : (tensor<i8>, tensor<i8>) -> tensor<i1>
    %2 = stablehlo.or %0, %1 : tensor<i1>
    %3 = stablehlo.compare EQ, %a, %b : (tensor<i8>, tensor<i8>) -> tensor<i1>
    %4 = stablehlo.compare LT, %i, %j : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.and %3, %4 : tensor<i1>
    %6 = stablehlo.or %2, %5 : tensor<i1>
    %7 = stablehlo.select %2, %a, %b : tensor<i1>, tensor<i8>
    %8 = stablehlo.select %6, %i, %j : tensor<i1>, tensor<i32>
    stablehlo.return %7, %8 : tensor<i8>, tensor<i32>
  }
  return %found#1 : tensor<i32>
}

// -----

// The best few need no sort, whether the comparator is converted first or last.
// CHECK-LABEL: @best
// CHECK: vmap.top_k {{.*}}largest = false
// CHECK-LABEL: @best_again
// CHECK: vmap.top_k {{.*}}largest = false
func.func @best(%x: tensor<9xf32>, %init: tensor<f32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @ApproxTopK(%x, %init) {called_computations = [@less],
      mhlo.backend_config = {reduction_dim = 0, top_k = 2}} : (tensor<9xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @less(%a: tensor<f32>, %b: tensor<f32>) -> tensor<i1> {
  %0 = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %0 : tensor<i1>
}
func.func @best_again(%x: tensor<9xf32>, %init: tensor<f32>) -> tensor<2xf32> {
  %0 = stablehlo.custom_call @ApproxTopK(%x, %init) {called_computations = [@less],
      mhlo.backend_config = {reduction_dim = 0, top_k = 2}} : (tensor<9xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

// No zero between the inputs is multiplied.
// CHECK-LABEL: @spread
// CHECK-COUNT-3: linalg.generic {{.*}} tensor<1x2x2x3xbf16>) outs
// CHECK-NOT: "reduction"
func.func @spread(%x: tensor<?x?x4xbf16>, %w: tensor<3x2x6xbf16>) -> tensor<?x?x6xbf16> {
  %0 = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],
      window = {stride = [2], lhs_dilate = [3]} {batch_group_count = 1, feature_group_count = 2}
      : (tensor<?x?x4xbf16>, tensor<3x2x6xbf16>) -> tensor<?x?x6xbf16>
  return %0 : tensor<?x?x6xbf16>
}

// -----

// The sums of 8 groups cost twice the plain product, and not 8 times.
// CHECK-LABEL: @ragged_sums
// CHECK: linalg.generic {{.*}} tensor<3x16x10xf32>, tensor<16x10x5xf32>) outs
func.func @ragged_sums(%x: tensor<3x80xf32>, %y: tensor<80x5xf32>, %n: tensor<8xi32>) -> tensor<8x3x5xf32> {
  %0 = "chlo.ragged_dot"(%x, %y, %n) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
      lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}
      : (tensor<3x80xf32>, tensor<80x5xf32>, tensor<8xi32>) -> tensor<8x3x5xf32>
  return %0 : tensor<8x3x5xf32>
}

// -----

func.func @recursive(%x: tensor<f32>, %shape: tensor<0xi64>) -> tensor<f32> {
  // expected-error @below {{in this place it would repeat its numbers; pass a key}}
  %0 = stablehlo.rng %x, %x, %shape, distribution = NORMAL : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
  %1 = call @recursive(%0, %shape) : (tensor<f32>, tensor<0xi64>) -> tensor<f32>
  return %1 : tensor<f32>
}

// -----

sdy.mesh @mesh = <["a"=2]>
func.func @two_devices(%x: tensor<f32>) -> tensor<f32> {
  // expected-error @below {{it is for several devices}}
  %0 = "stablehlo.collective_broadcast"(%x) {replica_groups = #stablehlo.replica_group_mesh_axes<
      mesh = @mesh, axes = [#stablehlo.axis_ref<name = "a">]>} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

func.func @used_early(%x: tensor<i32>) {
  "stablehlo.case"(%x) ({
    // expected-error @below {{is used before it is defined}}
    %0 = stablehlo.abs %0 : tensor<i32>
    stablehlo.return
  }) : (tensor<i32>) -> ()
  return
}

// -----

func.func @no_return(%x: tensor<i32>) {
  // expected-error @below {{ends a block, which then lacks its terminator}}
  %0 = stablehlo.abs %x : tensor<i32>
}

// -----

func.func @branches() {
  // expected-error @below {{must not branch to a block}}
  "stablehlo.return"() [^next] : () -> ()
^next:
  return
}
