#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0) -> (d0)>
#map2 = affine_map<(d0, d1) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map4 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map5 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @resnet18(%arg0: tensor<3x224x224xf32>, %arg1: tensor<64x3x7x7xf32>, %arg2: tensor<64xf32>, %arg3: tensor<64xf32>, %arg4: tensor<64xf32>, %arg5: tensor<64xf32>, %arg6: tensor<64x64x3x3xf32>, %arg7: tensor<64xf32>, %arg8: tensor<64xf32>, %arg9: tensor<64xf32>, %arg10: tensor<64xf32>, %arg11: tensor<64x64x3x3xf32>, %arg12: tensor<64xf32>, %arg13: tensor<64xf32>, %arg14: tensor<64xf32>, %arg15: tensor<64xf32>, %arg16: tensor<64x64x3x3xf32>, %arg17: tensor<64xf32>, %arg18: tensor<64xf32>, %arg19: tensor<64xf32>, %arg20: tensor<64xf32>, %arg21: tensor<64x64x3x3xf32>, %arg22: tensor<64xf32>, %arg23: tensor<64xf32>, %arg24: tensor<64xf32>, %arg25: tensor<64xf32>, %arg26: tensor<128x64x3x3xf32>, %arg27: tensor<128xf32>, %arg28: tensor<128xf32>, %arg29: tensor<128xf32>, %arg30: tensor<128xf32>, %arg31: tensor<128x128x3x3xf32>, %arg32: tensor<128xf32>, %arg33: tensor<128xf32>, %arg34: tensor<128xf32>, %arg35: tensor<128xf32>, %arg36: tensor<128x64x1x1xf32>, %arg37: tensor<128xf32>, %arg38: tensor<128xf32>, %arg39: tensor<128xf32>, %arg40: tensor<128xf32>, %arg41: tensor<128x128x3x3xf32>, %arg42: tensor<128xf32>, %arg43: tensor<128xf32>, %arg44: tensor<128xf32>, %arg45: tensor<128xf32>, %arg46: tensor<128x128x3x3xf32>, %arg47: tensor<128xf32>, %arg48: tensor<128xf32>, %arg49: tensor<128xf32>, %arg50: tensor<128xf32>, %arg51: tensor<256x128x3x3xf32>, %arg52: tensor<256xf32>, %arg53: tensor<256xf32>, %arg54: tensor<256xf32>, %arg55: tensor<256xf32>, %arg56: tensor<256x256x3x3xf32>, %arg57: tensor<256xf32>, %arg58: tensor<256xf32>, %arg59: tensor<256xf32>, %arg60: tensor<256xf32>, %arg61: tensor<256x128x1x1xf32>, %arg62: tensor<256xf32>, %arg63: tensor<256xf32>, %arg64: tensor<256xf32>, %arg65: tensor<256xf32>, %arg66: tensor<256x256x3x3xf32>, %arg67: tensor<256xf32>, %arg68: tensor<256xf32>, %arg69: tensor<256xf32>, %arg70: tensor<256xf32>, %arg71: tensor<256x256x3x3xf32>, %arg72: tensor<256xf32>, %arg73: tensor<256xf32>, %arg74: tensor<256xf32>, %arg75: tensor<256xf32>, %arg76: tensor<512x256x3x3xf32>, %arg77: tensor<512xf32>, %arg78: tensor<512xf32>, %arg79: tensor<512xf32>, %arg80: tensor<512xf32>, %arg81: tensor<512x512x3x3xf32>, %arg82: tensor<512xf32>, %arg83: tensor<512xf32>, %arg84: tensor<512xf32>, %arg85: tensor<512xf32>, %arg86: tensor<512x256x1x1xf32>, %arg87: tensor<512xf32>, %arg88: tensor<512xf32>, %arg89: tensor<512xf32>, %arg90: tensor<512xf32>, %arg91: tensor<512x512x3x3xf32>, %arg92: tensor<512xf32>, %arg93: tensor<512xf32>, %arg94: tensor<512xf32>, %arg95: tensor<512xf32>, %arg96: tensor<512x512x3x3xf32>, %arg97: tensor<512xf32>, %arg98: tensor<512xf32>, %arg99: tensor<512xf32>, %arg100: tensor<512xf32>, %arg101: tensor<1000x512xf32>, %arg102: tensor<1000xf32>) -> tensor<1000xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 0xFF800000 : f32
    %cst_1 = arith.constant 1.000000e-05 : f64
    %cst_2 = arith.constant 0.10825317547305482 : f64
    %cst_3 = arith.constant 0.15309310892394862 : f64
    %cst_4 = arith.constant 0.036084391824351608 : f64
    %cst_5 = arith.constant 0.21650635094610965 : f64
    %cst_6 = arith.constant 0.051031036307982877 : f64
    %cst_7 = arith.constant 0.30618621784789724 : f64
    %cst_8 = arith.constant 0.072168783648703216 : f64
    %cst_9 = arith.constant 0.10206207261596575 : f64
    %cst_10 = arith.constant 1.000000e-01 : f64
    %cst_11 = arith.constant 0.20203050891044214 : f64
    %cst_12 = arith.constant 1.000000e+00 : f32
    %cst_13 = arith.constant 4.900000e+01 : f32
    %0 = tensor.empty() : tensor<64x3x7x7xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg1 : tensor<64x3x7x7xf32>) outs(%0 : tensor<64x3x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_11 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64x3x7x7xf32>
    %2 = tensor.empty() : tensor<64xf32>
    %3 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg2 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %4 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%3 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %5 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg3 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg4 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg5 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%7 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %9 = tensor.empty() : tensor<64x64x3x3xf32>
    %10 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg6 : tensor<64x64x3x3xf32>) outs(%9 : tensor<64x64x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_9 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64x64x3x3xf32>
    %11 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg7 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %12 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%11 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %13 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg8 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %14 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg9 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %15 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg10 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %16 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%15 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %17 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg11 : tensor<64x64x3x3xf32>) outs(%9 : tensor<64x64x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_9 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64x64x3x3xf32>
    %18 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg12 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%18 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg13 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %21 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg14 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %22 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg15 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %23 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%22 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %24 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg16 : tensor<64x64x3x3xf32>) outs(%9 : tensor<64x64x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_9 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64x64x3x3xf32>
    %25 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg17 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %26 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%25 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %27 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg18 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %28 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg19 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %29 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg20 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %30 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%29 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %31 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg21 : tensor<64x64x3x3xf32>) outs(%9 : tensor<64x64x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_9 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64x64x3x3xf32>
    %32 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg22 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %33 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%32 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %34 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg23 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %35 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg24 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %36 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg25 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %37 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%36 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %38 = tensor.empty() : tensor<128x64x3x3xf32>
    %39 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg26 : tensor<128x64x3x3xf32>) outs(%38 : tensor<128x64x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_9 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128x64x3x3xf32>
    %40 = tensor.empty() : tensor<128xf32>
    %41 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg27 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %42 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%41 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %43 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg28 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %44 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg29 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %45 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg30 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %46 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%45 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %47 = tensor.empty() : tensor<128x128x3x3xf32>
    %48 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg31 : tensor<128x128x3x3xf32>) outs(%47 : tensor<128x128x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_8 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128x128x3x3xf32>
    %49 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg32 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %50 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%49 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %51 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg33 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %52 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg34 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %53 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg35 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %54 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%53 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %55 = tensor.empty() : tensor<128x64x1x1xf32>
    %56 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg36 : tensor<128x64x1x1xf32>) outs(%55 : tensor<128x64x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_7 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128x64x1x1xf32>
    %57 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg37 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %58 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%57 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %59 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg38 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %60 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg39 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %61 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg40 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %62 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%61 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %63 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg41 : tensor<128x128x3x3xf32>) outs(%47 : tensor<128x128x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_8 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128x128x3x3xf32>
    %64 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg42 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %65 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%64 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %66 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg43 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %67 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg44 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %68 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg45 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %69 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%68 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %70 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg46 : tensor<128x128x3x3xf32>) outs(%47 : tensor<128x128x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_8 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128x128x3x3xf32>
    %71 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg47 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %72 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%71 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %73 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg48 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %74 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg49 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %75 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg50 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %76 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%75 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %77 = tensor.empty() : tensor<256x128x3x3xf32>
    %78 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg51 : tensor<256x128x3x3xf32>) outs(%77 : tensor<256x128x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_8 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256x128x3x3xf32>
    %79 = tensor.empty() : tensor<256xf32>
    %80 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg52 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %81 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%80 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %82 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg53 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %83 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg54 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %84 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg55 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %85 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%84 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %86 = tensor.empty() : tensor<256x256x3x3xf32>
    %87 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg56 : tensor<256x256x3x3xf32>) outs(%86 : tensor<256x256x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_6 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256x256x3x3xf32>
    %88 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg57 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %89 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%88 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %90 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg58 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %91 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg59 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %92 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg60 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %93 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%92 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %94 = tensor.empty() : tensor<256x128x1x1xf32>
    %95 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg61 : tensor<256x128x1x1xf32>) outs(%94 : tensor<256x128x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_5 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256x128x1x1xf32>
    %96 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg62 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %97 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%96 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %98 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg63 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %99 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg64 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %100 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg65 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %101 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%100 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %102 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg66 : tensor<256x256x3x3xf32>) outs(%86 : tensor<256x256x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_6 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256x256x3x3xf32>
    %103 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg67 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %104 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%103 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %105 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg68 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %106 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg69 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %107 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg70 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %108 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%107 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %109 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg71 : tensor<256x256x3x3xf32>) outs(%86 : tensor<256x256x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_6 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256x256x3x3xf32>
    %110 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg72 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %111 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%110 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %112 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg73 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %113 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg74 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %114 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg75 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %115 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%114 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %116 = tensor.empty() : tensor<512x256x3x3xf32>
    %117 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg76 : tensor<512x256x3x3xf32>) outs(%116 : tensor<512x256x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_6 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512x256x3x3xf32>
    %118 = tensor.empty() : tensor<512xf32>
    %119 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg77 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %120 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%119 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %121 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg78 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %122 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg79 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %123 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg80 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %124 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%123 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %125 = tensor.empty() : tensor<512x512x3x3xf32>
    %126 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg81 : tensor<512x512x3x3xf32>) outs(%125 : tensor<512x512x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_4 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512x512x3x3xf32>
    %127 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg82 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %128 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%127 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %129 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg83 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %130 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg84 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %131 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg85 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %132 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%131 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %133 = tensor.empty() : tensor<512x256x1x1xf32>
    %134 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg86 : tensor<512x256x1x1xf32>) outs(%133 : tensor<512x256x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_3 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512x256x1x1xf32>
    %135 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg87 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %136 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%135 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %137 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg88 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %138 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg89 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %139 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg90 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %140 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%139 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %141 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg91 : tensor<512x512x3x3xf32>) outs(%125 : tensor<512x512x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_4 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512x512x3x3xf32>
    %142 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg92 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %143 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%142 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %144 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg93 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %145 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg94 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %146 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg95 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %147 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%146 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %148 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg96 : tensor<512x512x3x3xf32>) outs(%125 : tensor<512x512x3x3xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_4 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512x512x3x3xf32>
    %149 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg97 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %150 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%149 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %151 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg98 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %152 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg99 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %153 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg100 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %154 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%153 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %cst_12 : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %155 = tensor.empty() : tensor<1000x512xf32>
    %156 = linalg.generic {indexing_maps = [#map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%arg101 : tensor<1000x512xf32>) outs(%155 : tensor<1000x512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_2 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<1000x512xf32>
    %157 = tensor.empty() : tensor<1000xf32>
    %158 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%arg102 : tensor<1000xf32>) outs(%157 : tensor<1000xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_10 : f64 to f32
      %348 = arith.mulf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<1000xf32>
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2], [3]] output_shape [1, 3, 224, 224] : tensor<3x224x224xf32> into tensor<1x3x224x224xf32>
    %padded = tensor.pad %expanded low[0, 0, 3, 3] high[0, 0, 3, 3] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x3x224x224xf32> to tensor<1x3x230x230xf32>
    %159 = tensor.empty() : tensor<1x64x112x112xf32>
    %160 = linalg.fill ins(%cst : f32) outs(%159 : tensor<1x64x112x112xf32>) -> tensor<1x64x112x112xf32>
    %161 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded, %1 : tensor<1x3x230x230xf32>, tensor<64x3x7x7xf32>) outs(%160 : tensor<1x64x112x112xf32>) -> tensor<1x64x112x112xf32>
    %162 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%8 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %163 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%162 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %expanded_14 = tensor.expand_shape %6 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_15 = tensor.expand_shape %163 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %164 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%161, %expanded_14 : tensor<1x64x112x112xf32>, tensor<64x1x1xf32>) outs(%159 : tensor<1x64x112x112xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x112x112xf32>
    %165 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%164, %expanded_15 : tensor<1x64x112x112xf32>, tensor<64x1x1xf32>) outs(%159 : tensor<1x64x112x112xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x112x112xf32>
    %expanded_16 = tensor.expand_shape %4 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %166 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%165, %expanded_16 : tensor<1x64x112x112xf32>, tensor<64x1x1xf32>) outs(%159 : tensor<1x64x112x112xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x112x112xf32>
    %expanded_17 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %167 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%166, %expanded_17 : tensor<1x64x112x112xf32>, tensor<64x1x1xf32>) outs(%159 : tensor<1x64x112x112xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x112x112xf32>
    %168 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%167 : tensor<1x64x112x112xf32>) outs(%159 : tensor<1x64x112x112xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x64x112x112xf32>
    %padded_18 = tensor.pad %168 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst_0 : f32
    } : tensor<1x64x112x112xf32> to tensor<1x64x114x114xf32>
    %169 = tensor.empty() : tensor<1x64x56x56xf32>
    %170 = linalg.fill ins(%cst_0 : f32) outs(%169 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %171 = tensor.empty() : tensor<3x3xf32>
    %172 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_18, %171 : tensor<1x64x114x114xf32>, tensor<3x3xf32>) outs(%170 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %padded_19 = tensor.pad %172 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x64x56x56xf32> to tensor<1x64x58x58xf32>
    %173 = linalg.fill ins(%cst : f32) outs(%169 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %174 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_19, %10 : tensor<1x64x58x58xf32>, tensor<64x64x3x3xf32>) outs(%173 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %175 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%16 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %176 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%175 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %expanded_20 = tensor.expand_shape %14 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_21 = tensor.expand_shape %176 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %177 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%174, %expanded_20 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %178 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%177, %expanded_21 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_22 = tensor.expand_shape %12 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %179 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%178, %expanded_22 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_23 = tensor.expand_shape %13 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %180 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%179, %expanded_23 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %181 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%180 : tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x64x56x56xf32>
    %padded_24 = tensor.pad %181 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x64x56x56xf32> to tensor<1x64x58x58xf32>
    %182 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_24, %17 : tensor<1x64x58x58xf32>, tensor<64x64x3x3xf32>) outs(%173 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %183 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%23 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %184 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%183 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %expanded_25 = tensor.expand_shape %21 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_26 = tensor.expand_shape %184 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %185 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%182, %expanded_25 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %186 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%185, %expanded_26 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_27 = tensor.expand_shape %19 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %187 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%186, %expanded_27 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_28 = tensor.expand_shape %20 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %188 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%187, %expanded_28 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %189 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%188, %172 : tensor<1x64x56x56xf32>, tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %190 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%189 : tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x64x56x56xf32>
    %padded_29 = tensor.pad %190 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x64x56x56xf32> to tensor<1x64x58x58xf32>
    %191 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_29, %24 : tensor<1x64x58x58xf32>, tensor<64x64x3x3xf32>) outs(%173 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %192 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%30 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %193 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%192 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %expanded_30 = tensor.expand_shape %28 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_31 = tensor.expand_shape %193 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %194 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%191, %expanded_30 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %195 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%194, %expanded_31 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_32 = tensor.expand_shape %26 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %196 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%195, %expanded_32 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_33 = tensor.expand_shape %27 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %197 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%196, %expanded_33 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %198 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%197 : tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x64x56x56xf32>
    %padded_34 = tensor.pad %198 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x64x56x56xf32> to tensor<1x64x58x58xf32>
    %199 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_34, %31 : tensor<1x64x58x58xf32>, tensor<64x64x3x3xf32>) outs(%173 : tensor<1x64x56x56xf32>) -> tensor<1x64x56x56xf32>
    %200 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%37 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<64xf32>
    %201 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%200 : tensor<64xf32>) outs(%2 : tensor<64xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<64xf32>
    %expanded_35 = tensor.expand_shape %35 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %expanded_36 = tensor.expand_shape %201 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %202 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%199, %expanded_35 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %203 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%202, %expanded_36 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_37 = tensor.expand_shape %33 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %204 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%203, %expanded_37 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %expanded_38 = tensor.expand_shape %34 [[0, 1, 2]] output_shape [64, 1, 1] : tensor<64xf32> into tensor<64x1x1xf32>
    %205 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%204, %expanded_38 : tensor<1x64x56x56xf32>, tensor<64x1x1xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %206 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%205, %190 : tensor<1x64x56x56xf32>, tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x64x56x56xf32>
    %207 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%206 : tensor<1x64x56x56xf32>) outs(%169 : tensor<1x64x56x56xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x64x56x56xf32>
    %padded_39 = tensor.pad %207 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x64x56x56xf32> to tensor<1x64x58x58xf32>
    %208 = tensor.empty() : tensor<1x128x28x28xf32>
    %209 = linalg.fill ins(%cst : f32) outs(%208 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %210 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_39, %39 : tensor<1x64x58x58xf32>, tensor<128x64x3x3xf32>) outs(%209 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %211 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%46 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %212 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%211 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %expanded_40 = tensor.expand_shape %44 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_41 = tensor.expand_shape %212 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %213 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%210, %expanded_40 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %214 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%213, %expanded_41 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_42 = tensor.expand_shape %42 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %215 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%214, %expanded_42 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_43 = tensor.expand_shape %43 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %216 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%215, %expanded_43 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %217 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%216 : tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x128x28x28xf32>
    %padded_44 = tensor.pad %217 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x128x28x28xf32> to tensor<1x128x30x30xf32>
    %218 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_44, %48 : tensor<1x128x30x30xf32>, tensor<128x128x3x3xf32>) outs(%209 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %219 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%54 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %220 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%219 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %expanded_45 = tensor.expand_shape %52 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_46 = tensor.expand_shape %220 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %221 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%218, %expanded_45 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %222 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%221, %expanded_46 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_47 = tensor.expand_shape %50 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %223 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%222, %expanded_47 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_48 = tensor.expand_shape %51 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %224 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%223, %expanded_48 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %225 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%207, %56 : tensor<1x64x56x56xf32>, tensor<128x64x1x1xf32>) outs(%209 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %226 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%62 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %227 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%226 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %expanded_49 = tensor.expand_shape %60 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_50 = tensor.expand_shape %227 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %228 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%225, %expanded_49 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %229 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%228, %expanded_50 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_51 = tensor.expand_shape %58 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %230 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%229, %expanded_51 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_52 = tensor.expand_shape %59 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %231 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%230, %expanded_52 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %232 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%224, %231 : tensor<1x128x28x28xf32>, tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %233 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%232 : tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x128x28x28xf32>
    %padded_53 = tensor.pad %233 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x128x28x28xf32> to tensor<1x128x30x30xf32>
    %234 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_53, %63 : tensor<1x128x30x30xf32>, tensor<128x128x3x3xf32>) outs(%209 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %235 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%69 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %236 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%235 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %expanded_54 = tensor.expand_shape %67 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_55 = tensor.expand_shape %236 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %237 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%234, %expanded_54 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %238 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%237, %expanded_55 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_56 = tensor.expand_shape %65 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %239 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%238, %expanded_56 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_57 = tensor.expand_shape %66 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %240 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%239, %expanded_57 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %241 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%240 : tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x128x28x28xf32>
    %padded_58 = tensor.pad %241 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x128x28x28xf32> to tensor<1x128x30x30xf32>
    %242 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_58, %70 : tensor<1x128x30x30xf32>, tensor<128x128x3x3xf32>) outs(%209 : tensor<1x128x28x28xf32>) -> tensor<1x128x28x28xf32>
    %243 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%76 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<128xf32>
    %244 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%243 : tensor<128xf32>) outs(%40 : tensor<128xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<128xf32>
    %expanded_59 = tensor.expand_shape %74 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %expanded_60 = tensor.expand_shape %244 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %245 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%242, %expanded_59 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %246 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%245, %expanded_60 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_61 = tensor.expand_shape %72 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %247 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%246, %expanded_61 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %expanded_62 = tensor.expand_shape %73 [[0, 1, 2]] output_shape [128, 1, 1] : tensor<128xf32> into tensor<128x1x1xf32>
    %248 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%247, %expanded_62 : tensor<1x128x28x28xf32>, tensor<128x1x1xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %249 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%248, %233 : tensor<1x128x28x28xf32>, tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x128x28x28xf32>
    %250 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%249 : tensor<1x128x28x28xf32>) outs(%208 : tensor<1x128x28x28xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x128x28x28xf32>
    %padded_63 = tensor.pad %250 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x128x28x28xf32> to tensor<1x128x30x30xf32>
    %251 = tensor.empty() : tensor<1x256x14x14xf32>
    %252 = linalg.fill ins(%cst : f32) outs(%251 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %253 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_63, %78 : tensor<1x128x30x30xf32>, tensor<256x128x3x3xf32>) outs(%252 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %254 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%85 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %255 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%254 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %expanded_64 = tensor.expand_shape %83 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_65 = tensor.expand_shape %255 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %256 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%253, %expanded_64 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %257 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%256, %expanded_65 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_66 = tensor.expand_shape %81 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %258 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%257, %expanded_66 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_67 = tensor.expand_shape %82 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %259 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%258, %expanded_67 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %260 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%259 : tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x256x14x14xf32>
    %padded_68 = tensor.pad %260 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x256x14x14xf32> to tensor<1x256x16x16xf32>
    %261 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_68, %87 : tensor<1x256x16x16xf32>, tensor<256x256x3x3xf32>) outs(%252 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %262 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%93 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %263 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%262 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %expanded_69 = tensor.expand_shape %91 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_70 = tensor.expand_shape %263 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %264 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%261, %expanded_69 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %265 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%264, %expanded_70 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_71 = tensor.expand_shape %89 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %266 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%265, %expanded_71 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_72 = tensor.expand_shape %90 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %267 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%266, %expanded_72 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %268 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%250, %95 : tensor<1x128x28x28xf32>, tensor<256x128x1x1xf32>) outs(%252 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %269 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%101 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %270 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%269 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %expanded_73 = tensor.expand_shape %99 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_74 = tensor.expand_shape %270 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %271 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%268, %expanded_73 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %272 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%271, %expanded_74 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_75 = tensor.expand_shape %97 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %273 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%272, %expanded_75 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_76 = tensor.expand_shape %98 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %274 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%273, %expanded_76 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %275 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%267, %274 : tensor<1x256x14x14xf32>, tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %276 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%275 : tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x256x14x14xf32>
    %padded_77 = tensor.pad %276 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x256x14x14xf32> to tensor<1x256x16x16xf32>
    %277 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_77, %102 : tensor<1x256x16x16xf32>, tensor<256x256x3x3xf32>) outs(%252 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %278 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%108 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %279 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%278 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %expanded_78 = tensor.expand_shape %106 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_79 = tensor.expand_shape %279 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %280 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%277, %expanded_78 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %281 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%280, %expanded_79 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_80 = tensor.expand_shape %104 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %282 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%281, %expanded_80 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_81 = tensor.expand_shape %105 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %283 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%282, %expanded_81 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %284 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%283 : tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x256x14x14xf32>
    %padded_82 = tensor.pad %284 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x256x14x14xf32> to tensor<1x256x16x16xf32>
    %285 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_82, %109 : tensor<1x256x16x16xf32>, tensor<256x256x3x3xf32>) outs(%252 : tensor<1x256x14x14xf32>) -> tensor<1x256x14x14xf32>
    %286 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%115 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<256xf32>
    %287 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%286 : tensor<256xf32>) outs(%79 : tensor<256xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<256xf32>
    %expanded_83 = tensor.expand_shape %113 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %expanded_84 = tensor.expand_shape %287 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %288 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%285, %expanded_83 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %289 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%288, %expanded_84 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_85 = tensor.expand_shape %111 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %290 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%289, %expanded_85 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %expanded_86 = tensor.expand_shape %112 [[0, 1, 2]] output_shape [256, 1, 1] : tensor<256xf32> into tensor<256x1x1xf32>
    %291 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%290, %expanded_86 : tensor<1x256x14x14xf32>, tensor<256x1x1xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %292 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%291, %276 : tensor<1x256x14x14xf32>, tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x256x14x14xf32>
    %293 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%292 : tensor<1x256x14x14xf32>) outs(%251 : tensor<1x256x14x14xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x256x14x14xf32>
    %padded_87 = tensor.pad %293 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x256x14x14xf32> to tensor<1x256x16x16xf32>
    %294 = tensor.empty() : tensor<1x512x7x7xf32>
    %295 = linalg.fill ins(%cst : f32) outs(%294 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %296 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%padded_87, %117 : tensor<1x256x16x16xf32>, tensor<512x256x3x3xf32>) outs(%295 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %297 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%124 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %298 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%297 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %expanded_88 = tensor.expand_shape %122 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %expanded_89 = tensor.expand_shape %298 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %299 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%296, %expanded_88 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %300 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%299, %expanded_89 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_90 = tensor.expand_shape %120 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %301 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%300, %expanded_90 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_91 = tensor.expand_shape %121 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %302 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%301, %expanded_91 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %303 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%302 : tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x512x7x7xf32>
    %padded_92 = tensor.pad %303 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x512x7x7xf32> to tensor<1x512x9x9xf32>
    %304 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_92, %126 : tensor<1x512x9x9xf32>, tensor<512x512x3x3xf32>) outs(%295 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %305 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%132 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %306 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%305 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %expanded_93 = tensor.expand_shape %130 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %expanded_94 = tensor.expand_shape %306 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %307 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%304, %expanded_93 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %308 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%307, %expanded_94 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_95 = tensor.expand_shape %128 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %309 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%308, %expanded_95 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_96 = tensor.expand_shape %129 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %310 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%309, %expanded_96 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %311 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%293, %134 : tensor<1x256x14x14xf32>, tensor<512x256x1x1xf32>) outs(%295 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %312 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%140 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %313 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%312 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %expanded_97 = tensor.expand_shape %138 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %expanded_98 = tensor.expand_shape %313 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %314 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%311, %expanded_97 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %315 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%314, %expanded_98 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_99 = tensor.expand_shape %136 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %316 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%315, %expanded_99 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_100 = tensor.expand_shape %137 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %317 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%316, %expanded_100 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %318 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%310, %317 : tensor<1x512x7x7xf32>, tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %319 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%318 : tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x512x7x7xf32>
    %padded_101 = tensor.pad %319 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x512x7x7xf32> to tensor<1x512x9x9xf32>
    %320 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_101, %141 : tensor<1x512x9x9xf32>, tensor<512x512x3x3xf32>) outs(%295 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %321 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%147 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %322 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%321 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %expanded_102 = tensor.expand_shape %145 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %expanded_103 = tensor.expand_shape %322 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %323 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%320, %expanded_102 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %324 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%323, %expanded_103 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_104 = tensor.expand_shape %143 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %325 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%324, %expanded_104 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_105 = tensor.expand_shape %144 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %326 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%325, %expanded_105 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %327 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%326 : tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x512x7x7xf32>
    %padded_106 = tensor.pad %327 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg103: index, %arg104: index, %arg105: index, %arg106: index):
      tensor.yield %cst : f32
    } : tensor<1x512x7x7xf32> to tensor<1x512x9x9xf32>
    %328 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded_106, %148 : tensor<1x512x9x9xf32>, tensor<512x512x3x3xf32>) outs(%295 : tensor<1x512x7x7xf32>) -> tensor<1x512x7x7xf32>
    %329 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%154 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.truncf %cst_1 : f64 to f32
      %348 = arith.addf %in, %347 : f32
      linalg.yield %348 : f32
    } -> tensor<512xf32>
    %330 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel"]} ins(%329 : tensor<512xf32>) outs(%118 : tensor<512xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = math.rsqrt %in : f32
      linalg.yield %347 : f32
    } -> tensor<512xf32>
    %expanded_107 = tensor.expand_shape %152 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %expanded_108 = tensor.expand_shape %330 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %331 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%328, %expanded_107 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.subf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %332 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%331, %expanded_108 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_109 = tensor.expand_shape %150 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %333 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%332, %expanded_109 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.mulf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %expanded_110 = tensor.expand_shape %151 [[0, 1, 2]] output_shape [512, 1, 1] : tensor<512xf32> into tensor<512x1x1xf32>
    %334 = linalg.generic {indexing_maps = [#map, #map3, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%333, %expanded_110 : tensor<1x512x7x7xf32>, tensor<512x1x1xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %335 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%334, %319 : tensor<1x512x7x7xf32>, tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x7x7xf32>
    %336 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%335 : tensor<1x512x7x7xf32>) outs(%294 : tensor<1x512x7x7xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.cmpf ugt, %in, %cst : f32
      %348 = arith.select %347, %in, %cst : f32
      linalg.yield %348 : f32
    } -> tensor<1x512x7x7xf32>
    %337 = tensor.empty() : tensor<1x512x1x1xf32>
    %338 = linalg.fill ins(%cst : f32) outs(%337 : tensor<1x512x1x1xf32>) -> tensor<1x512x1x1xf32>
    %339 = linalg.generic {indexing_maps = [#map, #map4], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%336 : tensor<1x512x7x7xf32>) outs(%338 : tensor<1x512x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.addf %in, %out : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x1x1xf32>
    %340 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%339 : tensor<1x512x1x1xf32>) outs(%337 : tensor<1x512x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %347 = arith.divf %in, %cst_13 : f32
      linalg.yield %347 : f32
    } -> tensor<1x512x1x1xf32>
    %collapsed = tensor.collapse_shape %340 [[0], [1, 2, 3]] : tensor<1x512x1x1xf32> into tensor<1x512xf32>
    %341 = tensor.empty() : tensor<512x1000xf32>
    %transposed = linalg.transpose ins(%156 : tensor<1000x512xf32>) outs(%341 : tensor<512x1000xf32>) permutation = [1, 0] 
    %342 = tensor.empty() : tensor<1x1000xf32>
    %343 = linalg.fill ins(%cst : f32) outs(%342 : tensor<1x1000xf32>) -> tensor<1x1000xf32>
    %344 = linalg.matmul ins(%collapsed, %transposed : tensor<1x512xf32>, tensor<512x1000xf32>) outs(%343 : tensor<1x1000xf32>) -> tensor<1x1000xf32>
    %345 = linalg.generic {indexing_maps = [#map5, #map2], iterator_types = ["parallel", "parallel"]} ins(%158 : tensor<1000xf32>) outs(%342 : tensor<1x1000xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<1x1000xf32>
    %346 = linalg.generic {indexing_maps = [#map2, #map2, #map2], iterator_types = ["parallel", "parallel"]} ins(%344, %345 : tensor<1x1000xf32>, tensor<1x1000xf32>) outs(%342 : tensor<1x1000xf32>) {
    ^bb0(%in: f32, %in_112: f32, %out: f32):
      %347 = arith.addf %in, %in_112 : f32
      linalg.yield %347 : f32
    } -> tensor<1x1000xf32>
    %collapsed_111 = tensor.collapse_shape %346 [[0, 1]] : tensor<1x1000xf32> into tensor<1000xf32>
    return %collapsed_111 : tensor<1000xf32>
  }
}
