"""A stand-in for torch.vmap."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Unpack

import torch
from torch.autograd import forward_ad
from torch.utils import _pytree as pytree

from .._cache import Cache
from .._source import Options, Source, gather_options
from .._traced import Traced, find_batch_size
from ._captures import Captures, describe
from ._program import OutDim, Program, make_example
from ._trace import lock, refuse, state
from ._trees import flatten, prepare_copy, spread

__all__ = ["Batched", "vmap"]


def _resolve(dim: Any, leaf: Any, added: int, name: Callable[[], str]) -> int:
    """`added` is 1 for a result, which has yet to get its batch dimension."""
    if not isinstance(leaf, torch.Tensor):
        raise ValueError(f"vmap cannot map {name()}, a {type(leaf).__name__}; give it None")
    rank: int = leaf.dim() + added
    if not isinstance(dim, int) or not -rank <= dim < rank:
        raise ValueError(f"vmap cannot map dimension {dim!r} of {name()}, which has {rank}")
    return dim % rank


def _describe_example(tensor: torch.Tensor, dim: int | None) -> Hashable:
    shape, *others = describe(tensor)
    return shape if dim is None else shape[:dim] + shape[dim + 1 :], *others


def _describe_autocast() -> Hashable:
    return tuple(
        torch.is_autocast_enabled(device) and torch.get_autocast_dtype(device)
        for device in ("cpu", "cuda")
    )


@dataclass
class _Layout:
    """What the structure and the types of a call's arguments decide."""

    structure: pytree.TreeSpec
    dims: list[int | None]
    size: int
    are_all_tensors: bool
    # Equal for calls that differ only in the batch size.
    key: Hashable


@dataclass
class _Entry:
    """What is kept for one set of types."""

    program: Program
    # Of each tensor that the program has captured, its position in Captures.tensors. One that was
    # not found there is kept itself, with the type that it had.
    captured: list[int | tuple[torch.Tensor, Hashable]]
    build_result: Callable[[Iterator[torch.Tensor]], Any]

    def export(self) -> Source:
        return self.program.forward.source

    def find_captured(self, captures: Captures) -> list[torch.Tensor] | None:
        found = []
        for each in self.captured:
            if isinstance(each, int):
                found.append(captures.tensors[each])
            elif describe(each[0]) == each[1]:
                found.append(each[0])
            else:
                return None
        return found


class Batched(Traced):
    """What `vmap` returns. It traces once for each set of types."""

    def __init__(
        self,
        func: Callable[..., Any],
        in_dims: Any,
        out_dims: Any,
        randomness: str,
        options: dict[str, Any],
    ) -> None:
        super().__init__(func)
        self._in_dims, self._out_dims = in_dims, out_dims
        self._randomness, self._options = randomness, options
        self._settings = repr((in_dims, out_dims, randomness, options))
        self._layouts = Cache()
        self._captures: Captures | None = None

    @torch.compiler.disable
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if state.is_tracing:
            return self._call_nested(args, kwargs)
        entry, operands, size = self._prepare(args, kwargs)
        self._export_last = entry.export
        return entry.build_result(iter(entry.program(operands, size)))

    def _call_nested(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        """PyTorch batches an inner map, which then is part of the outer one's example."""
        out_dims = pytree.tree_map(lambda dim: 0 if dim == "sum" else dim, self._out_dims)
        batched = torch.vmap(self._function, self._in_dims, out_dims, self._randomness)
        leaves, structure = pytree.tree_flatten(batched(*args, **kwargs))
        dims = spread(self._out_dims, structure, "out_dims")
        pairs = zip(leaves, dims, strict=True)
        return pytree.tree_unflatten(
            [x.sum(0) if dim == "sum" else x for x, dim in pairs], structure
        )

    def _export(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Source:
        return self._prepare(args, kwargs)[0].export()

    def _prepare(
        self, args: Sequence[Any], kwargs: dict[str, Any]
    ) -> tuple[_Entry, list[torch.Tensor], int]:
        """Returns the program for these arguments, its operands and the batch size."""
        if torch._C._are_functorch_transforms_active() or forward_ad._current_level >= 0:
            raise refuse(
                "a transform of torch.func, or forward-mode AD, cannot go around this vmap; put "
                "it inside, or use backward()"
            )
        leaves: list[Any] = []
        types = flatten(args, leaves), flatten(kwargs, leaves) if kwargs else None
        layout = self._layouts.find(types) or self._layouts.add(types, self._lay_out(args, kwargs))

        tensors, others = leaves, []
        if not layout.are_all_tensors:
            tensors = [leaf for leaf in leaves if isinstance(leaf, torch.Tensor)]
            others = [leaf for leaf in leaves if not isinstance(leaf, torch.Tensor)]
        key = (
            layout.key,
            torch.is_grad_enabled(),
            torch.get_default_dtype(),
            torch._C._is_any_autocast_enabled() and _describe_autocast(),
        )
        with lock:
            captures = self._captures
            if not (captures and captures.is_current(others)):
                captures = Captures(self._function, others)
                self._captures = None if captures.holds_arguments else captures
            entry: _Entry | None = self._cache.find((key, captures.key))
            captured = entry.find_captured(captures) if entry else None
            if entry is None or captured is None:
                entry = self._trace(layout.structure, leaves, layout.dims)
                captured = self._keep(key, entry, others)
        return entry, tensors + captured, layout.size

    def _lay_out(self, args: Sequence[Any], kwargs: dict[str, Any]) -> _Layout:
        leaves, structure = pytree.tree_flatten((tuple(args), kwargs))

        def name(position: int) -> str:
            path = pytree.tree_leaves_with_path((tuple(args), kwargs))[position][0]
            return ("args", "kwargs")[path[0].idx] + str(pytree.keystr(path[1:]))

        dims = spread(self._in_dims, structure.child(0), "in_dims")
        dims += [None] * (len(leaves) - len(dims))
        sizes = []
        for position, leaf in enumerate(leaves):
            if dims[position] is not None:
                dims[position] = _resolve(dims[position], leaf, 0, partial(name, position))
                sizes.append((position, leaf.shape[dims[position]]))
        if not sizes:
            raise ValueError("vmap needs a tensor whose entry of in_dims is not None")
        size = find_batch_size(sizes, name)
        types = tuple(
            _describe_example(leaf, dim) if isinstance(leaf, torch.Tensor) else None
            for leaf, dim in zip(leaves, dims, strict=True)
        )
        # Unlike a tuple, a set remembers its hash.
        key = frozenset({(self._settings, structure, types)})
        return _Layout(structure, dims, size, None not in types, key)

    def _keep(self, key: Hashable, entry: _Entry, others: Sequence[Any]) -> list[torch.Tensor]:
        """Adds a new entry to the cache, and returns the tensors that it has captured."""
        # The function may have changed what it captures, as by filling a cache.
        captures = Captures(self._function, others)
        positions = {id(tensor): at for at, tensor in enumerate(captures.tensors)}
        captured, entry.program.captured = entry.program.captured, []
        entry.captured = [positions.get(id(each), (each, describe(each))) for each in captured]
        self._cache.add((key, captures.key), entry)
        return captured

    def _trace(
        self, structure: pytree.TreeSpec, leaves: Sequence[Any], dims: Sequence[int | None]
    ) -> _Entry:
        positions = [at for at, leaf in enumerate(leaves) if isinstance(leaf, torch.Tensor)]
        results: list[Any] = []

        def flat_function(*example: torch.Tensor) -> list[torch.Tensor]:
            given = dict(zip(positions, example, strict=True))
            args, kwargs = pytree.tree_unflatten(
                [given.get(at, leaf) for at, leaf in enumerate(leaves)], structure
            )
            results[:] = pytree.tree_flatten(self._function(*args, **kwargs))
            return [leaf for leaf in results[0] if isinstance(leaf, torch.Tensor)]

        def get_out_dims() -> list[OutDim]:
            out_dims: list[OutDim] = []
            for at, dim in enumerate(spread(self._out_dims, results[1], "out_dims")):
                leaf = results[0][at]
                if dim is not None and not (dim == "sum" and isinstance(leaf, torch.Tensor)):
                    dim = _resolve(dim, leaf, 1, partial("result {}".format, at))
                if isinstance(leaf, torch.Tensor):
                    out_dims.append(dim)
            return out_dims

        example = [make_example(leaves[at], dims[at]) for at in positions]
        in_dims = [dims[at] for at in positions]
        program = Program(
            flat_function, example, in_dims, get_out_dims, self._randomness, self._options
        )
        return _Entry(program, [], prepare_copy(pytree.tree_unflatten(*results)))


def vmap(
    func: Callable[..., Any],
    in_dims: Any = 0,
    out_dims: Any = 0,
    randomness: str = "error",
    *,
    chunk_size: int | None = None,
    **options: Unpack[Options],
) -> Batched:
    """Batches a function or a module as torch.vmap does, and compiles it.

    An entry of `out_dims` may also be "sum", which adds the examples' results up and never stores
    them all. The last parameters are vmap-run's flags.
    """
    if randomness not in ("error", "different", "same"):
        raise ValueError(
            f"randomness must be 'error', 'different' or 'same', but is {randomness!r}"
        )
    given = gather_options(options, chunk_size=chunk_size)
    return Batched(func, in_dims, out_dims, randomness, given)
