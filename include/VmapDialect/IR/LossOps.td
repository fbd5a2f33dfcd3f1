//===- LossOps.td - Loss primitives ------------------------*- tablegen -*-===//

#ifndef VMAP_IR_LOSSOPS_TD
#define VMAP_IR_LOSSOPS_TD

include "VmapDialect/IR/Primitive.td"

// The first of `reductions` is the default.
class Vmap_Loss<string mnemonic, dag inputs, list<string> reductions,
                list<Trait> traits = [SameOperandsElementType]>
    : Vmap_Primitive<mnemonic, traits> {
  let arguments = !con(inputs, (ins Vmap_Choice<reductions>:$reduction,
                                    Vmap_Int<"0">:$batch_rank));
  let results = (outs Vmap_FloatTensor:$result);
}

def Vmap_BceWithLogitsLossOp : Vmap_Loss<"bce_with_logits_loss",
    (ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$target,
         Optional<Vmap_FloatTensor>:$weight,
         Optional<Vmap_FloatTensor>:$pos_weight),
    ["mean", "sum", "none"],
    [SameOperandsElementType, AttrSizedOperandSegments]> {
  let summary = "Binary cross-entropy of logits";
  let description = [{
    `-weight * (pos_weight * target * log(p) + (1 - target) * log(1 - p))` with
    `p = sigmoid(input)`, computed so that it cannot overflow. `target` has the
    shape of `input`. The two weights broadcast to it, and default to 1.

    `reduction` is `"mean"`, the default, or `"sum"` for a result of rank 0, and
    `"none"` for the loss of each element.

    ```mlir
    %loss = vmap.bce_with_logits_loss %x, %y pos_weight(%w)
        : (tensor<4x3xf32>, tensor<4x3xf32>, tensor<3xf32>) -> tensor<f32>
    ```
  }];
  let assemblyFormat = [{
    $input `,` $target (`weight` `(` $weight^ `)`)?
    (`pos_weight` `(` $pos_weight^ `)`)? attr-dict
    `:` functional-type(operands, results)
  }];
}

defvar Vmap_KlDivReductions = ["mean", "batchmean", "sum", "none"];

def Vmap_KlDivLossOp : Vmap_Loss<"kl_div_loss",
    (ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$target),
    Vmap_KlDivReductions> {
  let summary = "Kullback-Leibler divergence";
  let description = [{
    `target * (log(target) - input)`, and 0 where `target <= 0`. `input` holds
    log-probabilities, and `target` probabilities of the same shape.

    `reduction` is `"mean"` (the default), `"sum"`, `"none"`, or `"batchmean"`,
    which divides the sum by the extent of axis 0.
  }];
}

def Vmap_KlDivLossGradOp : Vmap_Loss<"kl_div_loss_grad",
    (ins Vmap_FloatTensor:$grad, Vmap_FloatTensor:$input,
         Vmap_FloatTensor:$target),
    Vmap_KlDivReductions> {
  let summary = "Gradient of the input of kl_div_loss";
  let description = [{
    `-target * grad`, divided as the loss was. `grad` has the shape of the loss.
  }];
}

defvar Vmap_SmoothL1Reductions = ["none", "mean", "sum"];

def Vmap_SmoothL1LossOp : Vmap_Loss<"smooth_l1_loss",
    (ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$target,
         Vmap_Real<"1.0">:$beta),
    Vmap_SmoothL1Reductions> {
  let summary = "A loss that is quadratic near 0 and linear beyond";
  let description = [{
    With `d = |input - target|`, it is `d^2 / (2 * beta)` where `d < beta` and
    `d - beta / 2` elsewhere. `beta` must not be negative; 0 gives the L1 loss.

    `reduction` is `"none"` (the default), `"mean"` or `"sum"`.
  }];
}

def Vmap_SmoothL1LossGradOp : Vmap_Loss<"smooth_l1_loss_grad",
    (ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$target,
         Vmap_FloatTensor:$grad, Vmap_Real<"1.0">:$beta),
    Vmap_SmoothL1Reductions> {
  let summary = "Gradient of the input of smooth_l1_loss";
  let description = [{
    With `d = input - target`, it is `grad * d / beta` where `|d| < beta` and
    `grad * sign(d)` elsewhere, divided as the loss was. `grad` has the shape of
    the loss.
  }];
}

def Vmap_NllLossOp : Vmap_Loss<"nll_loss",
    (ins Vmap_FloatTensor:$input, Vmap_IndexTensor:$labels,
         Vmap_FloatTensor:$weight, Vmap_Int<"-100">:$ignore_index),
    ["mean", "sum", "none"], [AllElementTypesMatch<["input", "weight"]>]> {
  let summary = "Negative log-likelihood";
  let description = [{
    `-weight[label] * input[n, label]` for each `label = labels[n]`. `input`
    holds log-probabilities, `[N, C]` with labels of `[N]` or `[C]` with one
    label of rank 0. `weight` is `[C]`. A label that is `ignore_index` or lies
    outside `[0, C)` has the loss 0 and the weight 0.

    The second result is the total weight of the labels. `reduction` is `"sum"`,
    `"none"`, or by default `"mean"`, which divides the sum by that total.
  }];
  let results = (outs Vmap_FloatTensor:$loss, Vmap_FloatTensor:$total_weight);
}

def Vmap_NllLossGradOp : Vmap_Loss<"nll_loss_grad",
    (ins Vmap_FloatTensor:$input, Vmap_FloatTensor:$grad,
         Vmap_IndexTensor:$labels, Vmap_FloatTensor:$weight,
         Vmap_FloatTensor:$total_weight, Vmap_Int<"-100">:$ignore_index),
    ["mean", "sum", "none"],
    [AllElementTypesMatch<["input", "grad", "weight", "total_weight"]>]> {
  let summary = "Gradient of the input of nll_loss";
  let description = [{
    `-weight[label] * grad` at each label and 0 elsewhere, divided by
    `total_weight` if `reduction` is `"mean"`. `grad` has the shape of the loss.
    A label that is `ignore_index` or lies outside `[0, C)` gives a row of
    zeros. Only the shape of `input` matters.
  }];
}

#endif // VMAP_IR_LOSSOPS_TD
