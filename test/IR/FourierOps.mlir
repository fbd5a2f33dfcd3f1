// RUN: vmap-opt %s --split-input-file --verify-diagnostics

func.func @no_axis(%x: tensor<3xcomplex<f32>>) {
  // expected-error @below {{must transform at least one axis}}
  %r = vmap.fft %x {rank = 0}
      : (tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @empty(%x: tensor<0xf32>) {
  // expected-error @below {{a real signal must not be empty}}
  %r = vmap.rfft %x
      : (tensor<0xf32>) -> tensor<1xcomplex<f32>>
  return
}

// -----

func.func @length(%x: tensor<3xcomplex<f32>>) {
  // expected-error @below {{the last axis must have length / 2 + 1 entries (3 is not 4)}}
  %r = vmap.irfft %x {length = 6}
      : (tensor<3xcomplex<f32>>) -> tensor<6xf32>
  return
}

// -----

func.func @no_hop(%x: tensor<8xf32>, %w: tensor<4xf32>) {
  // expected-error @below {{n_fft and hop_length must be positive}}
  %r = vmap.stft %x, %w {n_fft = 4, hop_length = 0}
      : (tensor<8xf32>, tensor<4xf32>) -> tensor<3x1xcomplex<f32>>
  return
}

// -----

func.func @precision(%x: tensor<8xf32>, %w: tensor<4xf64>) {
  // expected-error @below {{the window must have the input's precision}}
  %r = vmap.stft %x, %w {n_fft = 4, hop_length = 4}
      : (tensor<8xf32>, tensor<4xf64>) -> tensor<3x2xcomplex<f32>>
  return
}

// -----

func.func @one_sided(%x: tensor<8xcomplex<f32>>, %w: tensor<4xf32>) {
  // expected-error @below {{only a real signal has a one-sided transform}}
  %r = vmap.stft %x, %w {n_fft = 4, hop_length = 4}
      : (tensor<8xcomplex<f32>>, tensor<4xf32>) -> tensor<3x2xcomplex<f32>>
  return
}

// -----

func.func @short(%x: tensor<3xf32>, %w: tensor<4xf32>) {
  // expected-error @below {{the input must hold a whole frame}}
  %r = vmap.stft %x, %w {n_fft = 4, hop_length = 4}
      : (tensor<3xf32>, tensor<4xf32>) -> tensor<3x0xcomplex<f32>>
  return
}

// -----

func.func @long_window(%x: tensor<8xf32>, %w: tensor<5xf32>) {
  // expected-error @below {{the window must fit in a frame}}
  %r = vmap.stft %x, %w {n_fft = 4, hop_length = 4}
      : (tensor<8xf32>, tensor<5xf32>) -> tensor<3x2xcomplex<f32>>
  return
}
