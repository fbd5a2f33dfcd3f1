//===- FourierOps.td - Fourier transforms ------------------*- tablegen -*-===//

#ifndef VMAP_IR_FOURIEROPS_TD
#define VMAP_IR_FOURIEROPS_TD

include "VmapDialect/IR/Primitive.td"

// Which direction is divided by the number of elements, as in NumPy.
defvar Vmap_FourierNorm = Vmap_Choice<["backward", "forward", "ortho"]>;

def Vmap_FftOp : Vmap_Primitive<"fft"> {
  let summary = "Discrete Fourier transform";
  let description = [{
    Transforms the last `rank` axes, whose extents may be anything, in time
    proportional to `N log N`. The exponent is negative, or with `inverse`,
    positive. `norm` says which direction is divided by `N`: `"backward"` for
    the inverse, `"forward"` for the other, and `"ortho"` for both by its square
    root.

    ```mlir
    %y = vmap.fft %x {rank = 2, inverse = true}
        : (tensor<5x7xcomplex<f32>>) -> tensor<5x7xcomplex<f32>>
    ```
  }];
  let arguments = (ins Vmap_ComplexTensor:$input, Vmap_Int<"1">:$rank,
                       Vmap_Flag<"false">:$inverse, Vmap_FourierNorm:$norm);
  let results = (outs Vmap_ComplexTensor:$result);
}

def Vmap_RfftOp : Vmap_Primitive<"rfft"> {
  let summary = "Fourier transform of a real signal";
  let description = [{
    The first `N / 2 + 1` entries of `vmap.fft` along the last axis, whose
    extent `N` must not be 0. The others follow by symmetry. f16 and bf16 give
    `complex<f32>`.
  }];
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_Int<"1">:$rank,
                       Vmap_FourierNorm:$norm);
  let results = (outs Vmap_ComplexTensor:$result);
}

def Vmap_IrfftOp : Vmap_Primitive<"irfft"> {
  let summary = "Inverse of rfft";
  let description = [{
    The last axis of the result has `length` entries, and that of the input must
    have `length / 2 + 1`. Without a `length`, it is even. Imaginary parts that
    no real signal could give are ignored.
  }];
  let arguments = (ins Vmap_ComplexTensor:$input, Vmap_Int<"1">:$rank,
                       OptionalAttr<Vmap_IntAttr>:$length,
                       Vmap_FourierNorm:$norm);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_StftOp : Vmap_Primitive<"stft"> {
  let summary = "Short-time Fourier transform";
  let description = [{
    Cuts the last axis of `input` into frames of `n_fft` entries, which start
    `hop_length` apart, and transforms each after multiplying it by `window`. A
    shorter window is centred among zeros. The signal is not padded.

    It takes `[..., L]` to `[..., F, 1 + (L - n_fft) / hop_length]`. `F` is
    `n_fft`, or with `onesided`, which needs real operands, `n_fft / 2 + 1`.
    With `normalized`, the result is divided by the square root of `n_fft`.
  }];
  let arguments = (ins Vmap_InexactTensor:$input, Vmap_InexactTensor:$window,
                       Vmap_IntAttr:$n_fft, Vmap_IntAttr:$hop_length,
                       Vmap_Flag<"false">:$normalized,
                       Vmap_Flag<"true">:$onesided, Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_ComplexTensor:$result);
}

#endif // VMAP_IR_FOURIEROPS_TD
