"""Samples the eight schools (Rubin, 1981) with thousands of chains of Hamiltonian Monte Carlo.

Each chain tunes its own step size, and draws its own lengths of trajectory. Needs mlir-vmap[jax]
and matplotlib.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpy as np
from jax import lax, random

import mlir_vmap.jax

EFFECTS = np.array([28, 8, -3, 7, -1, 1, 18, 12], np.float32)
ERRORS = np.array([15, 10, 16, 11, 9, 11, 10, 18], np.float32)
WARMUP, DRAWS = 200, 200


def log_density(q: jax.Array) -> jax.Array:
    """With mean ~ Normal(0, 5) and spread ~ HalfCauchy(5). Each of `q` is of order 1."""
    mean, spread, offsets = 5 * q[0], jnp.exp(q[1]), q[2:]
    misfit = (EFFECTS - mean - spread * offsets) / ERRORS
    normal = q[0] ** 2 + offsets @ offsets + misfit @ misfit
    return q[1] - jnp.log1p((spread / 5) ** 2) - normal / 2


def transition(key: jax.Array, q: jax.Array, step: Any) -> tuple[jax.Array, jax.Array]:
    """Returns the next point, and the probability that the move had of being accepted."""

    def leapfrog(_: Any, state: Any) -> Any:
        q, p, force = state
        p += step / 2 * force
        q += step * p
        force = jax.grad(log_density)(q)
        return q, p + step / 2 * force, force

    momentum_key, length_key, accept_key = random.split(key, 3)
    p = random.normal(momentum_key, q.shape)
    length = random.randint(length_key, (), 4, 16)
    new_q, new_p, _ = lax.fori_loop(0, length, leapfrog, (q, p, jax.grad(log_density)(q)))
    gain = log_density(new_q) - log_density(q) + (p @ p - new_p @ new_p) / 2
    chance = jnp.where(jnp.isnan(gain), 0, jnp.minimum(jnp.exp(gain), 1))
    return jnp.where(random.uniform(accept_key) < chance, new_q, q), chance


def chain(key: jax.Array) -> Any:
    """Returns one chain's draws of the mean and the spread."""

    def advance(state: Any, i: jax.Array) -> Any:
        q, log_step = state
        q, chance = transition(random.fold_in(key, i), q, jnp.exp(log_step))
        log_step += jnp.where(i < WARMUP, (chance - 0.9) / jnp.sqrt(i + 10), 0)
        return (q, log_step), jnp.stack([5 * q[0], jnp.exp(q[1])])

    start_key, key = random.split(key)
    start = random.normal(start_key, (2 + len(EFFECTS),)), jnp.log(0.2)
    return lax.scan(advance, start, jnp.arange(WARMUP + DRAWS))[1][WARMUP:]


def measure(vmap: Callable[..., Any], keys: jax.Array) -> tuple[Any, float]:
    sample = jax.jit(vmap(chain)).lower(keys).compile()
    start = time.perf_counter()
    draws = np.asarray(sample(keys))
    return draws.astype(np.float64), time.perf_counter() - start


def r_hat(draws: Any) -> Any:
    """Gelman and Rubin's ratio, which nears 1 as the chains come to agree."""
    within = draws.var(axis=1, ddof=1).mean(axis=0)
    return np.sqrt(1 - 1 / DRAWS + draws.mean(axis=1).var(axis=0, ddof=1) / within)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chains", type=int, default=4096)
    parser.add_argument("--plot", default="mcmc_chains.png")
    options = parser.parse_args()

    keys = random.split(random.key(0), options.chains)
    figure, panels = plt.subplots(1, 2, figsize=(9, 3.6), layout="constrained")
    for name, vmap, style in (
        ("mlir_vmap", mlir_vmap.jax.vmap, "bar"),
        ("jax.vmap", jax.vmap, "step"),
    ):
        draws, seconds = measure(vmap, keys)
        mean, spread = draws.mean(axis=(0, 1))
        print(
            f"{name}: {seconds:.2f} s, mean {mean:.2f}, spread {spread:.2f}, "
            f"R-hat {r_hat(draws).max():.3f}"
        )
        for panel, values, limits in zip(panels, draws.T, [(-8, 17), (0, 18)], strict=True):
            label = f"{name}, {seconds:.2f} s"
            panel.hist(values.ravel(), 60, range=limits, density=True, histtype=style, label=label)
    panels[0].set(xlabel="mean effect", ylabel="posterior density")
    panels[1].set(xlabel="spread between schools")
    panels[1].legend()
    figure.suptitle(f"{options.chains} chains of {WARMUP} + {DRAWS} steps")
    figure.savefig(options.plot)


if __name__ == "__main__":
    main()
