module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<81xi32>, %arg1: tensor<81xi32>, %arg2: tensor<36xui8>, %arg3: tensor<36xui8>, %arg4: tensor<4xi32>, %arg5: tensor<4xi1>, %arg6: tensor<4xi1>, %arg7: tensor<49xi32>, %arg8: tensor<49xi32>) -> (tensor<81xi32> {jax.result_info = "result[0][0]"}, tensor<81xi32> {jax.result_info = "result[0][1]"}, tensor<81xi32> {jax.result_info = "result[0][2]"}, tensor<81xi32> {jax.result_info = "result[0][3]"}, tensor<81xi32> {jax.result_info = "result[0][4]"}, tensor<81xi32> {jax.result_info = "result[1][0]"}, tensor<81xi32> {jax.result_info = "result[1][1]"}, tensor<81xi1> {jax.result_info = "result[1][2][0]"}, tensor<81xi1> {jax.result_info = "result[1][2][1]"}, tensor<81xi1> {jax.result_info = "result[1][2][2]"}, tensor<81xi1> {jax.result_info = "result[1][2][3]"}, tensor<81xi1> {jax.result_info = "result[1][2][4]"}, tensor<81xi1> {jax.result_info = "result[1][2][5]"}, tensor<81xi32> {jax.result_info = "result[2][0]"}, tensor<81xi32> {jax.result_info = "result[2][1]"}, tensor<81xi32> {jax.result_info = "result[2][2]"}, tensor<81xi32> {jax.result_info = "result[2][3]"}, tensor<81xi32> {jax.result_info = "result[2][4]"}, tensor<81xi32> {jax.result_info = "result[3][0]"}, tensor<81xi32> {jax.result_info = "result[3][1]"}, tensor<81xi32> {jax.result_info = "result[3][2]"}, tensor<81xi32> {jax.result_info = "result[3][3]"}, tensor<81xi32> {jax.result_info = "result[4]"}, tensor<36xui8> {jax.result_info = "result[5][0]"}, tensor<36xui8> {jax.result_info = "result[5][1]"}, tensor<36xui8> {jax.result_info = "result[5][2]"}, tensor<36xui8> {jax.result_info = "result[5][3]"}, tensor<36xui8> {jax.result_info = "result[5][4]"}, tensor<36xui8> {jax.result_info = "result[6][0]"}, tensor<36xui8> {jax.result_info = "result[6][1]"}, tensor<36xi1> {jax.result_info = "result[6][2][0]"}, tensor<36xi1> {jax.result_info = "result[6][2][1]"}, tensor<36xi1> {jax.result_info = "result[6][2][2]"}, tensor<36xi1> {jax.result_info = "result[6][2][3]"}, tensor<36xi1> {jax.result_info = "result[6][2][4]"}, tensor<36xi1> {jax.result_info = "result[6][2][5]"}, tensor<36xui8> {jax.result_info = "result[7][0]"}, tensor<36xui8> {jax.result_info = "result[7][1]"}, tensor<36xui8> {jax.result_info = "result[7][2]"}, tensor<36xui8> {jax.result_info = "result[7][3]"}, tensor<36xui8> {jax.result_info = "result[7][4]"}, tensor<36xui8> {jax.result_info = "result[8][0]"}, tensor<36xui8> {jax.result_info = "result[8][1]"}, tensor<36xui8> {jax.result_info = "result[8][2]"}, tensor<36xui8> {jax.result_info = "result[8][3]"}, tensor<36xui8> {jax.result_info = "result[9]"}, tensor<4xi32> {jax.result_info = "result[10][0]"}, tensor<4xi32> {jax.result_info = "result[10][1]"}, tensor<4xi1> {jax.result_info = "result[11][0]"}, tensor<4xi1> {jax.result_info = "result[11][1]"}, tensor<4xi1> {jax.result_info = "result[11][2]"}, tensor<4xi1> {jax.result_info = "result[11][3]"}, tensor<4xi1> {jax.result_info = "result[11][4]"}, tensor<4xi1> {jax.result_info = "result[11][5]"}, tensor<49xi32> {jax.result_info = "result[12][0]"}) {
    %0 = stablehlo.add %arg0, %arg1 : tensor<81xi32>
    %1 = stablehlo.subtract %arg0, %arg1 : tensor<81xi32>
    %2 = stablehlo.multiply %arg0, %arg1 : tensor<81xi32>
    %3 = stablehlo.divide %arg0, %arg1 : tensor<81xi32>
    %4 = stablehlo.remainder %arg0, %arg1 : tensor<81xi32>
    %5 = stablehlo.maximum %arg0, %arg1 : tensor<81xi32>
    %6 = stablehlo.minimum %arg0, %arg1 : tensor<81xi32>
    %7 = stablehlo.compare EQ, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %8 = stablehlo.compare NE, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %9 = stablehlo.compare LT, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %10 = stablehlo.compare LE, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %11 = stablehlo.compare GT, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %12 = stablehlo.compare GE, %arg0, %arg1, SIGNED : (tensor<81xi32>, tensor<81xi32>) -> tensor<81xi1>
    %13 = stablehlo.xor %arg0, %arg1 : tensor<81xi32>
    %14 = chlo.mulhi %arg0, %arg1 : tensor<81xi32>, tensor<81xi32> -> tensor<81xi32>
    %15 = stablehlo.shift_left %arg0, %arg1 : tensor<81xi32>
    %16 = stablehlo.shift_right_arithmetic %arg0, %arg1 : tensor<81xi32>
    %17 = stablehlo.shift_right_logical %arg0, %arg1 : tensor<81xi32>
    %18 = stablehlo.negate %arg0 : tensor<81xi32>
    %19 = stablehlo.count_leading_zeros %arg0 : tensor<81xi32>
    %20 = stablehlo.popcnt %arg0 : tensor<81xi32>
    %21 = stablehlo.not %arg0 : tensor<81xi32>
    %c = stablehlo.constant dense<8> : tensor<i32>
    %22 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<81xi32>
    %23 = stablehlo.clamp %arg0, %arg1, %22 : tensor<81xi32>
    %24 = stablehlo.add %arg2, %arg3 : tensor<36xui8>
    %25 = stablehlo.subtract %arg2, %arg3 : tensor<36xui8>
    %26 = stablehlo.multiply %arg2, %arg3 : tensor<36xui8>
    %27 = stablehlo.divide %arg2, %arg3 : tensor<36xui8>
    %28 = stablehlo.remainder %arg2, %arg3 : tensor<36xui8>
    %29 = stablehlo.maximum %arg2, %arg3 : tensor<36xui8>
    %30 = stablehlo.minimum %arg2, %arg3 : tensor<36xui8>
    %31 = stablehlo.compare EQ, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %32 = stablehlo.compare NE, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %33 = stablehlo.compare LT, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %34 = stablehlo.compare LE, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %35 = stablehlo.compare GT, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %36 = stablehlo.compare GE, %arg2, %arg3, UNSIGNED : (tensor<36xui8>, tensor<36xui8>) -> tensor<36xi1>
    %37 = stablehlo.xor %arg2, %arg3 : tensor<36xui8>
    %38 = chlo.mulhi %arg2, %arg3 : tensor<36xui8>, tensor<36xui8> -> tensor<36xui8>
    %39 = stablehlo.shift_left %arg2, %arg3 : tensor<36xui8>
    %40 = stablehlo.shift_right_arithmetic %arg2, %arg3 : tensor<36xui8>
    %41 = stablehlo.shift_right_logical %arg2, %arg3 : tensor<36xui8>
    %42 = stablehlo.negate %arg2 : tensor<36xui8>
    %43 = stablehlo.count_leading_zeros %arg2 : tensor<36xui8>
    %44 = stablehlo.popcnt %arg2 : tensor<36xui8>
    %45 = stablehlo.not %arg2 : tensor<36xui8>
    %c_0 = stablehlo.constant dense<8> : tensor<ui8>
    %46 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui8>) -> tensor<36xui8>
    %47 = stablehlo.clamp %arg2, %arg3, %46 : tensor<36xui8>
    %48 = stablehlo.abs %arg4 : tensor<4xi32>
    %49 = stablehlo.sign %arg4 : tensor<4xi32>
    %50 = stablehlo.and %arg5, %arg6 : tensor<4xi1>
    %51 = stablehlo.or %arg5, %arg6 : tensor<4xi1>
    %52 = stablehlo.xor %arg5, %arg6 : tensor<4xi1>
    %53 = stablehlo.maximum %arg5, %arg6 : tensor<4xi1>
    %54 = stablehlo.minimum %arg5, %arg6 : tensor<4xi1>
    %55 = stablehlo.compare GT, %arg5, %arg6, UNSIGNED : (tensor<4xi1>, tensor<4xi1>) -> tensor<4xi1>
    %56 = call @spelled(%arg7, %arg8) : (tensor<49xi32>, tensor<49xi32>) -> tensor<49xi32>
    return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %47, %48, %49, %50, %51, %52, %53, %54, %55, %56 : tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi1>, tensor<81xi1>, tensor<81xi1>, tensor<81xi1>, tensor<81xi1>, tensor<81xi1>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<81xi32>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xi1>, tensor<36xi1>, tensor<36xi1>, tensor<36xi1>, tensor<36xi1>, tensor<36xi1>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<36xui8>, tensor<4xi32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>, tensor<49xi32>
  }
  func.func private @spelled(%arg0: tensor<49xi32>, %arg1: tensor<49xi32>) -> tensor<49xi32> {
    %0 = stablehlo.power %arg0, %arg1 : tensor<49xi32>
    return %0 : tensor<49xi32>
  }
}
