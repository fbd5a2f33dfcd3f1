module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<64xf32>, %arg1: tensor<64xf32>, %arg2: tensor<14xf32>, %arg3: tensor<8xf32>) -> (tensor<64xf32> {jax.result_info = "result[0][0]"}, tensor<64xf32> {jax.result_info = "result[0][1]"}, tensor<64xf32> {jax.result_info = "result[0][2]"}, tensor<64xf32> {jax.result_info = "result[0][3]"}, tensor<64xf32> {jax.result_info = "result[0][4]"}, tensor<64xi1> {jax.result_info = "result[1][0]"}, tensor<64xi1> {jax.result_info = "result[1][1]"}, tensor<64xi1> {jax.result_info = "result[1][2]"}, tensor<64xi1> {jax.result_info = "result[1][3]"}, tensor<64xi1> {jax.result_info = "result[1][4]"}, tensor<64xi1> {jax.result_info = "result[1][5]"}, tensor<64xf32> {jax.result_info = "result[2][0]"}, tensor<64xf32> {jax.result_info = "result[2][1]"}, tensor<64xi1> {jax.result_info = "result[3]"}, tensor<64xi32> {jax.result_info = "result[4]"}, tensor<64xf32> {jax.result_info = "result[5][0]"}, tensor<64xf32> {jax.result_info = "result[5][1]"}, tensor<14xf32> {jax.result_info = "result[6][0]"}, tensor<14xf32> {jax.result_info = "result[6][1]"}, tensor<14xf32> {jax.result_info = "result[6][2]"}, tensor<14xf32> {jax.result_info = "result[6][3]"}, tensor<14xf32> {jax.result_info = "result[6][4]"}, tensor<14xf32> {jax.result_info = "result[6][5]"}, tensor<14xf32> {jax.result_info = "result[6][6]"}, tensor<14xi1> {jax.result_info = "result[7]"}, tensor<14xf32> {jax.result_info = "result[8]"}, tensor<14xf32> {jax.result_info = "result[9]"}, tensor<14xf32> {jax.result_info = "result[10]"}, tensor<14xf32> {jax.result_info = "result[11]"}, tensor<14xf32> {jax.result_info = "result[12]"}, tensor<14xf32> {jax.result_info = "result[13]"}, tensor<14xf32> {jax.result_info = "result[14]"}, tensor<14xf32> {jax.result_info = "result[15]"}, tensor<14xf32> {jax.result_info = "result[16]"}, tensor<14xf32> {jax.result_info = "result[17]"}, tensor<14xf32> {jax.result_info = "result[18]"}, tensor<14xf32> {jax.result_info = "result[19]"}, tensor<14xf32> {jax.result_info = "result[20]"}, tensor<14xf32> {jax.result_info = "result[21]"}, tensor<14xf32> {jax.result_info = "result[22]"}, tensor<14xf32> {jax.result_info = "result[23]"}, tensor<14xf32> {jax.result_info = "result[24]"}, tensor<14xf32> {jax.result_info = "result[25]"}, tensor<14xf32> {jax.result_info = "result[26]"}, tensor<14xf32> {jax.result_info = "result[27]"}, tensor<14xf32> {jax.result_info = "result[28]"}, tensor<14xf32> {jax.result_info = "result[29]"}, tensor<14xf32> {jax.result_info = "result[30]"}, tensor<14xf32> {jax.result_info = "result[31]"}, tensor<8xf32> {jax.result_info = "result[32]"}, tensor<14xi1> {jax.result_info = "result[33][0]"}, tensor<14xi1> {jax.result_info = "result[33][1]"}, tensor<14xi1> {jax.result_info = "result[33][2]"}, tensor<14xf32> {jax.result_info = "result[33][3]"}, tensor<14xf32> {jax.result_info = "result[33][4]"}, tensor<14xf32> {jax.result_info = "result[33][5]"}, tensor<14xf32> {jax.result_info = "result[33][6]"}, tensor<14xf32> {jax.result_info = "result[33][7]"}, tensor<14xf32> {jax.result_info = "result[33][8]"}) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<64xf32>
    %1 = stablehlo.subtract %arg0, %arg1 : tensor<64xf32>
    %2 = stablehlo.multiply %arg0, %arg1 : tensor<64xf32>
    %3 = stablehlo.divide %arg0, %arg1 : tensor<64xf32>
    %4 = stablehlo.remainder %arg0, %arg1 : tensor<64xf32>
    %5 = stablehlo.compare EQ, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %6 = stablehlo.compare NE, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %7 = stablehlo.compare LT, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %8 = stablehlo.compare LE, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %9 = stablehlo.compare GT, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %10 = stablehlo.compare GE, %arg0, %arg1, FLOAT : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %11 = stablehlo.maximum %arg0, %arg1 : tensor<64xf32>
    %12 = stablehlo.minimum %arg0, %arg1 : tensor<64xf32>
    %13 = stablehlo.compare LT, %arg0, %arg1, TOTALORDER : (tensor<64xf32>, tensor<64xf32>) -> tensor<64xi1>
    %14 = chlo.next_after %arg0, %arg1 : tensor<64xf32>, tensor<64xf32> -> tensor<64xf32>
    %15 = stablehlo.bitcast_convert %14 : (tensor<64xf32>) -> tensor<64xi32>
    %16 = stablehlo.power %arg0, %arg1 : tensor<64xf32>
    %17 = stablehlo.atan2 %arg0, %arg1 : tensor<64xf32>
    %18 = stablehlo.floor %arg2 : tensor<14xf32>
    %19 = stablehlo.ceil %arg2 : tensor<14xf32>
    %20 = stablehlo.round_nearest_afz %arg2 : tensor<14xf32>
    %21 = stablehlo.round_nearest_even %arg2 : tensor<14xf32>
    %22 = stablehlo.sign %arg2 : tensor<14xf32>
    %23 = stablehlo.abs %arg2 : tensor<14xf32>
    %24 = stablehlo.negate %arg2 : tensor<14xf32>
    %25 = stablehlo.is_finite %arg2 : (tensor<14xf32>) -> tensor<14xi1>
    %26 = stablehlo.exponential %arg2 : tensor<14xf32>
    %27 = stablehlo.exp2 %arg2 : tensor<14xf32>
    %28 = stablehlo.exponential_minus_one %arg2 : tensor<14xf32>
    %29 = stablehlo.log %arg2 : tensor<14xf32>
    %30 = stablehlo.log_plus_one %arg2 : tensor<14xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %31 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %32 = stablehlo.negate %arg2 : tensor<14xf32>
    %33 = stablehlo.exponential %32 : tensor<14xf32>
    %34 = stablehlo.add %31, %33 : tensor<14xf32>
    %35 = stablehlo.divide %31, %34 : tensor<14xf32>
    %36 = stablehlo.sqrt %arg2 : tensor<14xf32>
    %37 = stablehlo.rsqrt %arg2 : tensor<14xf32>
    %38 = chlo.square %arg2 : tensor<14xf32> -> tensor<14xf32>
    %39 = stablehlo.sine %arg2 : tensor<14xf32>
    %40 = stablehlo.cosine %arg2 : tensor<14xf32>
    %41 = stablehlo.tan %arg2 : tensor<14xf32>
    %42 = stablehlo.tanh %arg2 : tensor<14xf32>
    %43 = chlo.sinh %arg2 : tensor<14xf32> -> tensor<14xf32>
    %44 = chlo.cosh %arg2 : tensor<14xf32> -> tensor<14xf32>
    %45 = chlo.asin %arg2 : tensor<14xf32> -> tensor<14xf32>
    %46 = chlo.acos %arg2 : tensor<14xf32> -> tensor<14xf32>
    %47 = chlo.atan %arg2 : tensor<14xf32> -> tensor<14xf32>
    %48 = chlo.asinh %arg2 : tensor<14xf32> -> tensor<14xf32>
    %49 = chlo.acosh %arg2 : tensor<14xf32> -> tensor<14xf32>
    %50 = chlo.atanh %arg2 : tensor<14xf32> -> tensor<14xf32>
    %51 = stablehlo.cbrt %arg2 : tensor<14xf32>
    %52 = chlo.erf %arg2 : tensor<14xf32> -> tensor<14xf32>
    %53 = stablehlo.abs %arg2 : tensor<14xf32>
    %cst_0 = stablehlo.constant dense<1.050000e+01> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %55 = stablehlo.minimum %53, %54 : tensor<14xf32>
    %cst_1 = stablehlo.constant dense<4.915200e+04> : tensor<f32>
    %56 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %57 = stablehlo.add %55, %56 : tensor<14xf32>
    %cst_2 = stablehlo.constant dense<4.915200e+04> : tensor<f32>
    %58 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %59 = stablehlo.subtract %57, %58 : tensor<14xf32>
    %60 = stablehlo.subtract %55, %59 : tensor<14xf32>
    %61 = stablehlo.multiply %59, %59 : tensor<14xf32>
    %62 = stablehlo.add %55, %59 : tensor<14xf32>
    %63 = stablehlo.multiply %60, %62 : tensor<14xf32>
    %64 = stablehlo.negate %61 : tensor<14xf32>
    %65 = stablehlo.exponential %64 : tensor<14xf32>
    %66 = stablehlo.negate %63 : tensor<14xf32>
    %cst_3 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_4 = stablehlo.constant dense<0.50005281> : tensor<f32>
    %cst_5 = stablehlo.constant dense<0.166673735> : tensor<f32>
    %67 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %68 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %69 = stablehlo.fma %67, %66, %68 : tensor<14xf32>
    %70 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %71 = stablehlo.fma %69, %66, %70 : tensor<14xf32>
    %72 = stablehlo.multiply %66, %71 : tensor<14xf32>
    %cst_6 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %74 = stablehlo.add %55, %73 : tensor<14xf32>
    %cst_7 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %76 = stablehlo.divide %75, %74 : tensor<14xf32>
    %cst_8 = stablehlo.constant dense<0.564175904> : tensor<f32>
    %cst_9 = stablehlo.constant dense<1.12936091> : tensor<f32>
    %cst_10 = stablehlo.constant dense<1.94741154> : tensor<f32>
    %cst_11 = stablehlo.constant dense<3.21784306> : tensor<f32>
    %cst_12 = stablehlo.constant dense<-0.709048152> : tensor<f32>
    %cst_13 = stablehlo.constant dense<17.3069077> : tensor<f32>
    %cst_14 = stablehlo.constant dense<-61.3700523> : tensor<f32>
    %cst_15 = stablehlo.constant dense<71.7574615> : tensor<f32>
    %cst_16 = stablehlo.constant dense<-29.7377338> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %78 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %79 = stablehlo.fma %77, %76, %78 : tensor<14xf32>
    %80 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %81 = stablehlo.fma %79, %76, %80 : tensor<14xf32>
    %82 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %83 = stablehlo.fma %81, %76, %82 : tensor<14xf32>
    %84 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %85 = stablehlo.fma %83, %76, %84 : tensor<14xf32>
    %86 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %87 = stablehlo.fma %85, %76, %86 : tensor<14xf32>
    %88 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %89 = stablehlo.fma %87, %76, %88 : tensor<14xf32>
    %90 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %91 = stablehlo.fma %89, %76, %90 : tensor<14xf32>
    %92 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %93 = stablehlo.fma %91, %76, %92 : tensor<14xf32>
    %94 = stablehlo.multiply %76, %93 : tensor<14xf32>
    %95 = stablehlo.multiply %94, %72 : tensor<14xf32>
    %96 = stablehlo.add %94, %95 : tensor<14xf32>
    %97 = stablehlo.multiply %65, %96 : tensor<14xf32>
    %cst_17 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %98 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %99 = stablehlo.compare LT, %arg2, %98, FLOAT : (tensor<14xf32>, tensor<14xf32>) -> tensor<14xi1>
    %cst_18 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %100 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<14xf32>
    %101 = stablehlo.subtract %100, %97 : tensor<14xf32>
    %102 = stablehlo.select %99, %101, %97 : tensor<14xi1>, tensor<14xf32>
    %103 = stablehlo.convert %arg3 : (tensor<8xf32>) -> tensor<8xbf16>
    %cst_19 = stablehlo.constant dense<1.000000e+00> : tensor<bf16>
    %104 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<bf16>) -> tensor<8xbf16>
    %105 = stablehlo.negate %103 : tensor<8xbf16>
    %106 = stablehlo.exponential %105 : tensor<8xbf16>
    %107 = stablehlo.add %104, %106 : tensor<8xbf16>
    %108 = stablehlo.divide %104, %107 : tensor<8xbf16>
    %109 = stablehlo.multiply %108, %103 : tensor<8xbf16>
    %110 = stablehlo.convert %109 : (tensor<8xbf16>) -> tensor<8xf32>
    %111:9 = call @spelled(%arg2) : (tensor<14xf32>) -> (tensor<14xi1>, tensor<14xi1>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>)
    return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %102, %110, %111#0, %111#1, %111#2, %111#3, %111#4, %111#5, %111#6, %111#7, %111#8 : tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xi1>, tensor<64xi1>, tensor<64xi1>, tensor<64xi1>, tensor<64xi1>, tensor<64xi1>, tensor<64xf32>, tensor<64xf32>, tensor<64xi1>, tensor<64xi32>, tensor<64xf32>, tensor<64xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<8xf32>, tensor<14xi1>, tensor<14xi1>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>
  }
  func.func private @spelled(%arg0: tensor<14xf32>) -> (tensor<14xi1>, tensor<14xi1>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>) {
    %0 = chlo.is_inf %arg0 : tensor<14xf32> -> tensor<14xi1>
    %1 = chlo.is_neg_inf %arg0 : tensor<14xf32> -> tensor<14xi1>
    %2 = chlo.is_pos_inf %arg0 : tensor<14xf32> -> tensor<14xi1>
    %3 = stablehlo.logistic %arg0 : tensor<14xf32>
    %4 = chlo.tan %arg0 : tensor<14xf32> -> tensor<14xf32>
    %5 = chlo.constant dense<2.500000e-01> : tensor<14xf32>
    %6 = stablehlo.fma %arg0, %arg0, %5 : tensor<14xf32>
    %7 = stablehlo.log2 %arg0 : tensor<14xf32>
    %8 = stablehlo.exp2 %arg0 : tensor<14xf32>
    %9 = stablehlo.imag %arg0 : tensor<14xf32>
    return %0, %1, %2, %3, %4, %6, %7, %8, %9 : tensor<14xi1>, tensor<14xi1>, tensor<14xi1>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>, tensor<14xf32>
  }
}
