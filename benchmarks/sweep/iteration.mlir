// The same number of rounds for all examples.
func.func @f(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %y = scf.for %i = %c0 to %c16 step %c1 iter_args(%old = %x) -> !row {
    %square = arith.mulf %old, %old : !row
    %new = arith.subf %x, %square : !row
    scf.yield %new : !row
  }
  return %y : !row
}
