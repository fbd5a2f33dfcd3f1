module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func @top_k_lt_f32_comparator(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i1> {
    %0 = stablehlo.compare LT, %arg0, %arg1 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %0 : tensor<i1>
  }
  func.func @top_k_gt_f32_comparator(%arg0: tensor<f32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<i1> {
    %0 = stablehlo.compare GT, %arg0, %arg1 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %0 : tensor<i1>
  }
  func.func public @main(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x5xf32>, %arg2: tensor<2x3x4xf32>, %arg3: tensor<2x4xf32>, %arg4: tensor<3x1x4xf32>, %arg5: tensor<2x1x5x4xf32>, %arg6: tensor<3x3x2xf32>, %arg7: tensor<2xf32>, %arg8: tensor<2x3x4xf32>, %arg9: tensor<3x3xf32>, %arg10: tensor<2x3x4x2xf32>, %arg11: tensor<2x5xi32>, %arg12: tensor<2xf32>, %arg13: tensor<2x1x3xf32>, %arg14: tensor<4x1xf32>, %arg15: tensor<4x1xui32>, %arg16: tensor<3xui32>, %arg17: tensor<6x4xf32>, %arg18: tensor<3x4x2xf32>, %arg19: tensor<3xi32>, %arg20: tensor<2x6x4xf32>, %arg21: tensor<3x2x4x5xf32>, %arg22: tensor<2x3xi32>, %arg23: tensor<2x4x9xf32>, %arg24: tensor<2x9x5xf32>, %arg25: tensor<2x3xi32>, %arg26: tensor<2x4x9xf32>, %arg27: tensor<2x9x5xf32>, %arg28: tensor<2x3xi32>, %arg29: tensor<2x4x9xf32>, %arg30: tensor<2x9x5xf32>, %arg31: tensor<2x3xi32>, %arg32: tensor<6xf32>, %arg33: tensor<6xf32>, %arg34: tensor<99xf32>, %arg35: tensor<2xui64>, %arg36: tensor<40x2xf32>) -> (tensor<5x3x2xf32> {jax.result_info = "result[0][0]"}, tensor<2xf32> {jax.result_info = "result[1][0]"}, tensor<2x3x5xf32> {jax.result_info = "result[2][0]"}, tensor<3xf32> {jax.result_info = "result[3][0]"}, tensor<4x2xf32> {jax.result_info = "result[4][0]"}, tensor<f32> {jax.result_info = "result[5][0]"}, tensor<2x3x5x2xf32> {jax.result_info = "result[6][0]"}, tensor<2x2x5x4x2xf32> {jax.result_info = "result[7][0]"}, tensor<2x1x3xf32> {jax.result_info = "result[8][0]"}, tensor<2x4x3xf32> {jax.result_info = "result[9][0]"}, tensor<4x3xui32> {jax.result_info = "result[10][0]"}, tensor<3x2xf32> {jax.result_info = "result[11][0]"}, tensor<2xf32> {jax.result_info = "result[12][0]"}, tensor<6x2xf32> {jax.result_info = "result[13][0]"}, tensor<6x4xf32> {jax.result_info = "result[13][1][0]"}, tensor<3x4x2xf32> {jax.result_info = "result[13][1][1]"}, tensor<2x6x5xf32> {jax.result_info = "result[14]"}, tensor<3x2x4x5xf32> {jax.result_info = "result[15]"}, tensor<3x4x5xf32> {jax.result_info = "result[16]"}, tensor<3x2x4x5xf32> {jax.result_info = "result[17]"}, tensor<6xf32> {jax.result_info = "result[18][0]"}, tensor<6xf32> {jax.result_info = "result[18][1]"}, tensor<99xf32> {jax.result_info = "result[19][0]"}, tensor<5xui32> {jax.result_info = "result[20][0]"}, tensor<3x2xf32> {jax.result_info = "result[21][0][0]"}, tensor<3x2xi32> {jax.result_info = "result[21][0][1]"}, tensor<3x2xf32> {jax.result_info = "result[21][1][0]"}, tensor<3x2xi32> {jax.result_info = "result[21][1][1]"}, tensor<f32> {jax.result_info = "result[22]"}) {
    %0 = call @spelled(%arg0, %arg1) : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<5x3x2xf32>
    %1 = call @spelled_0(%arg2, %arg3) : (tensor<2x3x4xf32>, tensor<2x4xf32>) -> tensor<2xf32>
    %2 = call @spelled_1(%arg4, %arg5) : (tensor<3x1x4xf32>, tensor<2x1x5x4xf32>) -> tensor<2x3x5xf32>
    %3 = call @spelled_2(%arg6, %arg7) : (tensor<3x3x2xf32>, tensor<2xf32>) -> tensor<3xf32>
    %4 = call @spelled_3(%arg8) : (tensor<2x3x4xf32>) -> tensor<4x2xf32>
    %5 = call @spelled_4(%arg9) : (tensor<3x3xf32>) -> tensor<f32>
    %6 = call @spelled_5(%arg10, %arg11) : (tensor<2x3x4x2xf32>, tensor<2x5xi32>) -> tensor<2x3x5x2xf32>
    %7 = call @spelled_6(%arg10, %arg11) : (tensor<2x3x4x2xf32>, tensor<2x5xi32>) -> tensor<2x2x5x4x2xf32>
    %8 = call @spelled_7(%arg12, %arg13) : (tensor<2xf32>, tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
    %9 = call @spelled_8(%arg13, %arg14) : (tensor<2x1x3xf32>, tensor<4x1xf32>) -> tensor<2x4x3xf32>
    %10 = call @spelled_9(%arg15, %arg16) : (tensor<4x1xui32>, tensor<3xui32>) -> tensor<4x3xui32>
    %11 = stablehlo.slice %arg12 [0:1] : (tensor<2xf32>) -> tensor<1xf32>
    %12 = stablehlo.reshape %11 : (tensor<1xf32>) -> tensor<f32>
    %13 = stablehlo.slice %arg12 [1:2] : (tensor<2xf32>) -> tensor<1xf32>
    %14 = stablehlo.reshape %13 : (tensor<1xf32>) -> tensor<f32>
    %15 = stablehlo.multiply %12, %14 : tensor<f32>
    %16 = call @spelled_10(%arg12, %15) : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
    %17 = stablehlo.slice %arg13 [0:1, 0:1, 0:3] : (tensor<2x1x3xf32>) -> tensor<1x1x3xf32>
    %18 = stablehlo.reshape %17 : (tensor<1x1x3xf32>) -> tensor<1x3xf32>
    %19 = stablehlo.transpose %18, dims = [1, 0] : (tensor<1x3xf32>) -> tensor<3x1xf32>
    %20 = stablehlo.slice %arg12 [0:1] : (tensor<2xf32>) -> tensor<1xf32>
    %21 = stablehlo.reshape %20 : (tensor<1xf32>) -> tensor<f32>
    %22 = call @spelled_11(%16, %19, %21) : (tensor<2xi1>, tensor<3x1xf32>, tensor<f32>) -> tensor<3x2xf32>
    %23 = call @spelled_12(%arg12) : (tensor<2xf32>) -> tensor<2xf32>
    %24 = "chlo.ragged_dot"(%arg17, %arg18, %arg19) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<6x2xf32>
    %25 = "chlo.ragged_dot"(%arg17, %24, %arg19) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0]>}> : (tensor<6x4xf32>, tensor<6x2xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
    %26 = "chlo.ragged_dot"(%24, %arg18, %arg19) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<6x2xf32>, tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<6x4xf32>
    %27 = "chlo.ragged_dot"(%arg20, %arg21, %arg22) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [1], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2], lhs_ragged_dimensions = [1], rhs_group_dimensions = [0]>}> : (tensor<2x6x4xf32>, tensor<3x2x4x5xf32>, tensor<2x3xi32>) -> tensor<2x6x5xf32>
    %28 = "chlo.ragged_dot"(%arg23, %arg24, %arg25) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [2]>}> : (tensor<2x4x9xf32>, tensor<2x9x5xf32>, tensor<2x3xi32>) -> tensor<3x2x4x5xf32>
    %29 = "chlo.ragged_dot"(%arg26, %arg27, %arg28) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [0, 2], rhs_contracting_dimensions = [0, 1], lhs_ragged_dimensions = [2]>}> : (tensor<2x4x9xf32>, tensor<2x9x5xf32>, tensor<2x3xi32>) -> tensor<3x4x5xf32>
    %30 = "chlo.ragged_dot"(%arg29, %arg30, %arg31) <{precision_config = [#chlo<precision DEFAULT>, #chlo<precision DEFAULT>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [2]>}> : (tensor<2x4x9xf32>, tensor<2x9x5xf32>, tensor<2x3xi32>) -> tensor<3x2x4x5xf32>
    %31:2 = call @spelled_13(%arg32, %arg33) : (tensor<6xf32>, tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>)
    %32 = call @spelled_14(%arg34) : (tensor<99xf32>) -> tensor<99xf32>
    %33 = call @spelled_15(%arg35) : (tensor<2xui64>) -> tensor<5xui32>
    %34 = stablehlo.iota dim = 0 : tensor<40x2xi32>
    %c = stablehlo.constant dense<-1> : tensor<i32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %35:2 = stablehlo.custom_call @ApproxTopK(%arg36, %34, %cst, %c) {backend_config = "", called_computations = [@top_k_gt_f32_comparator], mhlo.backend_config = {aggregate_to_topk = true, is_fallback = true, recall_target = 0.949999988 : f32, reduction_dim = 0 : i64, reduction_input_size_override = -1 : i64, top_k = 3 : i64}} : (tensor<40x2xf32>, tensor<40x2xi32>, tensor<f32>, tensor<i32>) -> (tensor<3x2xf32>, tensor<3x2xi32>)
    %36 = stablehlo.iota dim = 0 : tensor<40x2xi32>
    %c_0 = stablehlo.constant dense<-1> : tensor<i32>
    %cst_1 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %37:2 = stablehlo.custom_call @ApproxTopK(%arg36, %36, %cst_1, %c_0) {backend_config = "", called_computations = [@top_k_lt_f32_comparator], mhlo.backend_config = {aggregate_to_topk = true, is_fallback = true, recall_target = 0.949999988 : f32, reduction_dim = 0 : i64, reduction_input_size_override = -1 : i64, top_k = 3 : i64}} : (tensor<40x2xf32>, tensor<40x2xi32>, tensor<f32>, tensor<i32>) -> (tensor<3x2xf32>, tensor<3x2xi32>)
    %38 = stablehlo.dot_general %arg12, %arg12, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT], algorithm = <lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false> : (tensor<2xf32>, tensor<2xf32>) -> tensor<f32>
    return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %22, %23, %24, %26, %25, %27, %28, %29, %30, %31#0, %31#1, %32, %33, %35#0, %35#1, %37#0, %37#1, %38 : tensor<5x3x2xf32>, tensor<2xf32>, tensor<2x3x5xf32>, tensor<3xf32>, tensor<4x2xf32>, tensor<f32>, tensor<2x3x5x2xf32>, tensor<2x2x5x4x2xf32>, tensor<2x1x3xf32>, tensor<2x4x3xf32>, tensor<4x3xui32>, tensor<3x2xf32>, tensor<2xf32>, tensor<6x2xf32>, tensor<6x4xf32>, tensor<3x4x2xf32>, tensor<2x6x5xf32>, tensor<3x2x4x5xf32>, tensor<3x4x5xf32>, tensor<3x2x4x5xf32>, tensor<6xf32>, tensor<6xf32>, tensor<99xf32>, tensor<5xui32>, tensor<3x2xf32>, tensor<3x2xi32>, tensor<3x2xf32>, tensor<3x2xi32>, tensor<f32>
  }
  func.func private @spelled(%arg0: tensor<2x3x4xf32>, %arg1: tensor<4x5xf32>) -> tensor<5x3x2xf32> {
    %0 = stablehlo.einsum %arg0, %arg1, config = "abc,cd->dba" : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<5x3x2xf32>
    return %0 : tensor<5x3x2xf32>
  }
  func.func private @spelled_0(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4xf32>) -> tensor<2xf32> {
    %0 = stablehlo.einsum %arg0, %arg1, config = "...ab,...b->..." : (tensor<2x3x4xf32>, tensor<2x4xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @spelled_1(%arg0: tensor<3x1x4xf32>, %arg1: tensor<2x1x5x4xf32>) -> tensor<2x3x5xf32> {
    %0 = stablehlo.einsum %arg0, %arg1, config = "...a,...a->..." : (tensor<3x1x4xf32>, tensor<2x1x5x4xf32>) -> tensor<2x3x5xf32>
    return %0 : tensor<2x3x5xf32>
  }
  func.func private @spelled_2(%arg0: tensor<3x3x2xf32>, %arg1: tensor<2xf32>) -> tensor<3xf32> {
    %0 = stablehlo.einsum %arg0, %arg1, config = "aab,b->a" : (tensor<3x3x2xf32>, tensor<2xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
  func.func private @spelled_3(%arg0: tensor<2x3x4xf32>) -> tensor<4x2xf32> {
    %0 = stablehlo.unary_einsum %arg0, config = "abc->ca" : (tensor<2x3x4xf32>) -> tensor<4x2xf32>
    return %0 : tensor<4x2xf32>
  }
  func.func private @spelled_4(%arg0: tensor<3x3xf32>) -> tensor<f32> {
    %0 = stablehlo.unary_einsum %arg0, config = "aa->" : (tensor<3x3xf32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func private @spelled_5(%arg0: tensor<2x3x4x2xf32>, %arg1: tensor<2x5xi32>) -> tensor<2x3x5x2xf32> {
    %0 = "stablehlo.torch_index_select"(%arg0, %arg1) <{batch_dims = 1 : i64, dim = 2 : i64}> : (tensor<2x3x4x2xf32>, tensor<2x5xi32>) -> tensor<2x3x5x2xf32>
    return %0 : tensor<2x3x5x2xf32>
  }
  func.func private @spelled_6(%arg0: tensor<2x3x4x2xf32>, %arg1: tensor<2x5xi32>) -> tensor<2x2x5x4x2xf32> {
    %0 = "stablehlo.torch_index_select"(%arg0, %arg1) <{batch_dims = 0 : i64, dim = 1 : i64}> : (tensor<2x3x4x2xf32>, tensor<2x5xi32>) -> tensor<2x2x5x4x2xf32>
    return %0 : tensor<2x2x5x4x2xf32>
  }
  func.func private @spelled_7(%arg0: tensor<2xf32>, %arg1: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
    %0 = chlo.broadcast_subtract %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2xf32>, tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
    return %0 : tensor<2x1x3xf32>
  }
  func.func private @spelled_8(%arg0: tensor<2x1x3xf32>, %arg1: tensor<4x1xf32>) -> tensor<2x4x3xf32> {
    %0 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<2x1x3xf32>, tensor<4x1xf32>) -> tensor<2x4x3xf32>
    return %0 : tensor<2x4x3xf32>
  }
  func.func private @spelled_9(%arg0: tensor<4x1xui32>, %arg1: tensor<3xui32>) -> tensor<4x3xui32> {
    %0 = chlo.broadcast_divide %arg0, %arg1 : (tensor<4x1xui32>, tensor<3xui32>) -> tensor<4x3xui32>
    return %0 : tensor<4x3xui32>
  }
  func.func private @spelled_10(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> tensor<2xi1> {
    %0 = chlo.broadcast_compare %arg0, %arg1 {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
    return %0 : tensor<2xi1>
  }
  func.func private @spelled_11(%arg0: tensor<2xi1>, %arg1: tensor<3x1xf32>, %arg2: tensor<f32>) -> tensor<3x2xf32> {
    %0 = chlo.broadcast_select %arg0, %arg1, %arg2 : (tensor<2xi1>, tensor<3x1xf32>, tensor<f32>) -> tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
  func.func private @spelled_12(%arg0: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "chlo.constant_like"(%arg0) <{value = 2.500000e+00 : f32}> : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func private @spelled_13(%arg0: tensor<6xf32>, %arg1: tensor<6xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
    %0 = stablehlo.complex %arg0, %arg1 : tensor<6xcomplex<f32>>
    %1 = chlo._asin_acos_kernel %0 : tensor<6xcomplex<f32>> -> tensor<6xcomplex<f32>>
    %2 = stablehlo.real %1 : (tensor<6xcomplex<f32>>) -> tensor<6xf32>
    %3 = stablehlo.imag %1 : (tensor<6xcomplex<f32>>) -> tensor<6xf32>
    return %2, %3 : tensor<6xf32>, tensor<6xf32>
  }
  func.func private @spelled_14(%arg0: tensor<99xf32>) -> tensor<99xf32> {
    %0 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<99xf32>
    return %0 : tensor<99xf32>
  }
  func.func private @spelled_15(%arg0: tensor<2xui64>) -> tensor<5xui32> {
    %output_state, %output = stablehlo.rng_bit_generator %arg0, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<5xf32>)
    %0 = stablehlo.bitcast_convert %output : (tensor<5xf32>) -> tensor<5xui32>
    return %0 : tensor<5xui32>
  }
}
