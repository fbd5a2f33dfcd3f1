"""References for Pooling.mlir."""

from sources import F, case, from_mindspore, from_torch, ms, np, ops, torch

VALID = {"kernel_size": (2, 3), "strides": (2, 1)}
SAME = {"kernel_size": (3, 2), "strides": (2, 1), "pad_mode": "same"}
DILATED = {
    "kernel_size": (3, 2),
    "strides": (2, 2),
    "pads": (1, 0),
    "dilation": (1, 2),
    "ceil_mode": True,
}


def grad_ops():
    return ops.operations._grad_ops


@from_mindspore
def avg_pool(x):
    return ops.AvgPool(**VALID)(x), ops.AvgPool(**SAME)(x)


# MindSpore's CPU kernels have no NHWC.
@from_torch
def avg_pool_ceil_nhwc(x):
    y = F.avg_pool2d(x.movedim(-1, 1), (3, 2), 2, 1, ceil_mode=True, count_include_pad=False)
    return y.movedim(1, -1)


@from_mindspore
def avg_pool_grad(x, dy):
    return grad_ops().AvgPoolGrad(**SAME)(x, ops.AvgPool(**SAME)(x), dy)


@from_torch
def avg_pool_grad_nhwc(x, dy):
    y = F.avg_pool2d(x.requires_grad_().movedim(-1, 1), (2, 3), (2, 1))
    return torch.autograd.grad(y.movedim(1, -1), x, dy)


@from_mindspore
def max_pool(x):
    return ops.MaxPool(**VALID)(x), ops.MaxPool(**SAME)(x)


@from_torch
def max_pool_nhwc(x):
    y, in_plane = (t.movedim(1, -1) for t in F.max_pool2d(x.movedim(-1, 1), 2, return_indices=True))
    channels = x.shape[-1]
    return y, y, in_plane * channels + torch.arange(channels)


# With "same", this kernel puts no padding in front, unlike that of MaxPool.
@from_mindspore
def max_pool_with_argmax(x):
    return ops.MaxPoolWithArgmax(**VALID)(x)


@from_mindspore
def max_pool_with_argmax_v2(x):
    return ops.MaxPoolWithArgmaxV2(**DILATED)(x)


case("max_pool_with_argmax_v2", -1)


@from_torch
def max_pool_not_finite(x):
    y, argmax = F.max_pool2d(x, 2, padding=(0, 1), return_indices=True)
    return y, y, argmax


case("max_pool_not_finite", [[-np.inf, np.nan, 1, np.inf], [-np.inf, np.nan, 2, 3]])


# MindSpore's kernel gives 0 for a window of negative integers.
@from_torch
def max_pool_3d(x):
    return F.max_pool3d(x.double(), (2, 3, 2), (1, 2, 3), (0, 1, 1), return_indices=True)


@from_mindspore
def max_pool_grad(x, dy):
    return grad_ops().MaxPoolGrad(**SAME)(x, ops.MaxPool(**SAME)(x), dy)


case("max_pool_grad", 0.5, None)


@from_mindspore
def max_pool_grad_with_argmax(x, dy, argmax):
    return grad_ops().MaxPoolGradWithArgmaxV2(**DILATED)(x, dy, argmax)


case(
    "max_pool_grad_with_argmax",
    None,
    None,
    [[8, 8, 4, 8, 16, 22, 18, 22, 22], [0, 4, 10, 12, 20, 10, 20, 20, 22]],
)


@from_mindspore
def max_pool_grad_grad(x, ddx):
    return grad_ops().MaxPoolGradGrad(**SAME)(x, ops.MaxPool(**SAME)(x), ddx)


@from_mindspore
def max_pool_grad_grad_with_argmax(x, ddx, argmax):
    return grad_ops().MaxPoolGradGradWithArgmax(**VALID)(x, ddx, argmax)


case("max_pool_grad_grad_with_argmax", None, None, [5, 5, 12, 19])


@from_mindspore
def adaptive_avg_pool_2d(x):
    return ops.AdaptiveAvgPool2D((3, 5))(x), ops.AdaptiveAvgPool2D((1, 2))(x)


@from_mindspore
def adaptive_avg_pool_3d(x):
    return ops.AdaptiveAvgPool3D((2, None, 3))(x)


@from_mindspore
def adaptive_max_pool_2d(x):
    return *ops.AdaptiveMaxPool2D((3, 3))(x), *ops.AdaptiveMaxPool2D((1, 2))(x)


case("adaptive_max_pool_2d", -1)


@from_mindspore
def adaptive_max_pool_3d(x):
    return ops.AdaptiveMaxPool3D()(x, ms.Tensor([2, 3, 2], ms.int32))


@from_mindspore
def adaptive_max_pool_2d_grad(x, dy):
    return grad_ops().AdaptiveMaxPool2DGrad()(dy, x, ops.AdaptiveMaxPool2D((3, 2))(x)[1])


@from_mindspore
def adaptive_max_pool_3d_grad(x, dy, argmax):
    return grad_ops().AdaptiveMaxPool3DGrad()(dy, x, argmax)


VOLUME = ((2, 2, 3), (1, 2, 2))


@from_mindspore
def avg_pool_3d_grad(x, dy):
    pads = (0, 0, 1, 1, 1, 1)
    return grad_ops().AvgPool3DGrad(*VOLUME, pads, count_include_pad=False)(x.shape, dy)


@from_mindspore
def max_pool_3d_grad_grad(x, ddx):
    return grad_ops().MaxPool3DGradGrad(*VOLUME)(x, ops.MaxPool3D(*VOLUME)(x), ddx)


@from_mindspore
def max_pool_3d_grad_with_argmax(x, dy):
    _, argmax = ops.MaxPool3DWithArgmax(*VOLUME, 0)(x)
    return grad_ops().MaxPool3DGradWithArgmax(*VOLUME, 0)(x, dy, argmax)


@from_mindspore
def avg_pool_3d_grad_counting_padding(x, dy):
    return grad_ops().AvgPool3DGrad(*VOLUME, (0, 0, 1, 1, 1, 1))(x.shape, dy)
