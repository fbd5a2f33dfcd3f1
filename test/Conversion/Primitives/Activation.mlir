// RUN: vmap-opt %s --vmap-to-linalg | FileCheck %s

// CHECK-LABEL: @relu
// CHECK: linalg.generic
// CHECK: arith.maximumf
// CHECK-NEXT: linalg.yield
func.func @relu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %r = vmap.relu %x : (tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// CHECK-LABEL: @narrow_floats_round_once
// CHECK: arith.extf {{.*}} : f16 to f32
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.divf {{.*}} : f32
// CHECK: arith.truncf {{.*}} : f32 to f16
// CHECK-NOT: arith.truncf
func.func @narrow_floats_round_once(%x: tensor<8xf16>) -> tensor<8xf16> {
  %r = vmap.softsign %x : (tensor<8xf16>) -> tensor<8xf16>
  return %r : tensor<8xf16>
}

// The peak comes off exactly, whatever computed the input.
// CHECK-LABEL: @softmax
// CHECK: arith.constant 0xFF800000 : f32
// CHECK: arith.maximumf
// CHECK: arith.subf %{{[a-z_0-9]+}}, %{{[a-z_0-9]+}} : f32
// CHECK-NEXT: math.exp
// CHECK: iterator_types = ["parallel", "reduction"]
// CHECK: arith.addf {{.*}} : f32
// CHECK: arith.divf
func.func @softmax(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = vmap.softmax %x : (tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// CHECK-LABEL: @long_softmax
// CHECK: %[[TERM:.*]] = math.exp {{.*}} : f32
// CHECK-NEXT: %[[WIDE:.*]] = arith.extf %[[TERM]] : f32 to f64
// CHECK-NEXT: arith.addf %{{.*}}, %[[WIDE]] : f64
func.func @long_softmax(%x: tensor<5000xf32>) -> tensor<5000xf32> {
  %r = vmap.log_softmax %x : (tensor<5000xf32>) -> tensor<5000xf32>
  return %r : tensor<5000xf32>
}
