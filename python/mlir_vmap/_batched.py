"""vmap for a function that is written in MLIR."""

import os
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, Unpack

from ._arrays import NUMPY, Jax, find_library
from ._compiled import Compiled
from ._source import Options, PathLike, Source, format_axes, gather_options

Axis = int | Literal["ragged"] | None
Axes = Axis | Sequence[Axis]


class Batched:
    """A compiled function. Any number of threads may call it at once."""

    def __init__(self, source: Source, comm: Any) -> None:
        self._source = source
        self._comm = comm
        self._on_cpu = source.on(cuda=False).compile()

    def __reduce__(self) -> tuple[Any, ...]:
        return Batched, (self._source, self._comm)

    @cached_property
    def _on_cuda(self) -> Compiled:
        return self._source.on(cuda=True).compile()

    def __call__(self, *args: Any, stream: int | None = None) -> Any:
        """Returns an array of the arguments' library, or a tuple for several results.

        CUDA arrays run on `stream`, or else on their library's current one.
        """
        library, on_device = NUMPY, None
        for value in args:
            other = find_library(value)
            if other.priority > library.priority:
                library = other
            if on_device is None and other.is_on_cuda(value):
                on_device = value
        if self._comm is not None:
            results = self._on_cpu.call_on_ranks(self._comm.handle, library, args)
        elif isinstance(library, Jax) and library.needs_xla(args):
            from .jax._custom_call import call

            results = call(self._on_cpu, lambda: self._on_cuda, args)
        elif on_device is None:
            results = self._on_cpu.call(library, args)
        else:
            results = self._on_cuda.launch(on_device, args, stream)
        return results[0] if len(results) == 1 else tuple(results)

    def explain(self, *args: Any) -> str:
        """Returns the compiler's remarks: how each map runs, and each slow path."""
        return self._choose(args).explain()

    def lower(self, *args: Any) -> str:
        """Returns the batched function, in MLIR."""
        return self._choose(args).lower()

    def save(self, path: PathLike, *args: Any, symbol: str | None = None) -> None:
        """Writes a library and its C header, as vmap-compile does."""
        self._choose(args).save(path, symbol)

    def _choose(self, args: Sequence[Any]) -> Source:
        """The source has all the types, so arguments only choose the target."""
        return self._source.on(cuda=any(find_library(value).is_on_cuda(value) for value in args))


def _read(source: bytes | PathLike) -> tuple[bytes, str | None]:
    """Returns the text, and the name of its file."""
    if isinstance(source, bytes):
        return source, None
    if isinstance(source, str) and ("{" in source or "\n" in source) and not os.path.isfile(source):
        return source.encode(), None
    return Path(source).read_bytes(), os.fspath(source)


def _format(axes: Axes) -> str:
    return format_axes(axes if isinstance(axes, Sequence) and not isinstance(axes, str) else [axes])


def _check_communicator(comm: Any) -> None:
    mpi = import_module("mpi4py.MPI")
    if not isinstance(comm, mpi.Intracomm) or comm == mpi.COMM_NULL:
        raise TypeError(f"comm must be an intracommunicator of mpi4py, but is {comm!r}")
    if (vendor := mpi.get_vendor()[0]) != "Open MPI":
        raise ValueError(f"mpi4py uses {vendor}, but only Open MPI is supported")


def vmap(
    source: bytes | PathLike,
    in_axes: Axes = 0,
    out_axes: Axes = 0,
    *,
    func: str | None = None,
    axis_name: str | None = None,
    axis_size: int | None = None,
    chunk_size: int | None = None,
    comm: Any = None,
    **options: Unpack[Options],
) -> Batched:
    """Batches and compiles a function that is written for one example.

    `source` is MLIR text, bytecode or the path of either. `in_axes` has the batch axis of each
    argument, or None for one that all examples share; a single entry stands for all. `out_axes` is
    the same for the results. A "ragged" value is two arrays: its rows, and their offsets.

    With `comm`, a communicator of mpi4py, all ranks call together, each with its own examples. The
    other parameters are the flags of vmap-run.
    """
    if comm is not None:
        _check_communicator(comm)
    text, name = _read(source)
    given = gather_options(
        options,
        source_name=name,
        func=func,
        in_axes=_format(in_axes),
        out_axes=_format(out_axes),
        axis_name=axis_name,
        axis_size=axis_size,
        chunk_size=chunk_size,
        mpi=comm is not None,
    )
    return Batched(Source(text, given), comm)
