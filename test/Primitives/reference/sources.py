"""What a group's reference file uses to say where each row's values come from.

docs/testing.md describes it, and scripts/record_expected.py reads what it collects.
"""

import importlib
import importlib.util
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]


class LazyModule:
    """A module that is imported at its first use."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(importlib.import_module(self._name), attribute)


ms = LazyModule("mindspore")
ops = LazyModule("mindspore.ops")
torch = LazyModule("torch")
F = LazyModule("torch.nn.functional")
tf = LazyModule("tensorflow")
jax = LazyModule("jax")
jnp = LazyModule("jax.numpy")


@dataclass(frozen=True)
class Library:
    """Another implementation. Calling it makes a function the reference of a row."""

    title: str
    package: str
    to_tensor: Function

    def __call__(self, function: Function, row: str | None = None) -> Function:
        reference = references[row or function.__name__]
        if reference.computation:
            raise ValueError(f"row {row or function.__name__} has two references")
        reference.computation = (self, function)
        return function

    def is_installed(self) -> bool:
        return importlib.util.find_spec(self.package) is not None

    def describe(self) -> str:
        release = importlib.import_module(self.package).__version__.partition("+")[0]
        return f"{self.title} {release}"


@dataclass(frozen=True)
class PublishedCase:
    source: str
    inputs: Sequence[Any]
    outputs: Sequence[Any]


@dataclass
class Reference:
    computation: tuple[Library, Function] | None = None
    cases: list[Sequence[Any]] = field(default_factory=list)
    published: list[PublishedCase] = field(default_factory=list)


references: defaultdict[str, Reference] = defaultdict(Reference)


def _to_jax(array: Any) -> Any:
    jax.config.update("jax_enable_x64", True)
    return jnp.asarray(array)


from_mindspore = Library("MindSpore", "mindspore", lambda array: ms.Tensor(array))
from_torch = Library("PyTorch", "torch", lambda array: torch.tensor(array))
from_jax = Library("JAX", "jax", _to_jax)
from_tensorflow = Library("TensorFlow", "tensorflow", lambda array: tf.constant(array))
from_numpy = Library("NumPy", "numpy", np.array)
from_scipy = Library("SciPy", "scipy", np.array)


def case(row: str, *inputs: Any) -> None:
    """Records `row` on these inputs too. An input that is None is drawn."""
    references[row].cases.append(inputs)


def published(row: str, source: str, inputs: Sequence[Any], outputs: Sequence[Any]) -> None:
    """Records outputs that the document `source` gives for these inputs."""
    references[row].published.append(PublishedCase(source, inputs, outputs))
