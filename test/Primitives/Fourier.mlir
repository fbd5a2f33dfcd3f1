// RUN: vmap-test-primitives %s

// spectra.test has more lengths, and the runtime's kernel.

func.func @fft(%x: tensor<2x6xcomplex<f32>>) -> tensor<2x6xcomplex<f32>>
    attributes {row.names = ["FFTWithSize"], row.family = "leading-axis"} {
  %y = vmap.fft %x : (tensor<2x6xcomplex<f32>>) -> tensor<2x6xcomplex<f32>>
  return %y : tensor<2x6xcomplex<f32>>
}

func.func @inverse_fft(%x: tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>> {
  %y = vmap.fft %x {rank = 2, inverse = true, norm = "ortho"}
      : (tensor<3x2xcomplex<f32>>) -> tensor<3x2xcomplex<f32>>
  return %y : tensor<3x2xcomplex<f32>>
}

func.func @rfft(%x: tensor<2x5xf32>) -> tensor<2x3xcomplex<f32>> {
  %y = vmap.rfft %x : (tensor<2x5xf32>) -> tensor<2x3xcomplex<f32>>
  return %y : tensor<2x3xcomplex<f32>>
}

func.func @irfft(%x: tensor<3xcomplex<f32>>) -> tensor<4xf32> {
  %y = vmap.irfft %x : (tensor<3xcomplex<f32>>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @stft(%x: tensor<2x9xf32>, %window: tensor<2xf32>) -> tensor<2x3x3xcomplex<f32>>
    attributes {row.names = ["STFT"], row.family = "native-batch"} {
  %y = vmap.stft %x, %window {n_fft = 4, hop_length = 2}
      : (tensor<2x9xf32>, tensor<2xf32>) -> tensor<2x3x3xcomplex<f32>>
  return %y : tensor<2x3x3xcomplex<f32>>
}

func.func @stft_complex(%x: tensor<7xcomplex<f32>>, %window: tensor<3xf32>)
    -> tensor<3x2xcomplex<f32>> {
  %y = vmap.stft %x, %window {n_fft = 3, hop_length = 3, onesided = false, normalized = true}
      : (tensor<7xcomplex<f32>>, tensor<3xf32>) -> tensor<3x2xcomplex<f32>>
  return %y : tensor<3x2xcomplex<f32>>
}
