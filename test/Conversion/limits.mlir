// Values at the limits of their types, where the right answer is exact.

// RUN: %run_each %s | FileCheck %s
// RUN: %run_each %s --optimize=false | FileCheck %s

// A total of f16 would stop at 2048, and one of bf16 at 256.
// CHECK-LABEL: @narrow_sums
// CHECK-NEXT: result 0: f16 {{.*}}3000
// CHECK-NEXT: result 1: f16 {{.*}}3000
// CHECK-NEXT: result 2: 1x1x1xf16 [3000]
// CHECK-NEXT: result 3: 1x1x1xf16 [1]
// CHECK-NEXT: result 4: 1xf16 [3000]
// CHECK-NEXT: result 5: 3xf16 [1, 3002, 1]
// CHECK-NEXT: result 6: 3xbf16 [1, -2992, 1]
// CHECK-NEXT: result 7: 2xf16 [0, 3000]
func.func @narrow_sums() -> (tensor<f16>, tensor<f16>, tensor<1x1x1xf16>, tensor<1x1x1xf16>,
                             tensor<1xf16>, tensor<3xf16>, tensor<3xbf16>, tensor<2xf16>) {
  %ones = arith.constant dense<1.0> : tensor<3000xf16>
  %image = arith.constant dense<1.0> : tensor<1x1x3000xf16>
  %sum = vmap.reduce %ones : (tensor<3000xf16>) -> tensor<f16>
  %dot = vmap.matmul %ones, %ones : (tensor<3000xf16>, tensor<3000xf16>) -> tensor<f16>
  %conv = vmap.conv %image, %image : (tensor<1x1x3000xf16>, tensor<1x1x3000xf16>) -> tensor<1x1x1xf16>
  %pool = vmap.avg_pool %image {kernel = array<i64: 3000>} : (tensor<1x1x3000xf16>) -> tensor<1x1x1xf16>
  %bias = vmap.bias_add_grad %image : (tensor<1x1x3000xf16>) -> tensor<1xf16>

  %ids = arith.constant dense<1> : tensor<3000xi32>
  %bins = arith.constant dense<[1.0, 2.0, 1.0]> : tensor<3xf16>
  %added = vmap.scatter %bins, %ids, %ones {reduction = "add"}
      : (tensor<3xf16>, tensor<3000xi32>, tensor<3000xf16>) -> tensor<3xf16>
  %short_bins = arith.constant dense<1.0> : tensor<3xbf16>
  %one = arith.constant dense<1.0> : tensor<bf16>
  %taken = vmap.scatter_elements %short_bins, %ids, %one {reduction = "sub"}
      : (tensor<3xbf16>, tensor<3000xi32>, tensor<bf16>) -> tensor<3xbf16>
  %segments = vmap.segment_reduce %ones, %ids {num_segments = 2}
      : (tensor<3000xf16>, tensor<3000xi32>) -> tensor<2xf16>
  return %sum, %dot, %conv, %pool, %bias, %added, %taken, %segments
      : tensor<f16>, tensor<f16>, tensor<1x1x1xf16>, tensor<1x1x1xf16>, tensor<1xf16>,
        tensor<3xf16>, tensor<3xbf16>, tensor<2xf16>
}

// A total of f32 would give a mean of 1.1 that is wrong in its third digit.
// CHECK-LABEL: @long_sums
// CHECK-NEXT: result 0: 1x1xf32 [1.10000002]
// CHECK-NEXT: result 1: 1x1xf32 [1.10000002]
// CHECK-NEXT: result 2: 1x1xf32 [0]
func.func @long_sums() -> (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>) {
  %x = arith.constant dense<1.1> : tensor<1x1048576xf32>
  %scale = arith.constant dense<1.0> : tensor<1048576xf32>
  %pooled = vmap.adaptive_avg_pool %x {output_size = array<i64: 1>}
      : (tensor<1x1048576xf32>) -> tensor<1x1xf32>
  %y, %mean, %variance = vmap.layer_norm %x, %scale, %scale
      : (tensor<1x1048576xf32>, tensor<1048576xf32>, tensor<1048576xf32>)
      -> (tensor<1x1048576xf32>, tensor<1x1xf32>, tensor<1x1xf32>)
  return %pooled, %mean, %variance : tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>
}

// CHECK-LABEL: @integer_means
// CHECK-NEXT: result 0: 6xi64 [9223372036854775806, -9223372036854775808, 0, 1, -1, 2]
// CHECK-NEXT: result 1: i8 {{.*}}127
func.func @integer_means() -> (tensor<6xi64>, tensor<i8>) {
  %wide = arith.constant dense<[
      [9223372036854775807, 9223372036854775807, 9223372036854775806],
      [-9223372036854775808, -9223372036854775808, -9223372036854775808],
      [9223372036854775807, -9223372036854775808, 0], [6, -1, 0], [-6, 1, 0], [2, 2, 2]]>
      : tensor<6x3xi64>
  %narrow = arith.constant dense<127> : tensor<3xi8>
  %wide_mean = vmap.reduce %wide {kind = "mean", axes = array<i64: 1>} : (tensor<6x3xi64>) -> tensor<6xi64>
  %narrow_mean = vmap.reduce %narrow {kind = "mean"} : (tensor<3xi8>) -> tensor<i8>
  return %wide_mean, %narrow_mean : tensor<6xi64>, tensor<i8>
}

// CHECK-LABEL: @infinities
// CHECK-NEXT: result 0: 1x2xf16 [-inf, inf]
// CHECK-NEXT: result 1: 1x2xf16 [-inf, inf]
// CHECK-NEXT: result 2: 1x2x1xf16 [-inf, inf]
// CHECK-NEXT: result 3: 1x2x1xi64 [0, 0]
// CHECK-NEXT: result 4: 1x2x1xf16 [-inf, inf]
// CHECK-NEXT: result 5: 1x2xf16 [-inf, inf]
func.func @infinities() -> (tensor<1x2xf16>, tensor<1x2xf16>, tensor<1x2x1xf16>, tensor<1x2x1xi64>,
                            tensor<1x2x1xf16>, tensor<1x2xf16>) {
  %ends = arith.constant dense<[[0xFC00], [0x7C00]]> : tensor<2x1xf16>
  %x = vmap.broadcast_to %ends {shape = array<i64: 1, 2, 100>} : (tensor<2x1xf16>) -> tensor<1x2x100xf16>
  %max = vmap.reduce %x {kind = "max", axes = array<i64: 2>} : (tensor<1x2x100xf16>) -> tensor<1x2xf16>
  %min = vmap.reduce %x {kind = "min", axes = array<i64: 2>} : (tensor<1x2x100xf16>) -> tensor<1x2xf16>
  %pool:2 = vmap.max_pool_with_argmax %x {kernel = array<i64: 100>}
      : (tensor<1x2x100xf16>) -> (tensor<1x2x1xf16>, tensor<1x2x1xi64>)
  %top:2 = vmap.top_k %x {k = 1} : (tensor<1x2x100xf16>) -> (tensor<1x2x1xf16>, tensor<1x2x1xi32>)
  %median:2 = vmap.median %x {axes = array<i64: 2>}
      : (tensor<1x2x100xf16>) -> (tensor<1x2xf16>, tensor<1x2xi64>)
  return %max, %min, %pool#0, %pool#1, %top#0, %median#0
      : tensor<1x2xf16>, tensor<1x2xf16>, tensor<1x2x1xf16>, tensor<1x2x1xi64>, tensor<1x2x1xf16>,
        tensor<1x2xf16>
}

// CHECK-LABEL: @integer_limits
// CHECK-COUNT-4: xi64 [-9223372036854775808, 9223372036854775807]
// CHECK-NEXT: result 4: 1x2xi32 [0, 0]
func.func @integer_limits()
    -> (tensor<1x2xi64>, tensor<1x2xi64>, tensor<1x2x1xi64>, tensor<1x2xi64>, tensor<1x2xi32>) {
  %ends = arith.constant dense<[[-9223372036854775808], [9223372036854775807]]> : tensor<2x1xi64>
  %x = vmap.broadcast_to %ends {shape = array<i64: 1, 2, 100>} : (tensor<2x1xi64>) -> tensor<1x2x100xi64>
  %max = vmap.reduce %x {kind = "max", axes = array<i64: 2>} : (tensor<1x2x100xi64>) -> tensor<1x2xi64>
  %min = vmap.reduce %x {kind = "min", axes = array<i64: 2>} : (tensor<1x2x100xi64>) -> tensor<1x2xi64>
  %pool = vmap.max_pool %x {kernel = array<i64: 100>} : (tensor<1x2x100xi64>) -> tensor<1x2x1xi64>
  %median:2 = vmap.median %x {axes = array<i64: 2>}
      : (tensor<1x2x100xi64>) -> (tensor<1x2xi64>, tensor<1x2xi64>)
  %first = vmap.argmax %x : (tensor<1x2x100xi64>) -> tensor<1x2xi32>
  return %max, %min, %pool, %median#0, %first
      : tensor<1x2xi64>, tensor<1x2xi64>, tensor<1x2x1xi64>, tensor<1x2xi64>, tensor<1x2xi32>
}

// CHECK-LABEL: @no_updates
// CHECK-NEXT: result 0: 2x2xf32 [1, 2, 3, 4]
// CHECK-NEXT: result 1: 2xi64 [0, 0]
func.func @no_updates() -> (tensor<2x2xf32>, tensor<2xi64>) {
  %x = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %ids = arith.constant dense<> : tensor<2x0xi32>
  %none = arith.constant dense<> : tensor<2x0xf32>
  %y = vmap.scatter %x, %ids, %none {batch_rank = 1}
      : (tensor<2x2xf32>, tensor<2x0xi32>, tensor<2x0xf32>) -> tensor<2x2xf32>
  %runs:4 = vmap.unique_consecutive %none {capacity = 1, batch_rank = 1}
      : (tensor<2x0xf32>) -> (tensor<2x1xf32>, tensor<2x0xi64>, tensor<2x1xi64>, tensor<2xi64>)
  return %y, %runs#3 : tensor<2x2xf32>, tensor<2xi64>
}
