#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1) -> (d0, 0)>
#map3 = affine_map<(d0) -> (d0)>
#map4 = affine_map<(d0) -> ()>
#map5 = affine_map<() -> ()>
#map6 = affine_map<(d0, d1) -> ()>
#map7 = affine_map<(d0) -> (d0, 0)>
module {
  func.func @main(%arg0: tensor<3x4xf32>, %arg1: tensor<1x3xf32>, %arg2: tensor<1xi64>) -> tensor<3x4xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1x4xf32>
    %cst_0 = arith.constant 0xFF800000 : f32
    %c4 = arith.constant 4 : index
    %cst_1 = arith.constant dense<0.000000e+00> : tensor<f32>
    %cst_2 = arith.constant dense<1.000000e+00> : tensor<f32>
    %c-100_i64 = arith.constant -100 : i64
    %c0_i64 = arith.constant 0 : i64
    %cst_3 = arith.constant 0.000000e+00 : f32
    %c0 = arith.constant 0 : index
    %cst_4 = arith.constant -1.000000e+00 : f32
    %cst_5 = arith.constant dense<0> : tensor<i64>
    %0 = tensor.empty() : tensor<1x4xf32>
    %1 = linalg.fill ins(%cst_3 : f32) outs(%0 : tensor<1x4xf32>) -> tensor<1x4xf32>
    %2 = linalg.matmul ins(%arg1, %arg0 : tensor<1x3xf32>, tensor<3x4xf32>) outs(%1 : tensor<1x4xf32>) -> tensor<1x4xf32>
    %3 = tensor.empty() : tensor<1xi64>
    %4 = linalg.fill ins(%c0_i64 : i64) outs(%3 : tensor<1xi64>) -> tensor<1xi64>
    %5 = tensor.empty() : tensor<1xf32>
    %6 = linalg.fill ins(%cst_0 : f32) outs(%5 : tensor<1xf32>) -> tensor<1xf32>
    %7:2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%2 : tensor<1x4xf32>) outs(%6, %4 : tensor<1xf32>, tensor<1xi64>) {
    ^bb0(%in: f32, %out: f32, %out_9: i64):
      %45 = linalg.index 1 : index
      %46 = arith.index_cast %45 : index to i64
      %47 = arith.maximumf %in, %out : f32
      %48 = arith.cmpf ogt, %in, %out : f32
      %49 = arith.select %48, %46, %out_9 : i64
      linalg.yield %47, %49 : f32, i64
    } -> (tensor<1xf32>, tensor<1xi64>)
    %expanded = tensor.expand_shape %7#0 [[0, 1]] output_shape [1, 1] : tensor<1xf32> into tensor<1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%2, %expanded : tensor<1x4xf32>, tensor<1x1xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.subf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %9 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%8 : tensor<1x4xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %45 = math.exp %in : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %10 = tensor.empty() : tensor<1x1xf32>
    %11 = linalg.fill ins(%cst_3 : f32) outs(%10 : tensor<1x1xf32>) -> tensor<1x1xf32>
    %12 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["parallel", "reduction"]} ins(%9 : tensor<1x4xf32>) outs(%11 : tensor<1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %45 = arith.addf %in, %out : f32
      linalg.yield %45 : f32
    } -> tensor<1x1xf32>
    %13 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%12 : tensor<1x1xf32>) outs(%10 : tensor<1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %45 = math.log %in : f32
      linalg.yield %45 : f32
    } -> tensor<1x1xf32>
    %14 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%8, %13 : tensor<1x4xf32>, tensor<1x1xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.subf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %15 = tensor.empty() : tensor<1xi1>
    %16 = linalg.generic {indexing_maps = [#map3, #map3], iterator_types = ["parallel"]} ins(%arg2 : tensor<1xi64>) outs(%15 : tensor<1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %45 = arith.cmpi ne, %in, %c-100_i64 : i64
      linalg.yield %45 : i1
    } -> tensor<1xi1>
    %17 = linalg.generic {indexing_maps = [#map3, #map3, #map4, #map3], iterator_types = ["parallel"]} ins(%16, %arg2, %cst_5 : tensor<1xi1>, tensor<1xi64>, tensor<i64>) outs(%3 : tensor<1xi64>) {
    ^bb0(%in: i1, %in_9: i64, %in_10: i64, %out: i64):
      %45 = arith.select %in, %in_9, %in_10 : i64
      linalg.yield %45 : i64
    } -> tensor<1xi64>
    %expanded_6 = tensor.expand_shape %17 [[0, 1]] output_shape [1, 1] : tensor<1xi64> into tensor<1x1xi64>
    %18 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_6 : tensor<1x1xi64>) outs(%11 : tensor<1x1xf32>) {
    ^bb0(%in: i64, %out: f32):
      %45 = arith.index_cast %in : i64 to index
      %46 = arith.cmpi slt, %45, %c4 : index
      cf.assert %46, "index must be smaller than dim size"
      %47 = arith.cmpi sge, %in, %c0_i64 : i64
      cf.assert %47, "index must be larger or equal to 0"
      %extracted = tensor.extract %14[%c0, %45] : tensor<1x4xf32>
      linalg.yield %extracted : f32
    } -> tensor<1x1xf32>
    %19 = tensor.empty() : tensor<i64>
    %20 = linalg.fill ins(%c0_i64 : i64) outs(%19 : tensor<i64>) -> tensor<i64>
    %21 = linalg.generic {indexing_maps = [#map3, #map4], iterator_types = ["reduction"]} ins(%16 : tensor<1xi1>) outs(%20 : tensor<i64>) {
    ^bb0(%in: i1, %out: i64):
      %45 = arith.extui %in : i1 to i64
      %46 = arith.addi %45, %out : i64
      linalg.yield %46 : i64
    } -> tensor<i64>
    %22 = tensor.empty() : tensor<f32>
    %23 = linalg.generic {indexing_maps = [#map5, #map5], iterator_types = []} ins(%21 : tensor<i64>) outs(%22 : tensor<f32>) {
    ^bb0(%in: i64, %out: f32):
      %45 = arith.sitofp %in : i64 to f32
      linalg.yield %45 : f32
    } -> tensor<f32>
    %24 = linalg.generic {indexing_maps = [#map5, #map5, #map5], iterator_types = []} ins(%cst_2, %23 : tensor<f32>, tensor<f32>) outs(%22 : tensor<f32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.divf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<f32>
    %expanded_7 = tensor.expand_shape %arg2 [[0, 1]] output_shape [1, 1] : tensor<1xi64> into tensor<1x1xi64>
    %25 = tensor.empty() : tensor<1x1xi1>
    %26 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%expanded_7 : tensor<1x1xi64>) outs(%25 : tensor<1x1xi1>) {
    ^bb0(%in: i64, %out: i1):
      %45 = arith.cmpi ne, %in, %c-100_i64 : i64
      linalg.yield %45 : i1
    } -> tensor<1x1xi1>
    %27 = tensor.empty() : tensor<1x1xi64>
    %28 = linalg.generic {indexing_maps = [#map, #map, #map6, #map], iterator_types = ["parallel", "parallel"]} ins(%26, %expanded_7, %cst_5 : tensor<1x1xi1>, tensor<1x1xi64>, tensor<i64>) outs(%27 : tensor<1x1xi64>) {
    ^bb0(%in: i1, %in_9: i64, %in_10: i64, %out: i64):
      %45 = arith.select %in, %in_9, %in_10 : i64
      linalg.yield %45 : i64
    } -> tensor<1x1xi64>
    %29 = linalg.fill ins(%c0_i64 : i64) outs(%27 : tensor<1x1xi64>) -> tensor<1x1xi64>
    %30 = linalg.fill ins(%cst_3 : f32) outs(%5 : tensor<1xf32>) -> tensor<1xf32>
    %31:3 = linalg.generic {indexing_maps = [#map7, #map7, #map3], iterator_types = ["parallel"]} outs(%29, %29, %30 : tensor<1x1xi64>, tensor<1x1xi64>, tensor<1xf32>) {
    ^bb0(%out: i64, %out_9: i64, %out_10: f32):
      %extracted = tensor.extract %28[%c0, %c0] : tensor<1x1xi64>
      linalg.yield %c0_i64, %extracted, %cst_4 : i64, i64, f32
    } -> (tensor<1x1xi64>, tensor<1x1xi64>, tensor<1xf32>)
    %32 = tensor.empty() : tensor<1x2xi64>
    %33 = linalg.fill ins(%c0_i64 : i64) outs(%32 : tensor<1x2xi64>) -> tensor<1x2xi64>
    %inserted_slice = tensor.insert_slice %31#0 into %33[0, 0] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<1x2xi64>
    %inserted_slice_8 = tensor.insert_slice %31#1 into %inserted_slice[0, 1] [1, 1] [1, 1] : tensor<1x1xi64> into tensor<1x2xi64>
    %34 = tm_tensor.scatter {dimension_map = array<i64: 0, 1>} unique_indices(false) ins(%31#2, %inserted_slice_8 : tensor<1xf32>, tensor<1x2xi64>) outs(%cst : tensor<1x4xf32>) {
    ^bb0(%arg3: f32, %arg4: f32):
      tm_tensor.yield %arg3 : f32
    } -> tensor<1x4xf32>
    %35 = linalg.generic {indexing_maps = [#map, #map6, #map6, #map], iterator_types = ["parallel", "parallel"]} ins(%26, %24, %cst_1 : tensor<1x1xi1>, tensor<f32>, tensor<f32>) outs(%10 : tensor<1x1xf32>) {
    ^bb0(%in: i1, %in_9: f32, %in_10: f32, %out: f32):
      %45 = arith.select %in, %in_9, %in_10 : f32
      linalg.yield %45 : f32
    } -> tensor<1x1xf32>
    %36 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%34, %35 : tensor<1x4xf32>, tensor<1x1xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.mulf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %37 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%14 : tensor<1x4xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %out: f32):
      %45 = math.exp %in : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %38 = linalg.generic {indexing_maps = [#map, #map2], iterator_types = ["parallel", "reduction"]} ins(%36 : tensor<1x4xf32>) outs(%11 : tensor<1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %45 = arith.addf %in, %out : f32
      linalg.yield %45 : f32
    } -> tensor<1x1xf32>
    %39 = linalg.generic {indexing_maps = [#map, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%37, %38 : tensor<1x4xf32>, tensor<1x1xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.mulf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %40 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%36, %39 : tensor<1x4xf32>, tensor<1x4xf32>) outs(%0 : tensor<1x4xf32>) {
    ^bb0(%in: f32, %in_9: f32, %out: f32):
      %45 = arith.subf %in, %in_9 : f32
      linalg.yield %45 : f32
    } -> tensor<1x4xf32>
    %41 = tensor.empty() : tensor<3x1xf32>
    %transposed = linalg.transpose ins(%arg1 : tensor<1x3xf32>) outs(%41 : tensor<3x1xf32>) permutation = [1, 0] 
    %42 = tensor.empty() : tensor<3x4xf32>
    %43 = linalg.fill ins(%cst_3 : f32) outs(%42 : tensor<3x4xf32>) -> tensor<3x4xf32>
    %44 = linalg.matmul ins(%transposed, %40 : tensor<3x1xf32>, tensor<1x4xf32>) outs(%43 : tensor<3x4xf32>) -> tensor<3x4xf32>
    return %44 : tensor<3x4xf32>
  }
}

