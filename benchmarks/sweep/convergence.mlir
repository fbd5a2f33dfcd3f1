// Each example has its own number of rounds, which its first element sets.
func.func @f(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %close = arith.constant 0.99 : f32
  %y = scf.while (%old = %x) : (!row) -> !row {
    %first = tensor.extract %old[%c0] : !row
    %is_far = arith.cmpf olt, %first, %close : f32
    scf.condition(%is_far) %old : !row
  } do {
  ^bb0(%old: !row):
    %new = math.sqrt %old : !row
    scf.yield %new : !row
  }
  return %y : !row
}
