module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<3x4x5xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<ui64>, %arg4: tensor<ui8>) -> (tensor<5x3x2x2xf32> {jax.result_info = "result[0]"}, tensor<2x3x2xf32> {jax.result_info = "result[1]"}, tensor<2x2x2xf32> {jax.result_info = "result[2][0]"}, tensor<f32> {jax.result_info = "result[2][1]"}, tensor<3x0x5xf32> {jax.result_info = "result[2][2]"}, tensor<3x4x5xf32> {jax.result_info = "result[2][3]"}, tensor<3x6x5xf32> {jax.result_info = "result[3]"}, tensor<3xf32> {jax.result_info = "result[4]"}, tensor<2x3xf32> {jax.result_info = "result[5][0]"}, tensor<2x3xf32> {jax.result_info = "result[5][1]"}, tensor<5x8xf32> {jax.result_info = "result[6]"}, tensor<5x14xf32> {jax.result_info = "result[7]"}, tensor<5x6xf32> {jax.result_info = "result[8]"}, tensor<5x2xf32> {jax.result_info = "result[9]"}, tensor<5x1xf32> {jax.result_info = "result[10]"}, tensor<2x5xf32> {jax.result_info = "result[11]"}, tensor<2x3xf32> {jax.result_info = "result[12][0]"}, tensor<1x1xf32> {jax.result_info = "result[12][1]"}, tensor<4x5xf32> {jax.result_info = "result[13]"}, tensor<4x5xf32> {jax.result_info = "result[14]"}, tensor<2x3xf32> {jax.result_info = "result[15][0]"}, tensor<1x1xf32> {jax.result_info = "result[15][1]"}, tensor<4x5xf32> {jax.result_info = "result[16]"}, tensor<4x5xf32> {jax.result_info = "result[17]"}, tensor<2x3xf32> {jax.result_info = "result[18][0]"}, tensor<1x1xf32> {jax.result_info = "result[18][1]"}, tensor<4x5xf32> {jax.result_info = "result[19]"}, tensor<4x5xf32> {jax.result_info = "result[20]"}, tensor<2x3x4x5xf32> {jax.result_info = "result[21][0]"}, tensor<5x2x4x3xf32> {jax.result_info = "result[21][1]"}, tensor<i32> {jax.result_info = "result[21][2]"}, tensor<3x4x5xf32> {jax.result_info = "result[21][3]"}) {
    %0 = stablehlo.transpose %arg0, dims = [2, 0, 1] : (tensor<3x4x5xf32>) -> tensor<5x3x4xf32>
    %1 = stablehlo.reshape %0 : (tensor<5x3x4xf32>) -> tensor<15x4xf32>
    %2 = stablehlo.reshape %1 : (tensor<15x4xf32>) -> tensor<5x3x2x2xf32>
    %3 = stablehlo.slice %arg0 [0:3, 0:1, 0:1] : (tensor<3x4x5xf32>) -> tensor<3x1x1xf32>
    %4 = stablehlo.reshape %3 : (tensor<3x1x1xf32>) -> tensor<3x1xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [1, 2] : (tensor<3x1xf32>) -> tensor<2x3x2xf32>
    %6 = stablehlo.slice %arg0 [1:3, 0:4:3, 1:5:2] : (tensor<3x4x5xf32>) -> tensor<2x2x2xf32>
    %7 = stablehlo.slice %arg0 [2:3, 1:2, 3:4] : (tensor<3x4x5xf32>) -> tensor<1x1x1xf32>
    %8 = stablehlo.reshape %7 : (tensor<1x1x1xf32>) -> tensor<f32>
    %9 = stablehlo.slice %arg0 [0:3, 2:2, 0:5] : (tensor<3x4x5xf32>) -> tensor<3x0x5xf32>
    %10 = stablehlo.reverse %arg0, dims = [0, 2] : tensor<3x4x5xf32>
    %11 = stablehlo.slice %arg0 [0:3, 0:0, 0:5] : (tensor<3x4x5xf32>) -> tensor<3x0x5xf32>
    %12 = stablehlo.slice %arg0 [0:3, 0:2, 0:5] : (tensor<3x4x5xf32>) -> tensor<3x2x5xf32>
    %13 = stablehlo.negate %12 : tensor<3x2x5xf32>
    %14 = stablehlo.concatenate %arg0, %11, %13, dim = 1 : (tensor<3x4x5xf32>, tensor<3x0x5xf32>, tensor<3x2x5xf32>) -> tensor<3x6x5xf32>
    %15 = stablehlo.slice %arg0 [0:1, 0:1, 0:1] : (tensor<3x4x5xf32>) -> tensor<1x1x1xf32>
    %16 = stablehlo.reshape %15 : (tensor<1x1x1xf32>) -> tensor<f32>
    %17 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %18 = stablehlo.broadcast_in_dim %16, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %19 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %20 = stablehlo.concatenate %17, %18, %19, dim = 0 : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<3xf32>
    %21 = stablehlo.iota dim = 1 : tensor<2x3xui8>
    %22 = stablehlo.convert %21 : (tensor<2x3xui8>) -> tensor<2x3xf32>
    %23 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %24 = stablehlo.multiply %23, %22 : tensor<2x3xf32>
    %25 = stablehlo.iota dim = 1 : tensor<2x3xf32>
    %26 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %27 = stablehlo.multiply %26, %25 : tensor<2x3xf32>
    %28 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %29 = stablehlo.reshape %28 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %30 = stablehlo.pad %29, %arg1, low = [1, 1], high = [0, 2], interior = [0, 0] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x8xf32>
    %31 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %32 = stablehlo.reshape %31 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %33 = stablehlo.pad %32, %arg1, low = [1, 0], high = [0, 1], interior = [0, 2] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x14xf32>
    %34 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %35 = stablehlo.reshape %34 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %36 = stablehlo.pad %35, %arg1, low = [1, -1], high = [0, -2], interior = [0, 1] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x6xf32>
    %37 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %38 = stablehlo.reshape %37 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %39 = stablehlo.pad %38, %arg1, low = [1, -6], high = [0, 3], interior = [0, 0] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x2xf32>
    %40 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %41 = stablehlo.reshape %40 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %42 = stablehlo.pad %41, %arg1, low = [1, 2], high = [0, -6], interior = [0, 0] : (tensor<4x5xf32>, tensor<f32>) -> tensor<5x1xf32>
    %43 = stablehlo.slice %arg0 [0:1, 0:0, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x0x5xf32>
    %44 = stablehlo.reshape %43 : (tensor<1x0x5xf32>) -> tensor<0x5xf32>
    %45 = stablehlo.pad %44, %arg1, low = [1, 0], high = [1, 0], interior = [1, 0] : (tensor<0x5xf32>, tensor<f32>) -> tensor<2x5xf32>
    %46 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %47 = stablehlo.reshape %46 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %48 = stablehlo.dynamic_slice %47, %arg2, %arg2, sizes = [2, 3] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x3xf32>
    %49 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %50 = stablehlo.reshape %49 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %51 = stablehlo.dynamic_slice %50, %arg2, %arg2, sizes = [1, 1] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<1x1xf32>
    %52 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %53 = stablehlo.reshape %52 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %54 = stablehlo.slice %arg0 [1:2, 0:2, 0:3] : (tensor<3x4x5xf32>) -> tensor<1x2x3xf32>
    %55 = stablehlo.reshape %54 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %56 = stablehlo.dynamic_update_slice %53, %55, %arg2, %arg2 : (tensor<4x5xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<4x5xf32>
    %57 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %58 = stablehlo.reshape %57 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %59 = stablehlo.slice %arg0 [1:2, 0:1, 0:1] : (tensor<3x4x5xf32>) -> tensor<1x1x1xf32>
    %60 = stablehlo.reshape %59 : (tensor<1x1x1xf32>) -> tensor<1x1xf32>
    %61 = stablehlo.dynamic_update_slice %58, %60, %arg2, %arg2 : (tensor<4x5xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<4x5xf32>
    %62 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %63 = stablehlo.reshape %62 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %64 = stablehlo.dynamic_slice %63, %arg3, %arg3, sizes = [2, 3] : (tensor<4x5xf32>, tensor<ui64>, tensor<ui64>) -> tensor<2x3xf32>
    %65 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %66 = stablehlo.reshape %65 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %67 = stablehlo.dynamic_slice %66, %arg3, %arg3, sizes = [1, 1] : (tensor<4x5xf32>, tensor<ui64>, tensor<ui64>) -> tensor<1x1xf32>
    %68 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %69 = stablehlo.reshape %68 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %70 = stablehlo.slice %arg0 [1:2, 0:2, 0:3] : (tensor<3x4x5xf32>) -> tensor<1x2x3xf32>
    %71 = stablehlo.reshape %70 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %72 = stablehlo.dynamic_update_slice %69, %71, %arg3, %arg3 : (tensor<4x5xf32>, tensor<2x3xf32>, tensor<ui64>, tensor<ui64>) -> tensor<4x5xf32>
    %73 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %74 = stablehlo.reshape %73 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %75 = stablehlo.slice %arg0 [1:2, 0:1, 0:1] : (tensor<3x4x5xf32>) -> tensor<1x1x1xf32>
    %76 = stablehlo.reshape %75 : (tensor<1x1x1xf32>) -> tensor<1x1xf32>
    %77 = stablehlo.dynamic_update_slice %74, %76, %arg3, %arg3 : (tensor<4x5xf32>, tensor<1x1xf32>, tensor<ui64>, tensor<ui64>) -> tensor<4x5xf32>
    %78 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %79 = stablehlo.reshape %78 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %80 = stablehlo.dynamic_slice %79, %arg4, %arg4, sizes = [2, 3] : (tensor<4x5xf32>, tensor<ui8>, tensor<ui8>) -> tensor<2x3xf32>
    %81 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %82 = stablehlo.reshape %81 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %83 = stablehlo.dynamic_slice %82, %arg4, %arg4, sizes = [1, 1] : (tensor<4x5xf32>, tensor<ui8>, tensor<ui8>) -> tensor<1x1xf32>
    %84 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %85 = stablehlo.reshape %84 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %86 = stablehlo.slice %arg0 [1:2, 0:2, 0:3] : (tensor<3x4x5xf32>) -> tensor<1x2x3xf32>
    %87 = stablehlo.reshape %86 : (tensor<1x2x3xf32>) -> tensor<2x3xf32>
    %88 = stablehlo.dynamic_update_slice %85, %87, %arg4, %arg4 : (tensor<4x5xf32>, tensor<2x3xf32>, tensor<ui8>, tensor<ui8>) -> tensor<4x5xf32>
    %89 = stablehlo.slice %arg0 [0:1, 0:4, 0:5] : (tensor<3x4x5xf32>) -> tensor<1x4x5xf32>
    %90 = stablehlo.reshape %89 : (tensor<1x4x5xf32>) -> tensor<4x5xf32>
    %91 = stablehlo.slice %arg0 [1:2, 0:1, 0:1] : (tensor<3x4x5xf32>) -> tensor<1x1x1xf32>
    %92 = stablehlo.reshape %91 : (tensor<1x1x1xf32>) -> tensor<1x1xf32>
    %93 = stablehlo.dynamic_update_slice %90, %92, %arg4, %arg4 : (tensor<4x5xf32>, tensor<1x1xf32>, tensor<ui8>, tensor<ui8>) -> tensor<4x5xf32>
    %94:4 = call @spelled(%arg0) : (tensor<3x4x5xf32>) -> (tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>)
    return %2, %5, %6, %8, %9, %10, %14, %20, %24, %27, %30, %33, %36, %39, %42, %45, %48, %51, %56, %61, %64, %67, %72, %77, %80, %83, %88, %93, %94#0, %94#1, %94#2, %94#3 : tensor<5x3x2x2xf32>, tensor<2x3x2xf32>, tensor<2x2x2xf32>, tensor<f32>, tensor<3x0x5xf32>, tensor<3x4x5xf32>, tensor<3x6x5xf32>, tensor<3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<5x8xf32>, tensor<5x14xf32>, tensor<5x6xf32>, tensor<5x2xf32>, tensor<5x1xf32>, tensor<2x5xf32>, tensor<2x3xf32>, tensor<1x1xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<2x3xf32>, tensor<1x1xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<2x3xf32>, tensor<1x1xf32>, tensor<4x5xf32>, tensor<4x5xf32>, tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>
  }
  func.func private @spelled(%arg0: tensor<3x4x5xf32>) -> (tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>) {
    %0 = stablehlo.broadcast %arg0, sizes = [2] : (tensor<3x4x5xf32>) -> tensor<2x3x4x5xf32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [3, 2, 0] : (tensor<3x4x5xf32>) -> tensor<5x2x4x3xf32>
    %2 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<3x4x5xf32>) -> tensor<i32>
    %3 = "stablehlo.map"(%arg0, %arg0) <{dimensions = array<i64: 0, 1, 2>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %4 = stablehlo.multiply %arg1, %arg2 : tensor<f32>
      stablehlo.return %4 : tensor<f32>
    }) : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32>
    return %0, %1, %2, %3 : tensor<2x3x4x5xf32>, tensor<5x2x4x3xf32>, tensor<i32>, tensor<3x4x5xf32>
  }
}
