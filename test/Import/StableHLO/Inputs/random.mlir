module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2xui32>, %arg1: tensor<2xui64>) -> (tensor<5xui32> {jax.result_info = "result[0][0]"}, tensor<3xf32> {jax.result_info = "result[0][1]"}, tensor<2xui64> {jax.result_info = "result[1][0]"}, tensor<ui32> {jax.result_info = "result[1][1]"}, tensor<2xui64> {jax.result_info = "result[2][0]"}, tensor<3x4xui32> {jax.result_info = "result[2][1]"}, tensor<2xui64> {jax.result_info = "result[3][0]"}, tensor<3x5x1xui32> {jax.result_info = "result[3][1]"}, tensor<2xui64> {jax.result_info = "result[4][0]"}, tensor<3xui64> {jax.result_info = "result[4][1]"}, tensor<2xui64> {jax.result_info = "result[5][0]"}, tensor<5xui8> {jax.result_info = "result[5][1]"}, tensor<2xui64> {jax.result_info = "result[6][0]"}, tensor<3x5xui32> {jax.result_info = "result[6][1]"}, tensor<2xui64> {jax.result_info = "result[7][0]"}, tensor<3xui64> {jax.result_info = "result[7][1]"}, tensor<2xui64> {jax.result_info = "result[8][0]"}, tensor<6xui16> {jax.result_info = "result[8][1]"}) {
    %0 = stablehlo.slice %arg0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %1 = stablehlo.reshape %0 : (tensor<1xui32>) -> tensor<ui32>
    %2 = stablehlo.slice %arg0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %3 = stablehlo.reshape %2 : (tensor<1xui32>) -> tensor<ui32>
    %4 = stablehlo.iota dim = 0 : tensor<5xui64>
    %c = stablehlo.constant dense<1> : tensor<ui64>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui64>) -> tensor<5xui64>
    %6 = stablehlo.multiply %5, %4 : tensor<5xui64>
    %c_0 = stablehlo.constant dense<32> : tensor<ui64>
    %7 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui64>) -> tensor<5xui64>
    %8 = stablehlo.shift_right_logical %6, %7 : tensor<5xui64>
    %9 = stablehlo.convert %6 : (tensor<5xui64>) -> tensor<5xui32>
    %10 = stablehlo.convert %8 : (tensor<5xui64>) -> tensor<5xui32>
    %c_1 = stablehlo.constant dense<[13, 15, 26, 6]> : tensor<4xui32>
    %c_2 = stablehlo.constant dense<[17, 29, 16, 24]> : tensor<4xui32>
    %11 = stablehlo.xor %1, %3 : tensor<ui32>
    %c_3 = stablehlo.constant dense<466688986> : tensor<ui32>
    %12 = stablehlo.xor %11, %c_3 : tensor<ui32>
    %13 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %14 = stablehlo.add %10, %13 : tensor<5xui32>
    %15 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<ui32>) -> tensor<5xui32>
    %16 = stablehlo.add %9, %15 : tensor<5xui32>
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %c_5 = stablehlo.constant dense<0> : tensor<i64>
    %17:9 = stablehlo.while(%iterArg = %c_5, %iterArg_21 = %c_4, %iterArg_22 = %14, %iterArg_23 = %16, %iterArg_24 = %3, %iterArg_25 = %12, %iterArg_26 = %1, %iterArg_27 = %c_1, %iterArg_28 = %c_2) : tensor<i64>, tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    cond {
      %c_29 = stablehlo.constant dense<5> : tensor<i64>
      %20 = stablehlo.compare LT, %iterArg, %c_29, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %20 : tensor<i1>
    } do {
      %c_29 = stablehlo.constant dense<1> : tensor<i64>
      %20 = stablehlo.add %iterArg_21, %c_29 : tensor<i64>
      %21 = stablehlo.slice %iterArg_27 [0:1] : (tensor<4xui32>) -> tensor<1xui32>
      %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
      %23 = stablehlo.slice %iterArg_27 [1:2] : (tensor<4xui32>) -> tensor<1xui32>
      %24 = stablehlo.reshape %23 : (tensor<1xui32>) -> tensor<ui32>
      %25 = stablehlo.slice %iterArg_27 [2:3] : (tensor<4xui32>) -> tensor<1xui32>
      %26 = stablehlo.reshape %25 : (tensor<1xui32>) -> tensor<ui32>
      %27 = stablehlo.slice %iterArg_27 [3:4] : (tensor<4xui32>) -> tensor<1xui32>
      %28 = stablehlo.reshape %27 : (tensor<1xui32>) -> tensor<ui32>
      %29 = stablehlo.add %iterArg_22, %iterArg_23 : tensor<5xui32>
      %30 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %31 = stablehlo.shift_left %iterArg_23, %30 : tensor<5xui32>
      %c_30 = stablehlo.constant dense<32> : tensor<ui32>
      %32 = stablehlo.subtract %c_30, %22 : tensor<ui32>
      %33 = stablehlo.broadcast_in_dim %32, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %34 = stablehlo.shift_right_logical %iterArg_23, %33 : tensor<5xui32>
      %35 = stablehlo.or %31, %34 : tensor<5xui32>
      %36 = stablehlo.xor %29, %35 : tensor<5xui32>
      %37 = stablehlo.add %29, %36 : tensor<5xui32>
      %38 = stablehlo.broadcast_in_dim %24, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %39 = stablehlo.shift_left %36, %38 : tensor<5xui32>
      %c_31 = stablehlo.constant dense<32> : tensor<ui32>
      %40 = stablehlo.subtract %c_31, %24 : tensor<ui32>
      %41 = stablehlo.broadcast_in_dim %40, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %42 = stablehlo.shift_right_logical %36, %41 : tensor<5xui32>
      %43 = stablehlo.or %39, %42 : tensor<5xui32>
      %44 = stablehlo.xor %37, %43 : tensor<5xui32>
      %45 = stablehlo.add %37, %44 : tensor<5xui32>
      %46 = stablehlo.broadcast_in_dim %26, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %47 = stablehlo.shift_left %44, %46 : tensor<5xui32>
      %c_32 = stablehlo.constant dense<32> : tensor<ui32>
      %48 = stablehlo.subtract %c_32, %26 : tensor<ui32>
      %49 = stablehlo.broadcast_in_dim %48, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %50 = stablehlo.shift_right_logical %44, %49 : tensor<5xui32>
      %51 = stablehlo.or %47, %50 : tensor<5xui32>
      %52 = stablehlo.xor %45, %51 : tensor<5xui32>
      %53 = stablehlo.add %45, %52 : tensor<5xui32>
      %54 = stablehlo.broadcast_in_dim %28, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %55 = stablehlo.shift_left %52, %54 : tensor<5xui32>
      %c_33 = stablehlo.constant dense<32> : tensor<ui32>
      %56 = stablehlo.subtract %c_33, %28 : tensor<ui32>
      %57 = stablehlo.broadcast_in_dim %56, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %58 = stablehlo.shift_right_logical %52, %57 : tensor<5xui32>
      %59 = stablehlo.or %55, %58 : tensor<5xui32>
      %60 = stablehlo.xor %53, %59 : tensor<5xui32>
      %61 = stablehlo.broadcast_in_dim %iterArg_24, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %62 = stablehlo.add %53, %61 : tensor<5xui32>
      %63 = stablehlo.broadcast_in_dim %iterArg_25, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %64 = stablehlo.add %60, %63 : tensor<5xui32>
      %c_34 = stablehlo.constant dense<1> : tensor<i64>
      %65 = stablehlo.add %iterArg_21, %c_34 : tensor<i64>
      %66 = stablehlo.convert %65 : (tensor<i64>) -> tensor<ui32>
      %67 = stablehlo.broadcast_in_dim %66, dims = [] : (tensor<ui32>) -> tensor<5xui32>
      %68 = stablehlo.add %64, %67 : tensor<5xui32>
      %c_35 = stablehlo.constant dense<1> : tensor<i64>
      %69 = stablehlo.add %iterArg, %c_35 : tensor<i64>
      stablehlo.return %69, %20, %62, %68, %iterArg_25, %iterArg_26, %iterArg_24, %iterArg_28, %iterArg_27 : tensor<i64>, tensor<i64>, tensor<5xui32>, tensor<5xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    }
    %18 = stablehlo.xor %17#2, %17#3 : tensor<5xui32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f64>
    %19 = call @_uniform(%arg0, %cst, %cst_6) : (tensor<2xui32>, tensor<f64>, tensor<f64>) -> tensor<3xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<ui32>)
    %output_state_7, %output_8 = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x4xui32>)
    %output_state_9, %output_10 = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x5x1xui32>)
    %output_state_11, %output_12 = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
    %output_state_13, %output_14 = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xui8>)
    %output_state_15, %output_16 = stablehlo.rng_bit_generator %arg1, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3x5xui32>)
    %output_state_17, %output_18 = stablehlo.rng_bit_generator %arg1, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui64>)
    %output_state_19, %output_20 = stablehlo.rng_bit_generator %arg1, algorithm = DEFAULT : (tensor<2xui64>) -> (tensor<2xui64>, tensor<6xui16>)
    return %18, %19, %output_state, %output, %output_state_7, %output_8, %output_state_9, %output_10, %output_state_11, %output_12, %output_state_13, %output_14, %output_state_15, %output_16, %output_state_17, %output_18, %output_state_19, %output_20 : tensor<5xui32>, tensor<3xf32>, tensor<2xui64>, tensor<ui32>, tensor<2xui64>, tensor<3x4xui32>, tensor<2xui64>, tensor<3x5x1xui32>, tensor<2xui64>, tensor<3xui64>, tensor<2xui64>, tensor<5xui8>, tensor<2xui64>, tensor<3x5xui32>, tensor<2xui64>, tensor<3xui64>, tensor<2xui64>, tensor<6xui16>
  }
  func.func private @_uniform(%arg0: tensor<2xui32>, %arg1: tensor<f64>, %arg2: tensor<f64>) -> tensor<3xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<f64>) -> tensor<f32>
    %1 = stablehlo.convert %arg2 : (tensor<f64>) -> tensor<f32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %4 = stablehlo.slice %arg0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %arg0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8 = stablehlo.iota dim = 0 : tensor<3xui64>
    %c = stablehlo.constant dense<1> : tensor<ui64>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %10 = stablehlo.multiply %9, %8 : tensor<3xui64>
    %c_0 = stablehlo.constant dense<32> : tensor<ui64>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui64>) -> tensor<3xui64>
    %12 = stablehlo.shift_right_logical %10, %11 : tensor<3xui64>
    %13 = stablehlo.convert %10 : (tensor<3xui64>) -> tensor<3xui32>
    %14 = stablehlo.convert %12 : (tensor<3xui64>) -> tensor<3xui32>
    %c_1 = stablehlo.constant dense<[13, 15, 26, 6]> : tensor<4xui32>
    %c_2 = stablehlo.constant dense<[17, 29, 16, 24]> : tensor<4xui32>
    %15 = stablehlo.xor %5, %7 : tensor<ui32>
    %c_3 = stablehlo.constant dense<466688986> : tensor<ui32>
    %16 = stablehlo.xor %15, %c_3 : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %5, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %18 = stablehlo.add %14, %17 : tensor<3xui32>
    %19 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %20 = stablehlo.add %13, %19 : tensor<3xui32>
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %c_5 = stablehlo.constant dense<0> : tensor<i64>
    %21:9 = stablehlo.while(%iterArg = %c_5, %iterArg_8 = %c_4, %iterArg_9 = %18, %iterArg_10 = %20, %iterArg_11 = %7, %iterArg_12 = %16, %iterArg_13 = %5, %iterArg_14 = %c_1, %iterArg_15 = %c_2) : tensor<i64>, tensor<i64>, tensor<3xui32>, tensor<3xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    cond {
      %c_16 = stablehlo.constant dense<5> : tensor<i64>
      %37 = stablehlo.compare LT, %iterArg, %c_16, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %37 : tensor<i1>
    } do {
      %c_16 = stablehlo.constant dense<1> : tensor<i64>
      %37 = stablehlo.add %iterArg_8, %c_16 : tensor<i64>
      %38 = stablehlo.slice %iterArg_14 [0:1] : (tensor<4xui32>) -> tensor<1xui32>
      %39 = stablehlo.reshape %38 : (tensor<1xui32>) -> tensor<ui32>
      %40 = stablehlo.slice %iterArg_14 [1:2] : (tensor<4xui32>) -> tensor<1xui32>
      %41 = stablehlo.reshape %40 : (tensor<1xui32>) -> tensor<ui32>
      %42 = stablehlo.slice %iterArg_14 [2:3] : (tensor<4xui32>) -> tensor<1xui32>
      %43 = stablehlo.reshape %42 : (tensor<1xui32>) -> tensor<ui32>
      %44 = stablehlo.slice %iterArg_14 [3:4] : (tensor<4xui32>) -> tensor<1xui32>
      %45 = stablehlo.reshape %44 : (tensor<1xui32>) -> tensor<ui32>
      %46 = stablehlo.add %iterArg_9, %iterArg_10 : tensor<3xui32>
      %47 = stablehlo.broadcast_in_dim %39, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %48 = stablehlo.shift_left %iterArg_10, %47 : tensor<3xui32>
      %c_17 = stablehlo.constant dense<32> : tensor<ui32>
      %49 = stablehlo.subtract %c_17, %39 : tensor<ui32>
      %50 = stablehlo.broadcast_in_dim %49, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %51 = stablehlo.shift_right_logical %iterArg_10, %50 : tensor<3xui32>
      %52 = stablehlo.or %48, %51 : tensor<3xui32>
      %53 = stablehlo.xor %46, %52 : tensor<3xui32>
      %54 = stablehlo.add %46, %53 : tensor<3xui32>
      %55 = stablehlo.broadcast_in_dim %41, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %56 = stablehlo.shift_left %53, %55 : tensor<3xui32>
      %c_18 = stablehlo.constant dense<32> : tensor<ui32>
      %57 = stablehlo.subtract %c_18, %41 : tensor<ui32>
      %58 = stablehlo.broadcast_in_dim %57, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %59 = stablehlo.shift_right_logical %53, %58 : tensor<3xui32>
      %60 = stablehlo.or %56, %59 : tensor<3xui32>
      %61 = stablehlo.xor %54, %60 : tensor<3xui32>
      %62 = stablehlo.add %54, %61 : tensor<3xui32>
      %63 = stablehlo.broadcast_in_dim %43, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %64 = stablehlo.shift_left %61, %63 : tensor<3xui32>
      %c_19 = stablehlo.constant dense<32> : tensor<ui32>
      %65 = stablehlo.subtract %c_19, %43 : tensor<ui32>
      %66 = stablehlo.broadcast_in_dim %65, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %67 = stablehlo.shift_right_logical %61, %66 : tensor<3xui32>
      %68 = stablehlo.or %64, %67 : tensor<3xui32>
      %69 = stablehlo.xor %62, %68 : tensor<3xui32>
      %70 = stablehlo.add %62, %69 : tensor<3xui32>
      %71 = stablehlo.broadcast_in_dim %45, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %72 = stablehlo.shift_left %69, %71 : tensor<3xui32>
      %c_20 = stablehlo.constant dense<32> : tensor<ui32>
      %73 = stablehlo.subtract %c_20, %45 : tensor<ui32>
      %74 = stablehlo.broadcast_in_dim %73, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %75 = stablehlo.shift_right_logical %69, %74 : tensor<3xui32>
      %76 = stablehlo.or %72, %75 : tensor<3xui32>
      %77 = stablehlo.xor %70, %76 : tensor<3xui32>
      %78 = stablehlo.broadcast_in_dim %iterArg_11, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %79 = stablehlo.add %70, %78 : tensor<3xui32>
      %80 = stablehlo.broadcast_in_dim %iterArg_12, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %81 = stablehlo.add %77, %80 : tensor<3xui32>
      %c_21 = stablehlo.constant dense<1> : tensor<i64>
      %82 = stablehlo.add %iterArg_8, %c_21 : tensor<i64>
      %83 = stablehlo.convert %82 : (tensor<i64>) -> tensor<ui32>
      %84 = stablehlo.broadcast_in_dim %83, dims = [] : (tensor<ui32>) -> tensor<3xui32>
      %85 = stablehlo.add %81, %84 : tensor<3xui32>
      %c_22 = stablehlo.constant dense<1> : tensor<i64>
      %86 = stablehlo.add %iterArg, %c_22 : tensor<i64>
      stablehlo.return %86, %37, %79, %85, %iterArg_12, %iterArg_13, %iterArg_11, %iterArg_15, %iterArg_14 : tensor<i64>, tensor<i64>, tensor<3xui32>, tensor<3xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    }
    %22 = stablehlo.xor %21#2, %21#3 : tensor<3xui32>
    %c_6 = stablehlo.constant dense<9> : tensor<ui32>
    %23 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %24 = stablehlo.shift_right_logical %22, %23 : tensor<3xui32>
    %c_7 = stablehlo.constant dense<1065353216> : tensor<ui32>
    %25 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<ui32>) -> tensor<3xui32>
    %26 = stablehlo.or %24, %25 : tensor<3xui32>
    %27 = stablehlo.bitcast_convert %26 : (tensor<3xui32>) -> tensor<3xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %29 = stablehlo.subtract %27, %28 : tensor<3xf32>
    %30 = stablehlo.subtract %3, %2 : tensor<1xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0] : (tensor<1xf32>) -> tensor<3xf32>
    %32 = stablehlo.multiply %29, %31 : tensor<3xf32>
    %33 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1xf32>) -> tensor<3xf32>
    %34 = stablehlo.add %32, %33 : tensor<3xf32>
    %35 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<1xf32>) -> tensor<3xf32>
    %36 = stablehlo.maximum %35, %34 : tensor<3xf32>
    return %36 : tensor<3xf32>
  }
}
