from sources import F, LazyModule, case, from_mindspore, from_torch, np, ops, torch

generated = LazyModule("mindspore.ops.auto_generate")
grads = LazyModule("mindspore.ops.operations._grad_ops")


@from_mindspore
def bce_with_logits_loss(x, target, weight, pos_weight):
    ones = ops.ones_like(x)
    return [
        ops.BCEWithLogitsLoss("mean")(x, target, weight, pos_weight),
        ops.BCEWithLogitsLoss("sum")(x, target, ones, pos_weight),
        ops.BCEWithLogitsLoss("none")(x, target, weight, ones),
    ]


case("bce_with_logits_loss", [-200, 0, 200], [[0], [1]], None, None)
from_torch(
    lambda x, target: torch.binary_cross_entropy_with_logits(x, target), row="bce_of_scalars"
)

KL_REDUCTIONS = ["mean", "batchmean", "sum", "none"]


@from_mindspore
def kl_div_loss(x, target):
    return [ops.KLDivLoss(reduction)(x, target) for reduction in KL_REDUCTIONS]


case("kl_div_loss", [-np.inf, -1, -2], [0, 1, 0])


@from_mindspore
def kl_div_loss_grad(dy, each_dy, x, target):
    return [
        grads.KLDivLossGrad(reduction)(each_dy if reduction == "none" else dy, x, target)
        for reduction in KL_REDUCTIONS
    ]


@from_mindspore
def smooth_l1_loss(x, target):
    return [ops.SmoothL1Loss(0.5, reduction)(x, target) for reduction in ["none", "mean", "sum"]]


@from_mindspore
def smooth_l1_loss_grad(x, target, dy, each_dy):
    return [
        generated.SmoothL1LossGrad(1.0, reduction)(x, target, grad)
        for reduction, grad in [("none", each_dy), ("mean", dy), ("sum", dy)]
    ]


case("smooth_l1_loss", [[-2, -0.5, 0], [0.25, 0.5, 2]], 0)
case("smooth_l1_loss_grad", [[-2, -1, 0], [0.25, 1, 2]], 0, None, None)


@from_mindspore
def nll_loss(x, labels, weight):
    return [
        result
        for reduction in ["mean", "sum", "none"]
        for result in ops.NLLLoss(reduction)(x, labels, weight)
    ]


# MindSpore's kernel leaves the loss of an ignored label unwritten.
@from_torch
def nll_loss_ignored(x, labels, weight):
    return [F.nll_loss(x, labels.long(), weight, reduction=each) for each in ["mean", "none"]]


case("nll_loss_ignored", [-1, -np.inf, -2, -3], [0, -100, 3], None)


@from_mindspore
def nll_loss_grad(x, labels, weight, total, dy, each_dy):
    return [
        generated.NLLLossGrad(reduction, 2)(x, grad, labels, weight, total)
        for reduction, grad in [("mean", dy), ("sum", dy), ("none", each_dy)]
    ]


case("nll_loss_grad", None, [3, 2, 0], None, None, None, None)
