//===- NormalizationOps.td - Normalization primitives ------*- tablegen -*-===//

#ifndef VMAP_IR_NORMALIZATIONOPS_TD
#define VMAP_IR_NORMALIZATIONOPS_TD

include "VmapDialect/IR/MixedPrecision.td"
include "VmapDialect/IR/Primitive.td"

class Vmap_Normalization<string mnemonic>
    : Vmap_Primitive<mnemonic, [Vmap_MixedPrecision]>;

defvar Vmap_LayerNormAttrs = (ins Vmap_Int<"1">:$begin_norm_axis,
                                  Vmap_Int<"1">:$begin_params_axis,
                                  Vmap_Real<"1e-7">:$epsilon,
                                  Vmap_Int<"0">:$batch_rank);

def Vmap_LayerNormOp : Vmap_Normalization<"layer_norm"> {
  let summary = "Normalises the trailing axes";
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + bias`. The mean and the
    biased variance are those of the axes from `begin_norm_axis` on. `scale` and
    `bias` have the shape of the axes from `begin_params_axis` on.

    The op also gives the mean and the variance, which `vmap.layer_norm_grad`
    needs. They keep the normalised axes with extent 1, and have the element
    type of `scale`. Operands may mix f16, bf16 and f32.

    ```mlir
    %y, %mean, %variance = vmap.layer_norm %x, %scale, %bias
        : (tensor<2x8xf32>, tensor<8xf32>, tensor<8xf32>)
        -> (tensor<2x8xf32>, tensor<2x1xf32>, tensor<2x1xf32>)
    ```
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$scale,
                            Vmap_FloatTensor:$bias),
                       Vmap_LayerNormAttrs);
  let results = (outs Vmap_FloatTensor:$output, Vmap_FloatTensor:$mean,
                      Vmap_FloatTensor:$variance);
}

def Vmap_LayerNormGradOp : Vmap_Normalization<"layer_norm_grad"> {
  let summary = "Gradients of layer_norm";
  let description = [{
    Gives the gradients of the input, the scale and the bias. `variance` and
    `mean`, in this order, are results of the `vmap.layer_norm`, and the
    attributes must be the same as there, `epsilon` included.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$grad,
                            Vmap_FloatTensor:$variance, Vmap_FloatTensor:$mean,
                            Vmap_FloatTensor:$scale),
                       Vmap_LayerNormAttrs);
  let results = (outs Vmap_FloatTensor:$input_grad,
                      Vmap_FloatTensor:$scale_grad,
                      Vmap_FloatTensor:$bias_grad);
}

defvar Vmap_RunningNormArguments = (ins
    Vmap_FloatTensor:$input, Vmap_FloatTensor:$scale, Vmap_FloatTensor:$bias,
    Vmap_FloatTensor:$running_mean, Vmap_FloatTensor:$running_variance,
    Vmap_Real<"0.1">:$momentum);
defvar Vmap_NormGradOperands = (ins
    Vmap_FloatTensor:$grad, Vmap_FloatTensor:$input, Vmap_FloatTensor:$scale,
    Vmap_FloatTensor:$mean, Vmap_FloatTensor:$variance);
defvar Vmap_ChannelNormAttrs = (ins
    Vmap_Real<"1e-5">:$epsilon, Vmap_Choice<["NCHW", "NHWC"]>:$data_format,
    Vmap_Int<"0">:$batch_rank);

def Vmap_BatchNormOp : Vmap_Normalization<"batch_norm"> {
  let summary = "Normalises each channel";
  let description = [{
    `(x - mean) / sqrt(variance + epsilon) * scale + bias`. The channels are on
    axis 1 in the format `"NCHW"` and on the last axis in `"NHWC"`, whatever the
    rank. The other operands have one number for each channel, and may be f32
    when the input is f16 or bf16.

    By default the op uses the running mean and variance, and has one result.

    With `is_training` it uses the mean and the biased variance of each channel
    of the input, and has four more results: the new running mean and variance,
    then the mean and variance that it used, which `vmap.batch_norm_grad` needs.
    A running statistic becomes `(1 - momentum) * old + momentum * new`, where a
    new variance of more than one element is unbiased.

    In a map the statistics are those of one example, not of the map's batch.
  }];
  let arguments = !con(Vmap_RunningNormArguments,
                       (ins Vmap_Flag<"false">:$is_training),
                       Vmap_ChannelNormAttrs);
  let results = (outs Vmap_FloatTensor:$output,
                      Variadic<Vmap_FloatTensor>:$statistics);
}

def Vmap_BatchNormGradOp : Vmap_Normalization<"batch_norm_grad"> {
  let summary = "Gradients of batch_norm";
  let description = [{
    Gives the gradients of the input, the scale and the bias. `mean` and
    `variance` are those that the `vmap.batch_norm` used. With `is_training` the
    gradient also flows through them.
  }];
  let arguments = !con(Vmap_NormGradOperands,
                       (ins Vmap_Flag<"false">:$is_training),
                       Vmap_ChannelNormAttrs);
  let results = (outs Vmap_FloatTensor:$input_grad,
                      Vmap_FloatTensor:$scale_grad,
                      Vmap_FloatTensor:$bias_grad);
}

def Vmap_BatchNormGradGradOp : Vmap_Normalization<"batch_norm_grad_grad"> {
  let summary = "Gradients of batch_norm_grad";
  let description = [{
    Takes the operands and attributes of a `vmap.batch_norm_grad`, and then the
    gradients of its three results. Gives the gradients of its first three
    operands: `grad`, the input and the scale.
  }];
  let arguments = !con(Vmap_NormGradOperands,
                       (ins Vmap_FloatTensor:$input_grad_grad,
                            Vmap_FloatTensor:$scale_grad_grad,
                            Vmap_FloatTensor:$bias_grad_grad,
                            Vmap_Flag<"false">:$is_training),
                       Vmap_ChannelNormAttrs);
  let results = (outs Vmap_FloatTensor:$grad_grad, Vmap_FloatTensor:$input_grad,
                      Vmap_FloatTensor:$scale_grad);
}

def Vmap_InstanceNormOp : Vmap_Normalization<"instance_norm"> {
  let summary = "Normalises each channel of each image";
  let description = [{
    Like `vmap.batch_norm` in training, with the same five results, but each of
    the N images has its own statistics. The input has rank 3 or more, and the
    last two results are `[N, C]`. The running statistics move towards the
    average over the images.
  }];
  let arguments = !con(Vmap_RunningNormArguments, Vmap_ChannelNormAttrs);
  let results = (outs Vmap_FloatTensor:$output,
                      Vmap_FloatTensor:$new_running_mean,
                      Vmap_FloatTensor:$new_running_variance,
                      Vmap_FloatTensor:$mean, Vmap_FloatTensor:$variance);
}

def Vmap_InstanceNormGradOp : Vmap_Normalization<"instance_norm_grad"> {
  let summary = "Gradients of instance_norm";
  let description = [{
    Gives the gradients of the input, the scale and the bias. `mean` and
    `variance` are the last two results of the `vmap.instance_norm`.
  }];
  let arguments = !con(Vmap_NormGradOperands, Vmap_ChannelNormAttrs);
  let results = (outs Vmap_FloatTensor:$input_grad,
                      Vmap_FloatTensor:$scale_grad,
                      Vmap_FloatTensor:$bias_grad);
}

def Vmap_RenormOp : Vmap_Primitive<"renorm"> {
  let summary = "Limits the norm of each slice along an axis";
  let description = [{
    A slice whose `p`-norm exceeds `max_norm` is multiplied by
    `max_norm / norm`. `p` is positive, and may be infinite.

    ```mlir
    %rows = vmap.renorm %x {axis = 0, max_norm = 1.0}
        : (tensor<5x8xf32>) -> tensor<5x8xf32>
    ```
  }];
  let arguments = (ins Vmap_FloatTensor:$input, Vmap_RealAttr:$max_norm,
                       Vmap_Real<"2.0">:$p, Vmap_Int<"0">:$axis,
                       Vmap_Int<"0">:$batch_rank);
  let results = (outs Vmap_FloatTensor:$result);
}

defvar Vmap_LrnAttrs = (ins Vmap_Int<"5">:$depth_radius,
                            Vmap_Real<"1.0">:$bias, Vmap_Real<"1.0">:$alpha,
                            Vmap_Real<"0.5">:$beta);

def Vmap_LrnOp : Vmap_Primitive<"lrn"> {
  let summary = "Local response normalisation, across channels";
  let description = [{
    `x * (bias + alpha * sum(x^2))^-beta`, for an input of `[N, C, ...]`. The
    sum is over the channels at most `depth_radius` away. Unlike in PyTorch,
    `alpha` is not divided by the width of that window.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$input), Vmap_LrnAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_LrnGradOp : Vmap_Primitive<"lrn_grad", [SameOperandsElementType]> {
  let summary = "Gradient of lrn";
  let description = [{
    Takes the gradient of the result of a `vmap.lrn` and the input of that op,
    and gives the gradient of the input.
  }];
  let arguments = !con((ins Vmap_FloatTensor:$grad, Vmap_FloatTensor:$input),
                       Vmap_LrnAttrs);
  let results = (outs Vmap_FloatTensor:$result);
}

#endif // VMAP_IR_NORMALIZATIONOPS_TD
