func.func @f(%x: !row) -> tensor<i32> {
  %best = vmap.argmax %x : (!row) -> tensor<i32>
  return %best : tensor<i32>
}
