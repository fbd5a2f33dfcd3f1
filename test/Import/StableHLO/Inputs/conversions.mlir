"builtin.module"() <{sym_name = "jit_run_all"}> ({
  "func.func"() <{arg_attrs = [{}, {}, {}, {}, {}, {}, {}, {}, {}], function_type = (tensor<13xf32>, tensor<4xi8>, tensor<3xui32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<2x4xui32>, tensor<10xf32>) -> (tensor<13xi1>, tensor<13xi8>, tensor<13xui8>, tensor<13xi32>, tensor<13xui32>, tensor<13xi64>, tensor<13xui64>, tensor<13xf16>, tensor<13xf64>, tensor<13xcomplex<f32>>, tensor<4xi1>, tensor<4xui16>, tensor<4xi64>, tensor<4xf32>, tensor<3xi1>, tensor<3xui16>, tensor<3xi64>, tensor<3xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<2x4xf32>, tensor<2x4x4xui8>, tensor<2x4x2xi16>, tensor<4xf64>, tensor<10xf32>, tensor<10xf32>, tensor<10xf32>), res_attrs = [{jax.result_info = "result[0]"}, {jax.result_info = "result[1]"}, {jax.result_info = "result[2]"}, {jax.result_info = "result[3]"}, {jax.result_info = "result[4]"}, {jax.result_info = "result[5]"}, {jax.result_info = "result[6]"}, {jax.result_info = "result[7]"}, {jax.result_info = "result[8]"}, {jax.result_info = "result[9]"}, {jax.result_info = "result[10][0]"}, {jax.result_info = "result[10][1]"}, {jax.result_info = "result[10][2]"}, {jax.result_info = "result[10][3]"}, {jax.result_info = "result[11][0]"}, {jax.result_info = "result[11][1]"}, {jax.result_info = "result[11][2]"}, {jax.result_info = "result[11][3]"}, {jax.result_info = "result[12]"}, {jax.result_info = "result[13]"}, {jax.result_info = "result[14]"}, {jax.result_info = "result[15]"}, {jax.result_info = "result[16]"}, {jax.result_info = "result[17]"}, {jax.result_info = "result[18]"}, {jax.result_info = "result[19]"}, {jax.result_info = "result[20]"}, {jax.result_info = "result[21]"}, {jax.result_info = "result[22]"}], sym_name = "main", sym_visibility = "public"}> ({
  ^bb0(%arg0: tensor<13xf32>, %arg1: tensor<4xi8>, %arg2: tensor<3xui32>, %arg3: tensor<8xf32>, %arg4: tensor<8xf32>, %arg5: tensor<8xf32>, %arg6: tensor<8xf32>, %arg7: tensor<2x4xui32>, %arg8: tensor<10xf32>):
    %0 = "stablehlo.constant"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "stablehlo.broadcast_in_dim"(%0) <{broadcast_dimensions = array<i64>}> : (tensor<f32>) -> tensor<13xf32>
    %2 = "stablehlo.compare"(%arg0, %1) <{compare_type = #stablehlo<comparison_type FLOAT>, comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<13xf32>, tensor<13xf32>) -> tensor<13xi1>
    %3 = "stablehlo.convert"(%2) : (tensor<13xi1>) -> tensor<13xi1>
    %4 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xi8>
    %5 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xui8>
    %6 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xi32>
    %7 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xui32>
    %8 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xi64>
    %9 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xui64>
    %10 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xf16>
    %11 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xf64>
    %12 = "stablehlo.convert"(%arg0) : (tensor<13xf32>) -> tensor<13xcomplex<f32>>
    %13 = "stablehlo.constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %14 = "stablehlo.broadcast_in_dim"(%13) <{broadcast_dimensions = array<i64>}> : (tensor<i8>) -> tensor<4xi8>
    %15 = "stablehlo.compare"(%arg1, %14) <{compare_type = #stablehlo<comparison_type SIGNED>, comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi1>
    %16 = "stablehlo.convert"(%15) : (tensor<4xi1>) -> tensor<4xi1>
    %17 = "stablehlo.convert"(%arg1) : (tensor<4xi8>) -> tensor<4xui16>
    %18 = "stablehlo.convert"(%arg1) : (tensor<4xi8>) -> tensor<4xi64>
    %19 = "stablehlo.convert"(%arg1) : (tensor<4xi8>) -> tensor<4xf32>
    %20 = "stablehlo.constant"() <{value = dense<0> : tensor<ui32>}> : () -> tensor<ui32>
    %21 = "stablehlo.broadcast_in_dim"(%20) <{broadcast_dimensions = array<i64>}> : (tensor<ui32>) -> tensor<3xui32>
    %22 = "stablehlo.compare"(%arg2, %21) <{compare_type = #stablehlo<comparison_type UNSIGNED>, comparison_direction = #stablehlo<comparison_direction NE>}> : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xi1>
    %23 = "stablehlo.convert"(%22) : (tensor<3xi1>) -> tensor<3xi1>
    %24 = "stablehlo.convert"(%arg2) : (tensor<3xui32>) -> tensor<3xui16>
    %25 = "stablehlo.convert"(%arg2) : (tensor<3xui32>) -> tensor<3xi64>
    %26 = "stablehlo.convert"(%arg2) : (tensor<3xui32>) -> tensor<3xf32>
    %27 = "stablehlo.convert"(%arg3) : (tensor<8xf32>) -> tensor<8xbf16>
    %28 = "stablehlo.convert"(%27) : (tensor<8xbf16>) -> tensor<8xf32>
    %29 = "stablehlo.convert"(%arg4) : (tensor<8xf32>) -> tensor<8xf8E4M3FN>
    %30 = "stablehlo.convert"(%29) : (tensor<8xf8E4M3FN>) -> tensor<8xf32>
    %31 = "stablehlo.convert"(%arg5) : (tensor<8xf32>) -> tensor<8xf8E5M2>
    %32 = "stablehlo.convert"(%31) : (tensor<8xf8E5M2>) -> tensor<8xf32>
    %33 = "stablehlo.convert"(%arg6) : (tensor<8xf32>) -> tensor<8xi4>
    %34 = "stablehlo.convert"(%33) : (tensor<8xi4>) -> tensor<8xf32>
    %35 = "stablehlo.bitcast_convert"(%arg7) : (tensor<2x4xui32>) -> tensor<2x4xf32>
    %36 = "stablehlo.bitcast_convert"(%arg7) : (tensor<2x4xui32>) -> tensor<2x4x4xui8>
    %37 = "stablehlo.bitcast_convert"(%arg7) : (tensor<2x4xui32>) -> tensor<2x4x2xi16>
    %38 = "stablehlo.reshape"(%arg7) : (tensor<2x4xui32>) -> tensor<4x2xui32>
    %39 = "stablehlo.bitcast_convert"(%38) : (tensor<4x2xui32>) -> tensor<4xf64>
    %40 = "stablehlo.reduce_precision"(%arg8) <{exponent_bits = 5 : i32, mantissa_bits = 10 : i32}> : (tensor<10xf32>) -> tensor<10xf32>
    %41 = "stablehlo.reduce_precision"(%arg8) <{exponent_bits = 8 : i32, mantissa_bits = 7 : i32}> : (tensor<10xf32>) -> tensor<10xf32>
    %42 = "stablehlo.reduce_precision"(%arg8) <{exponent_bits = 2 : i32, mantissa_bits = 0 : i32}> : (tensor<10xf32>) -> tensor<10xf32>
    "func.return"(%3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %16, %17, %18, %19, %23, %24, %25, %26, %28, %30, %32, %34, %35, %36, %37, %39, %40, %41, %42) : (tensor<13xi1>, tensor<13xi8>, tensor<13xui8>, tensor<13xi32>, tensor<13xui32>, tensor<13xi64>, tensor<13xui64>, tensor<13xf16>, tensor<13xf64>, tensor<13xcomplex<f32>>, tensor<4xi1>, tensor<4xui16>, tensor<4xi64>, tensor<4xf32>, tensor<3xi1>, tensor<3xui16>, tensor<3xi64>, tensor<3xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<2x4xf32>, tensor<2x4x4xui8>, tensor<2x4x2xi16>, tensor<4xf64>, tensor<10xf32>, tensor<10xf32>, tensor<10xf32>) -> ()
  }) : () -> ()
}) {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} : () -> ()
