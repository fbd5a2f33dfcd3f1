"""References for Convolution.mlir. MindSpore's CPU kernels have no NHWC."""

from sources import F, from_mindspore, from_torch, ms, ops, torch

SAME = {"out_channel": 4, "kernel_size": (3, 2), "stride": (2, 1), "pad_mode": "same"}
GROUPED = {
    "out_channel": 6,
    "kernel_size": (2, 3),
    "stride": (1, 2),
    "dilation": (2, 1),
    "pad_mode": "pad",
    "pad": (1, 0, 2, 1),
    "group": 2,
}
STRIDED = {"stride": (2, 1), "padding": (1, 0)}


def first(image):
    return image.movedim(-1, 1)


def last(image):
    return image.movedim(1, -1)


@from_mindspore
def conv_2d(x, w):
    return ops.Conv2D(**SAME)(x, w)


@from_mindspore
def conv_2d_groups(x, w):
    return ops.Conv2D(**GROUPED)(x, w)


@from_torch
def conv_2d_nhwc(x, w, depthwise):
    return (
        last(F.conv2d(first(x), first(w), **STRIDED)),
        last(F.conv2d(first(x), first(depthwise), groups=2, **STRIDED)),
    )


@from_mindspore
def conv_3d(x, w):
    return ops.Conv3D(3, (2, 3, 2), stride=(1, 1, 2))(x, w)


@from_torch
def conv_1d_batch_rank(x, w):
    return torch.stack([F.conv1d(images, w[0]) for images in x])


@from_mindspore
def conv_2d_input_grad(dy, w):
    return ops.Conv2DBackpropInput(**SAME)(dy, w, (2, 3, 5, 5))


@from_mindspore
def conv_2d_transpose(x, w):
    return ops.Conv2DTranspose(**GROUPED)(x, w, (1, 4, 5, 2))


@from_torch
def conv_2d_transpose_nhwc(x, w):
    return last(F.conv_transpose2d(first(x), first(w), groups=2, output_padding=(1, 0), **STRIDED))


@from_torch
def conv_3d_input_grad(dy, w):
    return torch.nn.grad.conv3d_input((1, 2, 3, 4, 5), w, dy, stride=(1, 1, 2))


@from_mindspore
def conv_3d_transpose(x, w):
    return [
        ops.Conv3DTranspose(2, 1, (1, 2, 3), stride=(2, 1, 2), pad_mode=mode)(x, w)
        for mode in ("valid", "same")
    ]


@from_mindspore
def conv_2d_weight_grad(x, dy):
    return ops.operations._grad_ops.Conv2DBackpropFilter(**SAME)(dy, x, (4, 3, 3, 2))


@from_torch
def conv_2d_weight_grad_nhwc(x, dy):
    return last(torch.nn.grad.conv2d_weight(first(x), (6, 2, 3, 2), first(dy), groups=2, **STRIDED))


@from_torch
def conv_3d_weight_grad(x, dy):
    return torch.nn.grad.conv3d_weight(x, (2, 2, 2, 2, 3), dy, dilation=(1, 2, 1), groups=2)


@from_mindspore
def col2im(x):
    return ops.Col2Im((2, 3), (2, 1), 1, (1, 2))(x, ms.Tensor([4, 5], ms.int32))


@from_mindspore
def deformable_offsets(x, offsets):
    sample = ops.operations.nn_ops.DeformableOffsets(
        (1, 1, 1, 2), (1, 0, 0, 1), (2, 2), (1, 1, 1, 2), deformable_groups=2
    )
    return sample(x, offsets)


@from_mindspore
def deformable_offsets_nhwc(x, offsets):
    sample = ops.operations.nn_ops.DeformableOffsets((1, 1, 1, 1), (0, 0, 0, 0), (1, 2))
    return sample(x.permute(0, 3, 1, 2), offsets.permute(0, 3, 1, 2)).permute(0, 2, 3, 1)


@from_mindspore
def im2col(x):
    return ops.operations.array_ops.Im2Col((2, 3), (1, 2), (2, 1), 1)(x)


@from_mindspore
def deformable_offsets_grad(x, offsets, dy):
    differentiate = ops.operations._grad_ops.DeformableOffsetsGrad(
        (1, 1, 1, 2), (1, 0, 0, 1), (2, 2), (1, 1, 1, 2), deformable_groups=2
    )
    return differentiate(dy, x, offsets)


@from_mindspore
def deformable_offsets_grad_nhwc(*inputs):
    x, offsets, dy = (each.permute(0, 3, 1, 2) for each in inputs)
    differentiate = ops.operations._grad_ops.DeformableOffsetsGrad((1,) * 4, (0,) * 4, (1, 2))
    return [each.permute(0, 2, 3, 1) for each in differentiate(dy, x, offsets)]
