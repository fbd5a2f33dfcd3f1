"""The workloads' batch sizes and data. Each one's program is the .mlir file of its name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FOLDER = Path(__file__).parent


class Source:
    """Draws arrays of float32 and int32."""

    def __init__(self) -> None:
        self.rng = np.random.default_rng(0)

    def gauss(self, *shape: int, std: float = 1.0) -> Array:
        return self.rng.standard_normal(shape, dtype=np.float32) * np.float32(std)

    def between(self, low: float, high: float, *shape: int) -> Array:
        return self.rng.uniform(low, high, shape).astype(np.float32)

    def below(self, limit: int, *shape: int) -> Array:
        return self.rng.integers(limit, size=shape, dtype=np.int32)


@dataclass(frozen=True)
class Workload:
    name: str
    kind: str
    batch: int
    draw: Callable[[Source, int], list[Array]]
    # The share of the results that may differ from a peer's, where one rounding changes a count.
    unstable: float = 0
    # The multiply-adds in the matrix products of one example, where those are most of the work.
    multiplies: int = 0

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.mlir"

    @property
    def axes_flag(self) -> str:
        return str(re.findall(r"--in-axes=\S+", self.path.read_text())[0])

    @property
    def in_axes(self) -> tuple[int | None, ...]:
        entries = self.axes_flag.partition("=")[2].split(",")
        return tuple(None if entry == "none" else int(entry) for entry in entries)

    def prepare(self, folder: Path) -> list[str]:
        """Returns the program and its flags, for vmap-run. Any file for that goes into `folder`."""
        # XLA and torch.compile fuse multiplies and adds too.
        return [str(self.path), self.axes_flag, "--fp-contract"]

    def make_inputs(self, batch: int) -> list[Array]:
        return self.draw(Source(), batch)

    def compare(self, results: list[Array], expected: list[Array]) -> None:
        for got, want in zip(results, expected, strict=True):
            scale = float(np.median(np.abs(want)))
            if got.shape != want.shape:
                raise ValueError(f"{self.name}: the shape is {got.shape}, not {want.shape}")
            wrong = np.mean(~np.isclose(got, want, rtol=1e-3, atol=1e-3 * scale))
            if wrong > self.unstable:
                raise ValueError(f"{self.name}: {wrong:.3%} of a result's elements differ")


def _plane(_: Source, count: int) -> list[Array]:
    """Rows of 512 points, over the Mandelbrot set."""
    rows = -(-count // 512)
    real = np.tile(np.linspace(-2, 1, 512), rows)
    imaginary = np.repeat(np.linspace(-1.5, 1.5, rows), 512)
    return [part[:count].astype(np.float32) for part in (real, imaginary)]


def _tracks(s: Source, n: int) -> list[Array]:
    motion = np.eye(4, dtype=np.float32)
    motion[0, 2] = motion[1, 3] = 0.1
    return [s.gauss(n, 100, 2), motion, np.eye(2, 4, dtype=np.float32), s.between(0.1, 1, n)]


def _layers(s: Source, lead: tuple[int, ...], widths: list[int], stds: list[float]) -> list[Array]:
    return [s.gauss(*lead, *widths[i : i + 2], std=std) for i, std in enumerate(stds)]


def _images(s: Source, n: int) -> list[Array]:
    kernels = [s.gauss(3, 3, 3, 32, std=0.2), s.gauss(3, 3, 32, 64, std=0.06)]
    return [s.gauss(n, 1, 32, 32, 3), *kernels, s.gauss(4096, 10, std=0.02)]


def _states(s: Source, n: int) -> list[Array]:
    shape = (n, 65536)
    moments = [s.gauss(*shape), s.between(0, 1, *shape)]
    return [s.gauss(*shape), *moments, s.gauss(*shape), s.between(1e-4, 1e-2, n)]


WORKLOADS = {
    each.name: each
    for each in [
        Workload("kalman", "lanes", 16384, _tracks),
        Workload("lorenz", "lanes", 16384, lambda s, n: [s.gauss(n, 3), s.between(0, 28, n)]),
        Workload("mandelbrot", "lanes", 262144, _plane, unstable=0.005),
        Workload(
            "kepler", "lanes", 262144, lambda s, n: [s.between(0, 6.28, n), s.between(0, 0.99, n)]
        ),
        Workload(
            "clipped_gradient",
            "stream",
            256,
            lambda s, n: [
                s.gauss(n, 256),
                s.gauss(n, 10),
                *_layers(s, (), [256, 128, 10], [0.06, 0.1]),
            ],
        ),
        Workload(
            "layernorm_gelu",
            "stream",
            4096,
            lambda s, n: [s.gauss(n, 1024), s.gauss(1024), s.gauss(1024)],
        ),
        Workload("adam", "stream", 64, _states),
        Workload(
            "embedding_bag",
            "stream",
            8192,
            lambda s, n: [s.below(100_000, n, 32), s.gauss(100_000, 64)],
        ),
        Workload(
            "mlp",
            "dense",
            1024,
            lambda s, n: [s.gauss(n, 784), *_layers(s, (), [784, 512, 512, 10], [0.04] * 3)],
            multiplies=784 * 512 + 512 * 512 + 512 * 10,
        ),
        Workload(
            "ensemble",
            "dense",
            64,
            lambda s, n: [
                s.gauss(32, 128),
                *_layers(s, (n,), [128, 256, 256, 10], [0.1, 0.06, 0.06]),
            ],
            multiplies=32 * (128 * 256 + 256 * 256 + 256 * 10),
        ),
        Workload(
            "convnet",
            "dense",
            128,
            _images,
            multiplies=32**2 * 27 * 32 + 16**2 * 288 * 64 + 4096 * 10,
        ),
        Workload(
            "attention",
            "dense",
            96,
            lambda s, n: list(s.gauss(3, n, 128, 64)),
            multiplies=2 * 128 * 128 * 64,
        ),
    ]
}
