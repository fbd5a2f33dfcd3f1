"""Batches a function that is written for one example, and compiles it.

`vmap` takes MLIR. `mlir_vmap.jax.vmap` and `mlir_vmap.torch.vmap` take Python functions.
"""

from ._batched import Batched, vmap
from ._diagnostics import CompileError
from ._native import CallError, set_threads
from ._source import Options

__all__ = ["Batched", "CallError", "CompileError", "Options", "set_threads", "vmap"]
