"""The workloads for one example, in JAX."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

from exported import Exported
from workloads import Workload

jax.config.update("jax_default_matmul_precision", "highest")


def mlp(x: Array, *weights: Array) -> Array:
    for w in weights[:-1]:
        x = jax.nn.relu(x @ w)
    return jax.nn.softmax(x @ weights[-1])


ensemble = mlp


def convnet(image: Array, k1: Array, k2: Array, w: Array) -> Array:
    def layer(x: Array, kernel: Array) -> Array:
        layouts, window = ("NHWC", "HWIO", "NHWC"), (1, 2, 2, 1)
        z = lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=layouts)
        return lax.reduce_window(jax.nn.relu(z), -jnp.inf, lax.max, window, window, "VALID")

    return layer(layer(image, k1), k2).ravel() @ w


def attention(q: Array, k: Array, v: Array) -> Array:
    scores = q @ k.T * 0.125
    return jax.nn.softmax(scores) @ v


def clipped_gradient(x: Array, y: Array, *weights: Array) -> list[Array]:
    gradients = jax.grad(lambda w: jnp.square(jnp.tanh(x @ w[0]) @ w[1] - y).sum())(weights)
    norm = jnp.sqrt(sum(jnp.sum(g * g) for g in gradients))
    return [g * (1 / jnp.maximum(norm, 1)) for g in gradients]


def layernorm_gelu(x: Array, gamma: Array, beta: Array) -> Array:
    normalized = (x - x.mean()) * lax.rsqrt(x.var() + 1e-5)
    return jax.nn.gelu(normalized * gamma + beta)


def adam(p: Array, m: Array, v: Array, g: Array, lr: Array) -> list[Array]:
    new_m, new_v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
    return [p - lr * new_m / (jnp.sqrt(new_v) + 1e-8), new_m, new_v]


def embedding_bag(ids: Array, table: Array) -> Array:
    return jnp.mean(table[ids], axis=0)


def kalman(zs: Array, f: Array, h: Array, noise: Array) -> Array:
    def update(state: tuple[Array, Array], z: Array) -> tuple[tuple[Array, Array], None]:
        x = f @ state[0]
        p = f @ state[1] @ f.T + 0.01 * jnp.eye(4)
        (a, b), (c, d) = h @ p @ h.T + noise * jnp.eye(2)
        gain = p @ h.T @ (jnp.array([[d, -b], [-c, a]]) / (a * d - b * c))
        return (x + gain @ (z - h @ x), p - gain @ (h @ p)), None

    (x, _), _ = lax.scan(update, (jnp.zeros(4), jnp.eye(4)), zs)
    return x


def lorenz(start: Array, rho: Array) -> Array:
    dt = 1e-3

    def slope(u: Array) -> Array:
        x, y, z = u
        return jnp.array([10 * (y - x), x * (rho - z) - y, x * y - 8 / 3 * z])

    def step(_: Array, u: Array) -> Array:
        k1 = slope(u)
        k2 = slope(u + dt / 2 * k1)
        k3 = slope(u + dt / 2 * k2)
        k4 = slope(u + dt * k3)
        return u + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4)

    end: Array = lax.fori_loop(0, 1000, step, start)
    return end


def mandelbrot(re: Array, im: Array) -> Array:
    def is_inside(state: tuple[Array, Array, Array]) -> Array:
        x, y, n = state
        return (x * x + y * y <= 4) & (n < 256)

    def step(state: tuple[Array, Array, Array]) -> tuple[Array, Array, Array]:
        x, y, n = state
        return x * x - y * y + re, 2 * x * y + im, n + 1

    _, _, n = lax.while_loop(is_inside, step, (jnp.float32(0), jnp.float32(0), jnp.int32(0)))
    return n


def kepler(mean_anomaly: Array, e: Array) -> Array:
    def error(x: Array) -> Array:
        return x - e * jnp.sin(x) - mean_anomaly

    def is_off(state: tuple[Array, Array]) -> Array:
        x, n = state
        return (jnp.abs(error(x)) > 1e-5) & (n < 50)

    def step(state: tuple[Array, Array]) -> tuple[Array, Array]:
        x, n = state
        return x - error(x) / (1 - e * jnp.cos(x)), n + 1

    x, _ = lax.while_loop(is_off, step, (jnp.float32(jnp.pi), jnp.int32(0)))
    return x


def compile_batched(workload: Workload, inputs: list[Any]) -> Callable[[], list[Any]]:
    """Returns a call that waits for its results. The inputs are on the device by then."""
    function = workload.function if isinstance(workload, Exported) else globals()[workload.name]
    arguments = jax.device_put(inputs)
    compiled = jax.jit(jax.vmap(function, workload.in_axes)).lower(*arguments).compile()
    return lambda: jax.tree.leaves(jax.block_until_ready(compiled(*arguments)))
