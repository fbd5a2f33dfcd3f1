"""A stand-in for jax.vmap."""

import weakref
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Unpack

import jax
import numpy as np
from jax.extend import core

from .._diagnostics import find_place
from .._source import Options, Source, gather_options
from .._traced import Traced, find_batch_size
from ._export import export
from ._map import UNNAMED, Level, Map, trace
from ._primitive import map_p

__all__ = ["Batched", "vmap"]

_NUMERIC = (jax.Array, np.ndarray, np.inexact, float, complex)


def _spread(axes: Any, tree: Any, what: str) -> list[int | None]:
    """Returns an axis for each leaf of `tree`, of which `axes` is a prefix."""
    spread: list[int | None] = []
    try:
        jax.tree.map(
            lambda axis, part: spread.extend([axis] * len(jax.tree.leaves(part))),
            axes,
            tree,
            is_leaf=lambda axis: axis is None,
        )
    except ValueError as error:
        raise ValueError(
            f"vmap {what} must be a tree prefix of what it describes: {error}"
        ) from None
    return spread


def _check_axes(axes: Any, what: str) -> None:
    if not all(type(axis) is int for axis in jax.tree.leaves(axes)):
        raise TypeError(f"vmap {what} must be an int, None, or a tree of those, but is {axes}")


def _resolve(axis: int | None, rank: int, name: Callable[[], str]) -> int | None:
    if axis is not None and not -rank <= axis < rank:
        raise ValueError(f"vmap cannot map axis {axis} of {name()}, which has rank {rank}")
    return None if axis is None else axis % rank


def _export(map: Map, cuda: bool) -> Source:
    return export(map).source.on(cuda)


def _is_on_cuda(operands: Sequence[Any]) -> bool:
    arrays = (
        x for x in operands if isinstance(x, jax.Array) and not isinstance(x, jax.core.Tracer)
    )
    platform = next((device.platform for x in arrays for device in x.devices()), None)
    return bool((platform or jax.default_backend()) == "gpu")


class Batched(Traced):
    """What `vmap` returns. As with jax.vmap, each call that is not under jax.jit traces anew."""

    def __init__(
        self,
        fun: Callable[..., Any],
        in_axes: Any,
        out_axes: Any,
        axis_name: Hashable,
        axis_size: int | None,
        options: dict[str, Any],
    ) -> None:
        super().__init__(fun)
        self._in_axes, self._out_axes, self._axis_size = in_axes, out_axes, axis_size
        settings = tuple(sorted(options.items()))
        self._level = Level(axis_name, settings, find_place(), weakref.ref(self._cache))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        map, operands, structure = self._trace(args, kwargs)
        self._export_last = partial(_export, map, _is_on_cuda(operands))
        return jax.tree.unflatten(structure, map_p.bind(*operands, map=map) if map.out_axes else [])

    def _export(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Source:
        map, operands, _ = self._trace(args, kwargs)
        return _export(map, _is_on_cuda(operands))

    def _trace(self, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[Map, list[Any], Any]:
        """Returns the map, its operands and the structure of its results."""
        if isinstance(self._in_axes, tuple) and len(self._in_axes) != len(args):
            raise ValueError(
                f"vmap in_axes has {len(self._in_axes)} entries, but the function was given "
                f"{len(args)} positional arguments"
            )
        leaves, structure = jax.tree.flatten((tuple(args), kwargs))

        def name(position: int) -> str:
            path = jax.tree.leaves_with_path((tuple(args), kwargs))[position][0]
            return ("args", "kwargs")[path[0].idx] + str(jax.tree_util.keystr(path[1:]))

        axes = _spread(self._in_axes, tuple(args), "in_axes") + _spread(0, kwargs, "in_axes")
        sizes = [] if self._axis_size is None else [(-1, self._axis_size)]
        for position, leaf in enumerate(leaves):
            if axes[position] is None:
                continue
            if not core.valid_jaxtype(leaf):
                raise TypeError(f"vmap cannot map {name(position)}, a {type(leaf).__name__}")
            shape = np.shape(leaf)
            axis = axes[position] = _resolve(axes[position], len(shape), partial(name, position))
            sizes.append((position, shape[axis or 0]))
        if not sizes:
            raise ValueError("vmap needs an argument with an axis that is not None, or axis_size")
        size = find_batch_size(sizes, lambda at: "axis_size" if at < 0 else name(at))

        # jax.vmap hands over a shared argument as it is. Here that would compile for each value of
        # it, so arrays and floats are traced, unless the function turns out to need their values.
        mapped = [axis is not None for axis in axes]
        traced = [
            is_mapped or (isinstance(leaf, _NUMERIC) and core.valid_jaxtype(leaf))
            for leaf, is_mapped in zip(leaves, mapped, strict=True)
        ]
        if traced != mapped:
            with suppress(Exception):
                return self._trace_leaves(structure, leaves, axes, traced, size)
        return self._trace_leaves(structure, leaves, axes, mapped, size)

    def _trace_leaves(
        self,
        structure: Any,
        leaves: Sequence[Any],
        axes: Sequence[int | None],
        traced: Sequence[bool],
        size: int,
    ) -> tuple[Map, list[Any], Any]:
        positions = [position for position, is_traced in enumerate(traced) if is_traced]
        out_axes: list[int | None] = []
        structures = []

        def flat_function(*example: Any) -> list[Any]:
            given = dict(zip(positions, example, strict=True))
            args, kwargs = jax.tree.unflatten(
                structure, [given.get(position, leaf) for position, leaf in enumerate(leaves)]
            )
            tree = self._function(*args, **kwargs)
            results, out_structure = jax.tree.flatten(tree)
            structures.append(out_structure)
            for position, axis in enumerate(_spread(self._out_axes, tree, "out_axes")):
                rank = np.ndim(results[position]) + 1
                out_axes.append(_resolve(axis, rank, partial("result {}".format, position)))
            return list(results)

        operands = [leaves[position] for position in positions]
        in_axes = [axes[position] for position in positions]
        map, operands = trace(flat_function, operands, in_axes, lambda: out_axes, self._level, size)
        return map, operands, structures[0]


def vmap(
    fun: Callable[..., Any],
    in_axes: Any = 0,
    out_axes: Any = 0,
    axis_name: Hashable | None = None,
    axis_size: int | None = None,
    spmd_axis_name: Any = None,
    sum_match: bool = False,
    *,
    chunk_size: int | None = None,
    **options: Unpack[Options],
) -> Batched:
    """Batches `fun` as jax.vmap does, and compiles it. The last parameters are vmap-run's flags."""
    if spmd_axis_name is not None or sum_match:
        raise NotImplementedError("mlir_vmap supports neither spmd_axis_name nor sum_match")
    in_axes = tuple(in_axes) if isinstance(in_axes, list) else in_axes
    _check_axes(in_axes, "in_axes")
    _check_axes(out_axes, "out_axes")
    name = UNNAMED if axis_name is None else axis_name
    given = gather_options(options, chunk_size=chunk_size)
    return Batched(fun, in_axes, out_axes, name, axis_size, given)
