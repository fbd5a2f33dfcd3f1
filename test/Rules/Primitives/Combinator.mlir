// RUN: vmap-opt %s --vmap=strict | FileCheck %s
// DEFINE: %{check} = vmap-run %s --check --strict --prefer=whole
// RUN: %{check} --func=only_the_body
// RUN: %{check} --func=two_levels
// RUN: %{check} --func=guarded
// RUN: %{check} --func=marked

// The body finds its example through an index.
// CHECK-LABEL: @only_the_body
// CHECK-SAME: %[[CENTERS:[a-z0-9]*]]: tensor<4xf32>
// CHECK: vmap.sort %{{.*}} {batch_rank = 1 : i64} : (tensor<4x6xf32>)
// CHECK-NEXT: ^bb0(%{{.*}}: f32, %{{.*}}: f32, %[[EXAMPLE:.*]]: index):
// CHECK-NEXT: tensor.extract %[[CENTERS]][%[[EXAMPLE]]]
func.func @only_the_body(%x: tensor<6xf32>, %centers: tensor<4xf32>) -> tensor<4x6xf32> {
  %all = vmap.map(%centers) in_axes <0> out_axes <0> : (tensor<4xf32>) -> tensor<4x6xf32> {
  ^bb0(%center: f32):
    %sorted = vmap.sort %x : (tensor<6xf32>) -> tensor<6xf32> {
    ^bb0(%a: f32, %b: f32):
      %0 = func.call @distance(%a, %center) : (f32, f32) -> f32
      %1 = func.call @distance(%b, %center) : (f32, f32) -> f32
      %before = arith.cmpf olt, %0, %1 : f32
      vmap.return %before : i1
    }
    vmap.yield %sorted : tensor<6xf32>
  }
  return %all : tensor<4x6xf32>
}

func.func private @distance(%a: f32, %b: f32) -> f32 {
  %gap = arith.subf %a, %b : f32
  %distance = math.absf %gap : f32
  return %distance : f32
}

// CHECK-LABEL: @two_levels
// CHECK: vmap.scan %{{.*}} {batch_rank = 2 : i64}
func.func @two_levels(%xs: tensor<3x5xi32>, %shifts: tensor<2xi32>) -> tensor<2x3x5xi32> {
  %all = vmap.map(%shifts) in_axes <0> out_axes <0> : (tensor<2xi32>) -> tensor<2x3x5xi32> {
  ^bb0(%shift: i32):
    %some = vmap.map(%xs) in_axes <0> out_axes <0> : (tensor<3x5xi32>) -> tensor<3x5xi32> {
    ^bb0(%x: tensor<5xi32>):
      %totals = vmap.scan %x : (tensor<5xi32>) -> tensor<5xi32> {
      ^bb0(%a: i32, %b: i32):
        %example = vmap.axis_index
        %own = arith.index_cast %example : index to i32
        %0 = arith.addi %a, %b : i32
        %1 = arith.addi %0, %shift : i32
        %2 = arith.addi %1, %own : i32
        vmap.return %2 : i32
      }
      vmap.yield %totals : tensor<5xi32>
    }
    vmap.yield %some : tensor<3x5xi32>
  }
  return %all : tensor<2x3x5xi32>
}

// An example that does not take the branch would fail in the body.
// CHECK-LABEL: @guarded
// CHECK: vmap.scan %{{.*}} {batch_rank = 1 : i64}
func.func @guarded(%x: tensor<2xf32>) -> tensor<2xf32>
    attributes {vmap.in_axes = #vmap.axes<0>, vmap.axis_size = 16} {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %second = tensor.extract %x[%c1] : tensor<2xf32>
  %taken = arith.cmpf ogt, %second, %zero : f32
  %y = scf.if %taken -> tensor<2xf32> {
    %totals = vmap.scan %x : (tensor<2xf32>) -> tensor<2xf32> {
    ^bb0(%a: f32, %b: f32):
      %positive = arith.cmpf ogt, %b, %zero : f32
      %divisor = arith.extui %positive : i1 to i32
      %whole = arith.fptosi %a : f32 to i32
      %quotient = arith.ceildivsi %whole, %divisor : i32
      %result = arith.sitofp %quotient : i32 to f32
      vmap.return %result : f32
    }
    scf.yield %totals : tensor<2xf32>
  } else {
    scf.yield %x : tensor<2xf32>
  }
  return %y : tensor<2xf32>
}

// CHECK-LABEL: @marked
// CHECK: vmap.scan %{{.*}} {batch_rank = 1 : i64}
func.func @marked(%z: tensor<5x3xcomplex<f32>>) -> tensor<3x5xcomplex<f32>> {
  %products = vmap.scan %z {vmap.in_axes = #vmap.axes<1>}
      : (tensor<5x3xcomplex<f32>>) -> tensor<3x5xcomplex<f32>> {
  ^bb0(%a: complex<f32>, %b: complex<f32>):
    %product = complex.mul %a, %b : complex<f32>
    vmap.return %product : complex<f32>
  }
  return %products : tensor<3x5xcomplex<f32>>
}
