// RUN: vmap-test-primitives %s

// Conformance/special-accuracy.test measures the errors over the whole range.

func.func @erfinv(%x: tensor<2x3xf32>) -> tensor<2x3xf32>
    attributes {row.names = ["Erfinv"], row.family = "elementwise"} {
  %y = vmap.erfinv %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_i0(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselI0"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_i0 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_i0e(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselI0e"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_i0e %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_i1(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselI1"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_i1 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_i1e(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselI1e"], row.family = "elementwise"} {
  %y = vmap.bessel_i1e %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_j0(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselJ0"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_j0 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_j1(%x: tensor<2x3xf32> {row.range = [-6.0, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselJ1"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_j1 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_k0(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselK0"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_k0 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_k0e(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselK0e"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_k0e %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_k1(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselK1"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_k1 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_k1e(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselK1e"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_k1e %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_y0(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselY0"], row.family = "elementwise"} {
  %y = vmap.bessel_y0 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

func.func @bessel_y1(%x: tensor<2x3xf32> {row.range = [0.125, 6.0]}) -> tensor<2x3xf32>
    attributes {row.names = ["BesselY1"], row.family = "elementwise", row.types = []} {
  %y = vmap.bessel_y1 %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}
