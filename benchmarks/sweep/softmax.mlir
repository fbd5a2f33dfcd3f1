func.func @f(%x: !row) -> !row {
  %y = vmap.softmax %x : (!row) -> !row
  return %y : !row
}
