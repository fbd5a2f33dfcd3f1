"""The workloads for one example, in PyTorch. torch.vmap has no loop that ends when it will."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from workloads import Workload

Function = Callable[..., Any]


def mlp(x: Tensor, w1: Tensor, w2: Tensor, w3: Tensor) -> Tensor:
    return (((x @ w1).relu() @ w2).relu() @ w3).softmax(-1)


ensemble = mlp


def convnet(image: Tensor, k1: Tensor, k2: Tensor, w: Tensor) -> Tensor:
    x = image.permute(0, 3, 1, 2)
    for kernel in (k1, k2):
        x = functional.max_pool2d(
            functional.conv2d(x, kernel.permute(3, 2, 0, 1), padding=1).relu(), 2
        )
    return x.permute(0, 2, 3, 1).flatten() @ w


def attention(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    return (q @ k.T * 0.125).softmax(-1) @ v


def clipped_gradient(x: Tensor, y: Tensor, w1: Tensor, w2: Tensor) -> list[Tensor]:
    gradients = torch.func.grad(lambda w: ((x @ w[0]).tanh() @ w[1] - y).square().sum())((w1, w2))
    norm = (gradients[0].square().sum() + gradients[1].square().sum()).sqrt()
    return [g * (1 / norm.clamp(min=1)) for g in gradients]


def layernorm_gelu(x: Tensor, gamma: Tensor, beta: Tensor) -> Tensor:
    return functional.gelu(functional.layer_norm(x, x.shape, gamma, beta), approximate="tanh")


def adam(p: Tensor, m: Tensor, v: Tensor, g: Tensor, lr: Tensor) -> list[Tensor]:
    new_m, new_v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
    return [p - lr * new_m / (new_v.sqrt() + 1e-8), new_m, new_v]


def embedding_bag(ids: Tensor, table: Tensor) -> Tensor:
    return functional.embedding(ids, table).mean(0)


def kalman_step(
    x: Tensor, p: Tensor, z: Tensor, f: Tensor, h: Tensor, noise: Tensor
) -> list[Tensor]:
    x, p = f @ x, f @ p @ f.T + 0.01 * torch.eye(4)
    a, b, c, d = (h @ p @ h.T + noise * torch.eye(2)).flatten()
    gain = p @ h.T @ (torch.stack([d, -b, -c, a]).view(2, 2) / (a * d - b * c))
    return [x + gain @ (z - h @ x), p - gain @ (h @ p)]


def lorenz_step(u: Tensor, rho: Tensor) -> Tensor:
    dt = 1e-3

    def slope(u: Tensor) -> Tensor:
        x, y, z = u
        return torch.stack([10 * (y - x), x * (rho - z) - y, x * y - 8 / 3 * z])

    k1 = slope(u)
    k2 = slope(u + dt / 2 * k1)
    k3 = slope(u + dt / 2 * k2)
    return u + dt / 6 * (k1 + 2 * k2 + 2 * k3 + slope(u + dt * k3))


def batch(name: str, in_axes: tuple[int | None, ...], finish: Function) -> Function:
    """A loop of fixed length stays in Python, since torch.compile would unroll it."""
    if name == "kalman":
        update = finish(torch.vmap(kalman_step, (0, 0, 0, None, None, 0)))

        def kalman(zs: Tensor, *model: Tensor) -> Tensor:
            x, p = torch.zeros(len(zs), 4), torch.eye(4).repeat(len(zs), 1, 1)
            for z in zs.unbind(1):
                x, p = update(x, p, z, *model)
            return x

        return kalman
    if name == "lorenz":
        step = finish(torch.vmap(lorenz_step))

        def lorenz(u: Tensor, rho: Tensor) -> Tensor:
            for _ in range(1000):
                u = step(u, rho)
            return u

        return lorenz
    function: Function = finish(torch.vmap(globals()[name], in_axes))
    return function


def compile_batched(workload: Workload, inputs: list[Any], is_eager: bool) -> Callable[[], Any]:
    arguments = [torch.from_numpy(array) for array in inputs]
    function = batch(workload.name, workload.in_axes, (lambda f: f) if is_eager else torch.compile)
    return lambda: function(*arguments)


def compile_resnet(size: int, is_eager: bool) -> Callable[[], Any]:
    import torchvision

    model = torchvision.models.resnet18().eval().requires_grad_(False)
    function = model if is_eager else torch.compile(model)
    images = torch.randn(size, 3, 224, 224)
    return lambda: function(images)
