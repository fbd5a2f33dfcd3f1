// What device.py runs beside the workloads: each of NVIDIA's routines that we call, and programs
// that fail or grow on demand. Where factors are not unique, these return what is.

!square = tensor<40x40xf32>
!sides = tensor<40x3xf32>

func.func @systems(%a: !square, %b: !sides) -> (!sides, !square, !sides, !square, !square) {
  %x = vmap.solve %a, %b : (!square, !sides) -> !sides
  %u = vmap.cholesky %a {lower = false} : (!square) -> !square
  %y = vmap.triangular_solve %a, %b {transpose = "transpose"} : (!square, !sides) -> !sides
  %q, %r = vmap.qr %a : (!square) -> (!square, !square)
  return %x, %u, %y, %q, %r : !sides, !square, !sides, !square, !square
}

!wide = tensor<30x50xcomplex<f64>>
!part = tensor<30x30xcomplex<f64>>
!values = tensor<30xf64>
!moduli = tensor<30x30xf64>

func.func private @moduli(%z: !part) -> !moduli {
  %empty = tensor.empty() : !moduli
  %y = linalg.map { complex.abs } ins(%z : !part) outs(%empty : !moduli)
  return %y : !moduli
}

func.func @spectra(%a: !wide) -> (!wide, !values, !moduli, !values, !moduli, !values) {
  %lu, %pivots, %order = vmap.lu %a : (!wide) -> (!wide, tensor<30xi32>, tensor<30xi32>)
  %s, %u, %vh = vmap.svd %a : (!wide) -> (!values, !part, !wide)
  %part = tensor.extract_slice %a[0, 0] [30, 30] [1, 1] : !wide to !part
  %w, %v = vmap.eigh %part : (!part) -> (!values, !part)
  %t = vmap.svdvals %part : (!part) -> !values
  %left = call @moduli(%u) : (!part) -> !moduli
  %vectors = call @moduli(%v) : (!part) -> !moduli
  return %lu, %s, %left, %w, %vectors, %t : !wide, !values, !moduli, !values, !moduli, !values
}

!signal = tensor<6x75xf32>
!spectrum = tensor<6x38xcomplex<f32>>

func.func @fourier(%x: !signal) -> (!spectrum, !spectrum, !signal) {
  %y = vmap.rfft %x {rank = 2} : (!signal) -> !spectrum
  %z = vmap.fft %y {inverse = true} : (!spectrum) -> !spectrum
  %w = vmap.irfft %z {length = 75} : (!spectrum) -> !signal
  return %y, %z, %w : !spectrum, !spectrum, !signal
}

func.func @halves(%x: tensor<64xf16>, %w: tensor<64x64xf16>) -> tensor<64xf16> {
  %y = vmap.matmul %x, %w : (tensor<64xf16>, tensor<64x64xf16>) -> tensor<64xf16>
  return %y : tensor<64xf16>
}

func.func @guarded(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %is_safe = arith.cmpi ne, %x, %zero : i32
  cf.assert %is_safe, "the divisor is 0"
  %sixty = arith.constant 60 : i32
  %y = arith.divsi %sixty, %x : i32
  return %y : i32
}

// It needs room for `n` numbers in each example.
func.func @hungry(%x: f32, %n: i64) -> f32 {
  %count = arith.index_cast %n : i64 to index
  %all = tensor.splat %x[%count] : tensor<?xf32>
  %sums = vmap.scan %all : (tensor<?xf32>) -> tensor<?xf32> {
  ^bb0(%total: f32, %next: f32):
    %sum = arith.addf %total, %next : f32
    vmap.return %sum : f32
  }
  %seventh = arith.constant 7 : index
  %y = tensor.extract %sums[%seventh] : tensor<?xf32>
  return %y : f32
}

func.func @bytes(%x: i8) -> i8 {
  %y = arith.muli %x, %x : i8
  return %y : i8
}

func.func @rows(%x: tensor<1024xi8>) -> (tensor<1024xi8>, tensor<i8>) {
  %y = arith.muli %x, %x : tensor<1024xi8>
  %sum = vmap.reduce %x {kind = "sum"} : (tensor<1024xi8>) -> tensor<i8>
  return %y, %sum : tensor<1024xi8>, tensor<i8>
}
