"""References for Resample.mlir."""

from sources import F, LazyModule, case, from_mindspore, from_torch, np, ops, torch

generated = LazyModule("mindspore.ops.auto_generate")

# The arguments align_corners and half_pixel_centers, for each coordinate_mode.
BILINEAR_MODES = [(False, False), (True, False), (False, True)]
LINEAR_MODES = ["align_corners", "half_pixel"]


def resize_grad(dy, x, **options):
    y = F.interpolate(x.requires_grad_(), dy.shape[2:], **options)
    return torch.autograd.grad(y, x, dy)[0]


@from_mindspore
def upsample_nearest_1d(x):
    upsample = ops.auto_generate.UpsampleNearest1D()
    return upsample(x, (7,)), upsample(x, None, (1.7,)), upsample(x, None, (2.1,))


@from_torch
def upsample_nearest_2d(x):
    return F.interpolate(x.float(), (5, 3)), F.interpolate(x.float(), (4, 3), mode="nearest-exact")


@from_mindspore
def upsample_nearest_3d(x):
    return ops.UpsampleNearest3D()(x, None, (1.5, 1.1, 0.75))


@from_mindspore
def resize_nearest_align_corners(x):
    return ops.ResizeNearestNeighbor((5, 3), align_corners=True)(x)


@from_torch
def upsample_linear_1d(x):
    return [F.interpolate(x, None, 1.7, "linear", align) for align in (False, True)]


@from_torch
def upsample_bilinear_2d(x):
    return (
        F.interpolate(x, (5, 3), mode="bilinear"),
        F.interpolate(x, (4, 1), mode="bilinear", align_corners=True),
    )


@from_mindspore
def upsample_trilinear_3d(x):
    return (
        ops.UpsampleTrilinear3D()(x, None, (1.5, 1.1, 0.8)),
        ops.UpsampleTrilinear3D(align_corners=True)(x, (3, 2, 5)),
    )


@from_mindspore
def resize_linear_1d(x):
    return [ops.auto_generate.ResizeLinear1D(mode)(x, (7,)) for mode in LINEAR_MODES]


@from_mindspore
def resize_bilinear(x):
    return [ops.ResizeBilinearV2(*mode)(x, (5, 4)) for mode in BILINEAR_MODES]


@from_mindspore
def resize_linear_1d_grad(dy, x):
    return [ops.auto_generate.ResizeLinear1DGrad(mode)(dy, x) for mode in LINEAR_MODES]


@from_mindspore
def resize_bilinear_grad(dy, x):
    return [ops.auto_generate.ResizeBilinearGrad(*mode)(dy, x) for mode in BILINEAR_MODES]


@from_torch
def resize_grad_single_element(dy, x):
    return [resize_grad(dy, x, mode="bilinear", align_corners=align) for align in (True, False)]


from_torch(resize_grad, row="resize_nearest_grad")


@from_mindspore
def grid_sample_2d(x, grid):
    modes = [("zeros", False), ("border", True), ("reflection", False)]
    return [ops.GridSampler2D("bilinear", *mode)(x, grid) for mode in modes]


@from_mindspore
def grid_sample_2d_nearest(x, grid):
    modes = [("zeros", False), ("border", False), ("reflection", True)]
    return [ops.GridSampler2D("nearest", *mode)(x, grid) for mode in modes]


# The edges, points halfway between elements, and several reflections.
CORNERS = np.array([[-1, -1], [1, 1], [-0.5, 0], [0.5, 0.5], [-7.25, 9.5]])
case("grid_sample_2d", None, CORNERS)
case("grid_sample_2d_nearest", None, CORNERS)


@from_mindspore
def grid_sample_3d(x, grid):
    modes = [("zeros", False), ("reflection", True)]
    return [ops.GridSampler3D("bilinear", *mode)(x, grid) for mode in modes]


@from_mindspore
def crop_and_resize(x, boxes, box_index):
    return (
        ops.CropAndResize("bilinear", 7.0)(x, boxes, box_index, (3, 4)),
        ops.CropAndResize("nearest")(x, boxes, box_index, (1, 3)),
    )


# The whole image, upside down, and reaching outside.
case("crop_and_resize", None, [[0, 0, 1, 1], [1, 0.25, 0, 0.75], [-0.5, 0.5, 0.5, 1.5]], None)


@from_mindspore
def crop_and_resize_v2(x, boxes, box_index):
    return ops.CropAndResize("bilinear_v2")(x, boxes, box_index, (3, 4))


case(
    "crop_and_resize_v2",
    None,
    [[0, 0, 0.875, 0.875], [0.25, 0.5, 0.625, 0.75], [0.5, 0.125, 0.875, 0.5]],
    None,
)


# MindSpore's kernel reports failed copies on these shapes.
@from_torch
def grid_sample_2d_grad(dy, x, grid):
    inputs = x.requires_grad_(), grid.requires_grad_()
    samples = (
        F.grid_sample(*inputs, "bilinear", *mode)
        for mode in [("border", True), ("reflection", False)]
    )
    return [grad for y in samples for grad in torch.autograd.grad(y, inputs, dy)]


case("grid_sample_2d_grad", None, None, CORNERS)


@from_mindspore
def grid_sample_3d_grad(*xs):
    return *generated.GridSampler3DGrad()(*xs), *generated.GridSampler3DGrad("nearest")(*xs)


@from_mindspore
def resize_3d_grad(dy, x):
    primitives = generated.UpsampleNearest3DGrad(), generated.UpsampleTrilinear3DGrad()
    return [each(dy, x.shape, dy.shape[2:]) for each in primitives]
