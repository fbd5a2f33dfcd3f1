func.func @f(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %n = tensor.dim %x, %c0 : !row
  %y:2 = scf.for %i = %c0 to %n step %c1 iter_args(%all = %x, %last = %half) -> (!row, f32) {
    %e = tensor.extract %x[%i] : !row
    %sum = arith.addf %last, %e : f32
    %mean = arith.mulf %sum, %half : f32
    %next = tensor.insert %mean into %all[%i] : !row
    scf.yield %next, %mean : !row, f32
  }
  return %y#0 : !row
}
