"""What a function depends on besides its tensor arguments.

torch.vmap runs a function at each call, so it sees a weight that has been replaced, or a module
that has left training mode. Tracing is too slow for that, and we look for such changes instead.
"""

import dis
import functools
import inspect
import sys
import types
from collections.abc import Hashable, Iterable
from itertools import chain
from typing import Any

import torch

from .._cache import Same
from .._diagnostics import is_users
from .._traced import Traced

_PLAIN: tuple[type, ...] = (bool, int, str, bytes, type(None), range, types.ModuleType)
_PLAIN += (torch.dtype, torch.device, torch.Size)
_INEXACT, _SEQUENCES, _TABLES = (float, complex), (tuple, list, set), (dict, set)


def describe(tensor: torch.Tensor, dim: int | None = None) -> Hashable:
    """Returns the type of one example of `tensor`."""
    shape = tensor.shape if dim is None else tensor.shape[:dim] + tensor.shape[dim + 1 :]
    return shape, tensor.dtype, tensor.device, tensor.requires_grad


@functools.lru_cache(maxsize=4096)
def _list_names(code: types.CodeType) -> tuple[list[str], set[str]]:
    """Returns the globals that some code reads, and all the names that it has."""
    read = [op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"]
    every = set(code.co_names)
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            read += _list_names(inner)[0]
            every |= _list_names(inner)[1]
    return list(dict.fromkeys(read)), every


@functools.lru_cache(maxsize=4096)
def _is_users_module(name: str) -> bool:
    file = getattr(sys.modules.get(name), "__file__", None)
    return is_users(file) if file else name == "__main__"


class Captures:
    """Follows closures, globals, containers, modules and the attributes that the code names."""

    def __init__(self, *roots: object) -> None:
        # These may change from call to call, so long as their types do not.
        self.tensors: list[torch.Tensor] = []
        self._facts: list[object] = []
        self._seen: dict[int, tuple[int, object]] = {}
        self._names = {"__call__"}
        self._visit_all(roots)
        self.key: Hashable = tuple(self._facts)

    def _visit_all(self, values: Iterable[object]) -> None:
        for value in values:
            self._visit(value)

    def _visit(self, value: Any) -> None:
        facts = self._facts
        facts.append(type(value))
        if isinstance(value, _PLAIN):
            facts.append(value)
        elif isinstance(value, _INEXACT):
            facts.append(repr(value))
        elif id(value) in self._seen:
            facts.append(self._seen[id(value)][0])
        else:
            self._seen[id(value)] = len(self._seen), value
            self._visit_object(value)

    def _visit_object(self, value: Any) -> None:
        if isinstance(value, types.FunctionType):
            self._visit_function(value)
        elif isinstance(value, torch.Tensor):
            self.tensors.append(value)
            self._facts.append(describe(value))
        elif isinstance(value, dict):
            self._facts.append(len(value))
            self._visit_all(chain.from_iterable(value.items()))
        elif isinstance(value, _SEQUENCES):
            self._facts.append(len(value))
            self._visit_all(value)
        elif isinstance(value, torch.nn.Module):
            self._visit_module(value)
        elif isinstance(value, types.MethodType):
            self._visit_all((value.__func__, value.__self__))
        elif isinstance(value, functools.partial):
            self._visit_all((value.func, value.args, value.keywords))
        elif isinstance(value, Traced):
            self._visit_all(vars(value)[name] for name in ("_function", "_settings"))
        elif isinstance(value, types.SimpleNamespace) or _is_users_module(type(value).__module__):
            self._visit_attributes(value)
        else:
            self._facts.append(Same(value))

    def _visit_module(self, module: torch.nn.Module) -> None:
        if _is_users_module(type(module).__module__):
            self._visit(type(module).forward)
        for name, value in vars(module).items():
            # Most are empty tables of hooks.
            if not isinstance(value, _TABLES) or value:
                self._facts.append(name)
                self._visit(value)

    def _visit_function(self, function: types.FunctionType) -> None:
        code = function.__code__
        self._facts.append(code)
        if is_users(code.co_filename):
            read, every = _list_names(code)
            self._names |= every
            self._visit_all(map(function.__globals__.get, read))
        if function.__defaults__ or function.__kwdefaults__:
            self._visit_all((function.__defaults__, function.__kwdefaults__))
        for cell in function.__closure__ or ():
            # A variable may not be assigned yet.
            self._visit(cell.cell_contents if cell != types.CellType() else None)

    def _visit_attributes(self, value: object) -> None:
        """A method can name further attributes."""
        visited: set[str] = set()
        while names := sorted(self._names - visited):
            visited.update(names)
            for name in names:
                attribute = inspect.getattr_static(value, name, None)
                if isinstance(attribute, types.MemberDescriptorType):
                    attribute = getattr(value, name, None)
                if attribute is not None:
                    self._facts.append(name)
                    self._visit(attribute.fget if isinstance(attribute, property) else attribute)
