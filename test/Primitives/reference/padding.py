"""References for Padding.mlir. PadV3 and PyTorch list the last axis first."""

from sources import F, from_mindspore, from_torch, ms, ops, torch


def pad_v3(mode="constant"):
    return ops.operations.nn_ops.PadV3(mode)


@from_mindspore
def pad(x):
    return ops.Pad(((1, 0), (0, 0), (2, 1)))(x)


@from_mindspore
def pad_value(x, value):
    return pad_v3()(x, ms.Tensor([2, -1, -1, 2]), value)


@from_mindspore
def pad_modes(x):
    return [pad_v3(mode)(x, ms.Tensor([-1, 3, 2, 1])) for mode in ("edge", "reflect", "circular")]


@from_torch
def pad_crop(x):
    return F.pad(x, (1, -2, -1, 0)), F.pad(x, (0, 0, -3, 2))


@from_torch
def pad_broadcast_value(x, value):
    amounts = (0, 2, 1, 0)
    return torch.where(F.pad(torch.ones_like(x), amounts) == 1, F.pad(x, amounts), value)


@from_mindspore
def mirror_pad(x):
    return (
        ops.MirrorPad("REFLECT")(x, ms.Tensor([[2, 1], [0, 3]])),
        ops.MirrorPad("SYMMETRIC")(x, ms.Tensor([[3, 0], [1, 4]])),
    )


@from_mindspore
def mirror_pad_grad(dy):
    differentiate = ops.operations._grad_ops.MirrorPadGrad
    return (
        differentiate("REFLECT")(dy, ms.Tensor([[2, 1], [0, 3]])),
        differentiate("SYMMETRIC")(dy, ms.Tensor([[2, 2], [1, 3]])),
    )


from_mindspore(lambda x: ops.Padding(4)(x), row="pad_last_axis")
