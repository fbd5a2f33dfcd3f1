module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<12xcomplex<f32>>, %arg1: tensor<12xcomplex<f32>>, %arg2: tensor<9xcomplex<f32>>, %arg3: tensor<9xcomplex<f32>>, %arg4: tensor<f32>, %arg5: tensor<f32>) -> (tensor<12xcomplex<f32>> {jax.result_info = "result[0]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[1]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[2]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[3]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[4]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[5]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[6]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[7]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[8]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[9]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[10]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[11]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[12]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[13]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[14]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[15]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[16]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[17]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[18]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[19]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[20]"}, tensor<12xf32> {jax.result_info = "result[21]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[22]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[23]"}, tensor<12xf32> {jax.result_info = "result[24]"}, tensor<12xf32> {jax.result_info = "result[25]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[26]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][0]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][1]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][2]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][3]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][4]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[27][5]"}, tensor<9xi1> {jax.result_info = "result[28][0]"}, tensor<9xi1> {jax.result_info = "result[28][1]"}, tensor<complex<f32>> {jax.result_info = "result[29]"}, tensor<complex<f32>> {jax.result_info = "result[30][0]"}, tensor<complex<f32>> {jax.result_info = "result[30][1]"}, tensor<complex<f32>> {jax.result_info = "result[30][2]"}, tensor<12xcomplex<f32>> {jax.result_info = "result[30][3]"}) {
    %0 = stablehlo.exponential %arg0 : tensor<12xcomplex<f32>>
    %1 = stablehlo.exp2 %arg0 : tensor<12xcomplex<f32>>
    %2 = stablehlo.exponential_minus_one %arg0 : tensor<12xcomplex<f32>>
    %3 = stablehlo.log %arg0 : tensor<12xcomplex<f32>>
    %4 = stablehlo.log_plus_one %arg0 : tensor<12xcomplex<f32>>
    %cst = stablehlo.constant dense<(1.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<12xcomplex<f32>>
    %6 = stablehlo.negate %arg0 : tensor<12xcomplex<f32>>
    %7 = stablehlo.exponential %6 : tensor<12xcomplex<f32>>
    %8 = stablehlo.add %5, %7 : tensor<12xcomplex<f32>>
    %9 = stablehlo.divide %5, %8 : tensor<12xcomplex<f32>>
    %10 = stablehlo.sqrt %arg0 : tensor<12xcomplex<f32>>
    %11 = stablehlo.rsqrt %arg0 : tensor<12xcomplex<f32>>
    %12 = chlo.square %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %13 = stablehlo.real %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %14 = stablehlo.imag %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %15 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %16 = stablehlo.compare EQ, %13, %15, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %17 = stablehlo.sine %13 : tensor<12xf32>
    %18 = stablehlo.cosine %13 : tensor<12xf32>
    %19 = stablehlo.exponential_minus_one %14 : tensor<12xf32>
    %20 = stablehlo.negate %14 : tensor<12xf32>
    %21 = stablehlo.exponential_minus_one %20 : tensor<12xf32>
    %22 = stablehlo.subtract %19, %21 : tensor<12xf32>
    %cst_1 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %24 = stablehlo.divide %22, %23 : tensor<12xf32>
    %25 = stablehlo.add %19, %21 : tensor<12xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %27 = stablehlo.add %25, %26 : tensor<12xf32>
    %cst_3 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %29 = stablehlo.divide %27, %28 : tensor<12xf32>
    %30 = stablehlo.multiply %17, %29 : tensor<12xf32>
    %31 = stablehlo.multiply %18, %24 : tensor<12xf32>
    %cst_4 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %33 = stablehlo.complex %32, %31 : tensor<12xcomplex<f32>>
    %34 = stablehlo.complex %30, %31 : tensor<12xcomplex<f32>>
    %35 = stablehlo.select %16, %33, %34 : tensor<12xi1>, tensor<12xcomplex<f32>>
    %36 = stablehlo.real %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %37 = stablehlo.imag %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %cst_5 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %39 = stablehlo.compare EQ, %36, %38, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %40 = stablehlo.sine %36 : tensor<12xf32>
    %41 = stablehlo.cosine %36 : tensor<12xf32>
    %42 = stablehlo.exponential_minus_one %37 : tensor<12xf32>
    %43 = stablehlo.negate %37 : tensor<12xf32>
    %44 = stablehlo.exponential_minus_one %43 : tensor<12xf32>
    %45 = stablehlo.subtract %42, %44 : tensor<12xf32>
    %cst_6 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %47 = stablehlo.divide %45, %46 : tensor<12xf32>
    %48 = stablehlo.add %42, %44 : tensor<12xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %49 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %50 = stablehlo.add %48, %49 : tensor<12xf32>
    %cst_8 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %51 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %52 = stablehlo.divide %50, %51 : tensor<12xf32>
    %53 = stablehlo.multiply %41, %52 : tensor<12xf32>
    %54 = stablehlo.negate %40 : tensor<12xf32>
    %55 = stablehlo.multiply %54, %47 : tensor<12xf32>
    %cst_9 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %56 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %57 = stablehlo.complex %53, %56 : tensor<12xcomplex<f32>>
    %58 = stablehlo.complex %53, %55 : tensor<12xcomplex<f32>>
    %59 = stablehlo.select %39, %57, %58 : tensor<12xi1>, tensor<12xcomplex<f32>>
    %60 = stablehlo.tan %arg0 : tensor<12xcomplex<f32>>
    %61 = stablehlo.tanh %arg0 : tensor<12xcomplex<f32>>
    %62 = chlo.sinh %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %63 = chlo.cosh %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %64 = chlo.asin %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %65 = chlo.acos %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %66 = chlo.atan %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %67 = chlo.asinh %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %68 = chlo.acosh %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %69 = chlo.atanh %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %70 = stablehlo.real %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %71 = stablehlo.imag %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %72 = stablehlo.abs %70 : tensor<12xf32>
    %73 = stablehlo.abs %71 : tensor<12xf32>
    %74 = stablehlo.maximum %72, %73 : tensor<12xf32>
    %cst_10 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %76 = stablehlo.compare GE, %74, %75, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_11 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %78 = stablehlo.compare LE, %74, %77, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %cst_12 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %cst_13 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %80 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %cst_14 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %81 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %82 = stablehlo.select %78, %79, %81 : tensor<12xi1>, tensor<12xf32>
    %83 = stablehlo.select %76, %80, %82 : tensor<12xi1>, tensor<12xf32>
    %84 = stablehlo.select %78, %80, %81 : tensor<12xi1>, tensor<12xf32>
    %85 = stablehlo.select %76, %79, %84 : tensor<12xi1>, tensor<12xf32>
    %86 = stablehlo.multiply %70, %85 : tensor<12xf32>
    %87 = stablehlo.multiply %71, %85 : tensor<12xf32>
    %88 = chlo.square %86 : tensor<12xf32> -> tensor<12xf32>
    %89 = chlo.square %87 : tensor<12xf32> -> tensor<12xf32>
    %90 = stablehlo.add %88, %89 : tensor<12xf32>
    %91 = stablehlo.sqrt %90 : tensor<12xf32>
    %92 = stablehlo.multiply %91, %83 : tensor<12xf32>
    %93 = stablehlo.divide %86, %91 : tensor<12xf32>
    %94 = stablehlo.divide %87, %91 : tensor<12xf32>
    %cst_15 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %95 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %96 = stablehlo.compare EQ, %72, %95, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %97 = stablehlo.compare EQ, %73, %95, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %98 = stablehlo.or %96, %97 : tensor<12xi1>
    %99 = stablehlo.select %98, %95, %92 : tensor<12xi1>, tensor<12xf32>
    %100 = stablehlo.compare LT, %73, %95, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %101 = stablehlo.and %96, %100 : tensor<12xi1>
    %102 = stablehlo.sign %86 : tensor<12xf32>
    %103 = stablehlo.select %101, %102, %93 : tensor<12xi1>, tensor<12xf32>
    %104 = stablehlo.compare LT, %72, %95, FLOAT : (tensor<12xf32>, tensor<12xf32>) -> tensor<12xi1>
    %105 = stablehlo.and %97, %104 : tensor<12xi1>
    %106 = stablehlo.sign %87 : tensor<12xf32>
    %107 = stablehlo.select %105, %106, %94 : tensor<12xi1>, tensor<12xf32>
    %108 = stablehlo.sign %arg0 : tensor<12xcomplex<f32>>
    %109 = stablehlo.negate %arg0 : tensor<12xcomplex<f32>>
    %110 = stablehlo.real %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %111 = stablehlo.imag %arg0 : (tensor<12xcomplex<f32>>) -> tensor<12xf32>
    %112 = chlo.conj %arg0 : tensor<12xcomplex<f32>> -> tensor<12xcomplex<f32>>
    %113 = stablehlo.add %arg0, %arg1 : tensor<12xcomplex<f32>>
    %114 = stablehlo.subtract %arg0, %arg1 : tensor<12xcomplex<f32>>
    %115 = stablehlo.multiply %arg0, %arg1 : tensor<12xcomplex<f32>>
    %116 = stablehlo.divide %arg0, %arg1 : tensor<12xcomplex<f32>>
    %117 = stablehlo.power %arg0, %arg1 : tensor<12xcomplex<f32>>
    %118 = stablehlo.atan2 %arg0, %arg1 : tensor<12xcomplex<f32>>
    %119 = stablehlo.compare EQ, %arg2, %arg3, FLOAT : (tensor<9xcomplex<f32>>, tensor<9xcomplex<f32>>) -> tensor<9xi1>
    %120 = stablehlo.compare NE, %arg2, %arg3, FLOAT : (tensor<9xcomplex<f32>>, tensor<9xcomplex<f32>>) -> tensor<9xi1>
    %121 = stablehlo.complex %arg4, %arg5 : tensor<complex<f32>>
    %cst_16 = stablehlo.constant dense<(2.000000e+00,1.000000e+00)> : tensor<complex<f32>>
    %122 = stablehlo.multiply %121, %cst_16 : tensor<complex<f32>>
    %cst_17 = stablehlo.constant dense<(0.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %123 = stablehlo.reduce(%arg0 init: %cst_17) applies stablehlo.add across dimensions = [0] : (tensor<12xcomplex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
    %cst_18 = stablehlo.constant dense<(1.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %124 = stablehlo.reduce(%arg0 init: %cst_18) applies stablehlo.multiply across dimensions = [0] : (tensor<12xcomplex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
    %125 = stablehlo.dot_general %arg0, %arg0, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>) -> tensor<complex<f32>>
    %126 = call @cumsum(%arg0) : (tensor<12xcomplex<f32>>) -> tensor<12xcomplex<f32>>
    return %0, %1, %2, %3, %4, %9, %10, %11, %12, %35, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, %99, %108, %109, %110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %122, %123, %124, %125, %126 : tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xf32>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xf32>, tensor<12xf32>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<12xcomplex<f32>>, tensor<9xi1>, tensor<9xi1>, tensor<complex<f32>>, tensor<complex<f32>>, tensor<complex<f32>>, tensor<complex<f32>>, tensor<12xcomplex<f32>>
  }
  func.func private @cumsum(%arg0: tensor<12xcomplex<f32>>) -> tensor<12xcomplex<f32>> {
    %0 = call @cumsum_0(%arg0) : (tensor<12xcomplex<f32>>) -> tensor<12xcomplex<f32>>
    return %0 : tensor<12xcomplex<f32>>
  }
  func.func private @cumsum_0(%arg0: tensor<12xcomplex<f32>>) -> tensor<12xcomplex<f32>> {
    %cst = stablehlo.constant dense<(0.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<complex<f32>>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[11, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 12>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<complex<f32>>, %arg2: tensor<complex<f32>>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<complex<f32>>
      stablehlo.return %2 : tensor<complex<f32>>
    }) : (tensor<12xcomplex<f32>>, tensor<complex<f32>>) -> tensor<12xcomplex<f32>>
    return %1 : tensor<12xcomplex<f32>>
  }
}
