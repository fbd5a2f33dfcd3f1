func.func @f(%x: !row) -> !row {
  %squares = arith.mulf %x, %x : !row
  %sum = vmap.batch_reduce sum %squares : !row
  return %sum : !row
}
