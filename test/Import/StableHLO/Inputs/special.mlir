module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<14xf64>, %arg1: tensor<8xf64>, %arg2: tensor<81xf64>, %arg3: tensor<81xf64>) -> (tensor<14xf64> {jax.result_info = "result[0]"}, tensor<14xf64> {jax.result_info = "result[1]"}, tensor<14xf64> {jax.result_info = "result[2]"}, tensor<14xf64> {jax.result_info = "result[3]"}, tensor<14xf64> {jax.result_info = "result[4][0]"}, tensor<14xf64> {jax.result_info = "result[4][1]"}, tensor<8xf64> {jax.result_info = "result[5]"}, tensor<81xf64> {jax.result_info = "result[6]"}, tensor<81xf64> {jax.result_info = "result[7]"}) {
    %0 = chlo.erfc %arg0 : tensor<14xf64> -> tensor<14xf64>
    %1 = chlo.lgamma %arg0 : tensor<14xf64> -> tensor<14xf64>
    %2 = chlo.digamma %arg0 : tensor<14xf64> -> tensor<14xf64>
    %3 = chlo.bessel_i1e %arg0 : tensor<14xf64> -> tensor<14xf64>
    %4 = stablehlo.custom_call @cpu_lgamma_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=14}, custom>} : (tensor<14xf64>) -> tensor<14xf64>
    %5 = stablehlo.custom_call @cpu_digamma_ffi(%arg0) {backend_config = "", mhlo.backend_config = {}, mhlo.frontend_attributes = {num_batch_dims = "1"}, operand_layouts = [dense<0> : tensor<1xindex>], result_layouts = [dense<0> : tensor<1xindex>], sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=14}, custom>} : (tensor<14xf64>) -> tensor<14xf64>
    %6 = chlo.erf_inv %arg1 : tensor<8xf64> -> tensor<8xf64>
    %7 = chlo.zeta %arg2, %arg3 : tensor<81xf64>, tensor<81xf64> -> tensor<81xf64>
    %8 = chlo.polygamma %arg2, %arg3 : tensor<81xf64>, tensor<81xf64> -> tensor<81xf64>
    return %0, %1, %2, %3, %4, %5, %6, %7, %8 : tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<8xf64>, tensor<81xf64>, tensor<81xf64>
  }
}
