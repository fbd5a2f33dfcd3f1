"""Ordinary JAX programs, each for one example. We compile the StableHLO that JAX prints of them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax, random

from workloads import Source, Workload

# Lanes: a small program for each example.


def double_pendulum(angles: Array) -> Array:
    """Two hundred steps of Runge and Kutta."""

    def slope(state: Array) -> Array:
        a, b, da, db = state
        sin, cos = jnp.sin(a - b), jnp.cos(a - b)
        first, second = -(db**2) * sin - 19.6 * jnp.sin(a), da**2 * sin - 9.8 * jnp.sin(b)
        scale = 1 / (2 - cos**2)
        return jnp.array(
            [da, db, scale * (first - cos * second), scale * (2 * second - cos * first)]
        )

    def step(state: Array, _: None) -> tuple[Array, None]:
        k1 = 0.005 * slope(state)
        k2 = 0.005 * slope(state + k1 / 2)
        k3 = 0.005 * slope(state + k2 / 2)
        k4 = 0.005 * slope(state + k3)
        return state + (k1 + 2 * k2 + 2 * k3 + k4) / 6, None

    return lax.scan(step, jnp.append(angles, jnp.zeros(2)), length=200)[0]


def implied_volatility(quote: Array, strike: Array, years: Array) -> Array:
    """Newton's method on the formula of Black and Scholes."""

    def error(volatility: Array) -> Array:
        spread = volatility * jnp.sqrt(years)
        d = spread / 2 - jnp.log(strike) / spread
        return jax.scipy.stats.norm.cdf(d) - strike * jax.scipy.stats.norm.cdf(d - spread) - quote

    def improve(state: tuple[Array, Array, int]) -> tuple[Array, Array, int]:
        volatility, _, count = state
        value, slope = jax.value_and_grad(error)(volatility)
        return volatility - value / slope, value, count + 1

    return lax.while_loop(lambda s: (abs(s[1]) > 1e-6) & (s[2] < 20), improve, (0.5, 1.0, 0))[0]


def metropolis(seed: Array, start: Array) -> Array:
    """A random walk on Rosenbrock's banana."""

    def log_density(x: Array) -> Array:
        return -((1 - x[0]) ** 2) - 5 * (x[1] - x[0] ** 2) ** 2

    def step(x: Array, key: Array) -> tuple[Array, None]:
        move, accept = random.split(key)
        proposal = x + 0.5 * random.normal(move, x.shape)
        gain = log_density(proposal) - log_density(x)
        return jnp.where(jnp.log(random.uniform(accept)) < gain, proposal, x), None

    return lax.scan(step, start, random.split(random.key(seed), 100))[0]


def logistic_fit(features: Array, labels: Array) -> Array:
    """A regression of each example's own, by Newton's method."""

    def loss(w: Array) -> Array:
        logits = features @ w
        return jnp.sum(jax.nn.softplus(logits) - labels * logits) + w @ w

    def step(_: int, w: Array) -> Array:
        return w - jnp.linalg.solve(jax.hessian(loss)(w), jax.grad(loss)(w))

    return lax.fori_loop(0, 6, step, jnp.zeros(features.shape[1]))


def edit_distance(word: Array, query: Array) -> Array:
    def next_row(above: Array, letter: Array) -> tuple[Array, None]:
        def next_cell(left: Array, other: Array) -> tuple[Array, Array]:
            cell = jnp.minimum(left + 1, other)
            return cell, cell

        others = jnp.minimum(above[1:] + 1, above[:-1] + (query != letter))
        return jnp.append(above[0] + 1, lax.scan(next_cell, above[0] + 1, others)[1]), None

    return lax.scan(next_row, jnp.arange(len(query) + 1), word)[0][-1]


# Stream: memory-bound.


def cross_entropy(logits: Array, label: Array) -> tuple[Array, Array]:
    """The loss with smoothed labels, and its gradient."""

    def loss(logits: Array) -> Array:
        target = 0.9 * jax.nn.one_hot(label, len(logits)) + 0.1 / len(logits)
        return -jnp.sum(target * jax.nn.log_softmax(logits))

    value, gradient = jax.value_and_grad(loss)(logits)
    return value, gradient


def power_spectrum(signal: Array) -> Array:
    """Bartlett's method, with a window."""
    segments = signal.reshape(-1, 256)
    segments = (segments - segments.mean(1, keepdims=True)) * jnp.hamming(256)
    return jnp.mean(abs(jnp.fft.rfft(segments)) ** 2, axis=0)


def augment(seed: Array, image: Array) -> Array:
    """A random crop, flip and brightness."""
    place, flip, light = random.split(random.key(seed), 3)
    top, left = random.randint(place, (2,), 0, 17)
    crop = lax.dynamic_slice(image, (top, left, 0), (112, 112, 3)) / 255
    crop = jnp.where(random.bernoulli(flip), crop[:, ::-1], crop)
    crop = jnp.clip(crop * random.uniform(light, minval=0.7, maxval=1.3), 0, 1)
    return (crop - jnp.array([0.485, 0.456, 0.406])) / jnp.array([0.229, 0.224, 0.225])


def portfolio_risk(returns: Array) -> tuple[Array, Array, Array]:
    """Sharpe's ratio, the greatest drawdown and the value at risk."""
    wealth = jnp.exp(jnp.cumsum(returns))
    drawdown = jnp.max(1 - wealth / lax.cummax(wealth))
    return returns.mean() / returns.std(), drawdown, jnp.quantile(returns, 0.05)


def heat_equation(plate: Array, conductivity: Array) -> Array:
    """Twenty steps of a five-point stencil."""

    def step(_: int, u: Array) -> Array:
        around = u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:]
        return u.at[1:-1, 1:-1].add(conductivity * (around - 4 * u[1:-1, 1:-1]))

    return lax.fori_loop(0, 20, step, plate)


# Dense: matrix-bound.


def gru(sequence: Array, from_input: Array, from_state: Array, bias: Array) -> Array:
    def cell(h: Array, x: Array) -> tuple[Array, None]:
        (xr, xz, xn), (hr, hz, hn) = jnp.split(x, 3), jnp.split(h @ from_state, 3)
        reset, update = jax.nn.sigmoid(xr + hr), jax.nn.sigmoid(xz + hz)
        return update * h + (1 - update) * jnp.tanh(xn + reset * hn), None

    return lax.scan(cell, jnp.zeros(len(from_state)), sequence @ from_input + bias)[0]


def mobile_block(image: Array, expand: Array, depthwise: Array, project: Array) -> Array:
    """MobileNet's inverted residual."""

    def convolve(x: Array, kernel: Array) -> Array:
        layouts, groups = ("NHWC", "HWIO", "NHWC"), x.shape[-1] // kernel.shape[2]
        return lax.conv_general_dilated(
            x[None], kernel, (1, 1), "SAME", dimension_numbers=layouts, feature_group_count=groups
        )[0]

    hidden = jax.nn.relu6(convolve(jax.nn.relu6(convolve(image, expand)), depthwise))
    return image + convolve(hidden, project)


def decoder_layer(x: Array, qkv: Array, out: Array, gate_up: Array, down: Array) -> Array:
    """As in Llama: causal attention and a gated perceptron."""

    def normalize(x: Array) -> Array:
        return x * lax.rsqrt(jnp.mean(x * x, axis=-1, keepdims=True) + 1e-6)

    q, k, v = jnp.split((normalize(x) @ qkv).reshape(len(x), -1, 64), 3, axis=1)
    x += jax.nn.dot_product_attention(q, k, v, is_causal=True).reshape(x.shape) @ out
    gate, up = jnp.split(normalize(x) @ gate_up, 2, axis=1)
    return x + (jax.nn.silu(gate) * up) @ down


def graph_network(edges: Array, nodes: Array, *weights: Array) -> Array:
    """Graph convolutions on each example's own graph, and their mean."""
    adjacency = jnp.eye(len(nodes)).at[edges[:, 0], edges[:, 1]].set(1)
    adjacency /= adjacency.sum(1, keepdims=True)
    for w in weights:
        nodes = jax.nn.relu(adjacency @ (nodes @ w))
    return nodes.mean(0)


def saliency(x: Array, label: Array, *weights: Array) -> Array:
    """The gradient of a classifier's loss by its input."""

    def loss(x: Array) -> Array:
        for w in weights[:-1]:
            x = jax.nn.gelu(x @ w)
        return -jax.nn.log_softmax(x @ weights[-1])[label]

    return jax.grad(loss)(x)


@dataclass(frozen=True, kw_only=True)
class Exported(Workload):
    function: Callable[..., Any]
    axes: tuple[int | None, ...]

    @property
    def in_axes(self) -> tuple[int | None, ...]:
        return self.axes

    def prepare(self, folder: Path) -> list[str]:
        inputs = zip(self.make_inputs(1), self.axes, strict=True)
        example = [array if axis is None else array[0] for array, axis in inputs]
        (folder / "f.mlir").write_text(jax.jit(self.function).lower(*example).as_text())
        return [f"{folder}/f.mlir", f"--in-axes={','.join(map(str, self.axes)).lower()}"]


def _export(
    kind: str,
    function: Callable[..., Any],
    batch: int,
    mapped: Callable[[Source, int], list[Any]],
    shared: Callable[[Source], list[Any]] = lambda _: [],
    unstable: float = 0,
) -> Exported:
    """The mapped arguments come first."""
    axes = (0,) * len(mapped(Source(), 1)) + (None,) * len(shared(Source()))
    return Exported(
        function.__name__,
        kind,
        batch,
        lambda s, n: mapped(s, n) + shared(s),
        unstable,
        function=function,
        axes=axes,
    )


def _weights(*shapes: tuple[int, ...]) -> Callable[[Source], list[Any]]:
    return lambda s: [s.gauss(*shape, std=np.prod(shape[:-1]) ** -0.5) for shape in shapes]


def _options(s: Source, n: int) -> list[Any]:
    return [s.between(0.12, 0.3, n), s.between(0.9, 1.1, n), s.between(0.25, 2, n)]


EXPORTED = {
    each.name: each
    for each in [
        _export("lanes", double_pendulum, 4096, lambda s, n: [s.between(-1, 1, n, 2)]),
        _export("lanes", implied_volatility, 262144, _options),
        _export(
            "lanes",
            metropolis,
            4096,
            lambda s, n: [s.below(1 << 30, n), s.gauss(n, 2)],
            unstable=0.005,
        ),
        _export(
            "lanes",
            logistic_fit,
            4096,
            lambda s, n: [s.gauss(n, 32, 4), s.below(2, n, 32).astype(np.float32)],
        ),
        _export(
            "lanes",
            edit_distance,
            16384,
            lambda s, n: [s.below(4, n, 32)],
            lambda s: [s.below(4, 32)],
        ),
        _export("stream", cross_entropy, 1024, lambda s, n: [s.gauss(n, 4096), s.below(4096, n)]),
        _export("stream", power_spectrum, 256, lambda s, n: [s.gauss(n, 16384)]),
        _export(
            "stream",
            augment,
            128,
            lambda s, n: [s.below(1 << 30, n), s.below(256, n, 128, 128, 3).astype(np.uint8)],
        ),
        _export("stream", portfolio_risk, 512, lambda s, n: [s.gauss(n, 1000, std=0.01)]),
        _export(
            "stream",
            heat_equation,
            64,
            lambda s, n: [s.between(0, 1, n, 128, 128), s.between(0.05, 0.2, n)],
        ),
        _export(
            "dense",
            gru,
            256,
            lambda s, n: [s.gauss(n, 32, 64)],
            _weights((64, 384), (128, 384), (384,)),
        ),
        _export(
            "dense",
            mobile_block,
            64,
            lambda s, n: [s.gauss(n, 28, 28, 32)],
            _weights((1, 1, 32, 192), (3, 3, 1, 192), (1, 1, 192, 32)),
        ),
        _export(
            "dense",
            decoder_layer,
            16,
            lambda s, n: [s.gauss(n, 128, 256)],
            _weights((256, 768), (256, 256), (256, 1376), (688, 256)),
        ),
        _export(
            "dense",
            graph_network,
            256,
            lambda s, n: [s.below(48, n, 160, 2), s.gauss(n, 48, 32)],
            _weights((32, 96), (96, 96), (96, 96)),
        ),
        _export(
            "dense",
            saliency,
            1024,
            lambda s, n: [s.gauss(n, 400), s.below(10, n)],
            _weights((400, 300), (300, 300), (300, 10)),
        ),
    ]
}
