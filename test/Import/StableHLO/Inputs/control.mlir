module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  sdy.mesh @mesh = <["a"=1]> {stablehlo.mesh = {axes = [{name = "a", size = 1 : i64}]}}
  func.func public @main(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<ui32>) -> (tensor<4xf32> {jax.result_info = "result[0]"}, tensor<f32> {jax.result_info = "result[1]"}, tensor<4xf32> {jax.result_info = "result[2]"}, tensor<f32> {jax.result_info = "result[3][0]"}, tensor<4x4xf32> {jax.result_info = "result[3][1]"}, tensor<ui32> {jax.result_info = "result[4][0]"}, tensor<i64> {jax.result_info = "result[4][1]"}, tensor<4xf32> {jax.result_info = "result[5]"}, tensor<4xf32> {jax.result_info = "result[6]"}, tensor<4xf32> {jax.result_info = "result[7]"}, tensor<4xf32> {jax.result_info = "result[8][0]"}, tensor<4xf32> {jax.result_info = "result[8][1]"}, tensor<i32> {jax.result_info = "result[8][2]"}) {
    %c = stablehlo.constant dense<0> : tensor<i32>
    %0 = stablehlo.compare GT, %arg1, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %1 = stablehlo.convert %0 : (tensor<i1>) -> tensor<i32>
    %2 = "stablehlo.case"(%1) ({
      %29 = stablehlo.cosine %arg0 : tensor<4xf32>
      stablehlo.return %29 : tensor<4xf32>
    }, {
      %29 = stablehlo.sine %arg0 : tensor<4xf32>
      stablehlo.return %29 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %c_1 = stablehlo.constant dense<2> : tensor<i32>
    %3 = stablehlo.clamp %c_0, %arg1, %c_1 : tensor<i32>
    %4 = "stablehlo.case"(%3) ({
      %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %29 = stablehlo.reduce(%arg0 init: %cst_7) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %29 : tensor<f32>
    }, {
      %cst_7 = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %29 = stablehlo.reduce(%arg0 init: %cst_7) applies stablehlo.maximum across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %29 : tensor<f32>
    }, {
      %cst_7 = stablehlo.constant dense<0x7F800000> : tensor<f32>
      %29 = stablehlo.reduce(%arg0 init: %cst_7) applies stablehlo.minimum across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
      stablehlo.return %29 : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %5:4 = stablehlo.while(%iterArg = %arg0, %iterArg_7 = %c_2, %iterArg_8 = %arg1, %iterArg_9 = %arg0) : tensor<4xf32>, tensor<i32>, tensor<i32>, tensor<4xf32>
    cond {
      %29 = stablehlo.compare LT, %iterArg_7, %iterArg_8, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %29 : tensor<i1>
    } do {
      %c_10 = stablehlo.constant dense<1> : tensor<i32>
      %29 = stablehlo.add %iterArg_7, %c_10 : tensor<i32>
      %30 = stablehlo.multiply %iterArg_9, %iterArg : tensor<4xf32>
      %31 = stablehlo.convert %iterArg_7 : (tensor<i32>) -> tensor<f32>
      %32 = stablehlo.broadcast_in_dim %31, dims = [] : (tensor<f32>) -> tensor<4xf32>
      %33 = stablehlo.add %30, %32 : tensor<4xf32>
      stablehlo.return %iterArg, %29, %iterArg_8, %33 : tensor<4xf32>, tensor<i32>, tensor<i32>, tensor<4xf32>
    }
    %6 = stablehlo.slice %arg0 [0:1] : (tensor<4xf32>) -> tensor<1xf32>
    %7 = stablehlo.reshape %6 : (tensor<1xf32>) -> tensor<f32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %c_3 = stablehlo.constant dense<0> : tensor<i64>
    %9:5 = stablehlo.while(%iterArg = %arg0, %iterArg_7 = %arg0, %iterArg_8 = %c_3, %iterArg_9 = %7, %iterArg_10 = %8) : tensor<4xf32>, tensor<4xf32>, tensor<i64>, tensor<f32>, tensor<4x4xf32>
    cond {
      %c_11 = stablehlo.constant dense<4> : tensor<i64>
      %29 = stablehlo.compare LT, %iterArg_8, %c_11, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %29 : tensor<i1>
    } do {
      %c_11 = stablehlo.constant dense<4> : tensor<i64>
      %29 = stablehlo.subtract %c_11, %iterArg_8 : tensor<i64>
      %c_12 = stablehlo.constant dense<1> : tensor<i64>
      %30 = stablehlo.subtract %29, %c_12 : tensor<i64>
      %31 = func.call @dynamic_index_in_dim(%iterArg, %30) : (tensor<4xf32>, tensor<i64>) -> tensor<f32>
      %32 = stablehlo.add %iterArg_9, %31 : tensor<f32>
      %33 = stablehlo.broadcast_in_dim %iterArg_9, dims = [] : (tensor<f32>) -> tensor<4xf32>
      %34 = stablehlo.multiply %33, %iterArg_7 : tensor<4xf32>
      %35 = func.call @dynamic_update_index_in_dim(%iterArg_10, %34, %30) : (tensor<4x4xf32>, tensor<4xf32>, tensor<i64>) -> tensor<4x4xf32>
      %c_13 = stablehlo.constant dense<1> : tensor<i64>
      %36 = stablehlo.add %iterArg_8, %c_13 : tensor<i64>
      stablehlo.return %iterArg, %iterArg_7, %36, %32, %35 : tensor<4xf32>, tensor<4xf32>, tensor<i64>, tensor<f32>, tensor<4x4xf32>
    }
    %c_4 = stablehlo.constant dense<0> : tensor<i64>
    %10:2 = stablehlo.while(%iterArg = %arg2, %iterArg_7 = %c_4) : tensor<ui32>, tensor<i64>
    cond {
      %c_8 = stablehlo.constant dense<1> : tensor<ui32>
      %29 = stablehlo.compare NE, %iterArg, %c_8, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      stablehlo.return %29 : tensor<i1>
    } do {
      %c_8 = stablehlo.constant dense<2> : tensor<i64>
      %29 = func.call @remainder(%iterArg, %c_8) : (tensor<ui32>, tensor<i64>) -> tensor<ui32>
      %c_9 = stablehlo.constant dense<0> : tensor<ui32>
      %30 = stablehlo.compare EQ, %29, %c_9, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
      %31 = stablehlo.convert %30 : (tensor<i1>) -> tensor<i32>
      %32 = "stablehlo.case"(%31) ({
        %c_11 = stablehlo.constant dense<3> : tensor<ui32>
        %34 = stablehlo.multiply %c_11, %iterArg : tensor<ui32>
        %c_12 = stablehlo.constant dense<1> : tensor<ui32>
        %35 = stablehlo.add %34, %c_12 : tensor<ui32>
        stablehlo.return %35 : tensor<ui32>
      }, {
        %c_11 = stablehlo.constant dense<2> : tensor<i64>
        %34 = func.call @floor_divide(%iterArg, %c_11) : (tensor<ui32>, tensor<i64>) -> tensor<ui32>
        stablehlo.return %34 : tensor<ui32>
      }) : (tensor<i32>) -> tensor<ui32>
      %c_10 = stablehlo.constant dense<1> : tensor<i64>
      %33 = stablehlo.add %iterArg_7, %c_10 : tensor<i64>
      stablehlo.return %32, %33 : tensor<ui32>, tensor<i64>
    }
    %11 = stablehlo.composite "test.scale" %arg0 {composite_attributes = {by = 2.000000e+00 : f64}, decomposition = @test.scale} : (tensor<4xf32>) -> tensor<4xf32>
    %12 = stablehlo.optimization_barrier %arg0 : tensor<4xf32>
    %13 = sdy.sharding_constraint %arg0 <@mesh, [{"a"}]> : tensor<4xf32>
    %14 = "stablehlo.collective_permute"(%13) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, source_target_pairs = dense<0> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
    %c_5 = stablehlo.constant dense<1> : tensor<ui32>
    %c_6 = stablehlo.constant dense<1> : tensor<ui32>
    %15 = stablehlo.partition_id : tensor<ui32>
    %16 = stablehlo.divide %15, %c_5 : tensor<ui32>
    %17 = stablehlo.remainder %16, %c_6 : tensor<ui32>
    %18 = stablehlo.convert %17 : (tensor<ui32>) -> tensor<i32>
    %19 = stablehlo.convert %18 : (tensor<i32>) -> tensor<f32>
    %20 = stablehlo.broadcast_in_dim %19, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %21 = stablehlo.add %14, %20 : tensor<4xf32>
    %22 = "stablehlo.all_reduce"(%21) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<0> : tensor<1x1xi64>, use_global_device_ids}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %29 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %29 : tensor<f32>
    }) : (tensor<4xf32>) -> tensor<4xf32>
    %23 = stablehlo.broadcast_in_dim %13, dims = [1] : (tensor<4xf32>) -> tensor<1x4xf32>
    %24 = "stablehlo.all_gather"(%23) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<0> : tensor<1x1xi64>, use_global_device_ids}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
    %25 = "stablehlo.reduce_scatter"(%24) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<0> : tensor<1x1xi64>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %29 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %29 : tensor<f32>
    }) : (tensor<1x4xf32>) -> tensor<1x4xf32>
    %26 = stablehlo.reshape %25 : (tensor<1x4xf32>) -> tensor<4xf32>
    %27 = stablehlo.add %22, %26 : tensor<4xf32>
    %28:3 = call @spelled(%arg0, %arg1) : (tensor<4xf32>, tensor<i32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<i32>)
    return %2, %4, %5#3, %9#3, %9#4, %10#0, %10#1, %11, %12, %27, %28#0, %28#1, %28#2 : tensor<4xf32>, tensor<f32>, tensor<4xf32>, tensor<f32>, tensor<4x4xf32>, tensor<ui32>, tensor<i64>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<i32>
  }
  func.func private @dynamic_index_in_dim(%arg0: tensor<4xf32>, %arg1: tensor<i64>) -> tensor<f32> {
    %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [1] : (tensor<4xf32>, tensor<i64>) -> tensor<1xf32>
    %1 = stablehlo.reshape %0 : (tensor<1xf32>) -> tensor<f32>
    return %1 : tensor<f32>
  }
  func.func private @dynamic_update_index_in_dim(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<i64>) -> tensor<4x4xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<4xf32>) -> tensor<1x4xf32>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2, %c : (tensor<4x4xf32>, tensor<1x4xf32>, tensor<i64>, tensor<i64>) -> tensor<4x4xf32>
    return %1 : tensor<4x4xf32>
  }
  func.func private @remainder(%arg0: tensor<ui32>, %arg1: tensor<i64>) -> tensor<ui32> {
    %0 = stablehlo.convert %arg1 : (tensor<i64>) -> tensor<ui32>
    %c = stablehlo.constant dense<0> : tensor<ui32>
    %1 = stablehlo.compare EQ, %0, %c, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %c_0 = stablehlo.constant dense<1> : tensor<ui32>
    %2 = call @_where(%1, %c_0, %0) : (tensor<i1>, tensor<ui32>, tensor<ui32>) -> tensor<ui32>
    %3 = stablehlo.remainder %arg0, %2 : tensor<ui32>
    %c_1 = stablehlo.constant dense<0> : tensor<ui32>
    %4 = stablehlo.compare NE, %3, %c_1, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %c_2 = stablehlo.constant dense<0> : tensor<ui32>
    %5 = stablehlo.compare LT, %3, %c_2, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %c_3 = stablehlo.constant dense<0> : tensor<ui32>
    %6 = stablehlo.compare LT, %2, %c_3, UNSIGNED : (tensor<ui32>, tensor<ui32>) -> tensor<i1>
    %7 = stablehlo.compare NE, %5, %6, UNSIGNED : (tensor<i1>, tensor<i1>) -> tensor<i1>
    %8 = stablehlo.and %7, %4 : tensor<i1>
    %9 = stablehlo.add %3, %2 : tensor<ui32>
    %10 = stablehlo.select %8, %9, %3 : tensor<i1>, tensor<ui32>
    return %10 : tensor<ui32>
  }
  func.func private @_where(%arg0: tensor<i1>, %arg1: tensor<ui32>, %arg2: tensor<ui32>) -> tensor<ui32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<ui32>
    return %0 : tensor<ui32>
  }
  func.func private @floor_divide(%arg0: tensor<ui32>, %arg1: tensor<i64>) -> tensor<ui32> {
    %0 = stablehlo.convert %arg1 : (tensor<i64>) -> tensor<ui32>
    %1 = stablehlo.divide %arg0, %0 : tensor<ui32>
    return %1 : tensor<ui32>
  }
  func.func private @test.scale(%arg0: tensor<4xf32>) -> tensor<4xf32> {
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %1 = stablehlo.multiply %arg0, %0 : tensor<4xf32>
    return %1 : tensor<4xf32>
  }
  func.func private @pack(%arg0: tensor<4xf32>, %arg1: tensor<i32>) -> tuple<tensor<4xf32>, tuple<tensor<i32>>> {
    %0 = stablehlo.tuple %arg1 : tuple<tensor<i32>>
    %1 = stablehlo.tuple %arg0, %0 : tuple<tensor<4xf32>, tuple<tensor<i32>>>
    return %1 : tuple<tensor<4xf32>, tuple<tensor<i32>>>
  }
  func.func private @spelled(%arg0: tensor<4xf32>, %arg1: tensor<i32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<i32>) {
    %0 = "stablehlo.case"(%arg1) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      %9 = stablehlo.negate %arg0 : tensor<4xf32>
      stablehlo.return %9 : tensor<4xf32>
    }, {
      %9 = stablehlo.add %arg0, %arg0 : tensor<4xf32>
      stablehlo.return %9 : tensor<4xf32>
    }) : (tensor<i32>) -> tensor<4xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.compare GT, %arg1, %c : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = "stablehlo.if"(%1) ({
      stablehlo.return %arg0 : tensor<4xf32>
    }, {
      stablehlo.return %0 : tensor<4xf32>
    }) : (tensor<i1>) -> tensor<4xf32>
    %3 = call @pack(%2, %arg1) : (tensor<4xf32>, tensor<i32>) -> tuple<tensor<4xf32>, tuple<tensor<i32>>>
    %4 = stablehlo.create_token : !stablehlo.token
    %5 = stablehlo.after_all %4, %4 : !stablehlo.token
    %6 = stablehlo.get_tuple_element %3[0] : (tuple<tensor<4xf32>, tuple<tensor<i32>>>) -> tensor<4xf32>
    %7 = stablehlo.get_tuple_element %3[1] : (tuple<tensor<4xf32>, tuple<tensor<i32>>>) -> tuple<tensor<i32>>
    %8 = stablehlo.get_tuple_element %7[0] : (tuple<tensor<i32>>) -> tensor<i32>
    return %0, %6, %8 : tensor<4xf32>, tensor<4xf32>, tensor<i32>
  }
}
