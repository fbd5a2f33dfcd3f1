"""Trains a classifier of handwritten digits with DP-SGD (Abadi et al., 2016).

Each example's gradient is clipped before the sum. Poisson sampling gives every step another batch
size, and one compilation serves them all. Needs mlir-vmap[torch], matplotlib and scikit-learn.
"""

import argparse
import math
import time
from collections.abc import Callable

import matplotlib.pyplot as plt
import torch
from sklearn.datasets import load_digits
from torch import nn
from torch.func import functional_call, grad

import mlir_vmap.torch

Params = dict[str, torch.Tensor]

CLIP, NOISE, SAMPLING_RATE, LEARNING_RATE, DELTA = 1.0, 3.0, 0.2, 1.0, 1e-4

torch.manual_seed(0)
model = nn.Sequential(
    nn.Linear(64, 128), nn.Tanh(), nn.Linear(128, 128), nn.Tanh(), nn.Linear(128, 10)
)


def loss(params: Params, image: torch.Tensor, label: torch.Tensor) -> torch.Tensor:
    return nn.functional.cross_entropy(functional_call(model, params, image), label)


def clipped_gradient(params: Params, image: torch.Tensor, label: torch.Tensor) -> Params:
    gradient = grad(loss)(params, image, label)
    norm = torch.stack([each.square().sum() for each in gradient.values()]).sum().sqrt()
    scale = CLIP / norm.clamp(min=CLIP)
    return {name: each * scale for name, each in gradient.items()}


sum_with_ours = mlir_vmap.torch.vmap(clipped_gradient, (None, 0, 0), out_dims="sum")


def sum_with_torch(params: Params, images: torch.Tensor, labels: torch.Tensor) -> Params:
    gradients = torch.vmap(clipped_gradient, (None, 0, 0))(params, images, labels)
    return {name: each.sum(0) for name, each in gradients.items()}


def epsilon(steps: int) -> float:
    """By the Renyi divergence of the sampled Gaussian (Mironov, Talwar and Zhang, 2019)."""

    def bound(order: int) -> float:
        moment = sum(
            math.comb(order, k)
            * (1 - SAMPLING_RATE) ** (order - k)
            * SAMPLING_RATE**k
            * math.exp(k * (k - 1) / (2 * NOISE**2))
            for k in range(order + 1)
        )
        return (steps * math.log(moment) - math.log(DELTA)) / (order - 1)

    return min(bound(order) for order in range(2, 33))


def train(sum_clipped: Callable[..., Params], steps: int) -> tuple[list[float], list[float]]:
    """Returns the seconds spent and the accuracy on held-out images, after each step."""
    pixels, digits = load_digits(return_X_y=True)
    all_images, all_labels = torch.tensor(pixels).float() / 8 - 1, torch.tensor(digits)
    held_out = torch.arange(len(digits)) % 6 == 0
    images, labels = all_images[~held_out], all_labels[~held_out]
    params = {name: each.detach().clone() for name, each in model.named_parameters()}
    sum_clipped(params, images[:1], labels[:1])  # Compiles.

    # The seed makes the two runs comparable. Real privacy needs noise that nobody can repeat.
    torch.manual_seed(1)
    spent, seconds, accuracies = 0.0, [], []
    for _ in range(steps):
        start = time.perf_counter()
        chosen = torch.rand(len(labels)) < SAMPLING_RATE
        for name, total in sum_clipped(params, images[chosen], labels[chosen]).items():
            noisy = total + NOISE * CLIP * torch.randn_like(total)
            params[name] -= LEARNING_RATE * noisy / (SAMPLING_RATE * len(labels))
        spent += time.perf_counter() - start
        guesses = functional_call(model, params, all_images[held_out]).argmax(1)
        seconds.append(spent)
        accuracies.append((guesses == all_labels[held_out]).float().mean().item())
    return seconds, accuracies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100)
    parser.add_argument("--plot", default="private_training.png")
    options = parser.parse_args()

    privacy = f"epsilon {epsilon(options.steps):.2f} at delta {DELTA}"
    print(privacy)
    figure, axes = plt.subplots(layout="constrained")
    for name, sum_clipped in ("mlir_vmap", sum_with_ours), ("torch.vmap", sum_with_torch):
        seconds, accuracies = train(sum_clipped, options.steps)
        print(f"{name}: {seconds[-1]:.2f} s, accuracy {accuracies[-1]:.3f}")
        axes.plot(seconds, accuracies, label=name)
    axes.set(xlabel="seconds of training", ylabel="accuracy on held-out digits")
    axes.set_title(f"{options.steps} steps of DP-SGD, {privacy}")
    axes.legend()
    figure.savefig(options.plot)


if __name__ == "__main__":
    main()
