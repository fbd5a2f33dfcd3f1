func.func @f(%x: !row) -> !row {
  %t = math.tanh %x : !row
  %y = arith.mulf %x, %t : !row
  return %y : !row
}
