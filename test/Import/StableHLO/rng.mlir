// stablehlo.rng has the right distributions, and no two of its draws are alike.

// REQUIRES: numpy
// RUN: vmap-run %s --func=draw --in-axes=none --axis-size=2 --strict --check --output=%t0.npy \
// RUN:   --output=%t1.npy --output=%t2.npy --output=%t3.npy --output=%t4.npy 2>&1 | FileCheck %s
// RUN: %python %S/Inputs/check_draws.py %t0.npy %t1.npy %t2.npy %t3.npy %t4.npy

// CHECK: warning: 'stablehlo.rng' has no key, so it draws the same numbers in every call
// CHECK-NOT: warning

!many = tensor<20000xf32>

func.func private @uniform() -> !many {
  %low = stablehlo.constant dense<-1.0> : tensor<f32>
  %high = stablehlo.constant dense<3.0> : tensor<f32>
  %shape = stablehlo.constant dense<20000> : tensor<1xi64>
  %x = stablehlo.rng %low, %high, %shape, distribution = UNIFORM
      : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> !many
  return %x : !many
}

func.func @draw(%unused: tensor<f32>)
    -> (!many, !many, tensor<100x200xf64>, tensor<20000xi8>, tensor<20000xf16>) {
  %once = call @uniform() : () -> !many

  // The sum of 18 draws: two in each trip of two loops.
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %zeros = stablehlo.constant dense<0.0> : !many
  %outer:2 = stablehlo.while(%i = %zero, %total = %zeros) : tensor<i32>, !many
  cond {
    %more = stablehlo.compare LT, %i, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %inner:2 = stablehlo.while(%j = %zero, %sum = %total) : tensor<i32>, !many
    cond {
      %more = stablehlo.compare NE, %j, %three : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %a = func.call @uniform() : () -> !many
      %b = func.call @uniform() : () -> !many
      %both = stablehlo.add %a, %b : !many
      %next = stablehlo.add %sum, %both : !many
      %k = stablehlo.add %j, %one : tensor<i32>
      stablehlo.return %k, %next : tensor<i32>, !many
    }
    %k = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %k, %inner#1 : tensor<i32>, !many
  }

  %mean = stablehlo.constant dense<5.0> : tensor<f64>
  %deviation = stablehlo.constant dense<2.0> : tensor<f64>
  %matrix = stablehlo.constant dense<[100, 200]> : tensor<2xi64>
  %normal = stablehlo.rng %mean, %deviation, %matrix, distribution = NORMAL
      : (tensor<f64>, tensor<f64>, tensor<2xi64>) -> tensor<100x200xf64>

  %shape = stablehlo.constant dense<20000> : tensor<1xi64>
  %low = stablehlo.constant dense<-100> : tensor<i8>
  %high = stablehlo.constant dense<100> : tensor<i8>
  %bytes = stablehlo.rng %low, %high, %shape, distribution = UNIFORM
      : (tensor<i8>, tensor<i8>, tensor<1xi64>) -> tensor<20000xi8>

  %from = stablehlo.constant dense<1.0> : tensor<f16>
  %to = stablehlo.constant dense<2.0> : tensor<f16>
  %halves = stablehlo.rng %from, %to, %shape, distribution = UNIFORM
      : (tensor<f16>, tensor<f16>, tensor<1xi64>) -> tensor<20000xf16>
  return %once, %outer#1, %normal, %bytes, %halves
      : !many, !many, tensor<100x200xf64>, tensor<20000xi8>, tensor<20000xf16>
}
