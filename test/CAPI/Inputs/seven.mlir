func.func @seven() -> i8 {
  %seven = arith.constant 7 : i8
  return %seven : i8
}
