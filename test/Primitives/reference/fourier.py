from sources import LazyModule, from_mindspore, from_numpy, from_torch, np, ops, torch

math_ops = LazyModule("mindspore.ops.operations.math_ops")

from_mindspore(lambda x: ops.FFTWithSize(1, False, False)(x), row="fft")
from_numpy(lambda x: np.fft.ifft2(x, norm="ortho"), row="inverse_fft")
from_mindspore(lambda x: ops.FFTWithSize(1, False, True)(x), row="rfft")
from_numpy(np.fft.irfft, row="irfft")


@from_mindspore
def stft(x, window):
    return math_ops.STFT(4, 2, 2, normalized=False, onesided=True, return_complex=True)(x, window)


@from_torch
def stft_complex(x, window):
    return torch.stft(x, 3, 3, window=window, center=False, normalized=True, onesided=False)
