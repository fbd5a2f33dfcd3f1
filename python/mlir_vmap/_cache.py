"""What is compiled for a Python function, kept for as long as that function lives."""

import functools
import inspect
import weakref
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

# Bounds the memory of a function that is specialised to a number which keeps changing.
_MAX_ENTRIES = 64


class Same:
    """Stands for an object in a key, and is equal only for the very same one."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value


class Cache:
    """It takes no lock, which a fork could leave held. Two threads may then both make an entry."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, Any] = {}

    def find(self, key: Hashable) -> Any:
        return self._entries.get(key)

    def add(self, key: Hashable, entry: T) -> T:
        for oldest in list(self._entries)[: 1 - _MAX_ENTRIES]:
            self._entries.pop(oldest, None)
        self._entries[key] = entry
        return entry

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        entry: T | None = self.find(key)
        return self.add(key, make()) if entry is None else entry


_caches: dict[int, Cache] = {}


def find_cache(function: Callable[..., Any]) -> Cache:
    """Returns the cache of what `function` wraps, since `vmap(grad(f))` is often said in a loop."""
    owner: Any = inspect.unwrap(function)
    if isinstance(owner, functools.partial):
        return find_cache(owner.func)
    if inspect.ismethod(owner):
        owner = owner.__self__
    if id(owner) not in _caches:
        try:
            weakref.finalize(owner, _caches.pop, id(owner), None)
        except TypeError:
            return Cache()
    return _caches.setdefault(id(owner), Cache())
