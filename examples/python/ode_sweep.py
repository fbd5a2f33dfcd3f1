"""Maps where a driven pendulum is chaotic, by solving its ODE on a grid of two parameters.

Each point takes its own adaptive steps. Needs mlir-vmap[jax], diffrax and matplotlib.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import diffrax
import jax
import jax.numpy as jnp
import matplotlib.pyplot as plt
import numpy as np

import mlir_vmap.jax

DAMPING = 0.5
DURATION = 100.0


def field(t: Any, state: jax.Array, drive: Any) -> jax.Array:
    """The pendulum, and a small disturbance of it whose length is kept apart as a logarithm."""
    (angle, speed, heading, _), (amplitude, frequency) = state, drive
    torque = amplitude * jnp.cos(frequency * t) - jnp.sin(angle) - DAMPING * speed
    x, y = jnp.cos(heading), jnp.sin(heading)
    dx, dy = y, -jnp.cos(angle) * x - DAMPING * y
    return jnp.stack([speed, torque, x * dy - y * dx, x * dx + y * dy])


def lyapunov_exponent(amplitude: jax.Array, frequency: jax.Array) -> Any:
    """How fast neighbouring motions part, for one drive. Chaos makes it positive."""
    solution = diffrax.diffeqsolve(
        diffrax.ODETerm(field),
        diffrax.Tsit5(),
        t0=0.0,
        t1=DURATION,
        dt0=0.1,
        y0=jnp.zeros(4),
        args=(amplitude, frequency),
        stepsize_controller=diffrax.PIDController(rtol=1e-5, atol=1e-5),
        # Raising would call back into Python. A failed solve becomes NaN below.
        throw=False,
    )
    is_solved = solution.result == diffrax.RESULTS.successful
    return jnp.where(is_solved, solution.ys[-1, 3] / DURATION, jnp.nan)


def measure(vmap: Callable[..., Any], *drives: jax.Array) -> tuple[Any, float]:
    sweep = jax.jit(vmap(lyapunov_exponent)).lower(*drives).compile()
    start = time.perf_counter()
    exponents = np.asarray(sweep(*drives))
    return exponents, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=192, help="points along each side of the grid")
    parser.add_argument("--plot", default="ode_sweep.png")
    options = parser.parse_args()

    grid = jnp.meshgrid(jnp.linspace(0.5, 2.5, options.side), jnp.linspace(0.2, 1.2, options.side))
    drives = [each.ravel() for each in grid]
    ours, our_time = measure(mlir_vmap.jax.vmap, *drives)
    theirs, their_time = measure(jax.vmap, *drives)
    times = f"mlir_vmap {our_time:.2f} s, jax.vmap {their_time:.2f} s"
    print(f"{ours.size} solves: {times}")
    # Chaos amplifies rounding, so not all can agree.
    print(f"within 0.01 of each other: {np.mean(np.abs(ours - theirs) < 0.01):.1%}")

    figure, axes = plt.subplots(layout="constrained")
    image = axes.pcolormesh(
        *grid, ours.reshape(grid[0].shape), cmap="RdBu_r", vmin=-0.25, vmax=0.25
    )
    axes.set(xlabel="amplitude of the drive", ylabel="frequency of the drive")
    axes.set_title(f"{ours.size} solves: {times}")
    figure.colorbar(image, label="Lyapunov exponent (red is chaotic)")
    figure.savefig(options.plot)


if __name__ == "__main__":
    main()
