module @jit_run_all attributes {mhlo.num_partitions = 1 : i32, mhlo.num_replicas = 1 : i32} {
  func.func public @main(%arg0: tensor<14xf64>, %arg1: tensor<8xf64>, %arg2: tensor<81xf64>, %arg3: tensor<81xf64>) -> (tensor<14xf64> {jax.result_info = "result[0]"}, tensor<14xf64> {jax.result_info = "result[1]"}, tensor<14xf64> {jax.result_info = "result[2]"}, tensor<14xf64> {jax.result_info = "result[3]"}, tensor<8xf64> {jax.result_info = "result[4]"}, tensor<81xf64> {jax.result_info = "result[5]"}, tensor<81xf64> {jax.result_info = "result[6]"}) {
    %0 = chlo.erfc %arg0 : tensor<14xf64> -> tensor<14xf64>
    %1 = chlo.lgamma %arg0 : tensor<14xf64> -> tensor<14xf64>
    %2 = chlo.digamma %arg0 : tensor<14xf64> -> tensor<14xf64>
    %3 = chlo.bessel_i1e %arg0 : tensor<14xf64> -> tensor<14xf64>
    %4 = chlo.erf_inv %arg1 : tensor<8xf64> -> tensor<8xf64>
    %5 = chlo.zeta %arg2, %arg3 : tensor<81xf64>, tensor<81xf64> -> tensor<81xf64>
    %6 = chlo.polygamma %arg2, %arg3 : tensor<81xf64>, tensor<81xf64> -> tensor<81xf64>
    return %0, %1, %2, %3, %4, %5, %6 : tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<14xf64>, tensor<8xf64>, tensor<81xf64>, tensor<81xf64>
  }
}
