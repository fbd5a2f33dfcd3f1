func.func @f(%x: !row) -> tensor<16xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bins = arith.constant 16.0 : f32
  %zeros = arith.constant dense<0.0> : tensor<16xf32>
  %n = tensor.dim %x, %c0 : !row
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%sums = %zeros) -> tensor<16xf32> {
    %e = tensor.extract %x[%i] : !row
    %place = arith.mulf %e, %bins : f32
    %whole = arith.fptosi %place : f32 to i32
    %bin = arith.index_cast %whole : i32 to index
    %old = tensor.extract %sums[%bin] : tensor<16xf32>
    %new = arith.addf %old, %e : f32
    %next = tensor.insert %new into %sums[%bin] : tensor<16xf32>
    scf.yield %next : tensor<16xf32>
  }
  return %y : tensor<16xf32>
}
