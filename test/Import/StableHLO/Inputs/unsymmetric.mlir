module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<4x4xf32>, %arg1: tensor<3x3xcomplex<f32>>) -> (tensor<4xcomplex<f32>> {jax.result_info = "result[0][0][0]"}, tensor<4x4xf32> {jax.result_info = "result[0][0][1]"}, tensor<4x4xf32> {jax.result_info = "result[0][0][2]"}, tensor<3xcomplex<f32>> {jax.result_info = "result[0][1][0]"}, tensor<3x3xf32> {jax.result_info = "result[0][1][1]"}, tensor<3x3xf32> {jax.result_info = "result[0][1][2]"}, tensor<4xcomplex<f32>> {jax.result_info = "result[1]"}, tensor<4x4xf32> {jax.result_info = "result[2][0][0]"}, tensor<4xf32> {jax.result_info = "result[2][0][1]"}, tensor<3xf32> {jax.result_info = "result[2][0][2]"}, tensor<3xf32> {jax.result_info = "result[2][0][3]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[2][1][0]"}, tensor<3xf32> {jax.result_info = "result[2][1][1]"}, tensor<2xf32> {jax.result_info = "result[2][1][2]"}, tensor<2xcomplex<f32>> {jax.result_info = "result[2][1][3]"}, tensor<4x4xf32> {jax.result_info = "result[3][0]"}, tensor<4x3xf32> {jax.result_info = "result[3][1]"}, tensor<3xi32> {jax.result_info = "result[3][2]"}, tensor<4x4xf32> {jax.result_info = "result[4]"}, tensor<4x4xf32> {jax.result_info = "result[5]"}, tensor<4x4xf32> {jax.result_info = "result[6][0][0]"}, tensor<4x4xf32> {jax.result_info = "result[6][0][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][1][0]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][1][1]"}, tensor<4x4xf32> {jax.result_info = "result[7][0][0]"}, tensor<3xf32> {jax.result_info = "result[7][0][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[7][1][0]"}, tensor<2xcomplex<f32>> {jax.result_info = "result[7][1][1]"}) {
    %0:5 = stablehlo.custom_call @lapack_sgeev_ffi(%arg0) {backend_config = "", mhlo.backend_config = {compute_left = 86 : ui8, compute_right = 86 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k], [l], [m, n], [o, p], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>, tensor<i32>)
    %1 = stablehlo.complex %0#0, %0#1 : tensor<4xcomplex<f32>>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %3 = stablehlo.compare EQ, %0#4, %2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<4xcomplex<f32>>
    %6 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %7 = stablehlo.select %6, %1, %5 : tensor<4xi1>, tensor<4xcomplex<f32>>
    %8 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_0 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %9 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<complex<f32>>) -> tensor<4x4xcomplex<f32>>
    %10 = stablehlo.broadcast_in_dim %8, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %11 = stablehlo.select %10, %0#2, %9 : tensor<4x4xi1>, tensor<4x4xcomplex<f32>>
    %12 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_1 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %13 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<complex<f32>>) -> tensor<4x4xcomplex<f32>>
    %14 = stablehlo.broadcast_in_dim %12, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %15 = stablehlo.select %14, %0#3, %13 : tensor<4x4xi1>, tensor<4x4xcomplex<f32>>
    %16 = stablehlo.real %11 : (tensor<4x4xcomplex<f32>>) -> tensor<4x4xf32>
    %17 = stablehlo.imag %11 : (tensor<4x4xcomplex<f32>>) -> tensor<4x4xf32>
    %18 = stablehlo.abs %16 : tensor<4x4xf32>
    %19 = stablehlo.abs %17 : tensor<4x4xf32>
    %20 = stablehlo.maximum %18, %19 : tensor<4x4xf32>
    %cst_2 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %22 = stablehlo.compare GE, %20, %21, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %cst_3 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %24 = stablehlo.compare LE, %20, %23, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %cst_4 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %cst_5 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %cst_6 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %28 = stablehlo.select %24, %25, %27 : tensor<4x4xi1>, tensor<4x4xf32>
    %29 = stablehlo.select %22, %26, %28 : tensor<4x4xi1>, tensor<4x4xf32>
    %30 = stablehlo.select %24, %26, %27 : tensor<4x4xi1>, tensor<4x4xf32>
    %31 = stablehlo.select %22, %25, %30 : tensor<4x4xi1>, tensor<4x4xf32>
    %32 = stablehlo.multiply %16, %31 : tensor<4x4xf32>
    %33 = stablehlo.multiply %17, %31 : tensor<4x4xf32>
    %34 = chlo.square %32 : tensor<4x4xf32> -> tensor<4x4xf32>
    %35 = chlo.square %33 : tensor<4x4xf32> -> tensor<4x4xf32>
    %36 = stablehlo.add %34, %35 : tensor<4x4xf32>
    %37 = stablehlo.sqrt %36 : tensor<4x4xf32>
    %38 = stablehlo.multiply %37, %29 : tensor<4x4xf32>
    %39 = stablehlo.divide %32, %37 : tensor<4x4xf32>
    %40 = stablehlo.divide %33, %37 : tensor<4x4xf32>
    %cst_7 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %41 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %42 = stablehlo.compare EQ, %18, %41, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %43 = stablehlo.compare EQ, %19, %41, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %44 = stablehlo.or %42, %43 : tensor<4x4xi1>
    %45 = stablehlo.select %44, %41, %38 : tensor<4x4xi1>, tensor<4x4xf32>
    %46 = stablehlo.compare LT, %19, %41, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %47 = stablehlo.and %42, %46 : tensor<4x4xi1>
    %48 = stablehlo.sign %32 : tensor<4x4xf32>
    %49 = stablehlo.select %47, %48, %39 : tensor<4x4xi1>, tensor<4x4xf32>
    %50 = stablehlo.compare LT, %18, %41, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %51 = stablehlo.and %43, %50 : tensor<4x4xi1>
    %52 = stablehlo.sign %33 : tensor<4x4xf32>
    %53 = stablehlo.select %51, %52, %40 : tensor<4x4xi1>, tensor<4x4xf32>
    %54 = stablehlo.real %15 : (tensor<4x4xcomplex<f32>>) -> tensor<4x4xf32>
    %55 = stablehlo.imag %15 : (tensor<4x4xcomplex<f32>>) -> tensor<4x4xf32>
    %56 = stablehlo.abs %54 : tensor<4x4xf32>
    %57 = stablehlo.abs %55 : tensor<4x4xf32>
    %58 = stablehlo.maximum %56, %57 : tensor<4x4xf32>
    %cst_8 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %59 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %60 = stablehlo.compare GE, %58, %59, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %cst_9 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %61 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %62 = stablehlo.compare LE, %58, %61, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %cst_10 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %63 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %cst_11 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %64 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %cst_12 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %65 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %66 = stablehlo.select %62, %63, %65 : tensor<4x4xi1>, tensor<4x4xf32>
    %67 = stablehlo.select %60, %64, %66 : tensor<4x4xi1>, tensor<4x4xf32>
    %68 = stablehlo.select %62, %64, %65 : tensor<4x4xi1>, tensor<4x4xf32>
    %69 = stablehlo.select %60, %63, %68 : tensor<4x4xi1>, tensor<4x4xf32>
    %70 = stablehlo.multiply %54, %69 : tensor<4x4xf32>
    %71 = stablehlo.multiply %55, %69 : tensor<4x4xf32>
    %72 = chlo.square %70 : tensor<4x4xf32> -> tensor<4x4xf32>
    %73 = chlo.square %71 : tensor<4x4xf32> -> tensor<4x4xf32>
    %74 = stablehlo.add %72, %73 : tensor<4x4xf32>
    %75 = stablehlo.sqrt %74 : tensor<4x4xf32>
    %76 = stablehlo.multiply %75, %67 : tensor<4x4xf32>
    %77 = stablehlo.divide %70, %75 : tensor<4x4xf32>
    %78 = stablehlo.divide %71, %75 : tensor<4x4xf32>
    %cst_13 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %79 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %80 = stablehlo.compare EQ, %56, %79, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %81 = stablehlo.compare EQ, %57, %79, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %82 = stablehlo.or %80, %81 : tensor<4x4xi1>
    %83 = stablehlo.select %82, %79, %76 : tensor<4x4xi1>, tensor<4x4xf32>
    %84 = stablehlo.compare LT, %57, %79, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %85 = stablehlo.and %80, %84 : tensor<4x4xi1>
    %86 = stablehlo.sign %70 : tensor<4x4xf32>
    %87 = stablehlo.select %85, %86, %77 : tensor<4x4xi1>, tensor<4x4xf32>
    %88 = stablehlo.compare LT, %56, %79, FLOAT : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xi1>
    %89 = stablehlo.and %81, %88 : tensor<4x4xi1>
    %90 = stablehlo.sign %71 : tensor<4x4xf32>
    %91 = stablehlo.select %89, %90, %78 : tensor<4x4xi1>, tensor<4x4xf32>
    %92 = stablehlo.real %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %93 = stablehlo.imag %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %cst_14 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %94 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %95 = stablehlo.divide %93, %94 : tensor<4xf32>
    %96 = stablehlo.add %92, %95 : tensor<4xf32>
    %97 = call @argsort(%96) : (tensor<4xf32>) -> tensor<4xi64>
    %c_15 = stablehlo.constant dense<0> : tensor<i64>
    %98 = stablehlo.broadcast_in_dim %c_15, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %99 = stablehlo.compare LT, %97, %98, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_16 = stablehlo.constant dense<4> : tensor<i64>
    %100 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %101 = stablehlo.add %97, %100 : tensor<4xi64>
    %102 = stablehlo.select %99, %101, %97 : tensor<4xi1>, tensor<4xi64>
    %103 = stablehlo.convert %102 : (tensor<4xi64>) -> tensor<4xi32>
    %104 = stablehlo.broadcast_in_dim %103, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %105 = "stablehlo.gather"(%7, %104) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xcomplex<f32>>, tensor<4x1xi32>) -> tensor<4xcomplex<f32>>
    %106 = stablehlo.real %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %107 = stablehlo.imag %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %cst_17 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %109 = stablehlo.divide %107, %108 : tensor<4xf32>
    %110 = stablehlo.add %106, %109 : tensor<4xf32>
    %111 = call @argsort(%110) : (tensor<4xf32>) -> tensor<4xi64>
    %c_18 = stablehlo.constant dense<0> : tensor<i64>
    %112 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %113 = stablehlo.compare LT, %111, %112, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_19 = stablehlo.constant dense<4> : tensor<i64>
    %114 = stablehlo.broadcast_in_dim %c_19, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %115 = stablehlo.add %111, %114 : tensor<4xi64>
    %116 = stablehlo.select %113, %115, %111 : tensor<4xi1>, tensor<4xi64>
    %117 = stablehlo.convert %116 : (tensor<4xi64>) -> tensor<4xi32>
    %118 = stablehlo.broadcast_in_dim %117, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %119 = "stablehlo.gather"(%45, %118) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 1>}> : (tensor<4x4xf32>, tensor<4x1xi32>) -> tensor<4x4xf32>
    %120 = stablehlo.real %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %121 = stablehlo.imag %7 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %cst_20 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %122 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %123 = stablehlo.divide %121, %122 : tensor<4xf32>
    %124 = stablehlo.add %120, %123 : tensor<4xf32>
    %125 = call @argsort(%124) : (tensor<4xf32>) -> tensor<4xi64>
    %c_21 = stablehlo.constant dense<0> : tensor<i64>
    %126 = stablehlo.broadcast_in_dim %c_21, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %127 = stablehlo.compare LT, %125, %126, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_22 = stablehlo.constant dense<4> : tensor<i64>
    %128 = stablehlo.broadcast_in_dim %c_22, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %129 = stablehlo.add %125, %128 : tensor<4xi64>
    %130 = stablehlo.select %127, %129, %125 : tensor<4xi1>, tensor<4xi64>
    %131 = stablehlo.convert %130 : (tensor<4xi64>) -> tensor<4xi32>
    %132 = stablehlo.broadcast_in_dim %131, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %133 = "stablehlo.gather"(%83, %132) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 4, 1>}> : (tensor<4x4xf32>, tensor<4x1xi32>) -> tensor<4x4xf32>
    %134:4 = stablehlo.custom_call @lapack_cgeev_ffi(%arg1) {backend_config = "", mhlo.backend_config = {compute_left = 86 : ui8, compute_right = 86 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k], [l, m], [n, o], []) {i=3, j=3, k=3, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<i32>)
    %c_23 = stablehlo.constant dense<0> : tensor<i32>
    %135 = stablehlo.broadcast_in_dim %c_23, dims = [] : (tensor<i32>) -> tensor<i32>
    %136 = stablehlo.compare EQ, %134#3, %135, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %137 = stablehlo.broadcast_in_dim %136, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_24 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %138 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<complex<f32>>) -> tensor<3xcomplex<f32>>
    %139 = stablehlo.broadcast_in_dim %137, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %140 = stablehlo.select %139, %134#0, %138 : tensor<3xi1>, tensor<3xcomplex<f32>>
    %141 = stablehlo.broadcast_in_dim %136, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_25 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %142 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %143 = stablehlo.broadcast_in_dim %141, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %144 = stablehlo.select %143, %134#1, %142 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %145 = stablehlo.broadcast_in_dim %136, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_26 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %146 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %147 = stablehlo.broadcast_in_dim %145, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %148 = stablehlo.select %147, %134#2, %146 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %149 = stablehlo.real %144 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %150 = stablehlo.imag %144 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %151 = stablehlo.abs %149 : tensor<3x3xf32>
    %152 = stablehlo.abs %150 : tensor<3x3xf32>
    %153 = stablehlo.maximum %151, %152 : tensor<3x3xf32>
    %cst_27 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %154 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %155 = stablehlo.compare GE, %153, %154, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_28 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %156 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %157 = stablehlo.compare LE, %153, %156, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_29 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %158 = stablehlo.broadcast_in_dim %cst_29, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_30 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %159 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_31 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %160 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %161 = stablehlo.select %157, %158, %160 : tensor<3x3xi1>, tensor<3x3xf32>
    %162 = stablehlo.select %155, %159, %161 : tensor<3x3xi1>, tensor<3x3xf32>
    %163 = stablehlo.select %157, %159, %160 : tensor<3x3xi1>, tensor<3x3xf32>
    %164 = stablehlo.select %155, %158, %163 : tensor<3x3xi1>, tensor<3x3xf32>
    %165 = stablehlo.multiply %149, %164 : tensor<3x3xf32>
    %166 = stablehlo.multiply %150, %164 : tensor<3x3xf32>
    %167 = chlo.square %165 : tensor<3x3xf32> -> tensor<3x3xf32>
    %168 = chlo.square %166 : tensor<3x3xf32> -> tensor<3x3xf32>
    %169 = stablehlo.add %167, %168 : tensor<3x3xf32>
    %170 = stablehlo.sqrt %169 : tensor<3x3xf32>
    %171 = stablehlo.multiply %170, %162 : tensor<3x3xf32>
    %172 = stablehlo.divide %165, %170 : tensor<3x3xf32>
    %173 = stablehlo.divide %166, %170 : tensor<3x3xf32>
    %cst_32 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %174 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %175 = stablehlo.compare EQ, %151, %174, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %176 = stablehlo.compare EQ, %152, %174, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %177 = stablehlo.or %175, %176 : tensor<3x3xi1>
    %178 = stablehlo.select %177, %174, %171 : tensor<3x3xi1>, tensor<3x3xf32>
    %179 = stablehlo.compare LT, %152, %174, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %180 = stablehlo.and %175, %179 : tensor<3x3xi1>
    %181 = stablehlo.sign %165 : tensor<3x3xf32>
    %182 = stablehlo.select %180, %181, %172 : tensor<3x3xi1>, tensor<3x3xf32>
    %183 = stablehlo.compare LT, %151, %174, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %184 = stablehlo.and %176, %183 : tensor<3x3xi1>
    %185 = stablehlo.sign %166 : tensor<3x3xf32>
    %186 = stablehlo.select %184, %185, %173 : tensor<3x3xi1>, tensor<3x3xf32>
    %187 = stablehlo.real %148 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %188 = stablehlo.imag %148 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %189 = stablehlo.abs %187 : tensor<3x3xf32>
    %190 = stablehlo.abs %188 : tensor<3x3xf32>
    %191 = stablehlo.maximum %189, %190 : tensor<3x3xf32>
    %cst_33 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %192 = stablehlo.broadcast_in_dim %cst_33, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %193 = stablehlo.compare GE, %191, %192, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_34 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %194 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %195 = stablehlo.compare LE, %191, %194, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_35 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %196 = stablehlo.broadcast_in_dim %cst_35, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_36 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %197 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_37 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %198 = stablehlo.broadcast_in_dim %cst_37, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %199 = stablehlo.select %195, %196, %198 : tensor<3x3xi1>, tensor<3x3xf32>
    %200 = stablehlo.select %193, %197, %199 : tensor<3x3xi1>, tensor<3x3xf32>
    %201 = stablehlo.select %195, %197, %198 : tensor<3x3xi1>, tensor<3x3xf32>
    %202 = stablehlo.select %193, %196, %201 : tensor<3x3xi1>, tensor<3x3xf32>
    %203 = stablehlo.multiply %187, %202 : tensor<3x3xf32>
    %204 = stablehlo.multiply %188, %202 : tensor<3x3xf32>
    %205 = chlo.square %203 : tensor<3x3xf32> -> tensor<3x3xf32>
    %206 = chlo.square %204 : tensor<3x3xf32> -> tensor<3x3xf32>
    %207 = stablehlo.add %205, %206 : tensor<3x3xf32>
    %208 = stablehlo.sqrt %207 : tensor<3x3xf32>
    %209 = stablehlo.multiply %208, %200 : tensor<3x3xf32>
    %210 = stablehlo.divide %203, %208 : tensor<3x3xf32>
    %211 = stablehlo.divide %204, %208 : tensor<3x3xf32>
    %cst_38 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %212 = stablehlo.broadcast_in_dim %cst_38, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %213 = stablehlo.compare EQ, %189, %212, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %214 = stablehlo.compare EQ, %190, %212, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %215 = stablehlo.or %213, %214 : tensor<3x3xi1>
    %216 = stablehlo.select %215, %212, %209 : tensor<3x3xi1>, tensor<3x3xf32>
    %217 = stablehlo.compare LT, %190, %212, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %218 = stablehlo.and %213, %217 : tensor<3x3xi1>
    %219 = stablehlo.sign %203 : tensor<3x3xf32>
    %220 = stablehlo.select %218, %219, %210 : tensor<3x3xi1>, tensor<3x3xf32>
    %221 = stablehlo.compare LT, %189, %212, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %222 = stablehlo.and %214, %221 : tensor<3x3xi1>
    %223 = stablehlo.sign %204 : tensor<3x3xf32>
    %224 = stablehlo.select %222, %223, %211 : tensor<3x3xi1>, tensor<3x3xf32>
    %225 = stablehlo.real %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %226 = stablehlo.imag %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %cst_39 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %227 = stablehlo.broadcast_in_dim %cst_39, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %228 = stablehlo.divide %226, %227 : tensor<3xf32>
    %229 = stablehlo.add %225, %228 : tensor<3xf32>
    %230 = call @argsort_0(%229) : (tensor<3xf32>) -> tensor<3xi64>
    %c_40 = stablehlo.constant dense<0> : tensor<i64>
    %231 = stablehlo.broadcast_in_dim %c_40, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %232 = stablehlo.compare LT, %230, %231, SIGNED : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    %c_41 = stablehlo.constant dense<3> : tensor<i64>
    %233 = stablehlo.broadcast_in_dim %c_41, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %234 = stablehlo.add %230, %233 : tensor<3xi64>
    %235 = stablehlo.select %232, %234, %230 : tensor<3xi1>, tensor<3xi64>
    %236 = stablehlo.convert %235 : (tensor<3xi64>) -> tensor<3xi32>
    %237 = stablehlo.broadcast_in_dim %236, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %238 = "stablehlo.gather"(%140, %237) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<3xcomplex<f32>>, tensor<3x1xi32>) -> tensor<3xcomplex<f32>>
    %239 = stablehlo.real %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %240 = stablehlo.imag %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %cst_42 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %241 = stablehlo.broadcast_in_dim %cst_42, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %242 = stablehlo.divide %240, %241 : tensor<3xf32>
    %243 = stablehlo.add %239, %242 : tensor<3xf32>
    %244 = call @argsort_0(%243) : (tensor<3xf32>) -> tensor<3xi64>
    %c_43 = stablehlo.constant dense<0> : tensor<i64>
    %245 = stablehlo.broadcast_in_dim %c_43, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %246 = stablehlo.compare LT, %244, %245, SIGNED : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    %c_44 = stablehlo.constant dense<3> : tensor<i64>
    %247 = stablehlo.broadcast_in_dim %c_44, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %248 = stablehlo.add %244, %247 : tensor<3xi64>
    %249 = stablehlo.select %246, %248, %244 : tensor<3xi1>, tensor<3xi64>
    %250 = stablehlo.convert %249 : (tensor<3xi64>) -> tensor<3xi32>
    %251 = stablehlo.broadcast_in_dim %250, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %252 = "stablehlo.gather"(%178, %251) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 3, 1>}> : (tensor<3x3xf32>, tensor<3x1xi32>) -> tensor<3x3xf32>
    %253 = stablehlo.real %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %254 = stablehlo.imag %140 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %cst_45 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %255 = stablehlo.broadcast_in_dim %cst_45, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %256 = stablehlo.divide %254, %255 : tensor<3xf32>
    %257 = stablehlo.add %253, %256 : tensor<3xf32>
    %258 = call @argsort_0(%257) : (tensor<3xf32>) -> tensor<3xi64>
    %c_46 = stablehlo.constant dense<0> : tensor<i64>
    %259 = stablehlo.broadcast_in_dim %c_46, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %260 = stablehlo.compare LT, %258, %259, SIGNED : (tensor<3xi64>, tensor<3xi64>) -> tensor<3xi1>
    %c_47 = stablehlo.constant dense<3> : tensor<i64>
    %261 = stablehlo.broadcast_in_dim %c_47, dims = [] : (tensor<i64>) -> tensor<3xi64>
    %262 = stablehlo.add %258, %261 : tensor<3xi64>
    %263 = stablehlo.select %260, %262, %258 : tensor<3xi1>, tensor<3xi64>
    %264 = stablehlo.convert %263 : (tensor<3xi64>) -> tensor<3xi32>
    %265 = stablehlo.broadcast_in_dim %264, dims = [0] : (tensor<3xi32>) -> tensor<3x1xi32>
    %266 = "stablehlo.gather"(%216, %265) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 3, 1>}> : (tensor<3x3xf32>, tensor<3x1xi32>) -> tensor<3x3xf32>
    %267 = call @eigvals(%arg0) : (tensor<4x4xf32>) -> tensor<4xcomplex<f32>>
    %268 = stablehlo.real %267 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %269 = stablehlo.imag %267 : (tensor<4xcomplex<f32>>) -> tensor<4xf32>
    %cst_48 = stablehlo.constant dense<1.024000e+03> : tensor<f32>
    %270 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %271 = stablehlo.divide %269, %270 : tensor<4xf32>
    %272 = stablehlo.add %268, %271 : tensor<4xf32>
    %273 = call @argsort(%272) : (tensor<4xf32>) -> tensor<4xi64>
    %c_49 = stablehlo.constant dense<0> : tensor<i64>
    %274 = stablehlo.broadcast_in_dim %c_49, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %275 = stablehlo.compare LT, %273, %274, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %c_50 = stablehlo.constant dense<4> : tensor<i64>
    %276 = stablehlo.broadcast_in_dim %c_50, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %277 = stablehlo.add %273, %276 : tensor<4xi64>
    %278 = stablehlo.select %275, %277, %273 : tensor<4xi1>, tensor<4xi64>
    %279 = stablehlo.convert %278 : (tensor<4xi64>) -> tensor<4xi32>
    %280 = stablehlo.broadcast_in_dim %279, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %281 = "stablehlo.gather"(%267, %280) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1>}> : (tensor<4xcomplex<f32>>, tensor<4x1xi32>) -> tensor<4xcomplex<f32>>
    %282:5 = stablehlo.custom_call @lapack_ssytrd_ffi(%arg0) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n], [o], []) {i=4, j=4, k=4, l=4, m=4, n=3, o=3}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<i32>)
    %c_51 = stablehlo.constant dense<0> : tensor<i32>
    %283 = stablehlo.broadcast_in_dim %c_51, dims = [] : (tensor<i32>) -> tensor<i32>
    %284 = stablehlo.compare EQ, %282#4, %283, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %285 = stablehlo.broadcast_in_dim %284, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_52 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %286 = stablehlo.broadcast_in_dim %cst_52, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %287 = stablehlo.broadcast_in_dim %285, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %288 = stablehlo.select %287, %282#0, %286 : tensor<4x4xi1>, tensor<4x4xf32>
    %289 = stablehlo.broadcast_in_dim %284, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_53 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %290 = stablehlo.broadcast_in_dim %cst_53, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %291 = stablehlo.broadcast_in_dim %289, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %292 = stablehlo.select %291, %282#1, %290 : tensor<4xi1>, tensor<4xf32>
    %293 = stablehlo.broadcast_in_dim %284, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_54 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %294 = stablehlo.broadcast_in_dim %cst_54, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %295 = stablehlo.broadcast_in_dim %293, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %296 = stablehlo.select %295, %282#2, %294 : tensor<3xi1>, tensor<3xf32>
    %297 = stablehlo.broadcast_in_dim %284, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_55 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %298 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %299 = stablehlo.broadcast_in_dim %297, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %300 = stablehlo.select %299, %282#3, %298 : tensor<3xi1>, tensor<3xf32>
    %301:5 = stablehlo.custom_call @lapack_chetrd_ffi(%arg1) {backend_config = "", mhlo.backend_config = {uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n], [o], []) {i=3, j=3, k=3, l=3, m=3, n=2, o=2}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<i32>)
    %c_56 = stablehlo.constant dense<0> : tensor<i32>
    %302 = stablehlo.broadcast_in_dim %c_56, dims = [] : (tensor<i32>) -> tensor<i32>
    %303 = stablehlo.compare EQ, %301#4, %302, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %304 = stablehlo.broadcast_in_dim %303, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_57 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %305 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %306 = stablehlo.broadcast_in_dim %304, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %307 = stablehlo.select %306, %301#0, %305 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %308 = stablehlo.broadcast_in_dim %303, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_58 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %309 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %310 = stablehlo.broadcast_in_dim %308, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %311 = stablehlo.select %310, %301#1, %309 : tensor<3xi1>, tensor<3xf32>
    %312 = stablehlo.broadcast_in_dim %303, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_59 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %313 = stablehlo.broadcast_in_dim %cst_59, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %314 = stablehlo.broadcast_in_dim %312, dims = [0] : (tensor<1xi1>) -> tensor<2xi1>
    %315 = stablehlo.select %314, %301#2, %313 : tensor<2xi1>, tensor<2xf32>
    %316 = stablehlo.broadcast_in_dim %303, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_60 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %317 = stablehlo.broadcast_in_dim %cst_60, dims = [] : (tensor<complex<f32>>) -> tensor<2xcomplex<f32>>
    %318 = stablehlo.broadcast_in_dim %316, dims = [0] : (tensor<1xi1>) -> tensor<2xi1>
    %319 = stablehlo.select %318, %301#3, %317 : tensor<2xi1>, tensor<2xcomplex<f32>>
    %320 = stablehlo.slice %arg0 [0:4, 0:3] : (tensor<4x4xf32>) -> tensor<4x3xf32>
    %c_61 = stablehlo.constant dense<0> : tensor<i32>
    %321 = stablehlo.broadcast_in_dim %c_61, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %322:3 = stablehlo.custom_call @lapack_sgeqp3_ffi(%320, %321) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>, #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k])->([l, m], [n], [o]) {i=4, j=3, k=3, l=4, m=3, n=3, o=3}, custom>} : (tensor<4x3xf32>, tensor<3xi32>) -> (tensor<4x3xf32>, tensor<3xi32>, tensor<3xf32>)
    %c_62 = stablehlo.constant dense<1> : tensor<i32>
    %323 = stablehlo.broadcast_in_dim %c_62, dims = [] : (tensor<i32>) -> tensor<3xi32>
    %324 = stablehlo.subtract %322#1, %323 : tensor<3xi32>
    %cst_63 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %325 = stablehlo.pad %322#0, %cst_63, low = [0, 0], high = [0, 1], interior = [0, 0] : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x4xf32>
    %326 = stablehlo.custom_call @lapack_sorgqr_ffi(%325, %322#2) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k])->([l, m]) {i=4, j=4, k=3, l=4, m=4}, custom>} : (tensor<4x4xf32>, tensor<3xf32>) -> tensor<4x4xf32>
    %327 = stablehlo.iota dim = 0 : tensor<4x3xi64>
    %c_64 = stablehlo.constant dense<-1> : tensor<i64>
    %328 = stablehlo.broadcast_in_dim %c_64, dims = [] : (tensor<i64>) -> tensor<4x3xi64>
    %329 = stablehlo.add %327, %328 : tensor<4x3xi64>
    %330 = stablehlo.iota dim = 1 : tensor<4x3xi64>
    %331 = stablehlo.compare GE, %329, %330, SIGNED : (tensor<4x3xi64>, tensor<4x3xi64>) -> tensor<4x3xi1>
    %cst_65 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %332 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
    %333 = stablehlo.select %331, %332, %322#0 : tensor<4x3xi1>, tensor<4x3xf32>
    %334 = call @triu(%arg0) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %335 = stablehlo.slice %arg0 [1:2, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
    %336 = stablehlo.reshape %335 : (tensor<1x4xf32>) -> tensor<4xf32>
    %337 = stablehlo.slice %334 [0:1, 0:1] : (tensor<4x4xf32>) -> tensor<1x1xf32>
    %338 = stablehlo.reshape %337 : (tensor<1x1xf32>) -> tensor<f32>
    %339 = stablehlo.slice %336 [0:1] : (tensor<4xf32>) -> tensor<1xf32>
    %340 = stablehlo.reshape %339 : (tensor<1xf32>) -> tensor<f32>
    %cst_66 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %341 = stablehlo.compare EQ, %340, %cst_66, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %342 = stablehlo.convert %341 : (tensor<i1>) -> tensor<i32>
    %343:2 = "stablehlo.case"(%342) ({
      %487 = stablehlo.abs %338 : tensor<f32>
      %488 = stablehlo.abs %340 : tensor<f32>
      %489 = stablehlo.compare GT, %487, %488, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %490 = stablehlo.select %489, %487, %488 : tensor<i1>, tensor<f32>
      %491 = stablehlo.divide %338, %490 : tensor<f32>
      %492 = stablehlo.divide %340, %490 : tensor<f32>
      %493 = stablehlo.multiply %491, %491 : tensor<f32>
      %494 = stablehlo.multiply %492, %492 : tensor<f32>
      %495 = stablehlo.add %493, %494 : tensor<f32>
      %496 = stablehlo.sqrt %495 : tensor<f32>
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %497 = stablehlo.divide %cst_88, %496 : tensor<f32>
      %498 = stablehlo.multiply %491, %497 : tensor<f32>
      %499 = stablehlo.negate %492 : tensor<f32>
      %500 = stablehlo.multiply %499, %497 : tensor<f32>
      stablehlo.return %498, %500 : tensor<f32>, tensor<f32>
    }, {
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      stablehlo.return %cst_88, %cst_89 : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>)
    %344 = stablehlo.slice %334 [0:1, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
    %345 = stablehlo.reshape %344 : (tensor<1x4xf32>) -> tensor<4xf32>
    %346 = stablehlo.broadcast_in_dim %343#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %347 = stablehlo.multiply %346, %345 : tensor<4xf32>
    %348 = stablehlo.broadcast_in_dim %343#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %349 = stablehlo.multiply %348, %336 : tensor<4xf32>
    %350 = stablehlo.subtract %347, %349 : tensor<4xf32>
    %351 = stablehlo.broadcast_in_dim %343#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %352 = stablehlo.multiply %351, %336 : tensor<4xf32>
    %353 = stablehlo.broadcast_in_dim %343#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %354 = stablehlo.multiply %353, %345 : tensor<4xf32>
    %355 = stablehlo.add %352, %354 : tensor<4xf32>
    %c_67 = stablehlo.constant dense<0> : tensor<i32>
    %356 = stablehlo.broadcast_in_dim %c_67, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %357 = "stablehlo.scatter"(%334, %356, %350) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<4x4xf32>, tensor<1xi32>, tensor<4xf32>) -> tensor<4x4xf32>
    %358 = stablehlo.slice %357 [1:2, 1:2] : (tensor<4x4xf32>) -> tensor<1x1xf32>
    %359 = stablehlo.reshape %358 : (tensor<1x1xf32>) -> tensor<f32>
    %360 = stablehlo.slice %355 [1:2] : (tensor<4xf32>) -> tensor<1xf32>
    %361 = stablehlo.reshape %360 : (tensor<1xf32>) -> tensor<f32>
    %cst_68 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %362 = stablehlo.compare EQ, %361, %cst_68, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %363 = stablehlo.convert %362 : (tensor<i1>) -> tensor<i32>
    %364:2 = "stablehlo.case"(%363) ({
      %487 = stablehlo.abs %359 : tensor<f32>
      %488 = stablehlo.abs %361 : tensor<f32>
      %489 = stablehlo.compare GT, %487, %488, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %490 = stablehlo.select %489, %487, %488 : tensor<i1>, tensor<f32>
      %491 = stablehlo.divide %359, %490 : tensor<f32>
      %492 = stablehlo.divide %361, %490 : tensor<f32>
      %493 = stablehlo.multiply %491, %491 : tensor<f32>
      %494 = stablehlo.multiply %492, %492 : tensor<f32>
      %495 = stablehlo.add %493, %494 : tensor<f32>
      %496 = stablehlo.sqrt %495 : tensor<f32>
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %497 = stablehlo.divide %cst_88, %496 : tensor<f32>
      %498 = stablehlo.multiply %491, %497 : tensor<f32>
      %499 = stablehlo.negate %492 : tensor<f32>
      %500 = stablehlo.multiply %499, %497 : tensor<f32>
      stablehlo.return %498, %500 : tensor<f32>, tensor<f32>
    }, {
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      stablehlo.return %cst_88, %cst_89 : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>)
    %365 = stablehlo.slice %357 [1:2, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
    %366 = stablehlo.reshape %365 : (tensor<1x4xf32>) -> tensor<4xf32>
    %367 = stablehlo.broadcast_in_dim %364#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %368 = stablehlo.multiply %367, %366 : tensor<4xf32>
    %369 = stablehlo.broadcast_in_dim %364#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %370 = stablehlo.multiply %369, %355 : tensor<4xf32>
    %371 = stablehlo.subtract %368, %370 : tensor<4xf32>
    %372 = stablehlo.broadcast_in_dim %364#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %373 = stablehlo.multiply %372, %355 : tensor<4xf32>
    %374 = stablehlo.broadcast_in_dim %364#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %375 = stablehlo.multiply %374, %366 : tensor<4xf32>
    %376 = stablehlo.add %373, %375 : tensor<4xf32>
    %c_69 = stablehlo.constant dense<1> : tensor<i32>
    %377 = stablehlo.broadcast_in_dim %c_69, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %378 = "stablehlo.scatter"(%357, %377, %371) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<4x4xf32>, tensor<1xi32>, tensor<4xf32>) -> tensor<4x4xf32>
    %379 = stablehlo.slice %378 [2:3, 2:3] : (tensor<4x4xf32>) -> tensor<1x1xf32>
    %380 = stablehlo.reshape %379 : (tensor<1x1xf32>) -> tensor<f32>
    %381 = stablehlo.slice %376 [2:3] : (tensor<4xf32>) -> tensor<1xf32>
    %382 = stablehlo.reshape %381 : (tensor<1xf32>) -> tensor<f32>
    %cst_70 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %383 = stablehlo.compare EQ, %382, %cst_70, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %384 = stablehlo.convert %383 : (tensor<i1>) -> tensor<i32>
    %385:2 = "stablehlo.case"(%384) ({
      %487 = stablehlo.abs %380 : tensor<f32>
      %488 = stablehlo.abs %382 : tensor<f32>
      %489 = stablehlo.compare GT, %487, %488, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %490 = stablehlo.select %489, %487, %488 : tensor<i1>, tensor<f32>
      %491 = stablehlo.divide %380, %490 : tensor<f32>
      %492 = stablehlo.divide %382, %490 : tensor<f32>
      %493 = stablehlo.multiply %491, %491 : tensor<f32>
      %494 = stablehlo.multiply %492, %492 : tensor<f32>
      %495 = stablehlo.add %493, %494 : tensor<f32>
      %496 = stablehlo.sqrt %495 : tensor<f32>
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %497 = stablehlo.divide %cst_88, %496 : tensor<f32>
      %498 = stablehlo.multiply %491, %497 : tensor<f32>
      %499 = stablehlo.negate %492 : tensor<f32>
      %500 = stablehlo.multiply %499, %497 : tensor<f32>
      stablehlo.return %498, %500 : tensor<f32>, tensor<f32>
    }, {
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      stablehlo.return %cst_88, %cst_89 : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>)
    %386 = stablehlo.slice %378 [2:3, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
    %387 = stablehlo.reshape %386 : (tensor<1x4xf32>) -> tensor<4xf32>
    %388 = stablehlo.broadcast_in_dim %385#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %389 = stablehlo.multiply %388, %387 : tensor<4xf32>
    %390 = stablehlo.broadcast_in_dim %385#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %391 = stablehlo.multiply %390, %376 : tensor<4xf32>
    %392 = stablehlo.subtract %389, %391 : tensor<4xf32>
    %393 = stablehlo.broadcast_in_dim %385#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %394 = stablehlo.multiply %393, %376 : tensor<4xf32>
    %395 = stablehlo.broadcast_in_dim %385#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %396 = stablehlo.multiply %395, %387 : tensor<4xf32>
    %397 = stablehlo.add %394, %396 : tensor<4xf32>
    %c_71 = stablehlo.constant dense<2> : tensor<i32>
    %398 = stablehlo.broadcast_in_dim %c_71, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %399 = "stablehlo.scatter"(%378, %398, %392) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<4x4xf32>, tensor<1xi32>, tensor<4xf32>) -> tensor<4x4xf32>
    %400 = stablehlo.slice %399 [3:4, 3:4] : (tensor<4x4xf32>) -> tensor<1x1xf32>
    %401 = stablehlo.reshape %400 : (tensor<1x1xf32>) -> tensor<f32>
    %402 = stablehlo.slice %397 [3:4] : (tensor<4xf32>) -> tensor<1xf32>
    %403 = stablehlo.reshape %402 : (tensor<1xf32>) -> tensor<f32>
    %cst_72 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %404 = stablehlo.compare EQ, %403, %cst_72, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %405 = stablehlo.convert %404 : (tensor<i1>) -> tensor<i32>
    %406:2 = "stablehlo.case"(%405) ({
      %487 = stablehlo.abs %401 : tensor<f32>
      %488 = stablehlo.abs %403 : tensor<f32>
      %489 = stablehlo.compare GT, %487, %488, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %490 = stablehlo.select %489, %487, %488 : tensor<i1>, tensor<f32>
      %491 = stablehlo.divide %401, %490 : tensor<f32>
      %492 = stablehlo.divide %403, %490 : tensor<f32>
      %493 = stablehlo.multiply %491, %491 : tensor<f32>
      %494 = stablehlo.multiply %492, %492 : tensor<f32>
      %495 = stablehlo.add %493, %494 : tensor<f32>
      %496 = stablehlo.sqrt %495 : tensor<f32>
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %497 = stablehlo.divide %cst_88, %496 : tensor<f32>
      %498 = stablehlo.multiply %491, %497 : tensor<f32>
      %499 = stablehlo.negate %492 : tensor<f32>
      %500 = stablehlo.multiply %499, %497 : tensor<f32>
      stablehlo.return %498, %500 : tensor<f32>, tensor<f32>
    }, {
      %cst_88 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
      %cst_89 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      stablehlo.return %cst_88, %cst_89 : tensor<f32>, tensor<f32>
    }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>)
    %407 = stablehlo.slice %399 [3:4, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
    %408 = stablehlo.reshape %407 : (tensor<1x4xf32>) -> tensor<4xf32>
    %409 = stablehlo.broadcast_in_dim %406#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %410 = stablehlo.multiply %409, %408 : tensor<4xf32>
    %411 = stablehlo.broadcast_in_dim %406#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %412 = stablehlo.multiply %411, %397 : tensor<4xf32>
    %413 = stablehlo.subtract %410, %412 : tensor<4xf32>
    %414 = stablehlo.broadcast_in_dim %406#0, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %415 = stablehlo.multiply %414, %397 : tensor<4xf32>
    %416 = stablehlo.broadcast_in_dim %406#1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %417 = stablehlo.multiply %416, %408 : tensor<4xf32>
    %418 = stablehlo.add %415, %417 : tensor<4xf32>
    %c_73 = stablehlo.constant dense<3> : tensor<i32>
    %419 = stablehlo.broadcast_in_dim %c_73, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %420 = "stablehlo.scatter"(%399, %419, %413) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
    ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>):
      stablehlo.return %arg3 : tensor<f32>
    }) : (tensor<4x4xf32>, tensor<1xi32>, tensor<4xf32>) -> tensor<4x4xf32>
    %421 = stablehlo.slice %arg0 [0:4, 0:2] : (tensor<4x4xf32>) -> tensor<4x2xf32>
    %422 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %423 = stablehlo.add %arg0, %422 : tensor<4x4xf32>
    %424 = stablehlo.transpose %421, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %425 = stablehlo.dot_general %421, %424, contracting_dims = [1] x [0], precision = [HIGHEST, HIGHEST] : (tensor<4x2xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
    %cst_74 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %426 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %427 = stablehlo.multiply %426, %425 : tensor<4x4xf32>
    %cst_75 = stablehlo.constant dense<3.000000e+00> : tensor<f32>
    %428 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %429 = stablehlo.multiply %428, %423 : tensor<4x4xf32>
    %430 = stablehlo.add %427, %429 : tensor<4x4xf32>
    %431:6 = stablehlo.custom_call @lapack_sgees_ffi(%arg0) {backend_config = "", mhlo.backend_config = {mode = 86 : ui8, sort = 78 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m, n], [o], [p], [], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<i32>, tensor<i32>)
    %c_76 = stablehlo.constant dense<0> : tensor<i32>
    %432 = stablehlo.broadcast_in_dim %c_76, dims = [] : (tensor<i32>) -> tensor<i32>
    %433 = stablehlo.compare EQ, %431#5, %432, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %434 = stablehlo.broadcast_in_dim %433, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_77 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %435 = stablehlo.broadcast_in_dim %cst_77, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %436 = stablehlo.broadcast_in_dim %434, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %437 = stablehlo.select %436, %431#0, %435 : tensor<4x4xi1>, tensor<4x4xf32>
    %438 = stablehlo.broadcast_in_dim %433, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_78 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %439 = stablehlo.broadcast_in_dim %cst_78, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %440 = stablehlo.broadcast_in_dim %438, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %441 = stablehlo.select %440, %431#1, %439 : tensor<4x4xi1>, tensor<4x4xf32>
    %442 = stablehlo.dot_general %441, %437, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %443 = stablehlo.transpose %441, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %444 = stablehlo.dot_general %442, %443, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %445 = call @tril(%437) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %446:5 = stablehlo.custom_call @lapack_cgees_ffi(%arg1) {backend_config = "", mhlo.backend_config = {mode = 86 : ui8, sort = 78 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m, n], [o], [], []) {i=3, j=3, k=3, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3xcomplex<f32>>, tensor<i32>, tensor<i32>)
    %c_79 = stablehlo.constant dense<0> : tensor<i32>
    %447 = stablehlo.broadcast_in_dim %c_79, dims = [] : (tensor<i32>) -> tensor<i32>
    %448 = stablehlo.compare EQ, %446#4, %447, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %449 = stablehlo.broadcast_in_dim %448, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_80 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %450 = stablehlo.broadcast_in_dim %cst_80, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %451 = stablehlo.broadcast_in_dim %449, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %452 = stablehlo.select %451, %446#0, %450 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %453 = stablehlo.broadcast_in_dim %448, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_81 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %454 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %455 = stablehlo.broadcast_in_dim %453, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %456 = stablehlo.select %455, %446#1, %454 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %457 = stablehlo.dot_general %456, %452, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %458 = stablehlo.real %456 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %459 = stablehlo.imag %456 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %460 = stablehlo.negate %459 : tensor<3x3xf32>
    %461 = stablehlo.complex %458, %460 : tensor<3x3xcomplex<f32>>
    %462 = stablehlo.transpose %461, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %463 = stablehlo.dot_general %457, %462, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %464 = call @tril_1(%452) : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %465:3 = stablehlo.custom_call @lapack_sgehrd_ffi(%arg0) {backend_config = "", mhlo.backend_config = {high = 4 : i32, low = 1 : i32}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=3}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<3xf32>, tensor<i32>)
    %c_82 = stablehlo.constant dense<0> : tensor<i32>
    %466 = stablehlo.broadcast_in_dim %c_82, dims = [] : (tensor<i32>) -> tensor<i32>
    %467 = stablehlo.compare EQ, %465#2, %466, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %468 = stablehlo.broadcast_in_dim %467, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_83 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %469 = stablehlo.broadcast_in_dim %cst_83, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %470 = stablehlo.broadcast_in_dim %468, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %471 = stablehlo.select %470, %465#0, %469 : tensor<4x4xi1>, tensor<4x4xf32>
    %472 = stablehlo.broadcast_in_dim %467, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_84 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %473 = stablehlo.broadcast_in_dim %cst_84, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %474 = stablehlo.broadcast_in_dim %472, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %475 = stablehlo.select %474, %465#1, %473 : tensor<3xi1>, tensor<3xf32>
    %476:3 = stablehlo.custom_call @lapack_cgehrd_ffi(%arg1) {backend_config = "", mhlo.backend_config = {high = 3 : i32, low = 1 : i32}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=3, j=3, k=3, l=3, m=2}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<i32>)
    %c_85 = stablehlo.constant dense<0> : tensor<i32>
    %477 = stablehlo.broadcast_in_dim %c_85, dims = [] : (tensor<i32>) -> tensor<i32>
    %478 = stablehlo.compare EQ, %476#2, %477, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %479 = stablehlo.broadcast_in_dim %478, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_86 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %480 = stablehlo.broadcast_in_dim %cst_86, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %481 = stablehlo.broadcast_in_dim %479, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %482 = stablehlo.select %481, %476#0, %480 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %483 = stablehlo.broadcast_in_dim %478, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_87 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %484 = stablehlo.broadcast_in_dim %cst_87, dims = [] : (tensor<complex<f32>>) -> tensor<2xcomplex<f32>>
    %485 = stablehlo.broadcast_in_dim %483, dims = [0] : (tensor<1xi1>) -> tensor<2xi1>
    %486 = stablehlo.select %485, %476#1, %484 : tensor<2xi1>, tensor<2xcomplex<f32>>
    return %105, %119, %133, %238, %252, %266, %281, %288, %292, %296, %300, %307, %311, %315, %319, %326, %333, %324, %420, %430, %444, %445, %463, %464, %471, %475, %482, %486 : tensor<4xcomplex<f32>>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<3xcomplex<f32>>, tensor<3x3xf32>, tensor<3x3xf32>, tensor<4xcomplex<f32>>, tensor<4x4xf32>, tensor<4xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<2xf32>, tensor<2xcomplex<f32>>, tensor<4x4xf32>, tensor<4x3xf32>, tensor<3xi32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<4x4xf32>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>
  }
  func.func private @argsort(%arg0: tensor<4xf32>) -> tensor<4xi64> {
    %0 = stablehlo.iota dim = 0 : tensor<4xi64>
    %1:2 = "stablehlo.sort"(%arg0, %0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<i64>, %arg4: tensor<i64>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %2 = stablehlo.compare EQ, %arg1, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %3 = stablehlo.select %2, %cst_0, %arg1 : tensor<i1>, tensor<f32>
      %4 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %5 = stablehlo.select %4, %cst_1, %3 : tensor<i1>, tensor<f32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %6 = stablehlo.compare EQ, %arg2, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %7 = stablehlo.select %6, %cst_3, %arg2 : tensor<i1>, tensor<f32>
      %8 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %9 = stablehlo.select %8, %cst_4, %7 : tensor<i1>, tensor<f32>
      %10 = stablehlo.compare LT, %5, %9, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %10 : tensor<i1>
    }) : (tensor<4xf32>, tensor<4xi64>) -> (tensor<4xf32>, tensor<4xi64>)
    return %1#1 : tensor<4xi64>
  }
  func.func private @argsort_0(%arg0: tensor<3xf32>) -> tensor<3xi64> {
    %0 = stablehlo.iota dim = 0 : tensor<3xi64>
    %1:2 = "stablehlo.sort"(%arg0, %0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>, %arg3: tensor<i64>, %arg4: tensor<i64>):
      %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %2 = stablehlo.compare EQ, %arg1, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %3 = stablehlo.select %2, %cst_0, %arg1 : tensor<i1>, tensor<f32>
      %4 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %5 = stablehlo.select %4, %cst_1, %3 : tensor<i1>, tensor<f32>
      %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %6 = stablehlo.compare EQ, %arg2, %cst_2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
      %7 = stablehlo.select %6, %cst_3, %arg2 : tensor<i1>, tensor<f32>
      %8 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
      %9 = stablehlo.select %8, %cst_4, %7 : tensor<i1>, tensor<f32>
      %10 = stablehlo.compare LT, %5, %9, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %10 : tensor<i1>
    }) : (tensor<3xf32>, tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>)
    return %1#1 : tensor<3xi64>
  }
  func.func private @eigvals(%arg0: tensor<4x4xf32>) -> tensor<4xcomplex<f32>> {
    %0:5 = stablehlo.custom_call @lapack_sgeev_ffi(%arg0) {backend_config = "", mhlo.backend_config = {compute_left = 78 : ui8, compute_right = 78 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k], [l], [m, n], [o, p], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4x4xcomplex<f32>>, tensor<4x4xcomplex<f32>>, tensor<i32>)
    %1 = stablehlo.complex %0#0, %0#1 : tensor<4xcomplex<f32>>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %2 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %3 = stablehlo.compare EQ, %0#4, %2, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<4xcomplex<f32>>
    %6 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %7 = stablehlo.select %6, %1, %5 : tensor<4xi1>, tensor<4xcomplex<f32>>
    return %7 : tensor<4xcomplex<f32>>
  }
  func.func private @triu(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %c = stablehlo.constant dense<-1> : tensor<i64>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %2 = stablehlo.add %0, %1 : tensor<4x4xi64>
    %3 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %6 = stablehlo.select %4, %5, %arg0 : tensor<4x4xi1>, tensor<4x4xf32>
    return %6 : tensor<4x4xf32>
  }
  func.func private @tril(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %c = stablehlo.constant dense<-2> : tensor<i64>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %2 = stablehlo.add %0, %1 : tensor<4x4xi64>
    %3 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<4x4xi1>, tensor<4x4xf32>
    return %6 : tensor<4x4xf32>
  }
  func.func private @tril_1(%arg0: tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>> {
    %0 = stablehlo.iota dim = 0 : tensor<3x3xi64>
    %c = stablehlo.constant dense<-2> : tensor<i64>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<3x3xi64>
    %2 = stablehlo.add %0, %1 : tensor<3x3xi64>
    %3 = stablehlo.iota dim = 1 : tensor<3x3xi64>
    %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<3x3xi64>, tensor<3x3xi64>) -> tensor<3x3xi1>
    %cst = stablehlo.constant dense<(0.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    return %6 : tensor<3x3xcomplex<f32>>
  }
}
