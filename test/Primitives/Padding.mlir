// RUN: vmap-test-primitives %s

func.func @pad(%x: tensor<2x3x4xf32>) -> tensor<3x3x7xf32>
    attributes {row.names = ["Pad"], row.family = "extend-shape"} {
  %y = vmap.pad %x {low = array<i64: 1, 0, 2>, high = array<i64: 0, 0, 1>}
      : (tensor<2x3x4xf32>) -> tensor<3x3x7xf32>
  return %y : tensor<3x3x7xf32>
}

func.func @pad_value(%x: tensor<3x4xf32>, %value: tensor<f32>) -> tensor<4x5xf32>
    attributes {row.names = ["PadV3"], row.family = "extend-shape"} {
  %y = vmap.pad %x, %value {low = array<i64: -1, 2>, high = array<i64: 2, -1>}
      : (tensor<3x4xf32>, tensor<f32>) -> tensor<4x5xf32>
  return %y : tensor<4x5xf32>
}

func.func @pad_modes(%x: tensor<1x2x3x5xf32>)
    -> (tensor<1x2x6x7xf32>, tensor<1x2x6x7xf32>, tensor<1x2x6x7xf32>) {
  %y0 = vmap.pad %x {low = array<i64: 0, 0, 2, -1>, high = array<i64: 0, 0, 1, 3>, mode = "edge"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x6x7xf32>
  %y1 = vmap.pad %x {low = array<i64: 0, 0, 2, -1>, high = array<i64: 0, 0, 1, 3>, mode = "reflect"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x6x7xf32>
  %y2 = vmap.pad %x {low = array<i64: 0, 0, 2, -1>, high = array<i64: 0, 0, 1, 3>,
      mode = "circular"}
      : (tensor<1x2x3x5xf32>) -> tensor<1x2x6x7xf32>
  return %y0, %y1, %y2 : tensor<1x2x6x7xf32>, tensor<1x2x6x7xf32>, tensor<1x2x6x7xf32>
}

func.func @pad_crop(%x: tensor<3x4xi32>)
    -> (tensor<2x3xi32>, tensor<2x4xi32>)
    attributes {row.types = [i8]} {
  %y0 = vmap.pad %x {low = array<i64: -1, 1>, high = array<i64: 0, -2>}
      : (tensor<3x4xi32>) -> tensor<2x3xi32>
  %y1 = vmap.pad %x {low = array<i64: -3, 0>, high = array<i64: 2, 0>}
      : (tensor<3x4xi32>) -> tensor<2x4xi32>
  return %y0, %y1 : tensor<2x3xi32>, tensor<2x4xi32>
}

func.func @pad_broadcast_value(%x: tensor<2x3xf32>, %value: tensor<5xf32>) -> tensor<3x5xf32>
    attributes {row.types = []} {
  %y = vmap.pad %x, %value {low = array<i64: 1, 0>, high = array<i64: 0, 2>}
      : (tensor<2x3xf32>, tensor<5xf32>) -> tensor<3x5xf32>
  return %y : tensor<3x5xf32>
}

func.func @mirror_pad(%x: tensor<3x4xf32>)
    -> (tensor<6x7xf32>, tensor<6x9xf32>)
    attributes {row.names = ["MirrorPad"], row.family = "extend-shape"} {
  %y0 = vmap.pad %x {low = array<i64: 2, 0>, high = array<i64: 1, 3>, mode = "reflect"}
      : (tensor<3x4xf32>) -> tensor<6x7xf32>
  %y1 = vmap.pad %x {low = array<i64: 3, 1>, high = array<i64: 0, 4>, mode = "symmetric"}
      : (tensor<3x4xf32>) -> tensor<6x9xf32>
  return %y0, %y1 : tensor<6x7xf32>, tensor<6x9xf32>
}

func.func @mirror_pad_grad(%dy: tensor<6x8xf32>) -> (tensor<3x5xf32>, tensor<2x4xf32>)
    attributes {row.names = ["MirrorPadGrad"], row.family = "extend-shape"} {
  %dx0 = vmap.mirror_pad_grad %dy {low = array<i64: 2, 0>, high = array<i64: 1, 3>}
      : (tensor<6x8xf32>) -> tensor<3x5xf32>
  %dx1 = vmap.mirror_pad_grad %dy {low = array<i64: 2, 1>, high = array<i64: 2, 3>,
      mode = "symmetric"} : (tensor<6x8xf32>) -> tensor<2x4xf32>
  return %dx0, %dx1 : tensor<3x5xf32>, tensor<2x4xf32>
}

func.func @pad_last_axis(%x: tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
    attributes {row.names = ["Padding"], row.family = "extend-shape", row.types = []} {
  %y = vmap.pad %x {low = array<i64: 0, 0, 0>, high = array<i64: 0, 0, 3>}
      : (tensor<2x3x1xf32>) -> tensor<2x3x4xf32>
  return %y : tensor<2x3x4xf32>
}
