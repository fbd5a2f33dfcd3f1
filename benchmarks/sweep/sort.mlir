func.func @f(%x: !row) -> !row {
  %y = vmap.sort %x : (!row) -> !row {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    vmap.return %less : i1
  }
  return %y : !row
}
