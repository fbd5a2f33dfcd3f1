func.func @f(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %half = arith.constant 0.5 : f32
  %first = tensor.extract %x[%c0] : !row
  %is_low = arith.cmpf olt, %first, %half : f32
  %y = scf.if %is_low -> !row {
    %up = math.exp %x : !row
    scf.yield %up : !row
  } else {
    %down = math.log %x : !row
    scf.yield %down : !row
  }
  return %y : !row
}
