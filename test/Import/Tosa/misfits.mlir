// Dynamic extents that break a rule of TOSA's fail the call. Each one here is 6.

// RUN: not %run_each %s --dynamic-extent=6 2>&1 | FileCheck %s

!v = tensor<?xf32>
!c = tensor<?x?x?xf32>
!image = tensor<?x?x?x?xf32>
!one = tensor<1xf32>
!s1 = !tosa.shape<1>

// CHECK-LABEL: @broadcast
// CHECK-NEXT: tosa.add: the operands differ on axis 0, and neither extent is 1
func.func @broadcast(%x: !v, %y: tensor<4xf32>) -> !v {
  %z = tosa.add %x, %y : (!v, tensor<4xf32>) -> !v
  return %z : !v
}

// CHECK-LABEL: @condition
// CHECK-NEXT: tosa.cond_if: a scalar has several elements, or none
func.func @condition(%c: tensor<?xi1>, %x: !one) -> !one {
  %y = tosa.cond_if %c : tensor<?xi1> -> !one {
    tosa.yield %x : !one
  } else {
    tosa.yield %x : !one
  }
  return %y : !one
}

// CHECK-LABEL: @rescale
// CHECK-NEXT: there is not one scale for each channel
func.func @rescale(%x: tensor<?xi8>, %m: tensor<4xi32>, %s: tensor<4xi8>, %z: tensor<1xi8>) -> tensor<?xi8> {
  %wide = tensor.cast %m : tensor<4xi32> to tensor<?xi32>
  %shift = tensor.cast %s : tensor<4xi8> to tensor<?xi8>
  %y = tosa.rescale %x, %wide, %shift, %z, %z {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true,
                                               input_unsigned = false, output_unsigned = false}
      : (tensor<?xi8>, tensor<?xi32>, tensor<?xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<?xi8>
  return %y : tensor<?xi8>
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

// CHECK-LABEL: @divided_shape
// CHECK-NEXT: a shape is divided with a negative entry, or by 0
func.func @divided_shape(%x: !v) -> !v {
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %zero = tosa.sub_shape %n, %n : (!s1, !s1) -> !s1
  %shape = tosa.div_floor_shape %n, %zero : (!s1, !s1) -> !s1
  %y = tosa.reshape %x, %shape : (!v, !s1) -> !v
  return %y : !v
}

// CHECK-LABEL: @logarithm_of_shape
// CHECK-NEXT: a shape has the logarithm of an entry below 1
func.func @logarithm_of_shape(%x: !v) -> !v {
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %six = tosa.const_shape {values = dense<6> : tensor<1xindex>} : () -> !s1
  %zero = tosa.sub_shape %n, %six : (!s1, !s1) -> !s1
  %shape = tosa.log2_floor_shape %zero : (!s1) -> !s1
  %y = tosa.reshape %x, %shape : (!v, !s1) -> !v
  return %y : !v
}

// CHECK-LABEL: @power_of_shape
// CHECK-NEXT: a shape has a power of 2 out of range
func.func @power_of_shape(%x: !v) -> !v {
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %large = tosa.exp2_shape %n : (!s1) -> !s1
  %shape = tosa.exp2_shape %large : (!s1) -> !s1
  %y = tosa.reshape %x, %shape : (!v, !s1) -> !v
  return %y : !v
}

// CHECK-LABEL: @slice_of_shape
// CHECK-NEXT: a slice of a shape is out of bounds
func.func @slice_of_shape(%x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %extent = tensor.dim %x, %c0 : !v
  %six = arith.index_cast %extent : index to i32
  %start = tensor.from_elements %six : tensor<1xi32>
  %size = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %shape = tosa.slice_shape %n, %start, %size : (!s1, tensor<1xi32>, tensor<1xi32>) -> !s1
  %y = tosa.reshape %x, %shape : (!v, !s1) -> !v
  return %y : !v
}

//===----------------------------------------------------------------------===//
// Layout
//===----------------------------------------------------------------------===//

// CHECK-LABEL: @concat
// CHECK-NEXT: tosa.concat: the operands differ on axis 1
func.func @concat(%x: tensor<2x?xf32>, %y: tensor<2x4xf32>) -> tensor<4x?xf32> {
  %z = tosa.concat %x, %y {axis = 0 : i32} : (tensor<2x?xf32>, tensor<2x4xf32>) -> tensor<4x?xf32>
  return %z : tensor<4x?xf32>
}

// CHECK-LABEL: @negative_extent
// CHECK-NEXT: an extent is below 1
func.func @negative_extent(%x: !v) -> !v {
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !s1
  %shape = tosa.sub_shape %one, %n : (!s1, !s1) -> !s1
  %y = tosa.reshape %x, %shape : (!v, !s1) -> !v
  return %y : !v
}

// CHECK-LABEL: @reshape
// CHECK-NEXT: the shape holds another number of elements
func.func @reshape(%x: !v) -> tensor<?x4xf32> {
  %shape = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.reshape %x, %shape : (!v, !tosa.shape<2>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// CHECK-LABEL: @slice
// CHECK-NEXT: the slice is out of bounds on axis 0
func.func @slice(%x: !v) -> tensor<4xf32> {
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !s1
  %y = tosa.slice %x, %four, %four : (!v, !s1, !s1) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: @tile
// CHECK-NEXT: a multiple is below 1
func.func @tile(%x: !v) -> !v {
  %n = tosa.dim %x {axis = 0 : i32} : (!v) -> !s1
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !s1
  %multiple = tosa.sub_shape %one, %n : (!s1, !s1) -> !s1
  %y = tosa.tile %x, %multiple : (!v, !s1) -> !v
  return %y : !v
}

// CHECK-LABEL: @gather
// CHECK-NEXT: the values and the indices differ in their batch
func.func @gather(%x: !c, %i: tensor<2x3xi32>) -> !c {
  %y = tosa.gather %x, %i : (!c, tensor<2x3xi32>) -> !c
  return %y : !c
}

// CHECK-LABEL: @gather_from_nothing
// CHECK-NEXT: there are no values
func.func @gather_from_nothing(%x: tensor<2x0x3xf32>, %i: tensor<2x3xi32>) -> !c {
  %open = tensor.cast %x : tensor<2x0x3xf32> to !c
  %y = tosa.gather %open, %i : (!c, tensor<2x3xi32>) -> !c
  return %y : !c
}

// CHECK-LABEL: @scatter_rows
// CHECK-NEXT: the input does not have one row for each index
func.func @scatter_rows(%x: !c, %i: tensor<?x3xi32>) -> !c {
  %y = tosa.scatter %x, %i, %x : (!c, tensor<?x3xi32>, !c) -> !c
  return %y : !c
}

// CHECK-LABEL: @scatter_lengths
// CHECK-NEXT: the rows differ in length
func.func @scatter_lengths(%x: !c, %i: tensor<?x?xi32>, %new: tensor<?x?x3xf32>) -> !c {
  %y = tosa.scatter %x, %i, %new : (!c, tensor<?x?xi32>, tensor<?x?x3xf32>) -> !c
  return %y : !c
}

// CHECK-LABEL: @resize
// CHECK-NEXT: nothing is left of axis 1
func.func @resize(%x: !image) -> !image {
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<-7> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR}
      : (!image, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> !image
  return %y : !image
}

//===----------------------------------------------------------------------===//
// Products and windows
//===----------------------------------------------------------------------===//

// CHECK-LABEL: @batches
// CHECK-NEXT: the operands' batches differ
func.func @batches(%x: !c, %y: tensor<2x?x?xf32>, %zero: !one) -> !c {
  %z = tosa.matmul %x, %y, %zero, %zero : (!c, tensor<2x?x?xf32>, !one, !one) -> !c
  return %z : !c
}

// CHECK-LABEL: @depths
// CHECK-NEXT: the operands' inner extents differ
func.func @depths(%x: !c, %y: tensor<?x2x?xf32>, %zero: !one) -> !c {
  %z = tosa.matmul %x, %y, %zero, %zero : (!c, tensor<?x2x?xf32>, !one, !one) -> !c
  return %z : !c
}

// CHECK-LABEL: @blocks
// CHECK-NEXT: there is not one scale for each block
func.func @blocks(%x: !v) -> !v {
  %data = tosa.cast %x : (!v) -> tensor<?xf8E5M2>
  %scales = arith.truncf %x : !v to tensor<?xf8E8M0FNU>
  %y = tosa.cast_from_block_scaled %data, %scales {block_size = BLOCK_SIZE_32}
      : (tensor<?xf8E5M2>, tensor<?xf8E8M0FNU>) -> !v
  return %y : !v
}

// CHECK-LABEL: @channels
// CHECK-NEXT: the input and the weight differ in their channels
func.func @channels(%x: !image, %w: tensor<2x1x1x3xf32>, %zero: !one) -> !image {
  %y = tosa.conv2d %x, %w, %zero, %zero, %zero
      {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (!image, tensor<2x1x1x3xf32>, !one, !one, !one) -> !image
  return %y : !image
}

// CHECK-LABEL: @bias
// CHECK-NEXT: the bias does not have one element for each channel
func.func @bias(%x: !image, %bias: tensor<2xf32>, %zero: !one) -> !image {
  %y = tosa.conv2d %x, %x, %bias, %zero, %zero
      {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (!image, !image, tensor<2xf32>, !one, !one) -> !image
  return %y : !image
}

// CHECK-LABEL: @window
// CHECK-NEXT: the window does not fit the image on axis 2
func.func @window(%x: !image) -> !image {
  %y = tosa.max_pool2d %x {kernel = array<i64: 2, 7>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (!image) -> !image
  return %y : !image
}

// CHECK-LABEL: @fourier_length
// CHECK-NEXT: the extent of axis 2 is not a power of 2
func.func @fourier_length(%x: !c) -> (!c, !c) {
  %real, %imaginary = tosa.rfft2d %x : (!c) -> (!c, !c)
  return %real, %imaginary : !c, !c
}

// CHECK-LABEL: @fourier_parts
// CHECK-NEXT: the real and the imaginary part differ in shape
func.func @fourier_parts(%x: !c, %y: tensor<?x4x4xf32>) -> (!c, !c) {
  %real, %imaginary = tosa.fft2d %x, %y {inverse = false} : (!c, tensor<?x4x4xf32>) -> (!c, !c)
  return %real, %imaginary : !c, !c
}
