from sources import F, LazyModule, case, from_mindspore, from_torch, ms, np, ops, torch

generated = LazyModule("mindspore.ops.auto_generate")
grads = LazyModule("mindspore.ops.operations._grad_ops")

from_mindspore(lambda *xs: ops.LayerNorm()(*xs), row="layer_norm")
from_mindspore(lambda *xs: ops.LayerNorm(-1, 1, 0.125)(*xs), row="layer_norm_axes")
from_mindspore(lambda *xs: generated.LayerNormGrad(1, 2)(*xs), row="layer_norm_grad")
# The mean has to be the input's own, or the usual formulas for the gradient part ways.
SAMPLES = np.arange(24).reshape(2, 3, 4) * 7 % 11 / 4 - [0, 0.25, 0.5, 0]
SAMPLES[:, 0, 0] -= SAMPLES.sum((1, 2)) - [12, -6]
case("layer_norm_grad", SAMPLES, None, SAMPLES.var((1, 2)), SAMPLES.mean((1, 2)), None)
case("layer_norm", [[2, 2, 2], [0, 0, 0]], None, None)

from_mindspore(lambda *xs: ops.BatchNorm()(*xs)[0], row="batch_norm")


@from_mindspore
def batch_norm_training(x, *state):
    scale, bias, mean, variance = map(ms.Parameter, state)
    results = ops.BatchNorm(True, 0.125, 0.25)(x, scale, bias, mean, variance)
    return results[0].asnumpy(), mean, variance, results[3], results[4]


# MindSpore's CPU kernels have no NHWC.
@from_torch
def batch_norm_nhwc(*inputs):
    x, scale, bias, mean, variance = (each.double() for each in inputs)
    y = F.batch_norm(x.movedim(-1, 1), mean, variance, scale, bias, training=True)
    return y.movedim(1, -1), mean, variance, x.mean((0, 1, 2)), x.var((0, 1, 2), correction=0)


# The mean is so large that E[x^2] - E[x]^2 would keep no digit of the variance.
case("batch_norm_nhwc", 2048 + np.arange(24) % 4 * 0.25, None, None, None, None)

from_mindspore(lambda *xs: generated.BatchNormGrad(True)(*xs, xs[-1]), row="batch_norm_grad")


@from_torch
def batch_norm_grad_frozen(dy, x, scale, mean, variance):
    inputs = [each.requires_grad_() for each in (x, scale, torch.zeros_like(scale))]
    y = F.batch_norm(x.movedim(-1, 1), mean, variance, *inputs[1:], eps=0.125)
    return torch.autograd.grad(y.movedim(1, -1), inputs, dy)


@from_torch
def instance_norm(x, scale, bias, mean, variance):
    y = F.instance_norm(x, mean, variance, scale, bias)
    return y, mean, variance, x.mean(2), x.var(2, correction=0)


from_mindspore(lambda x: ops.LRN()(x), row="lrn")


@from_mindspore
def lrn_grad(dy, x):
    attributes = (1, 1.5, 0.5, 0.75)
    return grads.LRNGrad(*attributes)(dy, x, ops.LRN(*attributes)(x))


def reorder(dx, ddy, dscale):
    return ddy, dx, dscale


@from_mindspore
def batch_norm_grad_grad(dy, x, *others):
    return reorder(*generated.BatchNormGradGrad(True, 0.125)(x, dy, *others))


case(
    "batch_norm_grad_grad",
    None,
    SAMPLES,
    None,
    SAMPLES.mean((0, 2)),
    SAMPLES.var((0, 2)),
    *[None] * 3,
)


@from_mindspore
def batch_norm_grad_grad_frozen(dy, x, scale, mean, variance, ddx, *others):
    dy, x, ddx = (each.permute(0, 2, 1) for each in (dy, x, ddx))
    dy, x, ddx = (each.expand_dims(-1) for each in (dy, x, ddx))
    dx, ddy, dscale = generated.BatchNormGradGrad()(x, dy, scale, mean, variance, ddx, *others)
    return ddy[..., 0].permute(0, 2, 1), dx[..., 0].permute(0, 2, 1), dscale


# MindSpore has no CPU kernel.
@from_torch
def instance_norm_grad(dy, x, scale, mean, variance):
    inputs = [each.requires_grad_() for each in (x, scale, torch.zeros_like(scale))]
    return torch.autograd.grad(F.instance_norm(x, None, None, *inputs[1:]), inputs, dy)


case("instance_norm_grad", None, SAMPLES, None, SAMPLES.mean(2), SAMPLES.var(2))

from_mindspore(lambda x: (ops.Renorm(2, 1, 1.625)(x), ops.Renorm(1, -1, 3.0)(x)), row="renorm")
case("renorm", 0)


# MindSpore takes only whole orders. In f32, these powers would overflow.
@from_torch
def renorm_orders(x):
    return x.double().renorm(7.5, 0, 0.875), x.double().renorm(np.inf, 0, 0.75)


case("renorm_orders", [[1e30, -2e30, 1, 0], [1e-30, 0, 0, 0], [1, 1, 1, 1]])
