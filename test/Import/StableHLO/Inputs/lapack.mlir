module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<2x5x3xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<4x2xf32>, %arg3: tensor<3x3xcomplex<f32>>, %arg4: tensor<3x4xf64>, %arg5: tensor<4x2xf64>, %arg6: tensor<2x3x6xf32>, %arg7: tensor<3x3xf32>) -> (tensor<2x5x3xf32> {jax.result_info = "result[0][0]"}, tensor<2x3xi32> {jax.result_info = "result[0][1]"}, tensor<2x5xi32> {jax.result_info = "result[0][2]"}, tensor<4x2xf32> {jax.result_info = "result[1]"}, tensor<4x4xf64> {jax.result_info = "result[2][0]"}, tensor<4x4xf32> {jax.result_info = "result[2][1]"}, tensor<2x4xf32> {jax.result_info = "result[3]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[4]"}, tensor<2x5x3xf32> {jax.result_info = "result[5][0].Q"}, tensor<2x3x3xf32> {jax.result_info = "result[5][0].R"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[5][1].Q"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[5][1].R"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][0]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][2]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[6][3]"}, tensor<2x5x2xf32> {jax.result_info = "result[7]"}, tensor<4xf32> {jax.result_info = "result[8][0][0]"}, tensor<4x4xf32> {jax.result_info = "result[8][0][1]"}, tensor<3xf32> {jax.result_info = "result[8][1][0]"}, tensor<3x3xf32> {jax.result_info = "result[8][1][1]"}, tensor<2x3xf32> {jax.result_info = "result[9][0][0]"}, tensor<2x5x3xf32> {jax.result_info = "result[9][0][1]"}, tensor<2x5x5xf32> {jax.result_info = "result[9][0][2]"}, tensor<3xf32> {jax.result_info = "result[9][1][0]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[9][1][1]"}, tensor<3x3xcomplex<f32>> {jax.result_info = "result[9][1][2]"}, tensor<2xf32> {jax.result_info = "result[10][0]"}, tensor<2x4xf32> {jax.result_info = "result[10][1]"}, tensor<2x2xf32> {jax.result_info = "result[10][2]"}, tensor<4xf32> {jax.result_info = "result[11]"}, tensor<4xf32> {jax.result_info = "result[12][0]"}, tensor<4xf32> {jax.result_info = "result[12][1]"}, tensor<4x2xf64> {jax.result_info = "result[13]"}, tensor<4x2xf64> {jax.result_info = "result[14]"}, tensor<4x2xi1> {jax.result_info = "result[15]"}, tensor<2x3x6xcomplex<f32>> {jax.result_info = "result[16][0]"}, tensor<2x3x6xcomplex<f32>> {jax.result_info = "result[16][1]"}, tensor<2x3x4xcomplex<f32>> {jax.result_info = "result[16][2]"}, tensor<2x3x6xf32> {jax.result_info = "result[17][0]"}, tensor<2x3x7xf32> {jax.result_info = "result[17][1]"}, tensor<3x3xf32> {jax.result_info = "result[18]"}) {
    %0:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n], [i]) {i=2, j=5, k=3, l=5, m=3, n=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xi32>, tensor<2xi32>)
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
    %9 = stablehlo.iota dim = 1 : tensor<2x5xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %10:4 = stablehlo.while(%iterArg = %2, %iterArg_35 = %c_2, %iterArg_36 = %c_1, %iterArg_37 = %9) : tensor<2x3xi32>, tensor<i64>, tensor<i64>, tensor<2x5xi32>
    cond {
      %c_38 = stablehlo.constant dense<3> : tensor<i64>
      %237 = stablehlo.compare LT, %iterArg_35, %c_38, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %237 : tensor<i1>
    } do {
      %c_38 = stablehlo.constant dense<1> : tensor<i64>
      %237 = stablehlo.add %iterArg_36, %c_38 : tensor<i64>
      %c_39 = stablehlo.constant dense<0> : tensor<i64>
      %238 = stablehlo.compare LT, %iterArg_36, %c_39, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %239 = stablehlo.convert %iterArg_36 : tensor<i64>
      %c_40 = stablehlo.constant dense<3> : tensor<i64>
      %240 = stablehlo.add %239, %c_40 : tensor<i64>
      %241 = stablehlo.select %238, %240, %iterArg_36 : tensor<i1>, tensor<i64>
      %242 = stablehlo.broadcast_in_dim %241, dims = [] : (tensor<i64>) -> tensor<1xi64>
      %243 = "stablehlo.gather"(%iterArg, %242) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [1]>, indices_are_sorted = true, slice_sizes = array<i64: 2, 1>}> : (tensor<2x3xi32>, tensor<1xi64>) -> tensor<2x1xi32>
      %244 = stablehlo.reshape %243 : (tensor<2x1xi32>) -> tensor<2xi32>
      %c_41 = stablehlo.constant dense<0> : tensor<i64>
      %245 = stablehlo.compare LT, %iterArg_36, %c_41, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %246 = stablehlo.convert %iterArg_36 : tensor<i64>
      %c_42 = stablehlo.constant dense<5> : tensor<i64>
      %247 = stablehlo.add %246, %c_42 : tensor<i64>
      %248 = stablehlo.select %245, %247, %iterArg_36 : tensor<i1>, tensor<i64>
      %249 = stablehlo.broadcast_in_dim %248, dims = [] : (tensor<i64>) -> tensor<1xi64>
      %250 = "stablehlo.gather"(%iterArg_37, %249) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], start_index_map = [1]>, indices_are_sorted = true, slice_sizes = array<i64: 2, 1>}> : (tensor<2x5xi32>, tensor<1xi64>) -> tensor<2x1xi32>
      %251 = stablehlo.reshape %250 : (tensor<2x1xi32>) -> tensor<2xi32>
      %c_43 = stablehlo.constant dense<0> : tensor<i32>
      %252 = stablehlo.broadcast_in_dim %c_43, dims = [] : (tensor<i32>) -> tensor<2xi32>
      %253 = stablehlo.compare LT, %244, %252, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
      %c_44 = stablehlo.constant dense<5> : tensor<i32>
      %254 = stablehlo.broadcast_in_dim %c_44, dims = [] : (tensor<i32>) -> tensor<2xi32>
      %255 = stablehlo.add %244, %254 : tensor<2xi32>
      %256 = stablehlo.select %253, %255, %244 : tensor<2xi1>, tensor<2xi32>
      %257 = stablehlo.broadcast_in_dim %256, dims = [0] : (tensor<2xi32>) -> tensor<2x1xi32>
      %258 = "stablehlo.gather"(%iterArg_37, %257) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>, indices_are_sorted = true, slice_sizes = array<i64: 1, 1>}> : (tensor<2x5xi32>, tensor<2x1xi32>) -> tensor<2x1xi32>
      %259 = stablehlo.reshape %258 : (tensor<2x1xi32>) -> tensor<2xi32>
      %c_45 = stablehlo.constant dense<0> : tensor<i64>
      %260 = stablehlo.compare LT, %iterArg_36, %c_45, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %c_46 = stablehlo.constant dense<5> : tensor<i64>
      %261 = stablehlo.add %iterArg_36, %c_46 : tensor<i64>
      %262 = stablehlo.select %260, %261, %iterArg_36 : tensor<i1>, tensor<i64>
      %263 = stablehlo.convert %262 : (tensor<i64>) -> tensor<i32>
      %264 = stablehlo.broadcast_in_dim %263, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %265 = "stablehlo.scatter"(%iterArg_37, %264, %259) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1], scatter_dims_to_operand_dims = [1]>, unique_indices = true}> ({
      ^bb0(%arg8: tensor<i32>, %arg9: tensor<i32>):
        stablehlo.return %arg9 : tensor<i32>
      }) : (tensor<2x5xi32>, tensor<1xi32>, tensor<2xi32>) -> tensor<2x5xi32>
      %c_47 = stablehlo.constant dense<0> : tensor<i32>
      %266 = stablehlo.broadcast_in_dim %c_47, dims = [] : (tensor<i32>) -> tensor<2xi32>
      %267 = stablehlo.compare LT, %244, %266, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
      %c_48 = stablehlo.constant dense<5> : tensor<i32>
      %268 = stablehlo.broadcast_in_dim %c_48, dims = [] : (tensor<i32>) -> tensor<2xi32>
      %269 = stablehlo.add %244, %268 : tensor<2xi32>
      %270 = stablehlo.select %267, %269, %244 : tensor<2xi1>, tensor<2xi32>
      %271 = stablehlo.broadcast_in_dim %270, dims = [0] : (tensor<2xi32>) -> tensor<2x1xi32>
      %272 = "stablehlo.scatter"(%265, %271, %251) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [1], input_batching_dims = [0], scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 1>, unique_indices = true}> ({
      ^bb0(%arg8: tensor<i32>, %arg9: tensor<i32>):
        stablehlo.return %arg9 : tensor<i32>
      }) : (tensor<2x5xi32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x5xi32>
      %c_49 = stablehlo.constant dense<1> : tensor<i64>
      %273 = stablehlo.add %iterArg_35, %c_49 : tensor<i64>
      stablehlo.return %iterArg, %273, %237, %272 : tensor<2x3xi32>, tensor<i64>, tensor<i64>, tensor<2x5xi32>
    }
    %11 = call @solve(%arg1, %arg2) : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    %12 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %13 = stablehlo.dot_general %arg1, %12, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %14 = stablehlo.iota dim = 0 : tensor<4x4xi64>
    %15 = stablehlo.iota dim = 1 : tensor<4x4xi64>
    %c_3 = stablehlo.constant dense<0> : tensor<i64>
    %16 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<i64>) -> tensor<4x4xi64>
    %17 = stablehlo.add %14, %16 : tensor<4x4xi64>
    %18 = stablehlo.compare EQ, %17, %15, SIGNED : (tensor<4x4xi64>, tensor<4x4xi64>) -> tensor<4x4xi1>
    %19 = stablehlo.convert %18 : (tensor<4x4xi1>) -> tensor<4x4xf64>
    %20 = stablehlo.convert %13 : (tensor<4x4xf32>) -> tensor<4x4xf64>
    %21 = stablehlo.add %20, %19 : tensor<4x4xf64>
    %22 = stablehlo.negate %arg1 : tensor<4x4xf32>
    %23 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %24 = stablehlo.dot_general %22, %23, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    %25 = call @cholesky(%21) : (tensor<4x4xf64>) -> tensor<4x4xf64>
    %26 = call @cholesky_0(%24) : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %27 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %28 = stablehlo.custom_call @lapack_strsm_ffi(%arg1, %27) {backend_config = "", mhlo.backend_config = {diag = 85 : ui8, side = 82 : ui8, trans_x = 84 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k, l])->([m, n]) {i=4, j=4, k=2, l=4, m=2, n=4}, custom>} : (tensor<4x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %29 = stablehlo.custom_call @lapack_ctrsm_ffi(%arg3, %arg3) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 67 : ui8, uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k, l])->([m, n]) {i=3, j=3, k=3, l=3, m=3, n=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %30:2 = call @_qr(%arg0) : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3x3xf32>)
    %31:2 = call @_qr_1(%arg3) : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>)
    %32 = stablehlo.slice %arg3 [0:1, 0:2] : (tensor<3x3xcomplex<f32>>) -> tensor<1x2xcomplex<f32>>
    %33 = stablehlo.reshape %32 : (tensor<1x2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
    %34 = stablehlo.transpose %arg3, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %35 = stablehlo.custom_call @lapack_cunmqr_ffi(%arg3, %33, %34) {backend_config = "", mhlo.backend_config = {left = true, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %36 = stablehlo.custom_call @lapack_cunmqr_ffi(%arg3, %33, %34) {backend_config = "", mhlo.backend_config = {left = true, transpose = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %37 = stablehlo.custom_call @lapack_cunmqr_ffi(%arg3, %33, %34) {backend_config = "", mhlo.backend_config = {left = false, transpose = true}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %38 = stablehlo.custom_call @lapack_cunmqr_ffi(%arg3, %33, %34) {backend_config = "", mhlo.backend_config = {left = false, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k], [l, m])->([n, o]) {i=3, j=3, k=2, l=3, m=3, n=3, o=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<2xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %39 = stablehlo.slice %arg0 [0:2, 0:1, 0:3] : (tensor<2x5x3xf32>) -> tensor<2x1x3xf32>
    %40 = stablehlo.reshape %39 : (tensor<2x1x3xf32>) -> tensor<2x3xf32>
    %41 = stablehlo.slice %arg0 [0:2, 0:5, 0:2] : (tensor<2x5x3xf32>) -> tensor<2x5x2xf32>
    %42 = stablehlo.custom_call @lapack_sormqr_ffi(%arg0, %40, %41) {backend_config = "", mhlo.backend_config = {left = true, transpose = false}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 2, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k], [i, l], [i, m, n])->([i, o, p]) {i=2, j=5, k=3, l=3, m=5, n=2, o=5, p=2}, custom>} : (tensor<2x5x3xf32>, tensor<2x3xf32>, tensor<2x5x2xf32>) -> tensor<2x5x2xf32>
    %43:3 = stablehlo.custom_call @lapack_ssyevd_ffi(%arg1) {backend_config = "", mhlo.backend_config = {mode = 86 : ui8, uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>)
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %44 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i32>) -> tensor<i32>
    %45 = stablehlo.compare EQ, %43#2, %44, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %46 = stablehlo.broadcast_in_dim %45, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_5 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %47 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %48 = stablehlo.broadcast_in_dim %46, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %49 = stablehlo.select %48, %43#0, %47 : tensor<4x4xi1>, tensor<4x4xf32>
    %50 = stablehlo.broadcast_in_dim %45, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_6 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %51 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %52 = stablehlo.broadcast_in_dim %50, dims = [0] : (tensor<1xi1>) -> tensor<4xi1>
    %53 = stablehlo.select %52, %43#1, %51 : tensor<4xi1>, tensor<4xf32>
    %54 = stablehlo.abs %49 : tensor<4x4xf32>
    %55:3 = stablehlo.custom_call @lapack_cheevd_ffi(%arg3) {backend_config = "", mhlo.backend_config = {mode = 86 : ui8, uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<i32>)
    %c_7 = stablehlo.constant dense<0> : tensor<i32>
    %56 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<i32>) -> tensor<i32>
    %57 = stablehlo.compare EQ, %55#2, %56, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %58 = stablehlo.broadcast_in_dim %57, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_8 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %59 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %60 = stablehlo.broadcast_in_dim %58, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %61 = stablehlo.select %60, %55#0, %59 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %62 = stablehlo.broadcast_in_dim %57, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_9 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %63 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %64 = stablehlo.broadcast_in_dim %62, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %65 = stablehlo.select %64, %55#1, %63 : tensor<3xi1>, tensor<3xf32>
    %66 = stablehlo.real %61 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %67 = stablehlo.imag %61 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %68 = stablehlo.abs %66 : tensor<3x3xf32>
    %69 = stablehlo.abs %67 : tensor<3x3xf32>
    %70 = stablehlo.maximum %68, %69 : tensor<3x3xf32>
    %cst_10 = stablehlo.constant dense<9.22337203E+18> : tensor<f32>
    %71 = stablehlo.broadcast_in_dim %cst_10, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %72 = stablehlo.compare GE, %70, %71, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_11 = stablehlo.constant dense<2.44140625E-4> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_11, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %74 = stablehlo.compare LE, %70, %73, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %cst_12 = stablehlo.constant dense<2.64697796E-23> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_13 = stablehlo.constant dense<3.77789319E+22> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %cst_14 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %78 = stablehlo.select %74, %75, %77 : tensor<3x3xi1>, tensor<3x3xf32>
    %79 = stablehlo.select %72, %76, %78 : tensor<3x3xi1>, tensor<3x3xf32>
    %80 = stablehlo.select %74, %76, %77 : tensor<3x3xi1>, tensor<3x3xf32>
    %81 = stablehlo.select %72, %75, %80 : tensor<3x3xi1>, tensor<3x3xf32>
    %82 = stablehlo.multiply %66, %81 : tensor<3x3xf32>
    %83 = stablehlo.multiply %67, %81 : tensor<3x3xf32>
    %84 = chlo.square %82 : tensor<3x3xf32> -> tensor<3x3xf32>
    %85 = chlo.square %83 : tensor<3x3xf32> -> tensor<3x3xf32>
    %86 = stablehlo.add %84, %85 : tensor<3x3xf32>
    %87 = stablehlo.sqrt %86 : tensor<3x3xf32>
    %88 = stablehlo.multiply %87, %79 : tensor<3x3xf32>
    %89 = stablehlo.divide %82, %87 : tensor<3x3xf32>
    %90 = stablehlo.divide %83, %87 : tensor<3x3xf32>
    %cst_15 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %91 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %92 = stablehlo.compare EQ, %68, %91, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %93 = stablehlo.compare EQ, %69, %91, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %94 = stablehlo.or %92, %93 : tensor<3x3xi1>
    %95 = stablehlo.select %94, %91, %88 : tensor<3x3xi1>, tensor<3x3xf32>
    %96 = stablehlo.compare LT, %69, %91, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %97 = stablehlo.and %92, %96 : tensor<3x3xi1>
    %98 = stablehlo.sign %82 : tensor<3x3xf32>
    %99 = stablehlo.select %97, %98, %89 : tensor<3x3xi1>, tensor<3x3xf32>
    %100 = stablehlo.compare LT, %68, %91, FLOAT : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
    %101 = stablehlo.and %93, %100 : tensor<3x3xi1>
    %102 = stablehlo.sign %83 : tensor<3x3xf32>
    %103 = stablehlo.select %101, %102, %90 : tensor<3x3xi1>, tensor<3x3xf32>
    %104:5 = stablehlo.custom_call @lapack_sgesdd_ffi(%arg0) {backend_config = "", mhlo.backend_config = {mode = 65 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>, dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 2, 0]> : tensor<3xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n], [i, o, p], [i, q, r], [i]) {i=2, j=5, k=3, l=5, m=3, n=3, o=5, p=5, q=3, r=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xf32>, tensor<2x5x5xf32>, tensor<2x3x3xf32>, tensor<2xi32>)
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %105 = stablehlo.broadcast_in_dim %c_16, dims = [] : (tensor<i32>) -> tensor<2xi32>
    %106 = stablehlo.compare EQ, %104#4, %105, SIGNED : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %107 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1xi1>
    %cst_17 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %108 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
    %109 = stablehlo.broadcast_in_dim %107, dims = [0, 1] : (tensor<2x1xi1>) -> tensor<2x3xi1>
    %110 = stablehlo.select %109, %104#1, %108 : tensor<2x3xi1>, tensor<2x3xf32>
    %111 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1x1xi1>
    %cst_18 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %112 = stablehlo.broadcast_in_dim %cst_18, dims = [] : (tensor<f32>) -> tensor<2x5x5xf32>
    %113 = stablehlo.broadcast_in_dim %111, dims = [0, 1, 2] : (tensor<2x1x1xi1>) -> tensor<2x5x5xi1>
    %114 = stablehlo.select %113, %104#2, %112 : tensor<2x5x5xi1>, tensor<2x5x5xf32>
    %115 = stablehlo.broadcast_in_dim %106, dims = [0] : (tensor<2xi1>) -> tensor<2x1x1xi1>
    %cst_19 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %116 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<2x3x3xf32>
    %117 = stablehlo.broadcast_in_dim %115, dims = [0, 1, 2] : (tensor<2x1x1xi1>) -> tensor<2x3x3xi1>
    %118 = stablehlo.select %117, %104#3, %116 : tensor<2x3x3xi1>, tensor<2x3x3xf32>
    %119 = stablehlo.slice %114 [0:2, 0:5, 0:3] : (tensor<2x5x5xf32>) -> tensor<2x5x3xf32>
    %120 = stablehlo.broadcast_in_dim %110, dims = [0, 2] : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
    %121 = stablehlo.broadcast_in_dim %120, dims = [0, 1, 2] : (tensor<2x1x3xf32>) -> tensor<2x5x3xf32>
    %122 = stablehlo.multiply %119, %121 : tensor<2x5x3xf32>
    %123 = stablehlo.dot_general %122, %118, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x5x3xf32>, tensor<2x3x3xf32>) -> tensor<2x5x3xf32>
    %124 = stablehlo.transpose %114, dims = [0, 2, 1] : (tensor<2x5x5xf32>) -> tensor<2x5x5xf32>
    %125 = stablehlo.dot_general %124, %114, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<2x5x5xf32>, tensor<2x5x5xf32>) -> tensor<2x5x5xf32>
    %126:5 = stablehlo.custom_call @lapack_cgesdd_ffi(%arg3) {backend_config = "", mhlo.backend_config = {mode = 83 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=3, j=3, k=3, l=3, m=3, n=3, o=3, p=3, q=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<i32>)
    %c_20 = stablehlo.constant dense<0> : tensor<i32>
    %127 = stablehlo.broadcast_in_dim %c_20, dims = [] : (tensor<i32>) -> tensor<i32>
    %128 = stablehlo.compare EQ, %126#4, %127, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %129 = stablehlo.broadcast_in_dim %128, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_21 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %130 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<3xf32>
    %131 = stablehlo.broadcast_in_dim %129, dims = [0] : (tensor<1xi1>) -> tensor<3xi1>
    %132 = stablehlo.select %131, %126#1, %130 : tensor<3xi1>, tensor<3xf32>
    %133 = stablehlo.broadcast_in_dim %128, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_22 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %134 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %135 = stablehlo.broadcast_in_dim %133, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %136 = stablehlo.select %135, %126#2, %134 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %137 = stablehlo.broadcast_in_dim %128, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_23 = stablehlo.constant dense<(0x7FC00000,0x7FC00000)> : tensor<complex<f32>>
    %138 = stablehlo.broadcast_in_dim %cst_23, dims = [] : (tensor<complex<f32>>) -> tensor<3x3xcomplex<f32>>
    %139 = stablehlo.broadcast_in_dim %137, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<3x3xi1>
    %140 = stablehlo.select %139, %126#3, %138 : tensor<3x3xi1>, tensor<3x3xcomplex<f32>>
    %141 = stablehlo.broadcast_in_dim %132, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
    %142 = stablehlo.real %136 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %143 = stablehlo.broadcast_in_dim %141, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<3x3xf32>
    %144 = stablehlo.multiply %142, %143 : tensor<3x3xf32>
    %145 = stablehlo.imag %136 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %146 = stablehlo.broadcast_in_dim %141, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<3x3xf32>
    %147 = stablehlo.multiply %145, %146 : tensor<3x3xf32>
    %148 = stablehlo.complex %144, %147 : tensor<3x3xcomplex<f32>>
    %149 = stablehlo.dot_general %148, %140, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %150 = stablehlo.transpose %136, dims = [1, 0] : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %151 = stablehlo.real %150 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %152 = stablehlo.imag %150 : (tensor<3x3xcomplex<f32>>) -> tensor<3x3xf32>
    %153 = stablehlo.negate %152 : tensor<3x3xf32>
    %154 = stablehlo.complex %151, %153 : tensor<3x3xcomplex<f32>>
    %155 = stablehlo.dot_general %154, %136, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
    %156 = stablehlo.transpose %arg2, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %157:5 = stablehlo.custom_call @lapack_sgesvd_ffi(%156) {backend_config = "", mhlo.backend_config = {mode = 65 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=2, j=4, k=2, l=4, m=2, n=2, o=2, p=4, q=4}, custom>} : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<4x4xf32>, tensor<i32>)
    %c_24 = stablehlo.constant dense<0> : tensor<i32>
    %158 = stablehlo.broadcast_in_dim %c_24, dims = [] : (tensor<i32>) -> tensor<i32>
    %159 = stablehlo.compare EQ, %157#4, %158, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %160 = stablehlo.broadcast_in_dim %159, dims = [] : (tensor<i1>) -> tensor<1xi1>
    %cst_25 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %161 = stablehlo.broadcast_in_dim %cst_25, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %162 = stablehlo.broadcast_in_dim %160, dims = [0] : (tensor<1xi1>) -> tensor<2xi1>
    %163 = stablehlo.select %162, %157#1, %161 : tensor<2xi1>, tensor<2xf32>
    %164 = stablehlo.broadcast_in_dim %159, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_26 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %165 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<2x2xf32>
    %166 = stablehlo.broadcast_in_dim %164, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<2x2xi1>
    %167 = stablehlo.select %166, %157#2, %165 : tensor<2x2xi1>, tensor<2x2xf32>
    %168 = stablehlo.broadcast_in_dim %159, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_27 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %169 = stablehlo.broadcast_in_dim %cst_27, dims = [] : (tensor<f32>) -> tensor<4x4xf32>
    %170 = stablehlo.broadcast_in_dim %168, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x4xi1>
    %171 = stablehlo.select %170, %157#3, %169 : tensor<4x4xi1>, tensor<4x4xf32>
    %172 = stablehlo.broadcast_in_dim %163, dims = [1] : (tensor<2xf32>) -> tensor<1x2xf32>
    %173 = stablehlo.broadcast_in_dim %172, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<2x2xf32>
    %174 = stablehlo.multiply %167, %173 : tensor<2x2xf32>
    %175 = stablehlo.slice %171 [0:2, 0:4] : (tensor<4x4xf32>) -> tensor<2x4xf32>
    %176 = stablehlo.dot_general %174, %175, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x2xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %177 = stablehlo.transpose %167, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
    %178 = stablehlo.dot_general %177, %167, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
    %c_28 = stablehlo.constant dense<1> : tensor<i32>
    %179 = call @svd(%arg1) : (tensor<4x4xf32>) -> tensor<4xf32>
    %180 = call @svd(%arg1) : (tensor<4x4xf32>) -> tensor<4xf32>
    %181 = call @eigvalsh(%arg1) : (tensor<4x4xf32>) -> tensor<4xf32>
    %182 = stablehlo.slice %arg4 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %183 = stablehlo.reshape %182 : (tensor<1x4xf64>) -> tensor<4xf64>
    %184 = stablehlo.slice %arg4 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %185 = stablehlo.reshape %184 : (tensor<1x4xf64>) -> tensor<4xf64>
    %186 = stablehlo.slice %arg4 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %187 = stablehlo.reshape %186 : (tensor<1x4xf64>) -> tensor<4xf64>
    %188:5 = stablehlo.custom_call @lapack_dgtsv_ffi(%183, %185, %187, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>, #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 1, operand_tuple_indices = []>, #stablehlo.output_operand_alias<output_tuple_indices = [2], operand_index = 2, operand_tuple_indices = []>, #stablehlo.output_operand_alias<output_tuple_indices = [3], operand_index = 3, operand_tuple_indices = []>], result_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n], [o], [p], [q, r], []) {i=4, j=4, k=4, l=4, m=2, n=4, o=4, p=4, q=4, r=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>, tensor<i32>)
    %c_29 = stablehlo.constant dense<0> : tensor<i32>
    %189 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<i32>) -> tensor<i32>
    %190 = stablehlo.compare EQ, %188#4, %189, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %191 = stablehlo.broadcast_in_dim %190, dims = [] : (tensor<i1>) -> tensor<1x1xi1>
    %cst_30 = stablehlo.constant dense<0x7FF8000000000000> : tensor<f64>
    %192 = stablehlo.broadcast_in_dim %cst_30, dims = [] : (tensor<f64>) -> tensor<4x2xf64>
    %193 = stablehlo.broadcast_in_dim %191, dims = [0, 1] : (tensor<1x1xi1>) -> tensor<4x2xi1>
    %194 = stablehlo.select %193, %188#3, %192 : tensor<4x2xi1>, tensor<4x2xf64>
    %195 = stablehlo.slice %arg4 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %196 = stablehlo.reshape %195 : (tensor<1x4xf64>) -> tensor<4xf64>
    %197 = stablehlo.slice %arg4 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %198 = stablehlo.reshape %197 : (tensor<1x4xf64>) -> tensor<4xf64>
    %199 = stablehlo.slice %arg4 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %200 = stablehlo.reshape %199 : (tensor<1x4xf64>) -> tensor<4xf64>
    %201 = stablehlo.custom_call @tridiagonal_solve_perturbed_ffi(%196, %198, %200, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n, o]) {i=4, j=4, k=4, l=4, m=2, n=4, o=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> tensor<4x2xf64>
    %202 = stablehlo.iota dim = 0 : tensor<4xi64>
    %c_31 = stablehlo.constant dense<1> : tensor<i64>
    %203 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<i64>) -> tensor<4xi64>
    %204 = stablehlo.compare NE, %202, %203, SIGNED : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi1>
    %205 = stablehlo.convert %204 : (tensor<4xi1>) -> tensor<4xf64>
    %206 = stablehlo.broadcast_in_dim %205, dims = [1] : (tensor<4xf64>) -> tensor<1x4xf64>
    %207 = stablehlo.broadcast_in_dim %206, dims = [0, 1] : (tensor<1x4xf64>) -> tensor<3x4xf64>
    %208 = stablehlo.multiply %arg4, %207 : tensor<3x4xf64>
    %209 = stablehlo.slice %208 [0:1, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %210 = stablehlo.reshape %209 : (tensor<1x4xf64>) -> tensor<4xf64>
    %211 = stablehlo.slice %208 [1:2, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %212 = stablehlo.reshape %211 : (tensor<1x4xf64>) -> tensor<4xf64>
    %213 = stablehlo.slice %208 [2:3, 0:4] : (tensor<3x4xf64>) -> tensor<1x4xf64>
    %214 = stablehlo.reshape %213 : (tensor<1x4xf64>) -> tensor<4xf64>
    %215 = stablehlo.custom_call @tridiagonal_solve_perturbed_ffi(%210, %212, %214, %arg5) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i], [j], [k], [l, m])->([n, o]) {i=4, j=4, k=4, l=4, m=2, n=4, o=2}, custom>} : (tensor<4xf64>, tensor<4xf64>, tensor<4xf64>, tensor<4x2xf64>) -> tensor<4x2xf64>
    %216 = stablehlo.is_finite %215 : (tensor<4x2xf64>) -> tensor<4x2xi1>
    %217 = call @fft(%arg6) : (tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>>
    %218 = call @fft_2(%arg6) : (tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>>
    %219 = call @fft_3(%arg6) : (tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>>
    %220 = call @fft_4(%arg6) : (tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>>
    %c_32 = stablehlo.constant dense<0> : tensor<i64>
    %221 = call @_pad(%220, %c_32) : (tensor<2x3x4xcomplex<f32>>, tensor<i64>) -> tensor<2x3x4xcomplex<f32>>
    %222 = call @fft_5(%221) : (tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x6xf32>
    %223 = call @fft_4(%arg6) : (tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>>
    %c_33 = stablehlo.constant dense<0> : tensor<i64>
    %224 = call @_pad(%223, %c_33) : (tensor<2x3x4xcomplex<f32>>, tensor<i64>) -> tensor<2x3x4xcomplex<f32>>
    %225 = call @fft_6(%224) : (tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x7xf32>
    %226 = stablehlo.transpose %arg7, dims = [1, 0] : (tensor<3x3xf32>) -> tensor<3x3xf32>
    %227 = stablehlo.dot_general %arg7, %226, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
    %228 = stablehlo.iota dim = 0 : tensor<3x3xi64>
    %229 = stablehlo.iota dim = 1 : tensor<3x3xi64>
    %c_34 = stablehlo.constant dense<0> : tensor<i64>
    %230 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<i64>) -> tensor<3x3xi64>
    %231 = stablehlo.add %228, %230 : tensor<3x3xi64>
    %232 = stablehlo.compare EQ, %231, %229, SIGNED : (tensor<3x3xi64>, tensor<3x3xi64>) -> tensor<3x3xi1>
    %233 = stablehlo.convert %232 : (tensor<3x3xi1>) -> tensor<3x3xf32>
    %234 = stablehlo.add %227, %233 : tensor<3x3xf32>
    %235 = call @spelled(%234) : (tensor<3x3xf32>) -> tensor<3x3xf32>
    %236 = call @tril(%235) : (tensor<3x3xf32>) -> tensor<3x3xf32>
    return %8, %2, %10#3, %11, %25, %26, %28, %29, %30#0, %30#1, %31#0, %31#1, %35, %36, %37, %38, %42, %53, %54, %65, %95, %110, %123, %125, %132, %149, %155, %163, %176, %178, %179, %180, %181, %194, %201, %216, %217, %218, %219, %222, %225, %236 : tensor<2x5x3xf32>, tensor<2x3xi32>, tensor<2x5xi32>, tensor<4x2xf32>, tensor<4x4xf64>, tensor<4x4xf32>, tensor<2x4xf32>, tensor<3x3xcomplex<f32>>, tensor<2x5x3xf32>, tensor<2x3x3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<2x5x2xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<3xf32>, tensor<3x3xf32>, tensor<2x3xf32>, tensor<2x5x3xf32>, tensor<2x5x5xf32>, tensor<3xf32>, tensor<3x3xcomplex<f32>>, tensor<3x3xcomplex<f32>>, tensor<2xf32>, tensor<2x4xf32>, tensor<2x2xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x2xf64>, tensor<4x2xf64>, tensor<4x2xi1>, tensor<2x3x6xcomplex<f32>>, tensor<2x3x6xcomplex<f32>>, tensor<2x3x4xcomplex<f32>>, tensor<2x3x6xf32>, tensor<2x3x7xf32>, tensor<3x3xf32>
  }
  func.func private @solve(%arg0: tensor<4x4xf32>, %arg1: tensor<4x2xf32>) -> tensor<4x2xf32> {
    %0:3 = stablehlo.custom_call @lapack_sgetrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xi32>, tensor<i32>)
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
    %9 = stablehlo.iota dim = 0 : tensor<4xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i64>
    %c_2 = stablehlo.constant dense<0> : tensor<i64>
    %10:4 = stablehlo.while(%iterArg = %2, %iterArg_3 = %c_2, %iterArg_4 = %c_1, %iterArg_5 = %9) : tensor<4xi32>, tensor<i64>, tensor<i64>, tensor<4xi32>
    cond {
      %c_6 = stablehlo.constant dense<4> : tensor<i64>
      %14 = stablehlo.compare LT, %iterArg_3, %c_6, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      stablehlo.return %14 : tensor<i1>
    } do {
      %c_6 = stablehlo.constant dense<1> : tensor<i64>
      %14 = stablehlo.add %iterArg_4, %c_6 : tensor<i64>
      %c_7 = stablehlo.constant dense<0> : tensor<i64>
      %15 = stablehlo.compare LT, %iterArg_4, %c_7, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %16 = stablehlo.convert %iterArg_4 : tensor<i64>
      %c_8 = stablehlo.constant dense<4> : tensor<i64>
      %17 = stablehlo.add %16, %c_8 : tensor<i64>
      %18 = stablehlo.select %15, %17, %iterArg_4 : tensor<i1>, tensor<i64>
      %19 = stablehlo.dynamic_slice %iterArg, %18, sizes = [1] : (tensor<4xi32>, tensor<i64>) -> tensor<1xi32>
      %20 = stablehlo.reshape %19 : (tensor<1xi32>) -> tensor<i32>
      %c_9 = stablehlo.constant dense<0> : tensor<i64>
      %21 = stablehlo.compare LT, %iterArg_4, %c_9, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %22 = stablehlo.convert %iterArg_4 : tensor<i64>
      %c_10 = stablehlo.constant dense<4> : tensor<i64>
      %23 = stablehlo.add %22, %c_10 : tensor<i64>
      %24 = stablehlo.select %21, %23, %iterArg_4 : tensor<i1>, tensor<i64>
      %25 = stablehlo.dynamic_slice %iterArg_5, %24, sizes = [1] : (tensor<4xi32>, tensor<i64>) -> tensor<1xi32>
      %26 = stablehlo.reshape %25 : (tensor<1xi32>) -> tensor<i32>
      %c_11 = stablehlo.constant dense<0> : tensor<i32>
      %27 = stablehlo.compare LT, %20, %c_11, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_12 = stablehlo.constant dense<4> : tensor<i32>
      %28 = stablehlo.add %20, %c_12 : tensor<i32>
      %29 = stablehlo.select %27, %28, %20 : tensor<i1>, tensor<i32>
      %30 = stablehlo.dynamic_slice %iterArg_5, %29, sizes = [1] : (tensor<4xi32>, tensor<i32>) -> tensor<1xi32>
      %31 = stablehlo.reshape %30 : (tensor<1xi32>) -> tensor<i32>
      %c_13 = stablehlo.constant dense<0> : tensor<i64>
      %32 = stablehlo.compare LT, %iterArg_4, %c_13, SIGNED : (tensor<i64>, tensor<i64>) -> tensor<i1>
      %c_14 = stablehlo.constant dense<4> : tensor<i64>
      %33 = stablehlo.add %iterArg_4, %c_14 : tensor<i64>
      %34 = stablehlo.select %32, %33, %iterArg_4 : tensor<i1>, tensor<i64>
      %35 = stablehlo.convert %34 : (tensor<i64>) -> tensor<i32>
      %36 = stablehlo.broadcast_in_dim %35, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %37 = "stablehlo.scatter"(%iterArg_5, %36, %31) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
      ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
        stablehlo.return %arg3 : tensor<i32>
      }) : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
      %c_15 = stablehlo.constant dense<0> : tensor<i32>
      %38 = stablehlo.compare LT, %20, %c_15, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %c_16 = stablehlo.constant dense<4> : tensor<i32>
      %39 = stablehlo.add %20, %c_16 : tensor<i32>
      %40 = stablehlo.select %38, %39, %20 : tensor<i1>, tensor<i32>
      %41 = stablehlo.broadcast_in_dim %40, dims = [] : (tensor<i32>) -> tensor<1xi32>
      %42 = "stablehlo.scatter"(%37, %41, %26) <{indices_are_sorted = true, scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0]>, unique_indices = true}> ({
      ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
        stablehlo.return %arg3 : tensor<i32>
      }) : (tensor<4xi32>, tensor<1xi32>, tensor<i32>) -> tensor<4xi32>
      %c_17 = stablehlo.constant dense<1> : tensor<i64>
      %43 = stablehlo.add %iterArg_3, %c_17 : tensor<i64>
      stablehlo.return %iterArg, %43, %14, %42 : tensor<4xi32>, tensor<i64>, tensor<i64>, tensor<4xi32>
    }
    %11 = stablehlo.transpose %arg1, dims = [1, 0] : (tensor<4x2xf32>) -> tensor<2x4xf32>
    %12 = call @_lu_solve(%8, %10#3, %11) : (tensor<4x4xf32>, tensor<4xi32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %13 = stablehlo.transpose %12, dims = [1, 0] : (tensor<2x4xf32>) -> tensor<4x2xf32>
    return %13 : tensor<4x2xf32>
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
    %10 = stablehlo.custom_call @lapack_strsm_ffi(%arg0, %9) {backend_config = "", mhlo.backend_config = {diag = 85 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k, l])->([m, n]) {i=4, j=4, k=4, l=2, m=4, n=2}, custom>} : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
    %11 = stablehlo.reshape %10 : (tensor<4x2xf32>) -> tensor<4x1x2xf32>
    %12 = stablehlo.reshape %11 : (tensor<4x1x2xf32>) -> tensor<4x2xf32>
    %13 = stablehlo.custom_call @lapack_strsm_ffi(%arg0, %12) {backend_config = "", mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 78 : ui8, uplo = 85 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k, l])->([m, n]) {i=4, j=4, k=4, l=2, m=4, n=2}, custom>} : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<4x2xf32>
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
    %4:2 = stablehlo.custom_call @lapack_dpotrf_ffi(%3) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], []) {i=4, j=4, k=4, l=4}, custom>} : (tensor<4x4xf64>) -> (tensor<4x4xf64>, tensor<i32>)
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
    %4:2 = stablehlo.custom_call @lapack_spotrf_ffi(%3) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], []) {i=4, j=4, k=4, l=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<i32>)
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
    %0:2 = stablehlo.custom_call @lapack_sgeqrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k])->([i, l, m], [i, n]) {i=2, j=5, k=3, l=5, m=3, n=3}, custom>} : (tensor<2x5x3xf32>) -> (tensor<2x5x3xf32>, tensor<2x3xf32>)
    %1 = stablehlo.custom_call @lapack_sorgqr_ffi(%0#0, %0#1) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<[1, 2, 0]> : tensor<3xindex>, dense<[1, 0]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[1, 2, 0]> : tensor<3xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j, k], [i, l])->([i, m, n]) {i=2, j=5, k=3, l=3, m=5, n=3}, custom>} : (tensor<2x5x3xf32>, tensor<2x3xf32>) -> tensor<2x5x3xf32>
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
    %0:2 = stablehlo.custom_call @lapack_cgeqrf_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m]) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>) -> (tensor<3x3xcomplex<f32>>, tensor<3xcomplex<f32>>)
    %1 = stablehlo.custom_call @lapack_cungqr_ffi(%0#0, %0#1) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j], [k])->([l, m]) {i=3, j=3, k=3, l=3, m=3}, custom>} : (tensor<3x3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3x3xcomplex<f32>>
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
    %0:5 = stablehlo.custom_call @lapack_sgesdd_ffi(%arg0) {backend_config = "", mhlo.backend_config = {mode = 78 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], [n, o], [p, q], []) {i=4, j=4, k=4, l=4, m=4, n=4, o=4, p=4, q=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<i32>)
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
    %4:3 = stablehlo.custom_call @lapack_ssyevd_ffi(%3) {backend_config = "", mhlo.backend_config = {mode = 86 : ui8, uplo = 76 : ui8}, mhlo.frontend_attributes = {num_batch_dims = "0"}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<0> : tensor<1xindex>, dense<> : tensor<0xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([k, l], [m], []) {i=4, j=4, k=4, l=4, m=4}, custom>} : (tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<i32>)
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
  func.func private @fft(%arg0: tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>>
    %1 = stablehlo.fft %0, type = FFT, length = [6] : (tensor<2x3x6xcomplex<f32>>) -> tensor<2x3x6xcomplex<f32>>
    return %1 : tensor<2x3x6xcomplex<f32>>
  }
  func.func private @fft_2(%arg0: tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>> {
    %0 = stablehlo.convert %arg0 : (tensor<2x3x6xf32>) -> tensor<2x3x6xcomplex<f32>>
    %1 = stablehlo.fft %0, type = IFFT, length = [2, 3, 6] : (tensor<2x3x6xcomplex<f32>>) -> tensor<2x3x6xcomplex<f32>>
    return %1 : tensor<2x3x6xcomplex<f32>>
  }
  func.func private @fft_3(%arg0: tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>> {
    %0 = stablehlo.fft %arg0, type = RFFT, length = [3, 6] : (tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>>
    return %0 : tensor<2x3x4xcomplex<f32>>
  }
  func.func private @fft_4(%arg0: tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>> {
    %0 = stablehlo.fft %arg0, type = RFFT, length = [6] : (tensor<2x3x6xf32>) -> tensor<2x3x4xcomplex<f32>>
    return %0 : tensor<2x3x4xcomplex<f32>>
  }
  func.func private @_pad(%arg0: tensor<2x3x4xcomplex<f32>>, %arg1: tensor<i64>) -> tensor<2x3x4xcomplex<f32>> {
    %0 = stablehlo.convert %arg1 : (tensor<i64>) -> tensor<complex<f32>>
    %1 = stablehlo.pad %arg0, %0, low = [0, 0, 0], high = [0, 0, 0], interior = [0, 0, 0] : (tensor<2x3x4xcomplex<f32>>, tensor<complex<f32>>) -> tensor<2x3x4xcomplex<f32>>
    return %1 : tensor<2x3x4xcomplex<f32>>
  }
  func.func private @fft_5(%arg0: tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x6xf32> {
    %0 = stablehlo.fft %arg0, type = IRFFT, length = [6] : (tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x6xf32>
    return %0 : tensor<2x3x6xf32>
  }
  func.func private @fft_6(%arg0: tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x7xf32> {
    %0 = stablehlo.fft %arg0, type = IRFFT, length = [7] : (tensor<2x3x4xcomplex<f32>>) -> tensor<2x3x7xf32>
    return %0 : tensor<2x3x7xf32>
  }
  func.func private @spelled(%arg0: tensor<3x3xf32>) -> tensor<3x3xf32> {
    %0 = stablehlo.cholesky %arg0, lower = true : tensor<3x3xf32>
    return %0 : tensor<3x3xf32>
  }
  func.func private @tril(%arg0: tensor<3x3xf32>) -> tensor<3x3xf32> {
    %0 = stablehlo.iota dim = 0 : tensor<3x3xi64>
    %c = stablehlo.constant dense<0> : tensor<i64>
    %1 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i64>) -> tensor<3x3xi64>
    %2 = stablehlo.add %0, %1 : tensor<3x3xi64>
    %3 = stablehlo.iota dim = 1 : tensor<3x3xi64>
    %4 = stablehlo.compare GE, %2, %3, SIGNED : (tensor<3x3xi64>, tensor<3x3xi64>) -> tensor<3x3xi1>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<3x3xf32>
    %6 = stablehlo.select %4, %arg0, %5 : tensor<3x3xi1>, tensor<3x3xf32>
    return %6 : tensor<3x3xf32>
  }
}
