// A reduction over long rows takes a few at a time, and gives what the plain loop does.

// RUN: vmap-run %s --in-axes=0,0 --axis-size=2 --dynamic-extent=19 --check
// RUN: vmap-run %s --in-axes=0,0 --axis-size=2 --dynamic-extent=8 --check --prefer=whole
// RUN: vmap-run %s --in-axes=0,0 --axis-size=2 --dynamic-extent=0 --check

func.func @f(%x: tensor<?x1030xf32>, %start: tensor<1030xf32>) -> (tensor<1030xf32>, tensor<1030xf32>) {
  %one = arith.constant 1.0 : f32
  %ones = linalg.fill ins(%one : f32) outs(%start : tensor<1030xf32>) -> tensor<1030xf32>
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<?x1030xf32>) outs(%ones : tensor<1030xf32>) dimensions = [0]
  // The order of the rows matters here.
  %last = linalg.reduce ins(%x : tensor<?x1030xf32>) outs(%start : tensor<1030xf32>) dimensions = [0]
      (%new: f32, %old: f32) {
    %difference = arith.subf %new, %old : f32
    linalg.yield %difference : f32
  }
  return %sums, %last : tensor<1030xf32>, tensor<1030xf32>
}
