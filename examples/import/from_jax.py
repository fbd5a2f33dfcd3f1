"""Prints a JAX function, traced on one example, as MLIR. Needs jax and iree-base-compiler."""

import subprocess

import jax
import jax.numpy as jnp


def layer(x: jax.Array, w: jax.Array) -> jax.Array:
    return jax.nn.softmax(jnp.tanh(x @ w))


stablehlo = jax.jit(layer).lower(jnp.zeros(3), jnp.zeros((3, 2))).as_text()
subprocess.run(
    ["iree-opt", "--iree-stablehlo-input-transformation-pipeline"],
    input=stablehlo,
    text=True,
    check=True,
)
