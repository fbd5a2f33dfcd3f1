module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4x5x6xf32>, %arg1: tensor<4x5xui8>, %arg2: tensor<6xf32>, %arg3: tensor<2x3xf64>, %arg4: tensor<4x5x6xf32>, %arg5: tensor<5xf32>, %arg6: tensor<5xf32>) -> (tensor<f32> {jax.result_info = "result[0][0]"}, tensor<5xf32> {jax.result_info = "result[0][1]"}, tensor<5x6xf32> {jax.result_info = "result[0][2]"}, tensor<4x6xf32> {jax.result_info = "result[0][3]"}, tensor<5x6xf32> {jax.result_info = "result[0][4]"}, tensor<4xui8> {jax.result_info = "result[1][0]"}, tensor<ui8> {jax.result_info = "result[1][1]"}, tensor<5xi1> {jax.result_info = "result[1][2]"}, tensor<i1> {jax.result_info = "result[1][3]"}, tensor<i64> {jax.result_info = "result[2][0]"}, tensor<i64> {jax.result_info = "result[2][1]"}, tensor<5xi64> {jax.result_info = "result[3][0]"}, tensor<4xi64> {jax.result_info = "result[3][1]"}, tensor<2xf64> {jax.result_info = "result[4]"}, tensor<4x5x6xf32> {jax.result_info = "result[5][0]"}, tensor<4x5x6xf32> {jax.result_info = "result[5][1]"}, tensor<4x5x6xf32> {jax.result_info = "result[6][0]"}, tensor<4x5x6xf32> {jax.result_info = "result[6][1]"}, tensor<4x5x6xf32> {jax.result_info = "result[7][0]"}, tensor<4x5x6xf32> {jax.result_info = "result[7][1]"}, tensor<4x5x6xf32> {jax.result_info = "result[8][0]"}, tensor<4x5x6xf32> {jax.result_info = "result[8][1]"}, tensor<4x3x3xf32> {jax.result_info = "result[9]"}, tensor<4x3x3xf32> {jax.result_info = "result[10]"}, tensor<4x4x4xf32> {jax.result_info = "result[11]"}, tensor<4x4x4xf32> {jax.result_info = "result[12]"}, tensor<2x9x6xf32> {jax.result_info = "result[13]"}, tensor<2x9x6xf32> {jax.result_info = "result[14]"}, tensor<0x5x6xf32> {jax.result_info = "result[15]"}, tensor<0x5x6xf32> {jax.result_info = "result[16]"}, tensor<2x5x2xf32> {jax.result_info = "result[17][0]"}, tensor<2x5x2xf32> {jax.result_info = "result[17][1]"}, tensor<4x5xf32> {jax.result_info = "result[18][0]"}, tensor<4x5xf32> {jax.result_info = "result[19][0]"}, tensor<4x5x6xf32> {jax.result_info = "result[20][0]"}, tensor<5xf32> {jax.result_info = "result[20][1]"}, tensor<5xf32> {jax.result_info = "result[20][2]"}, tensor<4x5x6xf32> {jax.result_info = "result[20][3]"}, tensor<4x5x6xf32> {jax.result_info = "result[20][4]"}, tensor<5xf32> {jax.result_info = "result[20][5]"}, tensor<5xf32> {jax.result_info = "result[20][6]"}, tensor<4x5x6xf32> {jax.result_info = "result[20][7]"}) {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0, 1, 2] : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<f32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%arg0 init: %cst_0) applies stablehlo.add across dimensions = [2, 0] : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<5xf32>
    %2 = stablehlo.slice %arg0 [0:0, 0:5, 0:6] : (tensor<4x5x6xf32>) -> tensor<0x5x6xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %3 = stablehlo.reduce(%2 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<0x5x6xf32>, tensor<f32>) -> tensor<5x6xf32>
    %cst_2 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%arg0 init: %cst_2) applies stablehlo.multiply across dimensions = [1] : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x6xf32>
    %cst_3 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %5 = stablehlo.reduce(%arg0 init: %cst_3) applies stablehlo.maximum across dimensions = [0] : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<5x6xf32>
    %6 = stablehlo.negate %arg1 : tensor<4x5xui8>
    %c = stablehlo.constant dense<0> : tensor<ui8>
    %7 = stablehlo.reduce(%6 init: %c) applies stablehlo.maximum across dimensions = [1] : (tensor<4x5xui8>, tensor<ui8>) -> tensor<4xui8>
    %c_4 = stablehlo.constant dense<255> : tensor<ui8>
    %8 = stablehlo.reduce(%arg1 init: %c_4) applies stablehlo.minimum across dimensions = [0, 1] : (tensor<4x5xui8>, tensor<ui8>) -> tensor<ui8>
    %c_5 = stablehlo.constant dense<0> : tensor<ui8>
    %9 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui8>) -> tensor<4x5xui8>
    %10 = stablehlo.compare GT, %arg1, %9, UNSIGNED : (tensor<4x5xui8>, tensor<4x5xui8>) -> tensor<4x5xi1>
    %c_6 = stablehlo.constant dense<true> : tensor<i1>
    %11 = stablehlo.reduce(%10 init: %c_6) applies stablehlo.and across dimensions = [0] : (tensor<4x5xi1>, tensor<i1>) -> tensor<5xi1>
    %c_7 = stablehlo.constant dense<2> : tensor<ui8>
    %12 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<ui8>) -> tensor<4x5xui8>
    %13 = stablehlo.compare GT, %arg1, %12, UNSIGNED : (tensor<4x5xui8>, tensor<4x5xui8>) -> tensor<4x5xi1>
    %c_8 = stablehlo.constant dense<false> : tensor<i1>
    %14 = stablehlo.reduce(%13 init: %c_8) applies stablehlo.or across dimensions = [0, 1] : (tensor<4x5xi1>, tensor<i1>) -> tensor<i1>
    %15 = call @argmax(%arg2) : (tensor<6xf32>) -> tensor<i64>
    %16 = call @argmin(%arg2) : (tensor<6xf32>) -> tensor<i64>
    %17 = call @argmax_0(%arg1) : (tensor<4x5xui8>) -> tensor<5xi64>
    %18 = call @argmin_1(%arg1) : (tensor<4x5xui8>) -> tensor<4xi64>
    %cst_9 = stablehlo.constant dense<0xFFF0000000000000> : tensor<f64>
    %19 = stablehlo.reduce(%arg3 init: %cst_9) across dimensions = [1] : (tensor<2x3xf64>, tensor<f64>) -> tensor<2xf64>
     reducer(%arg7: tensor<f64>, %arg8: tensor<f64>)  {
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f64>
      %68 = stablehlo.subtract %arg7, %arg8 : tensor<f64>
      %69 = stablehlo.compare NE, %68, %68, FLOAT : (tensor<f64>, tensor<f64>) -> tensor<i1>
      %70 = stablehlo.add %arg7, %arg8 : tensor<f64>
      %71 = stablehlo.abs %68 : tensor<f64>
      %72 = stablehlo.negate %71 : tensor<f64>
      %73 = stablehlo.exponential %72 : tensor<f64>
      %74 = stablehlo.log_plus_one %73 : tensor<f64>
      %75 = stablehlo.add %67, %74 : tensor<f64>
      %76 = stablehlo.select %69, %70, %75 : tensor<i1>, tensor<f64>
      stablehlo.return %76 : tensor<f64>
    }
    %20 = call @cumsum(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %21 = call @cumsum_2(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %22 = call @cumprod(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %23 = call @cumprod_3(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %24 = call @cummax(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %25 = call @cummax_4(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %26 = call @cumlogsumexp(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %27 = call @cumlogsumexp_5(%arg0) : (tensor<4x5x6xf32>) -> tensor<4x5x6xf32>
    %cst_10 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<f32>
    %29 = "stablehlo.reduce_window"(%arg0, %28) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 1], [0, 1]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 2, 3>, window_strides = array<i64: 1, 2, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x3x3xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<f32>
    %31 = "stablehlo.reduce_window"(%arg0, %30) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 1], [0, 1]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 2, 3>, window_strides = array<i64: 1, 2, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x3x3xf32>
    %cst_12 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %32 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<f32>
    %33 = "stablehlo.reduce_window"(%arg0, %32) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[-1, 2], [0, 0], [0, -2]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 2, 2, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x4x4xf32>
    %cst_13 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %34 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<f32>
    %35 = "stablehlo.reduce_window"(%arg0, %34) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[-1, 2], [0, 0], [0, -2]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 2, 2, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x4x4xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %36 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<f32>
    %37 = "stablehlo.reduce_window"(%arg0, %36) <{base_dilations = array<i64: 1, 2, 3>, padding = dense<[[0, 0], [1, 2], [0, 1]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 3, 1>, window_dimensions = array<i64: 1, 2, 2>, window_strides = array<i64: 2, 1, 3>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<2x9x6xf32>
    %cst_15 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %38 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<f32>
    %39 = "stablehlo.reduce_window"(%arg0, %38) <{base_dilations = array<i64: 1, 2, 3>, padding = dense<[[0, 0], [1, 2], [0, 1]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 3, 1>, window_dimensions = array<i64: 1, 2, 2>, window_strides = array<i64: 2, 1, 3>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<2x9x6xf32>
    %cst_16 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %40 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<f32>
    %41 = "stablehlo.reduce_window"(%arg0, %40) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<0> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 5, 1, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<0x5x6xf32>
    %cst_17 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %42 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<f32>
    %43 = "stablehlo.reduce_window"(%arg0, %42) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<0> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 5, 1, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<0x5x6xf32>
    %44 = stablehlo.negate %arg0 : tensor<4x5x6xf32>
    %cst_18 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %cst_19 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %45:2 = "stablehlo.reduce_window"(%arg0, %44, %cst_18, %cst_19) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<0> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 2, 1, 3>, window_strides = array<i64: 2, 1, 3>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>, %arg9: tensor<f32>, %arg10: tensor<f32>):
      %67 = stablehlo.compare GE, %arg7, %arg9, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %68 = func.call @_where(%67, %arg7, %arg9) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
      %69 = stablehlo.compare GE, %arg7, %arg9, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %70 = func.call @_where(%69, %arg8, %arg10) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %68, %70 : tensor<f32>, tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<f32>, tensor<f32>) -> (tensor<2x5x2xf32>, tensor<2x5x2xf32>)
    %46 = stablehlo.convert %arg1 : (tensor<4x5xui8>) -> tensor<4x5xf32>
    %cst_20 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %47 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<f32>
    %48 = "stablehlo.reduce_window"(%46, %47) <{base_dilations = array<i64: 1, 1>, padding = dense<0> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5xf32>, tensor<f32>) -> tensor<3x2xf32>
    %49 = stablehlo.iota dim = 0 : tensor<6xf32>
    %cst_21 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %50 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<6xf32>
    %51 = stablehlo.add %50, %49 : tensor<6xf32>
    %52 = stablehlo.reshape %51 : (tensor<6xf32>) -> tensor<3x2xf32>
    %cst_22 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %53 = stablehlo.pad %46, %cst_22, low = [0, 0], high = [0, 0], interior = [0, 0] : (tensor<4x5xf32>, tensor<f32>) -> tensor<4x5xf32>
    %cst_23 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %54 = "stablehlo.select_and_scatter"(%53, %52, %cst_23) <{padding = dense<0> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.compare GE, %arg7, %arg8, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %67 : tensor<i1>
    }, {
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5xf32>, tensor<3x2xf32>, tensor<f32>) -> tensor<4x5xf32>
    %55 = stablehlo.slice %54 [0:4, 0:5] : (tensor<4x5xf32>) -> tensor<4x5xf32>
    %56 = stablehlo.convert %arg1 : (tensor<4x5xui8>) -> tensor<4x5xf32>
    %cst_24 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<f32>
    %58 = "stablehlo.reduce_window"(%56, %57) <{base_dilations = array<i64: 1, 1>, padding = dense<[[0, 1], [1, 1]]> : tensor<2x2xi64>, window_dilations = array<i64: 1, 1>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.maximum %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<4x5xf32>, tensor<f32>) -> tensor<4x3xf32>
    %59 = stablehlo.iota dim = 0 : tensor<12xf32>
    %cst_25 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %60 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<12xf32>
    %61 = stablehlo.add %60, %59 : tensor<12xf32>
    %62 = stablehlo.reshape %61 : (tensor<12xf32>) -> tensor<4x3xf32>
    %cst_26 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %63 = stablehlo.pad %56, %cst_26, low = [0, 1], high = [1, 1], interior = [0, 0] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x7xf32>
    %cst_27 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %64 = "stablehlo.select_and_scatter"(%63, %62, %cst_27) <{padding = dense<0> : tensor<2x2xi64>, window_dimensions = array<i64: 2, 3>, window_strides = array<i64: 1, 2>}> ({
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.compare GE, %arg7, %arg8, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %67 : tensor<i1>
    }, {
    ^bb0(%arg7: tensor<f32>, %arg8: tensor<f32>):
      %67 = stablehlo.add %arg7, %arg8 : tensor<f32>
      stablehlo.return %67 : tensor<f32>
    }) : (tensor<5x7xf32>, tensor<4x3xf32>, tensor<f32>) -> tensor<5x7xf32>
    %65 = stablehlo.slice %64 [0:4, 1:6] : (tensor<5x7xf32>) -> tensor<4x5xf32>
    %66:8 = call @spelled(%arg0, %arg4, %arg5, %arg6) : (tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>) -> (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>)
    return %0, %1, %3, %4, %5, %7, %8, %11, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %29, %31, %33, %35, %37, %39, %41, %43, %45#0, %45#1, %55, %65, %66#0, %66#1, %66#2, %66#3, %66#4, %66#5, %66#6, %66#7 : tensor<f32>, tensor<5xf32>, tensor<5x6xf32>, tensor<4x6xf32>, tensor<5x6xf32>, tensor<4xui8>, tensor<ui8>, tensor<5xi1>, tensor<i1>, tensor<i64>, tensor<i64>, tensor<5xi64>, tensor<4xi64>, tensor<2xf64>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<4x3x3xf32>, tensor<4x3x3xf32>, tensor<4x4x4xf32>, tensor<4x4x4xf32>, tensor<2x9x6xf32>, tensor<2x9x6xf32>, tensor<0x5x6xf32>, tensor<0x5x6xf32>, tensor<2x5x2xf32>, tensor<2x5x2xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>
  }
  func.func private @argmax(%arg0: tensor<6xf32>) -> tensor<i64> {
    %0 = stablehlo.iota dim = 0 : tensor<6xi64>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<6xf32>, tensor<6xi64>, tensor<f32>, tensor<i64>) -> (tensor<f32>, tensor<i64>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i64>, %arg4: tensor<i64>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i64>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i64>
    }
    return %1#1 : tensor<i64>
  }
  func.func private @argmin(%arg0: tensor<6xf32>) -> tensor<i64> {
    %0 = stablehlo.iota dim = 0 : tensor<6xi64>
    %cst = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<6xf32>, tensor<6xi64>, tensor<f32>, tensor<i64>) -> (tensor<f32>, tensor<i64>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i64>, %arg4: tensor<i64>)  {
      %2 = stablehlo.compare LT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i64>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i64>
    }
    return %1#1 : tensor<i64>
  }
  func.func private @argmax_0(%arg0: tensor<4x5xui8>) -> tensor<5xi64> {
    %0 = stablehlo.iota dim = 0 : tensor<4x5xi64>
    %c = stablehlo.constant dense<0> : tensor<ui8>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<4x5xui8>, tensor<4x5xi64>, tensor<ui8>, tensor<i64>) -> (tensor<5xui8>, tensor<5xi64>)
     reducer(%arg1: tensor<ui8>, %arg3: tensor<ui8>) (%arg2: tensor<i64>, %arg4: tensor<i64>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<ui8>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i64>
      stablehlo.return %9, %10 : tensor<ui8>, tensor<i64>
    }
    return %1#1 : tensor<5xi64>
  }
  func.func private @argmin_1(%arg0: tensor<4x5xui8>) -> tensor<4xi64> {
    %0 = stablehlo.iota dim = 1 : tensor<4x5xi64>
    %c = stablehlo.constant dense<255> : tensor<ui8>
    %c_0 = stablehlo.constant dense<0> : tensor<i64>
    %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [1] : (tensor<4x5xui8>, tensor<4x5xi64>, tensor<ui8>, tensor<i64>) -> (tensor<4xui8>, tensor<4xi64>)
     reducer(%arg1: tensor<ui8>, %arg3: tensor<ui8>) (%arg2: tensor<i64>, %arg4: tensor<i64>)  {
      %2 = stablehlo.compare LT, %arg1, %arg3, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, UNSIGNED : (tensor<ui8>, tensor<ui8>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<ui8>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i64>
      stablehlo.return %9, %10 : tensor<ui8>, tensor<i64>
    }
    return %1#1 : tensor<4xi64>
  }
  func.func private @cumsum(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [4, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 5, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %1 : tensor<4x5x6xf32>
  }
  func.func private @cumsum_2(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 5]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 6>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.add %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %1 : tensor<4x5x6xf32>
  }
  func.func private @cumprod(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [4, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 5, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %0 : tensor<4x5x6xf32>
  }
  func.func private @cumprod_3(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 5]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 6>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %1 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %0 : tensor<4x5x6xf32>
  }
  func.func private @cummax(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [4, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 5, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %1 : tensor<4x5x6xf32>
  }
  func.func private @cummax_4(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 5]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 6>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %1 : tensor<4x5x6xf32>
  }
  func.func private @cumlogsumexp(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [4, 0], [0, 0]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 5, 1>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      %2 = stablehlo.subtract %arg1, %arg2 : tensor<f32>
      %3 = stablehlo.compare NE, %2, %2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.add %arg1, %arg2 : tensor<f32>
      %5 = stablehlo.abs %2 : tensor<f32>
      %6 = stablehlo.negate %5 : tensor<f32>
      %7 = stablehlo.exponential %6 : tensor<f32>
      %8 = stablehlo.log_plus_one %7 : tensor<f32>
      %9 = stablehlo.add %1, %8 : tensor<f32>
      %10 = stablehlo.select %3, %4, %9 : tensor<i1>, tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %0 : tensor<4x5x6xf32>
  }
  func.func private @cumlogsumexp_5(%arg0: tensor<4x5x6xf32>) -> tensor<4x5x6xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = "stablehlo.reduce_window"(%arg0, %cst) <{base_dilations = array<i64: 1, 1, 1>, padding = dense<[[0, 0], [0, 0], [0, 5]]> : tensor<3x2xi64>, window_dilations = array<i64: 1, 1, 1>, window_dimensions = array<i64: 1, 1, 6>, window_strides = array<i64: 1, 1, 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %1 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      %2 = stablehlo.subtract %arg1, %arg2 : tensor<f32>
      %3 = stablehlo.compare NE, %2, %2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.add %arg1, %arg2 : tensor<f32>
      %5 = stablehlo.abs %2 : tensor<f32>
      %6 = stablehlo.negate %5 : tensor<f32>
      %7 = stablehlo.exponential %6 : tensor<f32>
      %8 = stablehlo.log_plus_one %7 : tensor<f32>
      %9 = stablehlo.add %1, %8 : tensor<f32>
      %10 = stablehlo.select %3, %4, %9 : tensor<i1>, tensor<f32>
      stablehlo.return %10 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %0 : tensor<4x5x6xf32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<f32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @spelled(%arg0: tensor<4x5x6xf32>, %arg1: tensor<4x5x6xf32>, %arg2: tensor<5xf32>, %arg3: tensor<5xf32>) -> (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>) {
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg2, %arg3) <{epsilon = 1.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>) -> (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>)
    %0 = "stablehlo.batch_norm_inference"(%arg1, %arg2, %arg3, %batch_mean, %batch_var) <{epsilon = 1.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>) -> tensor<4x5x6xf32>
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg2, %batch_mean, %batch_var, %arg1) <{epsilon = 1.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>) -> (tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>)
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.slice %arg1 [0:4, 0:3, 0:3] : (tensor<4x5x6xf32>) -> tensor<4x3x3xf32>
    %2 = "stablehlo.select_and_scatter"(%arg0, %1, %cst) <{padding = dense<[[0, 0], [1, 1], [1, 0]]> : tensor<3x2xi64>, window_dimensions = array<i64: 1, 3, 2>, window_strides = array<i64: 1, 2, 2>}> ({
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %3 = stablehlo.compare LT, %arg4, %arg5 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }, {
    ^bb0(%arg4: tensor<f32>, %arg5: tensor<f32>):
      %3 = stablehlo.maximum %arg4, %arg5 : tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }) : (tensor<4x5x6xf32>, tensor<4x3x3xf32>, tensor<f32>) -> tensor<4x5x6xf32>
    return %output, %batch_mean, %batch_var, %0, %grad_operand, %grad_scale, %grad_offset, %2 : tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>, tensor<4x5x6xf32>, tensor<5xf32>, tensor<5xf32>, tensor<4x5x6xf32>
  }
}
