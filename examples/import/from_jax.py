"""Prints a JAX function, traced on one example, as StableHLO. Needs jax."""

import jax
import jax.numpy as jnp


def layer(x: jax.Array, w: jax.Array) -> jax.Array:
    return jax.nn.softmax(jnp.tanh(x @ w))


example = jnp.zeros(3), jnp.zeros((3, 2))
print(jax.jit(layer, keep_unused=True).lower(*example).as_text(), end="")
