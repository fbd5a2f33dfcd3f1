"""A function in MLIR with the options that batch it, and all that can be made of the two."""

import hashlib
import os
import subprocess
import warnings
import weakref
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypedDict

from . import _native, _tools
from ._compiled import Compiled
from ._diagnostics import CompileError, describe

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """Each is the flag of vmap-run that has its name."""

    memory_limit: int
    strict: bool
    loops: bool
    optimize: bool
    fp_contract: bool
    cpu: str
    prefer: str
    chip: str
    tf32: bool
    emulate: bool


_CPU_ONLY = {"cpu", "prefer"}
_CUDA_ONLY = {"chip", "tf32", "emulate"}

# Equal sources share their code, for as long as one of them is in use.
_in_use: weakref.WeakValueDictionary[str, Compiled] = weakref.WeakValueDictionary()


def gather_options(options: Options, **named: object) -> dict[str, Any]:
    """Returns all that are given, and refuses a name that is no option."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"vmap() got an unexpected keyword argument {name!r}")
    given: dict[str, Any] = {**options, **named}
    given = {name: value for name, value in given.items() if value is not None}
    for name, least in {"axis_size": 0, "chunk_size": 1, "memory_limit": 1}.items():
        if given.get(name, least) < least:
            raise ValueError(f"{name} must be at least {least}, but is {given[name]}")
    return given


def format_axes(axes: Iterable[object]) -> str:
    return ",".join(str(axis).lower() for axis in axes)


@dataclass(frozen=True)
class Source:
    text: bytes
    # The fields of MlirVmapOptions, as Python would name them.
    options: Mapping[str, Any]

    def on(self, cuda: bool) -> "Source":
        """Returns this for one target, without the options of the other."""
        unused = _CPU_ONLY if cuda else _CUDA_ONLY
        options = {name: value for name, value in self.options.items() if name not in unused}
        return replace(self, options={**options, "cuda": cuda})

    @cached_property
    def _key(self) -> str:
        digest = hashlib.sha256(repr(sorted(self.options.items())).encode())
        digest.update(self.text)
        return digest.hexdigest()

    def compile(self) -> Compiled:
        if compiled := _in_use.get(self._key):
            return compiled
        function, diagnostics = _native.compile(self.text, dict(self.options))
        if function is None:
            raise CompileError(describe(diagnostics, "error"))
        if text := describe(diagnostics, "warning"):
            warnings.warn(text, stacklevel=2)
        return _in_use.setdefault(self._key, Compiled(function, self._key))

    def explain(self) -> str:
        function, diagnostics = _native.compile(self.text, {**self.options, "explain": True})
        if function is None:
            raise CompileError(describe(diagnostics, "error"))
        return describe(diagnostics, "remark", "warning")

    def lower(self) -> str:
        text, diagnostics = _native.print_batched(self.text, dict(self.options))
        if text is None:
            raise CompileError(describe(diagnostics, "error"))
        return text

    def save(self, path: PathLike, symbol: str | None) -> None:
        options = {**self.options, "symbol": symbol, "source_name": None}
        options["target"] = "cuda" if options.pop("cuda", False) else "cpu"
        flags = [
            f"--{name.replace('_', '-')}={value}"
            for name, value in options.items()
            if value is not None
        ]
        command = [f"{_tools.FOLDER}/vmap-compile", "-", f"-o={os.path.abspath(path)}", *flags]
        done = subprocess.run(command, input=self.text, capture_output=True)
        if done.returncode != 0:
            raise CompileError(done.stderr.decode(errors="replace").strip())
