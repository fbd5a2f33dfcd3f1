// Generated programs that once failed.

// RUN: %run_each %s
// RUN: %run_each %s --optimize=false

func.func @program10326(%arg0: tensor<?xf64>, %arg1: tensor<i64>, %arg2: tensor<3xf64>, %arg3: f64, %arg4: i64) -> f64 attributes {vmap.axis_name = "level0", vmap.in_axes = #vmap.axes<none, 0, 0, none, none>, vmap.out_axes = #vmap.axes<0>} {
  %extracted = tensor.extract %arg1[] : tensor<i64>
  %0 = arith.cmpi slt, %extracted, %extracted : i64
  %1 = scf.if %0 -> (f64) {
    %cst = arith.constant 1.000000e+00 : f64
    %2 = arith.negf %cst : f64
    scf.yield %2 : f64
  } else {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c0_0 = arith.constant 0 : index
    %c1_1 = arith.constant 1 : index
    %c0_2 = arith.constant 0 : index
    %extracted_3 = tensor.extract %arg2[%c0_2] : tensor<3xf64>
    %2:2 = scf.while (%arg5 = %c0_0, %arg6 = %extracted_3) : (index, f64) -> (f64, index) {
      %6 = arith.maximumf %arg6, %arg3 : f64
      %c5 = arith.constant 5 : index
      %7 = arith.index_cast %arg4 : i64 to index
      %8 = arith.remui %7, %c5 : index
      %9 = arith.cmpi ult, %arg5, %8 : index
      scf.condition(%9) %6, %arg5 : f64, index
    } do {
    ^bb0(%arg5: f64, %arg6: index):
      %6 = arith.index_cast %arg6 : index to i64
      %7 = arith.addi %arg6, %c1_1 : index
      scf.yield %7, %arg5 : index, f64
    }
    %3 = arith.index_cast %2#1 : index to i64
    %4:2 = scf.while (%arg5 = %c0, %arg6 = %2#0) : (index, f64) -> (f64, index) {
      %c5 = arith.constant 5 : index
      %6 = arith.index_cast %3 : i64 to index
      %7 = arith.remui %6, %c5 : index
      %8 = arith.cmpi ult, %arg5, %7 : index
      scf.condition(%8) %arg6, %arg5 : f64, index
    } do {
    ^bb0(%arg5: f64, %arg6: index):
      %6 = arith.index_cast %arg6 : index to i64
      %7 = arith.addi %arg6, %c1 : index
      %8 = arith.maximumf %arg5, %arg5 : f64
      scf.yield %7, %8 : index, f64
    }
    %5 = arith.index_cast %4#1 : index to i64
    scf.yield %4#0 : f64
  }
  return %1 : f64
}
func.func private @program10472_22(%arg0: tensor<?xf64>, %arg1: i64, %arg2: tensor<2x4xf64>) -> i64 {
  %0 = arith.xori %arg1, %arg1 : i64
  return %0 : i64
}
func.func private @program10472_60(%arg0: tensor<?xf64>, %arg1: i1, %arg2: tensor<4xf64>) -> i1 {
  %0 = arith.muli %arg1, %arg1 : i1
  return %0 : i1
}
func.func @program10472(%arg0: tensor<?xf64>, %arg1: tensor<3xi64>, %arg2: i1, %arg3: i64, %arg4: tensor<2x4xf64>, %arg5: tensor<i64>, %arg6: i64, %arg7: tensor<1xi1>, %arg8: tensor<4xf64>, %arg9: tensor<2xf64>, %arg10: tensor<2xf64>) -> tensor<2xf64> attributes {vmap.axis_name = "level0", vmap.axis_size = 3 : i64, vmap.in_axes = #vmap.axes<none, none, none, none, none, none, -1, none, 0, none, 1>, vmap.out_axes = #vmap.axes<-2>} {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c0_0 = arith.constant 0 : index
  %c5_1 = arith.constant 5 : index
  %c3 = arith.constant 3 : index
  %0 = arith.index_cast %arg3 : i64 to index
  %1 = arith.remui %0, %c3 : index
  %c4398046511104 = arith.constant 4398046511104 : index
  %2 = arith.select %arg2, %1, %c4398046511104 : index
  %3 = arith.cmpi ult, %2, %c3 : index
  %4 = scf.if %3 -> (i64) {
    %extracted = tensor.extract %arg1[%2] : tensor<3xi64>
    scf.yield %extracted : i64
  } else {
    scf.yield %arg3 : i64
  }
  %5 = call @program10472_22(%arg0, %4, %arg4) : (tensor<?xf64>, i64, tensor<2x4xf64>) -> i64
  %6 = arith.index_cast %5 : i64 to index
  %7 = arith.remui %6, %c5_1 : index
  %c2 = arith.constant 2 : index
  %8:2 = scf.for %arg11 = %c0_0 to %7 step %c2 iter_args(%arg12 = %arg3, %arg13 = %arg5) -> (i64, tensor<i64>) {
    %16 = arith.index_cast %arg11 : index to i64
    %17 = arith.muli %arg12, %arg12 : i64
    scf.yield %17, %arg13 : i64, tensor<i64>
  }
  %9 = arith.index_cast %8#0 : i64 to index
  %10 = arith.remui %9, %c5 : index
  %c1 = arith.constant 1 : index
  %11:2 = scf.for %arg11 = %c0 to %10 step %c1 iter_args(%arg12 = %8#0, %arg13 = %8#0) -> (i64, i64) {
    %16 = arith.index_cast %arg11 : index to i64
    %17 = arith.muli %arg12, %16 : i64
    %18 = arith.muli %arg13, %arg6 : i64
    scf.yield %17, %18 : i64, i64
  }
  %12 = arith.index_cast %11#0 : i64 to index
  %13 = arith.remui %12, %c4 : index
  %14 = scf.index_switch %13 -> i1 
  case 0 {
    scf.yield %arg2 : i1
  }
  case 2 {
    %false = arith.constant false
    %16 = tensor.empty() : tensor<i1>
    %17 = linalg.fill ins(%false : i1) outs(%16 : tensor<i1>) -> tensor<i1>
    %reduced = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg7 : tensor<1xi1>) outs(%17 : tensor<i1>) dimensions = [0] 
    %extracted = tensor.extract %reduced[] : tensor<i1>
    scf.yield %extracted : i1
  }
  default {
    %16 = func.call @program10472_60(%arg0, %arg2, %arg8) : (tensor<?xf64>, i1, tensor<4xf64>) -> i1
    scf.yield %16 : i1
  }
  %15 = scf.if %14 -> (tensor<2xf64>) {
    scf.yield %arg9 : tensor<2xf64>
  } else {
    scf.yield %arg10 : tensor<2xf64>
  }
  return %15 : tensor<2xf64>
}
func.func private @program10992_47(%arg0: tensor<?xf64>, %arg1: f64, %arg2: tensor<4x1xf64>) -> f64 {
  %0 = tensor.empty() : tensor<4x4x4xf64>
  %1 = linalg.fill ins(%arg1 : f64) outs(%0 : tensor<4x4x4xf64>) -> tensor<4x4x4xf64>
  %c4 = arith.constant 4 : index
  %c1_i64 = arith.constant 1 : i64
  %2 = arith.index_cast %c1_i64 : i64 to index
  %3 = arith.remui %2, %c4 : index
  %c4_0 = arith.constant 4 : index
  %c5_i64 = arith.constant 5 : i64
  %4 = arith.index_cast %c5_i64 : i64 to index
  %5 = arith.remui %4, %c4_0 : index
  %c4_1 = arith.constant 4 : index
  %c1_i64_2 = arith.constant 1 : i64
  %6 = arith.index_cast %c1_i64_2 : i64 to index
  %7 = arith.remui %6, %c4_1 : index
  %extracted = tensor.extract %1[%3, %5, %7] : tensor<4x4x4xf64>
  %8 = arith.subf %arg1, %extracted : f64
  return %8 : f64
}
func.func @program10992(%arg0: tensor<?xf64>, %arg1: i64, %arg2: f64, %arg3: tensor<4xf64>, %arg4: i64, %arg5: i1, %arg6: i64, %arg7: f64, %arg8: f64, %arg9: tensor<3xf64>, %arg10: tensor<3x2xf64>) -> (f64, tensor<2xf64>) attributes {vmap.axis_name = "level0", vmap.chunk_size = 1 : i64, vmap.in_axes = #vmap.axes<none, 0, none, none, none, none, none, none, none, 1, 0>, vmap.out_axes = #vmap.axes<none, -1>} {
  %c4 = arith.constant 4 : index
  %0 = tensor.empty() : tensor<2xi64>
  %1 = linalg.fill ins(%arg1 : i64) outs(%0 : tensor<2xi64>) -> tensor<2xi64>
  %c0_i64 = arith.constant 0 : i64
  %2 = tensor.empty() : tensor<i64>
  %3 = linalg.fill ins(%c0_i64 : i64) outs(%2 : tensor<i64>) -> tensor<i64>
  %reduced = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%1 : tensor<2xi64>) outs(%3 : tensor<i64>) dimensions = [0] 
  %extracted = tensor.extract %reduced[] : tensor<i64>
  %4 = vmap.batch_reduce min %extracted over "level0" : i64
  %5 = arith.index_cast %4 : i64 to index
  %6 = arith.remui %5, %c4 : index
  %7 = scf.index_switch %6 -> f64 
  case 0 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %12 = arith.index_cast %4 : i64 to index
    %13 = arith.remui %12, %c5 : index
    %c0_0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg3[%c0_0] [%13] [1] : tensor<4xf64> to tensor<?xf64>
    %cst = arith.constant 0.000000e+00 : f64
    %14 = tensor.empty() : tensor<f64>
    %15 = linalg.fill ins(%cst : f64) outs(%14 : tensor<f64>) -> tensor<f64>
    %reduced_1 = linalg.reduce { arith.addf } ins(%extracted_slice : tensor<?xf64>) outs(%15 : tensor<f64>) dimensions = [0] 
    %extracted_2 = tensor.extract %reduced_1[] : tensor<f64>
    %from_elements = tensor.from_elements %arg2, %extracted_2, %arg2, %arg2 : tensor<4x1xf64>
    %16 = func.call @program10992_47(%arg0, %arg2, %from_elements) : (tensor<?xf64>, f64, tensor<4x1xf64>) -> f64
    %17:2 = scf.while (%arg11 = %c0, %arg12 = %16) : (index, f64) -> (f64, index) {
      %c5_3 = arith.constant 5 : index
      %19 = arith.index_cast %arg4 : i64 to index
      %20 = arith.remui %19, %c5_3 : index
      %21 = arith.cmpi ult, %arg11, %20 : index
      %22 = arith.andi %21, %arg5 : i1
      scf.condition(%22) %arg12, %arg11 : f64, index
    } do {
    ^bb0(%arg11: f64, %arg12: index):
      %19 = arith.index_cast %arg12 : index to i64
      %20 = arith.addi %arg12, %c1 : index
      %21 = arith.addf %arg11, %arg11 : f64
      scf.yield %20, %21 : index, f64
    }
    %18 = arith.index_cast %17#1 : index to i64
    scf.yield %17#0 : f64
  }
  case 2 {
    %c3 = arith.constant 3 : index
    %12 = arith.index_cast %arg6 : i64 to index
    %13 = arith.remui %12, %c3 : index
    %c5 = arith.constant 5 : index
    %14 = arith.index_cast %4 : i64 to index
    %15 = arith.remui %14, %c5 : index
    %c1 = arith.constant 1 : index
    %16:2 = scf.for %arg11 = %13 to %15 step %c1 iter_args(%arg12 = %arg7, %arg13 = %arg7) -> (f64, f64) {
      %17 = arith.index_cast %arg11 : index to i64
      scf.yield %arg13, %arg13 : f64, f64
    }
    scf.yield %16#0 : f64
  }
  default {
    scf.yield %arg8 : f64
  }
  %8 = tensor.empty() : tensor<2xf64>
  %9 = linalg.fill ins(%7 : f64) outs(%8 : tensor<2xf64>) -> tensor<2xf64>
  %10 = linalg.vecmat ins(%arg9, %arg10 : tensor<3xf64>, tensor<3x2xf64>) outs(%9 : tensor<2xf64>) -> tensor<2xf64>
  %11 = math.tanh %10 : tensor<2xf64>
  return %7, %11 : f64, tensor<2xf64>
}
func.func private @program11041_56(%arg0: tensor<?xf64>, %arg1: f64, %arg2: tensor<1x4x3xf64>) -> f64 {
  %0 = arith.addf %arg1, %arg1 : f64
  return %0 : f64
}
func.func @program11041(%arg0: tensor<?xf64>, %arg1: i64, %arg2: i1, %arg3: tensor<3xf64>, %arg4: i1, %arg5: i64, %arg6: tensor<1x4x3xf64>, %arg7: tensor<1x4x3xf64>) -> f64 attributes {vmap.axis_name = "level0", vmap.axis_size = 7 : i64, vmap.in_axes = #vmap.axes<none, none, none, none, none, none, none, none>, vmap.out_axes = #vmap.axes<none>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.sitofp %arg1 : i64 to f64
  %1 = math.tanh %0 : f64
  %2 = vmap.batch_reduce mean %1 over "level0" : f64
  %3:2 = scf.while (%arg8 = %c0, %arg9 = %2) : (index, f64) -> (f64, index) {
    %c5 = arith.constant 5 : index
    %c0_0 = arith.constant 0 : index
    %c5_1 = arith.constant 5 : index
    %10 = arith.extui %arg2 : i1 to i64
    %11 = arith.index_cast %10 : i64 to index
    %12 = arith.remui %11, %c5_1 : index
    %c1_2 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %13 = arith.index_cast %10 : i64 to index
    %14 = arith.remui %13, %c2 : index
    %15 = arith.addi %c1_2, %14 : index
    %16:2 = scf.for %arg10 = %c0_0 to %12 step %15 iter_args(%arg11 = %arg1, %arg12 = %arg3) -> (i64, tensor<3xf64>) {
      %21 = arith.index_cast %arg10 : index to i64
      %22 = arith.subi %arg11, %arg11 : i64
      %23 = arith.addf %arg12, %arg12 : tensor<3xf64>
      scf.yield %22, %23 : i64, tensor<3xf64>
    }
    %17 = arith.muli %16#0, %16#0 : i64
    %18 = arith.index_cast %17 : i64 to index
    %19 = arith.remui %18, %c5 : index
    %20 = arith.cmpi ult, %arg8, %19 : index
    scf.condition(%20) %arg9, %arg8 : f64, index
  } do {
  ^bb0(%arg8: f64, %arg9: index):
    %10 = arith.index_cast %arg9 : index to i64
    %11 = arith.addi %arg9, %c1 : index
    %12 = arith.subf %arg8, %arg8 : f64
    scf.yield %11, %12 : index, f64
  }
  %4 = arith.index_cast %3#1 : index to i64
  %5 = tensor.empty() : tensor<1xi1>
  %6 = linalg.fill ins(%arg4 : i1) outs(%5 : tensor<1xi1>) -> tensor<1xi1>
  %7 = vmap.map(%6, %arg5) in_axes <0, none> out_axes <none> attributes {axis_name = "level1", chunk_size = 3 : i64} : (tensor<1xi1>, i64) -> i1 {
  ^bb0(%arg8: i1, %arg9: i64):
    %10 = arith.addi %arg8, %arg4 : i1
    %11 = vmap.batch_reduce max %10 : i1
    vmap.yield %11 : i1
  }
  %8 = arith.select %7, %arg6, %arg7 : tensor<1x4x3xf64>
  %9 = call @program11041_56(%arg0, %3#0, %8) : (tensor<?xf64>, f64, tensor<1x4x3xf64>) -> f64
  return %9 : f64
}
func.func private @program13287_13(%arg0: tensor<?xf64>, %arg1: tensor<1x2xi64>, %arg2: i64) -> tensor<1x2xi64> {
  %0 = arith.addi %arg1, %arg1 : tensor<1x2xi64>
  return %0 : tensor<1x2xi64>
}
func.func @program13287(%arg0: tensor<?xf64>, %arg1: i1, %arg2: i64, %arg3: i64, %arg4: tensor<2x?xi64>, %arg5: i64, %arg6: i64, %arg7: tensor<1x?xi64>) -> tensor<1x?xf64> attributes {vmap.axis_name = "level0", vmap.axis_size = 3 : i64, vmap.chunk_size = 3 : i64, vmap.in_axes = #vmap.axes<none, 0, 0, none, 1, none, 0, none>, vmap.out_axes = #vmap.axes<1>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.if %arg1 -> (i64) {
    scf.yield %arg2 : i64
  } else {
    scf.yield %arg3 : i64
  }
  %1 = tensor.empty() : tensor<1x2xi64>
  %2 = linalg.fill ins(%0 : i64) outs(%1 : tensor<1x2xi64>) -> tensor<1x2xi64>
  %3 = call @program13287_13(%arg0, %2, %0) : (tensor<?xf64>, tensor<1x2xi64>, i64) -> tensor<1x2xi64>
  %c0_i64 = arith.constant 0 : i64
  %c1_0 = arith.constant 1 : index
  %dim = tensor.dim %arg4, %c1_0 : tensor<2x?xi64>
  %4 = tensor.empty(%dim) : tensor<1x?xi64>
  %5 = linalg.fill ins(%c0_i64 : i64) outs(%4 : tensor<1x?xi64>) -> tensor<1x?xi64>
  %6 = linalg.matmul ins(%3, %arg4 : tensor<1x2xi64>, tensor<2x?xi64>) outs(%5 : tensor<1x?xi64>) -> tensor<1x?xi64>
  %7:2 = scf.while (%arg8 = %c0, %arg9 = %6) : (index, tensor<1x?xi64>) -> (tensor<1x?xi64>, index) {
    %c3 = arith.constant 3 : index
    %12 = arith.index_cast %0 : i64 to index
    %13 = arith.remui %12, %c3 : index
    %c5 = arith.constant 5 : index
    %14 = arith.index_cast %arg5 : i64 to index
    %15 = arith.remui %14, %c5 : index
    %c1_1 = arith.constant 1 : index
    %c0_2 = arith.constant 0 : index
    %dim_3 = tensor.dim %arg0, %c0_2 : tensor<?xf64>
    %16 = tensor.empty(%dim_3) : tensor<1x?xi64>
    %17 = linalg.fill ins(%arg5 : i64) outs(%16 : tensor<1x?xi64>) -> tensor<1x?xi64>
    %18:2 = scf.for %arg10 = %13 to %15 step %c1_1 iter_args(%arg11 = %arg9, %arg12 = %17) -> (tensor<1x?xi64>, tensor<1x?xi64>) {
      %23 = arith.index_cast %arg10 : index to i64
      %24 = arith.muli %arg12, %arg12 : tensor<1x?xi64>
      scf.yield %arg12, %24 : tensor<1x?xi64>, tensor<1x?xi64>
    }
    %19 = arith.xori %arg9, %18#0 : tensor<1x?xi64>
    %c5_4 = arith.constant 5 : index
    %20 = arith.index_cast %arg6 : i64 to index
    %21 = arith.remui %20, %c5_4 : index
    %22 = arith.cmpi ult, %arg8, %21 : index
    scf.condition(%22) %19, %arg8 : tensor<1x?xi64>, index
  } do {
  ^bb0(%arg8: tensor<1x?xi64>, %arg9: index):
    %12 = arith.index_cast %arg9 : index to i64
    %13 = arith.addi %arg9, %c1 : index
    %14 = arith.muli %arg8, %arg7 : tensor<1x?xi64>
    scf.yield %13, %14 : index, tensor<1x?xi64>
  }
  %8 = arith.index_cast %7#1 : index to i64
  %9 = arith.sitofp %7#0 : tensor<1x?xi64> to tensor<1x?xf64>
  %10 = math.tanh %9 : tensor<1x?xf64>
  %11 = arith.subf %10, %10 : tensor<1x?xf64>
  return %11 : tensor<1x?xf64>
}
func.func @program21061(%arg0: tensor<?xf64>, %arg1: tensor<2x2xf64>, %arg2: tensor<2xi64>, %arg3: tensor<2x1xf64>) -> tensor<2xf64> attributes {vmap.axis_name = "level0", vmap.axis_size = 7 : i64, vmap.in_axes = #vmap.axes<none, none, 1, none>, vmap.out_axes = #vmap.axes<none>} {
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%arg4) in (%c2) shared_outs(%arg5 = %arg1) -> (tensor<2x2xf64>) {
    %3 = arith.index_cast %arg4 : index to i64
    %c3 = arith.constant 3 : index
    %c0_i64 = arith.constant 0 : i64
    %4 = tensor.empty() : tensor<i64>
    %5 = linalg.fill ins(%c0_i64 : i64) outs(%4 : tensor<i64>) -> tensor<i64>
    %reduced_0 = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg2 : tensor<2xi64>) outs(%5 : tensor<i64>) dimensions = [0] 
    %extracted = tensor.extract %reduced_0[] : tensor<i64>
    %6 = vmap.batch_reduce sum %extracted over "level0" : i64
    %7 = arith.index_cast %6 : i64 to index
    %8 = arith.remui %7, %c3 : index
    %c3_1 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %9:2 = scf.for %arg6 = %8 to %c3_1 step %c1 iter_args(%arg7 = %arg3, %arg8 = %arg3) -> (tensor<2x1xf64>, tensor<2x1xf64>) {
      %10 = arith.index_cast %arg6 : index to i64
      %11 = arith.mulf %arg7, %arg8 : tensor<2x1xf64>
      %12 = math.tanh %11 : tensor<2x1xf64>
      %13 = arith.subf %arg8, %arg3 : tensor<2x1xf64>
      scf.yield %12, %13 : tensor<2x1xf64>, tensor<2x1xf64>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %9#0 into %arg5[0, %arg4] [2, 1] [1, 1] : tensor<2x1xf64> into tensor<2x2xf64>
    }
  }
  %cst = arith.constant 0.000000e+00 : f64
  %1 = tensor.empty() : tensor<2xf64>
  %2 = linalg.fill ins(%cst : f64) outs(%1 : tensor<2xf64>) -> tensor<2xf64>
  %reduced = linalg.reduce { arith.addf } ins(%0 : tensor<2x2xf64>) outs(%2 : tensor<2xf64>) dimensions = [1] 
  return %reduced : tensor<2xf64>
}
func.func private @program20855_68(%arg0: tensor<?xf64>, %arg1: tensor<2x2x?xi64>, %arg2: i64) -> tensor<2x2x?xi64> {
  %0 = arith.maxsi %arg1, %arg1 : tensor<2x2x?xi64>
  return %0 : tensor<2x2x?xi64>
}
func.func @program20855(%arg0: tensor<?xf64>, %arg1: tensor<2x2x?xi64>, %arg2: tensor<2x2x?xi64>, %arg3: tensor<?xi64>, %arg4: i1, %arg5: i64, %arg6: i64) -> tensor<2x2x?xi64> attributes {vmap.axis_name = "level0", vmap.in_axes = #vmap.axes<none, 1, 1, 0, none, none, none>, vmap.out_axes = #vmap.axes<3>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.cmpi slt, %arg1, %arg2 : tensor<2x2x?xi64>
  %c0_0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %c0_1 = arith.constant 0 : index
  %dim = tensor.dim %arg3, %c0_1 : tensor<?xi64>
  %c-3_i64 = arith.constant -3 : i64
  %1 = arith.index_cast %c-3_i64 : i64 to index
  %2 = arith.remui %1, %dim : index
  %c4398046511104 = arith.constant 4398046511104 : index
  %3 = arith.select %arg4, %2, %c4398046511104 : index
  %4 = arith.cmpi ult, %3, %dim : index
  %5 = scf.if %4 -> (i64) {
    %extracted = tensor.extract %arg3[%3] : tensor<?xi64>
    scf.yield %extracted : i64
  } else {
    scf.yield %arg5 : i64
  }
  %6:2 = scf.for %arg7 = %c0_0 to %c3 step %c2 iter_args(%arg8 = %5, %arg9 = %5) -> (i64, i64) {
    %15 = arith.index_cast %arg7 : index to i64
    %16 = arith.subi %arg8, %arg9 : i64
    %17 = arith.addi %arg9, %arg9 : i64
    scf.yield %16, %17 : i64, i64
  }
  %c0_2 = arith.constant 0 : index
  %dim_3 = tensor.dim %arg3, %c0_2 : tensor<?xi64>
  %7 = tensor.empty(%dim_3) : tensor<4x2x?xi64>
  %8 = linalg.fill ins(%6#0 : i64) outs(%7 : tensor<4x2x?xi64>) -> tensor<4x2x?xi64>
  %c3_4 = arith.constant 3 : index
  %9 = arith.index_cast %arg6 : i64 to index
  %10 = arith.remui %9, %c3_4 : index
  %c2_5 = arith.constant 2 : index
  %dim_6 = tensor.dim %8, %c2_5 : tensor<4x2x?xi64>
  %extracted_slice = tensor.extract_slice %8[%10, 0, 0] [2, 2, %dim_6] [1, 1, 1] : tensor<4x2x?xi64> to tensor<2x2x?xi64>
  %11 = arith.select %0, %extracted_slice, %extracted_slice : tensor<2x2x?xi1>, tensor<2x2x?xi64>
  %12 = arith.maxsi %arg1, %11 : tensor<2x2x?xi64>
  %13:2 = scf.while (%arg7 = %c0, %arg8 = %12) : (index, tensor<2x2x?xi64>) -> (tensor<2x2x?xi64>, index) {
    %c5 = arith.constant 5 : index
    %15 = arith.index_cast %6#1 : i64 to index
    %16 = arith.remui %15, %c5 : index
    %17 = arith.cmpi ult, %arg7, %16 : index
    scf.condition(%17) %arg8, %arg7 : tensor<2x2x?xi64>, index
  } do {
  ^bb0(%arg7: tensor<2x2x?xi64>, %arg8: index):
    %15 = arith.index_cast %arg8 : index to i64
    %16 = arith.addi %arg8, %c1 : index
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c3_i64 = arith.constant 3 : i64
    %17 = arith.remsi %15, %c3_i64 : i64
    %18 = arith.cmpi sgt, %17, %c0_i64 : i64
    %19 = scf.if %18 -> (tensor<2x2x?xi64>) {
      %21 = scf.while (%arg9 = %17) : (i64) -> i64 {
        %25 = arith.cmpi ne, %arg9, %c1_i64 : i64
        scf.condition(%25) %arg9 : i64
      } do {
      ^bb0(%arg9: i64):
        %25 = arith.shrsi %arg9, %c1_i64 : i64
        scf.yield %25 : i64
      }
      %c2_7 = arith.constant 2 : index
      %dim_8 = tensor.dim %arg7, %c2_7 : tensor<2x2x?xi64>
      %22 = tensor.empty(%dim_8) : tensor<2x2x?xi64>
      %23 = linalg.fill ins(%21 : i64) outs(%22 : tensor<2x2x?xi64>) -> tensor<2x2x?xi64>
      %24 = arith.subi %12, %23 : tensor<2x2x?xi64>
      scf.yield %24 : tensor<2x2x?xi64>
    } else {
      scf.yield %arg7 : tensor<2x2x?xi64>
    }
    %20 = func.call @program20855_68(%arg0, %19, %6#0) : (tensor<?xf64>, tensor<2x2x?xi64>, i64) -> tensor<2x2x?xi64>
    scf.yield %16, %20 : index, tensor<2x2x?xi64>
  }
  %14 = arith.index_cast %13#1 : index to i64
  return %13#0 : tensor<2x2x?xi64>
}
func.func @program30178(%arg0: tensor<?xf64>, %arg1: tensor<2xi64>, %arg2: tensor<1x2xi64>, %arg3: tensor<?xi64>, %arg4: i1) -> i64 attributes {vmap.axis_name = "level0", vmap.in_axes = #vmap.axes<none, 1, -1, 0, 0>, vmap.memory_limit = 728 : i64, vmap.out_axes = #vmap.axes<0>} {
  %0 = arith.addi %arg1, %arg1 : tensor<2xi64>
  %c-2_i64 = arith.constant -2 : i64
  %padded = tensor.pad %arg2 low[3, 0] high[0, 0] {
  ^bb0(%arg5: index, %arg6: index):
    tensor.yield %c-2_i64 : i64
  } : tensor<1x2xi64> to tensor<4x2xi64>
  %1 = arith.addi %padded, %padded : tensor<4x2xi64>
  %c5 = arith.constant 5 : index
  %2 = vmap.axis_size
  %3 = arith.index_cast %2 : index to i64
  %4 = arith.index_cast %3 : i64 to index
  %5 = arith.remui %4, %c5 : index
  %c0 = arith.constant 0 : index
  %extracted_slice = tensor.extract_slice %1[%c0, 0] [%5, 2] [1, 1] : tensor<4x2xi64> to tensor<?x2xi64>
  %c0_i64 = arith.constant 0 : i64
  %6 = tensor.empty() : tensor<2xi64>
  %7 = linalg.fill ins(%c0_i64 : i64) outs(%6 : tensor<2xi64>) -> tensor<2xi64>
  %reduced = linalg.reduce { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%extracted_slice : tensor<?x2xi64>) outs(%7 : tensor<2xi64>) dimensions = [0] 
  %8 = vmap.map(%0, %reduced) in_axes <-1, 0> out_axes <none> attributes {axis_name = "level1", chunk_size = 1 : i64} : (tensor<2xi64>, tensor<2xi64>) -> i64 {
  ^bb0(%arg5: i64, %arg6: i64):
    %c0_0 = arith.constant 0 : index
    %dim = tensor.dim %arg0, %c0_0 : tensor<?xf64>
    %10 = arith.index_cast %arg6 : i64 to index
    %11 = arith.remui %10, %dim : index
    %c4398046511104 = arith.constant 4398046511104 : index
    %12 = arith.select %arg4, %11, %c4398046511104 : index
    %13 = arith.cmpi ult, %12, %dim : index
    %14 = scf.if %13 -> (i64) {
      cf.assert %13, "the index is out of range"
      %extracted = tensor.extract %arg3[%12] : tensor<?xi64>
      scf.yield %extracted : i64
    } else {
      scf.yield %arg6 : i64
    }
    %15 = arith.maxsi %14, %14 : i64
    %16 = arith.subi %arg5, %15 : i64
    %17 = vmap.batch_reduce max %16 : i64
    vmap.yield %17 : i64
  }
  %9 = vmap.batch_reduce sum %8 over "level0" : i64
  return %9 : i64
}
