"""What the front ends for JAX and PyTorch have in common."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from ._cache import find_cache
from ._source import PathLike, Source


class Traced:
    """A batched Python function, which has IR only once the types of its arguments are known."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"vmap needs a function, but was given a {type(function).__name__}")
        functools.update_wrapper(self, function, updated=())
        self._function = function
        self._cache = find_cache(function)
        # Exports the last call. It holds none of that call's arguments.
        self._export_last: Callable[[], Source] | None = None

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        """Makes it a method where a function would be one."""
        return self if instance is None else functools.partial(self.__call__, instance)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError

    def _export(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Source:
        raise NotImplementedError

    def _choose(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Source:
        if args or kwargs:
            return self._export(args, kwargs)
        if self._export_last is None:
            raise TypeError("the types of the arguments are not known; pass some, or call it first")
        return self._export_last()

    def explain(self, *args: Any, **kwargs: Any) -> str:
        """Returns the compiler's remarks: how each map runs, and each slow path.

        Like `lower` and `save`, it takes the arguments of a call. The default is the last call's.
        """
        return self._choose(args, kwargs).explain()

    def lower(self, *args: Any, **kwargs: Any) -> str:
        """Returns the batched function, in MLIR."""
        return self._choose(args, kwargs).lower()

    def save(self, path: PathLike, /, *args: Any, symbol: str | None = None, **kwargs: Any) -> None:
        """Writes a library and its C header, as vmap-compile does."""
        self._choose(args, kwargs).save(path, symbol)


def find_batch_size(sizes: Sequence[tuple[int, int]], name: Callable[[int], str]) -> int:
    """Takes the position and the size of each mapped argument, which have to agree."""
    first, size = sizes[0]
    for position, other in sizes:
        if other != size:
            raise ValueError(
                f"vmap got inconsistent sizes for the axes to be mapped: {name(first)} has {size} "
                f"examples, but {name(position)} has {other}"
            )
    return size
