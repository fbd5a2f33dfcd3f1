// Each element picks another of its example.
func.func @f(%x: !row) -> !row {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : !row
  %count = arith.index_cast %n : index to i32
  %scale = arith.sitofp %count : i32 to f32
  %y = linalg.map ins(%x : !row) outs(%x : !row) (%e: f32, %unused: f32) {
    %place = arith.mulf %e, %scale : f32
    %whole = arith.fptosi %place : f32 to i32
    %at = arith.index_cast %whole : i32 to index
    %picked = tensor.extract %x[%at] : !row
    linalg.yield %picked : f32
  }
  return %y : !row
}
