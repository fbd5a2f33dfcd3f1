"""What a function depends on besides its tensor arguments.

torch.vmap runs a function at each call, so it sees a weight that has been replaced, or a module
that has left training mode. Tracing is too slow for that, and we look for such changes instead.
"""

import dis
import functools
import inspect
import operator
import sys
import types
from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import Any

import torch

from .._cache import Same
from .._diagnostics import is_users
from .._traced import Traced
from ._watch import Watch

_PLAIN: tuple[type, ...] = (bool, int, str, bytes, type(None), range, types.ModuleType)
_PLAIN += (torch.dtype, torch.device, torch.Size)
_INEXACT, _SEQUENCES, _TABLES = (float, complex), (tuple, list, set), (dict, set)


# Returns the type of a tensor.
describe = operator.attrgetter("shape", "dtype", "device", "requires_grad")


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

    def __init__(self, function: object, arguments: Sequence[object]) -> None:
        # These may change from call to call, so long as their types do not.
        self.tensors: list[torch.Tensor] = []
        self._facts: list[object] = []
        self._seen: dict[int, tuple[int, object]] = {}
        self._names = {"__call__"}
        self._watch = Watch()
        self._visit_all((function, *arguments))
        self._watch.start()
        self._arguments = arguments
        self._types = list(map(describe, self.tensors))
        # Unlike a tuple, a set remembers its hash.
        self.key: Hashable = frozenset({(*self._facts, *self._types)})

    @property
    def holds_arguments(self) -> bool:
        """Whether keeping this would keep more of a call's arguments alive than numbers."""
        return not all(isinstance(each, _PLAIN + _INEXACT) for each in self._arguments)

    def is_current(self, arguments: Sequence[object]) -> bool:
        """Returns true only if looking again would find the same."""
        return (
            len(arguments) == len(self._arguments)
            and (not arguments or all(map(operator.is_, arguments, self._arguments)))
            and not self._watch.sees_change()
            and list(map(describe, self.tensors)) == self._types
        )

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
        elif isinstance(value, dict):
            self._watch.add_items(value)
            self._facts.append(len(value))
            self._visit_all(chain.from_iterable(value.items()))
        elif isinstance(value, _SEQUENCES):
            self._watch.add_items(value)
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
        self._watch.add_attributes(module, "__class__", "__dict__")
        self._watch.add_items(vars(module))
        if _is_users_module(type(module).__module__):
            self._watch.add_attributes(type(module), "forward")
            self._visit(type(module).forward)
        for name, value in vars(module).items():
            # Most are empty tables of hooks.
            if isinstance(value, _TABLES) and not value:
                self._watch.add_items(value)
            else:
                self._facts.append(name)
                self._visit(value)

    def _visit_function(self, function: types.FunctionType) -> None:
        code = function.__code__
        self._facts.append(code)
        self._watch.add_attributes(function, "__code__", "__defaults__", "__kwdefaults__")
        if is_users(code.co_filename):
            read, every = _list_names(code)
            self._names |= every
            self._watch.add_entries(function.__globals__, read)
            self._visit_all(map(function.__globals__.get, read))
        if function.__defaults__ or function.__kwdefaults__:
            self._visit_all((function.__defaults__, function.__kwdefaults__))
        for cell in function.__closure__ or ():
            self._watch.add_attributes(cell, "cell_contents")
            # A variable may not be assigned yet.
            self._visit(cell.cell_contents if cell != types.CellType() else None)

    def _visit_attributes(self, value: object) -> None:
        """A method can name further attributes."""
        own = vars(value) if type(value).__dictoffset__ else None
        self._watch.add_attributes(value, "__class__", *["__dict__"] * (own is not None))
        for base in type(value).__mro__[:-1]:
            self._watch.add_items(vars(base))
        visited: set[str] = set()
        while names := sorted(self._names - visited):
            visited.update(names)
            if isinstance(own, dict):
                self._watch.add_entries(own, names)
            for name in names:
                attribute = inspect.getattr_static(value, name, None)
                if isinstance(attribute, types.MemberDescriptorType):
                    self._watch.add_attributes(value, name)
                    attribute = getattr(value, name, None)
                if attribute is not None:
                    self._facts.append(name)
                    self._visit(attribute.fget if isinstance(attribute, property) else attribute)
