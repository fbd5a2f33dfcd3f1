// RUN: vmap-opt %s --vmap-cpu-select-kernels | FileCheck %s

// CHECK-LABEL: @small
// CHECK: vmap.cholesky
func.func @small(%a: tensor<9x4x4xf32>) -> tensor<9x4x4xf32> {
  %l = vmap.cholesky %a : (tensor<9x4x4xf32>) -> tensor<9x4x4xf32>
  return %l : tensor<9x4x4xf32>
}

// CHECK-LABEL: @large
// CHECK: vmap.kernel_call "vmapLu" {axis = 1 : i64, {{.*}} ins(%{{.*}} : tensor<9x50x50xf32>)
// CHECK-COUNT-2: vmap.kernel_call "vmapTriangularSolve"
// CHECK: arith.truncf
func.func @large(%a: tensor<9x50x50xf16>, %b: tensor<9x50xf16>) -> tensor<9x50xf16> {
  %x = vmap.solve %a, %b : (tensor<9x50x50xf16>, tensor<9x50xf16>) -> tensor<9x50xf16>
  return %x : tensor<9x50xf16>
}

// The real axis comes last on the way back.
// CHECK-LABEL: @axis_by_axis
// CHECK: vmap.kernel_call "vmapFourier" {axis = 0 : i64, {{.*}} -> tensor<8x5xcomplex<f32>>
// CHECK: vmap.kernel_call "vmapFourier" {axis = 1 : i64, {{.*}} -> tensor<8x8xf32>
func.func @axis_by_axis(%x: tensor<8x5xcomplex<f32>>) -> tensor<8x8xf32> {
  %y = vmap.irfft %x {rank = 2} : (tensor<8x5xcomplex<f32>>) -> tensor<8x8xf32>
  return %y : tensor<8x8xf32>
}

// Integers alone have no ties that could show. Floats have two zeros.
// CHECK-LABEL: @sorts
// CHECK: vmap.kernel_call "vmapSort" {axis = 0 : i64, {{.*}} -> tensor<99x2xi32>
// CHECK: vmap.kernel_call "vmapArgsort" {axis = 0 : i64, {{.*}} -> tensor<99xindex>
func.func @sorts(%x: tensor<99x2xi16>, %y: tensor<99xf32>) -> (tensor<99x2xi16>, tensor<99xf32>) {
  %0 = vmap.sort %x {axis = 0} : (tensor<99x2xi16>) -> tensor<99x2xi16> {
  ^bb0(%a: i16, %b: i16):
    %before = arith.cmpi ugt, %a, %b : i16
    vmap.return %before : i1
  }
  %1 = vmap.sort %y : (tensor<99xf32>) -> tensor<99xf32> {
  ^bb0(%a: f32, %b: f32):
    %before = arith.cmpf olt, %a, %b : f32
    vmap.return %before : i1
  }
  return %0, %1 : tensor<99x2xi16>, tensor<99xf32>
}
