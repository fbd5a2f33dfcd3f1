// RUN: vmap-opt %s --split-input-file --vmap --verify-diagnostics

func.func @reduced(%x: tensor<9xf32>) -> tensor<i64> attributes {vmap.axis_size = 2} {
  // expected-error @below {{'vmap.nonzero' has a result whose size depends on mapped data; give it a 'capacity' to get a padded result and a count}}
  %positions, %count = vmap.nonzero %x : (tensor<9xf32>) -> (tensor<?x1xi64>, tensor<i64>)
  %sum = vmap.reduce %positions : (tensor<?x1xi64>) -> tensor<i64>
  return %sum : tensor<i64>
}
