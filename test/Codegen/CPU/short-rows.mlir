// Programs whose last axis does not fill a vector, against the plain loop. No extent is a multiple of
// the lanes.

// DEFINE: %{run} = vmap-run %s --prefer=chunks --check --in-axes=0 --func
// RUN: %{run}=stack
// RUN: %{run}=stack --axis-size=1
// RUN: %{run}=stack_and_turn --axis-size=3
// RUN: %{run}=mix_channels
// RUN: %{run}=groups
// RUN: %{run}=window
// RUN: %{run}=symmetric
// RUN: vmap-opt %s --vmap-mark="in-axes=0 func=stack" --vmap-cpu-pipeline="cpu=x86-64-v3 prefer=chunks" | FileCheck %s

// CHECK-LABEL: llvm.func {{.*}}@vmap.task
// CHECK-NOT: masked.scatter
// CHECK: llvm.store {{.*}} : vector<{{24|48|96}}xf32>
func.func @stack(%x: tensor<37x1xf32>, %y: tensor<37x1xf32>) -> tensor<37x3xf32> {
  %product = arith.mulf %x, %y : tensor<37x1xf32>
  %z = tensor.concat dim(1) %x, %product, %y : (tensor<37x1xf32>, tensor<37x1xf32>, tensor<37x1xf32>) -> tensor<37x3xf32>
  return %z : tensor<37x3xf32>
}

func.func @stack_and_turn(%x: tensor<1x99xi32>, %y: tensor<1x99xi32>, %z: tensor<99x2xi32>) -> tensor<99x2xi32> {
  %difference = arith.subi %x, %y : tensor<1x99xi32>
  %both = tensor.concat dim(0) %difference, %y : (tensor<1x99xi32>, tensor<1x99xi32>) -> tensor<2x99xi32>
  %turned = linalg.transpose ins(%both : tensor<2x99xi32>) outs(%z : tensor<99x2xi32>) permutation = [1, 0]
  %mixed = arith.xori %turned, %z : tensor<99x2xi32>
  return %mixed : tensor<99x2xi32>
}

func.func @mix_channels(%pixels: tensor<101x3xf64>, %matrix: tensor<3x3xf64>) -> tensor<101x3xf64> {
  %y = linalg.matmul ins(%pixels, %matrix : tensor<101x3xf64>, tensor<3x3xf64>) outs(%pixels : tensor<101x3xf64>) -> tensor<101x3xf64>
  return %y : tensor<101x3xf64>
}

// Two reductions, with the axis that stays between them.
func.func @groups(%x: tensor<50x5x11xf32>, %start: tensor<5xf32>) -> (tensor<5xf32>, tensor<5xf32>) {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<50x5x11xf32>) outs(%start : tensor<5xf32>) dimensions = [0, 2]
  %least = linalg.reduce { arith.minimumf } ins(%x : tensor<50x5x11xf32>) outs(%start : tensor<5xf32>) dimensions = [0, 2]
  return %sums, %least : tensor<5xf32>, tensor<5xf32>
}

// The rows of the first window are one run of memory, and those of the second are not.
func.func @window(%image: tensor<20x20x3xf32>, %seed: i32) -> (tensor<13x13x3xf32>, tensor<13x13x2xf32>) {
  %seven = arith.constant 7 : i32
  %low = arith.andi %seed, %seven : i32
  %at = arith.index_cast %low : i32 to index
  %all = tensor.extract_slice %image[%at, %at, 0] [13, 13, 3] [1, 1, 1] : tensor<20x20x3xf32> to tensor<13x13x3xf32>
  %some = tensor.extract_slice %image[%at, %at, 1] [13, 13, 2] [1, 1, 1] : tensor<20x20x3xf32> to tensor<13x13x2xf32>
  return %all, %some : tensor<13x13x3xf32>, tensor<13x13x2xf32>
}

// The sum cannot be written over the squares, which it reads in two orders.
func.func @symmetric(%x: tensor<19x19xf32>) -> tensor<19xf32> {
  %zeros = arith.constant dense<0.0> : tensor<19x19xf32>
  %squares = linalg.matmul ins(%x, %x : tensor<19x19xf32>, tensor<19x19xf32>) outs(%zeros : tensor<19x19xf32>) -> tensor<19x19xf32>
  %turned = linalg.transpose ins(%squares : tensor<19x19xf32>) outs(%zeros : tensor<19x19xf32>) permutation = [1, 0]
  %sum = arith.addf %squares, %turned : tensor<19x19xf32>
  %row = tensor.extract_slice %sum[17, 0] [1, 19] [1, 1] : tensor<19x19xf32> to tensor<19xf32>
  return %row : tensor<19xf32>
}
