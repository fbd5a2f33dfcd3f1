module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x5x3xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<4x2xf32>, %arg3: tensor<3x3xcomplex<f32>>, %arg4: tensor<3x4xf64>, %arg5: tensor<4x2xf64>, %arg6: tensor<2x40xf32>, %arg7: tensor<3xui32>, %arg8: tensor<3xui32>, %arg9: tensor<3xf32>) -> (tensor<2x5x3xf32> {jax.result_info = "result[0][0]"}, tensor<2x3xi32> {jax.result_info = "result[0][1]"}, tensor<2x5xi32> {jax.result_info = "result[0][2]"}, tensor<4x2xf32> {jax.result_info = "result[1]"}, tensor<4x4xf64> {jax.result_info = "result[2][0]"}, tensor<4x4xf32> {jax.result_info = "result[2][1]"}, tensor<2x4xf32> {jax.result_info = "result[3]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[4]"}, tensor<2x5x3xf32> {jax.result_info = "result[5][0].Q"}, tensor<2x3x3xf32> {jax.result_info = "result[5][0].R"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[5][1].Q"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[5][1].R"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][0]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][2]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][3]"}, tensor<2x5x2xf32> {jax.result_info = "result[7]"}, tensor<4xf32> {jax.result_info = "result[8][0][0]"}, tensor<4x4xf32> {jax.result_info = "result[8][0][1]"}, tensor<3xf32> {jax.result_info = "result[8][1][0]"}, tensor<3x3xf32> {jax.result_info = "result[8][1][1]"}, tensor<2x3xf32> {jax.result_info = "result[9][0][0]"}, tensor<2x5x3xf32> {jax.result_info = "result[9][0][1]"}, tensor<2x5x5xf32> {jax.result_info = "result[9][0][2]"}, tensor<3xf32> {jax.result_info = "result[9][1][0]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[9][1][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[9][1][2]"}, tensor<2xf32> {jax.result_info = "result[10][0]"}, tensor<2x4xf32> {jax.result_info = "result[10][1]"}, tensor<2x2xf32> {jax.result_info = "result[10][2]"}, tensor<4xf32> {jax.result_info = "result[11]"}, tensor<4xf32> {jax.result_info = "result[12][0]"}, tensor<4xf32> {jax.result_info = "result[12][1]"}, tensor<4x2xf64> {jax.result_info = "result[13]"}, tensor<4x2xf64> {jax.result_info = "result[14]"}, tensor<4x2xi1> {jax.result_info = "result[15]"}, tensor<2x40xf32> {jax.result_info = "result[16][0]"}, tensor<40xf32> {jax.result_info = "result[16][1]"}, tensor<3xui32> {jax.result_info = "result[17][0]"}, tensor<3xui32> {jax.result_info = "result[17][1]"}, tensor<3xf32> {jax.result_info = "result[17][2]"}, tensor<3xf32> {jax.result_info = "result[17][3]"}) {
    %0:3 = stablehlo.custom_call @cusolver_getrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n], [i]) {i=2, j=5, k=3, l=5, m=3, n=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xi32>, tensor<2xi32>)
    %c = stablehlo.constant dense<1> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<2x3xi32>
    %2 = stablehlo.subtract %0#1, %1 : tensor<2x3xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %4 = stablehlo.compare GE, %0#2, %3, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xi1>) -> tensor<2x1x1xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x5x3xf32>
    %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1, 2] : (tensor<2x1x1xi1>) -> tensor<2x5x3xi1>
    %8 = stablehlo.select %7, %0#0, %6 : tensor<2x5x3xi1>, tensor<2x5x3xf32>
    %9 = stablehlo.custom_call @cu_lu_pivots_to_permutation(%2) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], result_layouts = [dense<[1, 0]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, k]) {i=2, j=3, k=5}, custom>} : (tensor<2x3xi32>) -> tensor<2x5xi32>
    %10 = call @solve(%arg1, %arg2) : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    %11 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %12 = stablehlo.dot_general %arg1, %11, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %13 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %14 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %15 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %16 = stablehlo.add %13, %15 : tensor<4x4xi64>
    %17 = stablehlo.compare EQ, %16, %14, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %18 = stablehlo.convert %17 : (tensor<4x4xi1>) -> tensor<4x4xf64>
    %19 = stablehlo.convert %12 : (tensor<4x4xf32>) -> tensor<4x4xf64>
    %20 = stablehlo.add %19, %18 : tensor<4x4xf64>
    %21 = stablehlo.negate %arg1 : tensor<4x4xf32>
    %22 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %23 = stablehlo.dot_general %21, %22, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %24 = call @cholesky(%20) : (tensor<4x4xf64>) -> tensor<4x4xf64>
    %25 = call @cholesky_0(%23) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %26 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %27 = "stablehlo.triangular_solve"(%arg1, %26) <{left_side = false, lower = true, transpose_a = #stablehlo<transpose TRANSPOSE>, unit_diagonal = true}> : (tensor<4x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %28 = "stablehlo.triangular_solve"(%arg3, %arg3) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %29:2 = call @_qr(%arg0) : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3x3xf32>)
    %30:2 = call @_qr_1(%arg3) : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>)
    %31 = stablehlo.slice %arg3 [0:1, 0:2] : (tensor<3x3xcomplex<f32>>) -> tensor<1x2xcomplex<f32>>
    %32 = stablehlo.reshape %31 : (tensor<1x2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
    %33 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %34 = stablehlo.custom_call @cusolver_ormqr_ffi(%arg3, %32, %33) {backend_config = "", mhlo.backend_config = {left = true, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %35 = stablehlo.custom_call @cusolver_ormqr_ffi(%arg3, %32, %33) {backend_config = "", mhlo.backend_config = {left = true, transpose = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %36 = stablehlo.custom_call @cusolver_ormqr_ffi(%arg3, %32, %33) {backend_config = "", mhlo.backend_config = {left = false, transpose = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %37 = stablehlo.custom_call @cusolver_ormqr_ffi(%arg3, %32, %33) {backend_config = "", mhlo.backend_config = {left = false, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %38 = stablehlo.slice %arg0 [0:2, 0:1, 0:3] : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
    %39 = stablehlo.reshape %38 : (tensor<2x1x3xf32>) -> tensor<2x3xf32>
    %40 = stablehlo.slice %arg0 [0:2, 0:5, 0:2] : (tensor<2x5x3xf32>) -> tensor<2x5x2xf32>
    %41 = stablehlo.custom_call @cusolver_ormqr_ffi(%arg0, %39, %40) {backend_config = "", mhlo.backend_config = {left = true, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k], [i, l], [i, m, n])->([i, o, p]) {i=2, j=5, k=3, l=3, m=5, n=2, o=5, p=2}, custom>} : (tensor<2x5x3xf32>, tensor<2x3xf32>, tensor<2x5x2xf32>) -> tensor<2x5x2xf32>
    %42:3 = stablehlo.custom_call @cusolver_syevd_ffi(%arg1) {backend_config = "", mhlo.backend_config = {algorithm = 0 : ui8, lower = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>)
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %43 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<i32>
    %44 = stablehlo.compare EQ, %42#2, %43, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %45 = stablehlo.broadcast_in_dim %44, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_3 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %47 = stablehlo.broadcast_in_dim %45, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %48 = stablehlo.select %47, %42#0, %46 : tensor<4x4xi1>, tensor<4x4xf32>
    %49 = stablehlo.broadcast_in_dim %44, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_4 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %50 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %51 = stablehlo.broadcast_in_dim %49, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %52 = stablehlo.select %51, %42#1, %50 : tensor<4xi1>, tensor<4xf32>
    %53 = stablehlo.abs %48 : tensor<4x4xf32>
    %54:3 = stablehlo.custom_call @cusolver_syevd_ffi(%arg3) {backend_config = "", mhlo.backend_config = {algorithm = 0 : ui8, lower = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<i32>)
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %55 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<i32>
    %56 = stablehlo.compare EQ, %54#2, %55, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %57 = stablehlo.broadcast_in_dim %56, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_6 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %58 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %59 = stablehlo.broadcast_in_dim %57, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %60 = stablehlo.select %59, %54#0, %58 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %61 = stablehlo.broadcast_in_dim %56, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_7 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %62 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %63 = stablehlo.broadcast_in_dim %61, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %64 = stablehlo.select %63, %54#1, %62 : tensor<3xi1>, tensor<3xf32>
    %65 = stablehlo.real %60 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %66 = stablehlo.imag %60 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %67 = stablehlo.abs %65 : tensor<3x3xf32>
    %68 = stablehlo.abs %66 : tensor<3x3xf32>
    %69 = stablehlo.maximum %67, %68 : tensor<3x3xf32>
    %cst_8 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %70 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %71 = stablehlo.compare GE, %69, %70, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_9 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %72 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %73 = stablehlo.compare LE, %69, %72, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_10 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %74 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_11 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_12 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %77 = stablehlo.select %73, %74, %76 : tensor<3x3xi1>, tensor<3x3xf32>
    %78 = stablehlo.select %71, %75, %77 : tensor<3x3xi1>, tensor<3x3xf32>
    %79 = stablehlo.select %73, %75, %76 : tensor<3x3xi1>, tensor<3x3xf32>
    %80 = stablehlo.select %71, %74, %79 : tensor<3x3xi1>, tensor<3x3xf32>
    %81 = stablehlo.multiply %65, %80 : tensor<3x3xf32>
    %82 = stablehlo.multiply %66, %80 : tensor<3x3xf32>
    %83 = chlo.square %81 : tensor<3x3xf32> -> tensor<3x3xf32>
    %84 = chlo.square %82 : tensor<3x3xf32> -> tensor<3x3xf32>
    %85 = stablehlo.add %83, %84 : tensor<3x3xf32>
    %86 = stablehlo.sqrt %85 : tensor<3x3xf32>
    %87 = stablehlo.multiply %86, %78 : tensor<3x3xf32>
    %88 = stablehlo.divide %81, %86 : tensor<3x3xf32>
    %89 = stablehlo.divide %82, %86 : tensor<3x3xf32>
    %cst_13 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %91 = stablehlo.compare EQ, %67, %90, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %92 = stablehlo.compare EQ, %68, %90, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %93 = stablehlo.or %91, %92 : tensor<3x3xi1>
    %94 = stablehlo.select %93, %90, %87 : tensor<3x3xi1>, tensor<3x3xf32>
    %95 = stablehlo.compare LT, %68, %90, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %96 = stablehlo.and %91, %95 : tensor<3x3xi1>
    %97 = stablehlo.sign %81 : tensor<3x3xf32>
    %98 = stablehlo.select %96, %97, %88 : tensor<3x3xi1>, tensor<3x3xf32>
    %99 = stablehlo.compare LT, %67, %90, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %100 = stablehlo.and %92, %99 : tensor<3x3xi1>
    %101 = stablehlo.sign %82 : tensor<3x3xf32>
    %102 = stablehlo.select %100, %101, %89 : tensor<3x3xi1>, tensor<3x3xf32>
    %103:5 = stablehlo.custom_call @cusolver_gesvdj_ffi(%arg0) {backend_config = "", mhlo.backend_config = {compute_uv = true, full_matrices = true}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 2, 0]> : tensor<3xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n], [i, o, p], [i, q, r], [i]) {i=2, j=5, k=3, l=5, m=3, n=3, o=5, p=5, q=3, r=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xf32>, tensor<2x5x5xf32>, tensor<2x3x3xf32>, tensor<2xi32>)
    %104 = stablehlo.transpose %103#3, dims = [0, 2, 1] : (tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
    %c_14 = stablehlo.constant dense<0> : tensor<i32>
    %105 = stablehlo.broadcast_in_dim %c_14, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %106 = stablehlo.compare EQ, %103#4, %105, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %107 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1xi1>
    %cst_15 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %109 = stablehlo.broadcast_in_dim %107, dims = [0, 1] : (tensor<2x1xi1>) -> tensor<2x3xi1>
    %110 = stablehlo.select %109, %103#1, %108 : tensor<2x3xi1>, tensor<2x3xf32>
    %111 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1x1xi1>
    %cst_16 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %112 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<2x5x5xf32>
    %113 = stablehlo.broadcast_in_dim %111, dims = [0, 1, 2] : (tensor<2x1x1xi1>) -> tensor<2x5x5xi1>
    %114 = stablehlo.select %113, %103#2, %112 : tensor<2x5x5xi1>, tensor<2x5x5xf32>
    %115 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1x1xi1>
    %cst_17 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %116 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<2x3x3xf32>
    %117 = stablehlo.broadcast_in_dim %115, dims = [0, 1, 2] : (tensor<2x1x1xi1>) -> tensor<2x3x3xi1>
    %118 = stablehlo.select %117, %104, %116 : tensor<2x3x3xi1>, tensor<2x3x3xf32>
    %119 = stablehlo.slice %114 [0:2, 0:5, 0:3] : (tensor<2x5x5xf32>) -> tensor<2x5x3xf32>
    %120 = stablehlo.broadcast_in_dim %110, dims = [0, 2] : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
    %121 = stablehlo.broadcast_in_dim %120, dims = [0, 1, 2] : (tensor<2x1x3xf32>) -> tensor<2x5x3xf32>
    %122 = stablehlo.multiply %119, %121 : tensor<2x5x3xf32>
    %123 = stablehlo.dot_general %122, %118, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x5x3xf32>, tensor<2x3x3xf32>) -> tensor<2x5x3xf32>
    %124 = stablehlo.transpose %114, dims = [0, 2, 1] : (tensor<2x5x5xf32>) -> tensor<2x5x5xf32>
    %125 = stablehlo.dot_general %124, %114, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x5x5xf32>, tensor<2x5x5xf32>) -> tensor<2x5x5xf32>
    %126:5 = stablehlo.custom_call @cusolver_gesvdj_ffi(%arg3) {backend_config = "", mhlo.backend_config = {compute_uv = true, full_matrices = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=3, j=3, k=3, l=3, m=3, n=3, o=3, p=3, q=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<i32>)
    %127 = stablehlo.transpose %126#3, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %128 = stablehlo.real %127 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %129 = stablehlo.imag %127 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %130 = stablehlo.negate %129 : tensor<3x3xf32>
    %131 = stablehlo.complex %128, %130 : tensor<3x3xcomplex<f32>>
    %132 = stablehlo.slice %126#2 [0:3, 0:3] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %133 = stablehlo.slice %131 [0:3, 0:3] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %c_18 = stablehlo.constant dense<0> : tensor<i32>
    %134 = stablehlo.broadcast_in_dim %c_18, dims = [] : (tensor<i32>) -> tensor<i32>
    %135 = stablehlo.compare EQ, %126#4, %134, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %136 = stablehlo.broadcast_in_dim %135, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_19 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %137 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %138 = stablehlo.broadcast_in_dim %136, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %139 = stablehlo.select %138, %126#1, %137 : tensor<3xi1>, tensor<3xf32>
    %140 = stablehlo.broadcast_in_dim %135, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_20 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %141 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %142 = stablehlo.broadcast_in_dim %140, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %143 = stablehlo.select %142, %132, %141 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %144 = stablehlo.broadcast_in_dim %135, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_21 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %145 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %146 = stablehlo.broadcast_in_dim %144, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %147 = stablehlo.select %146, %133, %145 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %148 = stablehlo.broadcast_in_dim %139, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
    %149 = stablehlo.real %143 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %150 = stablehlo.broadcast_in_dim %148, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<3x3xf32>
    %151 = stablehlo.multiply %149, %150 : tensor<3x3xf32>
    %152 = stablehlo.imag %143 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %153 = stablehlo.broadcast_in_dim %148, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<3x3xf32>
    %154 = stablehlo.multiply %152, %153 : tensor<3x3xf32>
    %155 = stablehlo.complex %151, %154 : tensor<3x3xcomplex<f32>>
    %156 = stablehlo.dot_general %155, %147, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %157 = stablehlo.transpose %143, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %158 = stablehlo.real %157 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %159 = stablehlo.imag %157 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %160 = stablehlo.negate %159 : tensor<3x3xf32>
    %161 = stablehlo.complex %158, %160 : tensor<3x3xcomplex<f32>>
    %162 = stablehlo.dot_general %161, %143, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %163 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %164:5 = stablehlo.custom_call @cusolver_gesvd_ffi(%163) {backend_config = "", mhlo.backend_config = {compute_uv = true, full_matrices = true, transposed = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 0]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[1, 0]> : tensor<2xindex>, dense<[1, 0]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=2, j=4, k=2, l=4, m=2, n=4, o=4, p=2, q=2}, custom>} : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2xf32>, tensor<4x4xf32>, tensor<2x2xf32>, tensor<i32>)
    %c_22 = stablehlo.constant dense<0> : tensor<i32>
    %165 = stablehlo.broadcast_in_dim %c_22, dims = [] : (tensor<i32>) -> tensor<i32>
    %166 = stablehlo.compare EQ, %164#4, %165, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %167 = stablehlo.broadcast_in_dim %166, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_23 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %168 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %169 = stablehlo.broadcast_in_dim %167, dims = [0] : (tensor<1xi1>) -> tensor<2xi1>
    %170 = stablehlo.select %169, %164#1, %168 : tensor<2xi1>, tensor<2xf32>
    %171 = stablehlo.broadcast_in_dim %166, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_24 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %172 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<2x2xf32>
    %173 = stablehlo.broadcast_in_dim %171, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<2x2xi1>
    %174 = stablehlo.select %173, %164#3, %172 : tensor<2x2xi1>, tensor<2x2xf32>
    %175 = stablehlo.broadcast_in_dim %166, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_25 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %176 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %177 = stablehlo.broadcast_in_dim %175, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %178 = stablehlo.select %177, %164#2, %176 : tensor<4x4xi1>, tensor<4x4xf32>
    %179 = stablehlo.broadcast_in_dim %170, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %180 = stablehlo.broadcast_in_dim %179, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<2x2xf32>
    %181 = stablehlo.multiply %174, %180 : tensor<2x2xf32>
    %182 = stablehlo.slice %178 [0:2, 0:4] : (tensor<4x4xf32>) -> tensor<2x4xf32>
    %183 = stablehlo.dot_general %181, %182, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x2xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %184 = stablehlo.transpose %174, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %185 = stablehlo.dot_general %184, %174, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    %c_26 = stablehlo.constant dense<0> : tensor<i32>
    %186:5 = stablehlo.custom_call @cusolver_gesvdp_ffi(%arg1) {backend_config = "", mhlo.backend_config = {compute_uv = false, full_matrices = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4, q=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<i32>)
    %c_27 = stablehlo.constant dense<0> : tensor<i32>
    %187 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<i32>) -> tensor<i32>
    %188 = stablehlo.compare EQ, %186#4, %187, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %189 = stablehlo.broadcast_in_dim %188, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_28 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %190 = stablehlo.broadcast_in_dim %cst_28, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %191 = stablehlo.broadcast_in_dim %189, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %192 = stablehlo.select %191, %186#1, %190 : tensor<4xi1>, tensor<4xf32>
    %193 = call @svd(%arg1) : (tensor<4x4xf32>) -> tensor<4xf32>
    %194 = call @eigvalsh(%arg1) : (tensor<4x4xf32>) -> tensor<4xf32>
    %195 = stablehlo.slice %arg4 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %196 = stablehlo.reshape %195 : (tensor<1x4xf64>) -> tensor<4xf64>
    %197 = stablehlo.slice %arg4 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %198 = stablehlo.reshape %197 : (tensor<1x4xf64>) -> tensor<4xf64>
    %199 = stablehlo.slice %arg4 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %200 = stablehlo.reshape %199 : (tensor<1x4xf64>) -> tensor<4xf64>
    %201 = stablehlo.custom_call @cusparse_gtsv2_ffi(%196, %198, %200, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 3, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n, o]) {i=4, j=4, k=4, l=4, m=2, n=4, o=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> tensor<4x2xf64>
    %202 = stablehlo.slice %arg4 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %203 = stablehlo.reshape %202 : (tensor<1x4xf64>) -> tensor<4xf64>
    %204 = stablehlo.slice %arg4 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %205 = stablehlo.reshape %204 : (tensor<1x4xf64>) -> tensor<4xf64>
    %206 = stablehlo.slice %arg4 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %207 = stablehlo.reshape %206 : (tensor<1x4xf64>) -> tensor<4xf64>
    %208 = stablehlo.custom_call @cu_tridiagonal_solve_perturbed(%203, %205, %207, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n, o]) {i=4, j=4, k=4, l=4, m=2, n=4, o=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> tensor<4x2xf64>
    %209 = stablehlo.iota dim = 0 : tensor<4xi64>
    %c_29 = stablehlo.constant dense<1> : tensor<i64>
    %210 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %211 = stablehlo.compare NE, %209, %210, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %212 = stablehlo.convert %211 : (tensor<4xi1>) -> tensor<4xf64>
    %213 = stablehlo.broadcast_in_dim %212, dims = [1] : (tensor<4xf64>) -> tensor<1x4xf64>
    %214 = stablehlo.broadcast_in_dim %213, dims = [0, 1] : (tensor<1x4xf64>) -> tensor<3x4xf64>
    %215 = stablehlo.multiply %arg4, %214 : tensor<3x4xf64>
    %216 = stablehlo.slice %215 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %217 = stablehlo.reshape %216 : (tensor<1x4xf64>) -> tensor<4xf64>
    %218 = stablehlo.slice %215 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %219 = stablehlo.reshape %218 : (tensor<1x4xf64>) -> tensor<4xf64>
    %220 = stablehlo.slice %215 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %221 = stablehlo.reshape %220 : (tensor<1x4xf64>) -> tensor<4xf64>
    %222 = stablehlo.custom_call @cu_tridiagonal_solve_perturbed(%217, %219, %221, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n, o]) {i=4, j=4, k=4, l=4, m=2, n=4, o=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> tensor<4x2xf64>
    %223 = stablehlo.is_finite %222 : (tensor<4x2xf64>) -> tensor<4x2xi1>
    %cst_30 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %224 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %225:2 = chlo.scan(%arg6) inits (%224) dimension=1  attributes {is_associative = true, is_reverse = false} {
    ^bb0(%input: tensor<2xf32>, %carry: tensor<2xf32>):
      %230 = stablehlo.add %input, %carry : tensor<2xf32>
      stablehlo.return %230, %230 : tensor<2xf32>, tensor<2xf32>
    } : (tensor<2x40xf32>, tensor<2xf32>) -> (tensor<2x40xf32>, tensor<2xf32>)
    %226 = stablehlo.slice %arg6 [0:1, 0:40] : (tensor<2x40xf32>) -> tensor<1x40xf32>
    %227 = stablehlo.reshape %226 : (tensor<1x40xf32>) -> tensor<40xf32>
    %228 = call @cummax(%227) : (tensor<40xf32>) -> tensor<40xf32>
    %c_31 = stablehlo.constant dense<0> : tensor<i32>
    %229:4 = call @spelled(%arg7, %arg8, %arg9) : (tensor<3xui32>, tensor<3xui32>, tensor<3xf32>) -> (tensor<3xui32>, tensor<3xui32>, tensor<3xf32>, tensor<3xf32>)
    return %8, %2, %9, %10, %24, %25, %27, %28, %29#0, %29#1, %30#0, %30#1, %34, %35, %36, %37, %41, %52, %53, %64, %94, %110, %123, %125, %139, %156, %162, %170, %183, %185, %192, %193, %194, %201, %208, %223, %225#0, %228, %229#0, %229#1, %229#2, %229#3 : tensor<2x5x3xf32>, tensor<2x3xi32>, tensor<2x5xi32>, tensor<4x2xf32>, tensor<4x4xf64>, tensor<4x4xf32>, tensor<2x4xf32>, tensor<3x3xcomplex<f32>>, tensor<2x5x3xf32>, tensor<2x3x3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<2x5x2xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<3xf32>, tensor<3x3xf32>, tensor<2x3xf32>, tensor<2x5x3xf32>, tensor<2x5x5xf32>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<2xf32>, tensor<2x4xf32>, tensor<2x2xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x2xf64>, tensor<4x2xf64>, tensor<4x2xi1>, tensor<2x40xf32>, tensor<40xf32>, tensor<3xui32>, tensor<3xui32>, tensor<3xf32>, tensor<3xf32>
  }
  func.func private @solve(%arg0: tensor<4x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<4x2xf32> {
    %0:3 = stablehlo.custom_call @cusolver_getrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xi32>, tensor<i32>)
    %c = stablehlo.constant dense<1> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %2 = stablehlo.subtract %0#1, %1 : tensor<4xi32>
    %c_0 = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<i32>
    %4 = stablehlo.compare GE, %0#2, %3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %6 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %8 = stablehlo.select %7, %0#0, %6 : tensor<4x4xi1>, tensor<4x4xf32>
    %9 = stablehlo.custom_call @cu_lu_pivots_to_permutation(%2) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([j]) {i=4, j=4}, custom>} : (tensor<4xi32>) -> tensor<4xi32>
    %10 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %11 = call @_lu_solve(%8, %9, %10) : (tensor<4x4xf32>, tensor<4xi32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %12 = stablehlo.transpose %11, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
    return %12 : tensor<4x2xf32>
  }
  func.func private @_lu_solve(%arg0: tensor<4x4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<2x4xf32>) -> tensor<2x4xf32> {
    %0 = stablehlo.broadcast_in_dim %arg2, dims = [0, 1] : (tensor<2x4xf32>) -> tensor<2x4x1xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %2 = stablehlo.compare LT, %arg1, %1, SIGNED : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
    %c_0 = stablehlo.constant dense<4> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<4xi32>
    %4 = stablehlo.add %arg1, %3 : tensor<4xi32>
    %5 = stablehlo.select %2, %4, %arg1 : tensor<4xi1>, tensor<4xi32>
    %6 = stablehlo.broadcast_in_dim %5, dims = [0] : (tensor<4xi32>) -> tensor<4x1xi32>
    %7 = "stablehlo.gather"(%0, %6) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 2, 1, 1>}> : (tensor<2x4x1xf32>, tensor<4x1xi32>) -> tensor<2x4x1xf32>
    %8 = stablehlo.transpose %7, dims = [1, 2, 0] : (tensor<2x4x1xf32>) -> tensor<4x1x2xf32>
    %9 = stablehlo.reshape %8 : (tensor<4x1x2xf32>) -> tensor<4x2xf32>
    %10 = "stablehlo.triangular_solve"(%arg0, %9) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = true}> : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    %11 = stablehlo.reshape %10 : (tensor<4x2xf32>) -> tensor<4x1x2xf32>
    %12 = stablehlo.reshape %11 : (tensor<4x1x2xf32>) -> tensor<4x2xf32>
    %13 = "stablehlo.triangular_solve"(%arg0, %12) <{left_side = true, lower = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    %14 = stablehlo.reshape %13 : (tensor<4x2xf32>) -> tensor<4x1x2xf32>
    %15 = stablehlo.transpose %14, dims = [2, 0, 1] : (tensor<4x1x2xf32>) -> tensor<2x4x1xf32>
    %16 = stablehlo.reshape %15 : (tensor<2x4x1xf32>) -> tensor<2x4xf32>
    return %16 : tensor<2x4xf32>
  }
  func.func private @cholesky(%arg0: tensor<4x4xf64>) -> tensor<4x4xf64> {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x4xf64>) -> tensor<4x4xf64>
    %1 = stablehlo.add %arg0, %0 : tensor<4x4xf64>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f64>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f64>) -> tensor<4x4xf64>
    %3 = stablehlo.divide %1, %2 : tensor<4x4xf64>
    %4:2 = stablehlo.custom_call @cusolver_potrf_ffi(%3) {backend_config = "", mhlo.backend_config = {lower = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], []) {i=4, j=4, k=4, l=4}, custom>} : (tensor<4x4xf64>) -> (tensor<4x4xf64>, tensor<i32>)
    %c = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %6 = stablehlo.compare EQ, %4#1, %5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_0 = stablehlo.constant dense<0x7FF8000000000000> : tensor<f64>
    %8 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f64>) -> tensor<4x4xf64>
    %9 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %10 = stablehlo.select %9, %4#0, %8 : tensor<4x4xi1>, tensor<4x4xf64>
    %11 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %12 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %13 = stablehlo.add %11, %12 : tensor<4x4xi64>
    %14 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %15 = stablehlo.compare GE, %13, %14, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f64>
    %16 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f64>) -> tensor<4x4xf64>
    %17 = stablehlo.select %15, %10, %16 : tensor<4x4xi1>, tensor<4x4xf64>
    return %17 : tensor<4x4xf64>
  }
  func.func private @cholesky_0(%arg0: tensor<4x4xf32>) -> tensor<4x4xf32> {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<4x4xf32>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %3 = stablehlo.divide %1, %2 : tensor<4x4xf32>
    %4:2 = stablehlo.custom_call @cusolver_potrf_ffi(%3) {backend_config = "", mhlo.backend_config = {lower = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], []) {i=4, j=4, k=4, l=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<i32>)
    %c = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %6 = stablehlo.compare EQ, %4#1, %5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_0 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %9 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %10 = stablehlo.select %9, %4#0, %8 : tensor<4x4xi1>, tensor<4x4xf32>
    %11 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %12 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %13 = stablehlo.add %11, %12 : tensor<4x4xi64>
    %14 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %15 = stablehlo.compare GE, %13, %14, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %cst_2 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %17 = stablehlo.select %15, %10, %16 : tensor<4x4xi1>, tensor<4x4xf32>
    return %17 : tensor<4x4xf32>
  }
  func.func private @_qr(%arg0: tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3x3xf32>) {
    %0:2 = stablehlo.custom_call @cusolver_geqrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n]) {i=2, j=5, k=3, l=5, m=3, n=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xf32>)
    %1 = stablehlo.custom_call @cusolver_orgqr_ffi(%0#0, %0#1) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k], [i, l])->([i, m, n]) {i=2, j=5, k=3, l=3, m=5, n=3}, custom>} : (tensor<2x5x3xf32>, tensor<2x3xf32>) -> tensor<2x5x3xf32>
    %2 = stablehlo.slice %0#0 [0:2, 0:3, 0:3] : (tensor<2x5x3xf32>) -> tensor<2x3x3xf32>
    %3 = stablehlo.iota dim = 0 : tensor<3x3xi64>
    %c = stablehlo.constant dense<-1> : tensor<i64>
    %4 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<3x3xi64>
    %5 = stablehlo.add %3, %4 : tensor<3x3xi64>
    %6 = stablehlo.iota dim = 1 : tensor<3x3xi64>
    %7 = stablehlo.compare GE, %5, %6, SIGNED : (tensor<3x3xi64>, tensor<3x3xi64>) -> tensor<3x3xi1>
    %8 = stablehlo.broadcast_in_dim %7, dims = [1, 2] : (tensor<3x3xi1>) -> tensor<2x3x3xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %9 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<2x3x3xf32>
    %10 = stablehlo.select %8, %9, %2 : tensor<2x3x3xi1>, tensor<2x3x3xf32>
    return %1, %10 : tensor<2x5x3xf32>, tensor<2x3x3xf32>
  }
  func.func private @_qr_1(%arg0: tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) {
    %0:2 = stablehlo.custom_call @cusolver_geqrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m]) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xcomplex<f32>>)
    %1 = stablehlo.custom_call @cusolver_orgqr_ffi(%0#0, %0#1) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k])->([l, m]) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %2 = stablehlo.iota dim = 0 : tensor<3x3xi64>
    %c = stablehlo.constant dense<-1> : tensor<i64>
    %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<3x3xi64>
    %4 = stablehlo.add %2, %3 : tensor<3x3xi64>
    %5 = stablehlo.iota dim = 1 : tensor<3x3xi64>
    %6 = stablehlo.compare GE, %4, %5, SIGNED : (tensor<3x3xi64>, tensor<3x3xi64>) -> tensor<3x3xi1>
    %cst = stablehlo.constant dense<(0.000000e+00,0.000000e+00)> : tensor<complex<f32>>
    %7 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %8 = stablehlo.select %6, %7, %0#0 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    return %1, %8 : tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>
  }
  func.func private @svd(%arg0: tensor<4x4xf32>) -> tensor<4xf32> {
    %0:5 = stablehlo.custom_call @cusolver_gesvdj_ffi(%arg0) {backend_config = "", mhlo.backend_config = {compute_uv = false, full_matrices = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4, q=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<i32>)
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %2 = stablehlo.compare EQ, %0#4, %1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %5 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %6 = stablehlo.select %5, %0#1, %4 : tensor<4xi1>, tensor<4xf32>
    return %6 : tensor<4xf32>
  }
  func.func private @eigvalsh(%arg0: tensor<4x4xf32>) -> tensor<4xf32> {
    %0:2 = call @eigh(%arg0) : (tensor<4x4xf32>) -> (tensor<4xf32>, tensor<4x4xf32>)
    return %0#0 : tensor<4xf32>
  }
  func.func private @eigh(%arg0: tensor<4x4xf32>) -> (tensor<4xf32>, tensor<4x4xf32>) {
    %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = stablehlo.add %arg0, %0 : tensor<4x4xf32>
    %cst = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %3 = stablehlo.divide %1, %2 : tensor<4x4xf32>
    %4:3 = stablehlo.custom_call @cusolver_syevd_ffi(%3) {backend_config = "", mhlo.backend_config = {algorithm = 0 : ui8, lower = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>)
    %c = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<i32>
    %6 = stablehlo.compare EQ, %4#2, %5, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_0 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %9 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %10 = stablehlo.select %9, %4#0, %8 : tensor<4x4xi1>, tensor<4x4xf32>
    %11 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_1 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %13 = stablehlo.broadcast_in_dim %11, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %14 = stablehlo.select %13, %4#1, %12 : tensor<4xi1>, tensor<4xf32>
    return %14, %10 : tensor<4xf32>, tensor<4x4xf32>
  }
  func.func private @cummax(%arg0: tensor<40xf32>) -> tensor<40xf32> {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<f32>
    %1 = "stablehlo.reduce_window"(%arg0, %0) <{base_dilations = array<i64: 1>, padding = dense<[[39, 0]]> : tensor<1x2xi64>, window_dilations = array<i64: 1>, window_dimensions = array<i64: 40>, window_strides = array<i64: 1>}> ({
    ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
      %2 = stablehlo.maximum %arg1, %arg2 : tensor<f32>
      stablehlo.return %2 : tensor<f32>
    }) : (tensor<40xf32>, tensor<f32>) -> tensor<40xf32>
    return %1 : tensor<40xf32>
  }
  func.func private @spelled(%arg0: tensor<3xui32>, %arg1: tensor<3xui32>, %arg2: tensor<3xf32>) -> (tensor<3xui32>, tensor<3xui32>, tensor<3xf32>, tensor<3xf32>) {
    %0:2 = stablehlo.custom_call @cu_threefry2x32_ffi(%arg0, %arg1, %arg1, %arg0) : (tensor<3xui32>, tensor<3xui32>, tensor<3xui32>, tensor<3xui32>) -> (tensor<3xui32>, tensor<3xui32>)
    %1 = stablehlo.custom_call @cu_lgamma_ffi(%arg2) : (tensor<3xf32>) -> tensor<3xf32>
    %2 = stablehlo.custom_call @hip_digamma_ffi(%arg2) : (tensor<3xf32>) -> tensor<3xf32>
    return %0#0, %0#1, %1, %2 : tensor<3xui32>, tensor<3xui32>, tensor<3xf32>, tensor<3xf32>
  }
}
