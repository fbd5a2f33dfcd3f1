"""What the compiler says, at the user's lines."""

import linecache
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType

Place = tuple[str, int]

_LIBRARIES = tuple(
    f"{folder}/"
    for folder in (
        *site.getsitepackages(),
        site.getusersitepackages(),
        sysconfig.get_path("stdlib"),
        Path(__file__).parent,
    )
)


class CompileError(ValueError):
    """The function cannot be batched or compiled. The message says where, and why."""


def is_users(file: str) -> bool:
    """Whether this is a file of the user's, and not of an installed library."""
    return bool(file) and not file.startswith((*_LIBRARIES, "<frozen", "<eval_with_key"))


def find_place(frames: Iterable[tuple[FrameType, int]] | None = None) -> list[Place]:
    """Returns the first of `frames` that is the user's, if any. The default is the call stack."""
    for frame, line in frames or traceback.walk_stack(sys._getframe()):
        file = frame.f_code.co_filename
        is_generated = file == "<string>" and frame.f_globals.get("__name__") != "__main__"
        if is_users(file) and not is_generated:
            return [(file, line)]
    return []


@dataclass
class Diagnostic:
    severity: str
    message: str
    # From the op outwards.
    stack: list[Place] = field(default_factory=list)

    def __str__(self) -> str:
        places = [place for place in self.stack if is_users(place[0])]
        text = f"{self.severity}: {self.message}"
        if not places and self.stack:
            text += " (in {}:{})".format(*self.stack[0])
        # For an op deep in a library, or with no location, the user's line is that of the call.
        if not places and (self.stack or self.severity == "error"):
            places = find_place()
        if not places:
            return text
        file, line = places[0]
        code = linecache.getline(file, line).strip() if self.severity == "error" else ""
        return f"{file}:{line}: {text}" + (f"\n    {code:.200}" if code else "")


def _gather(reports: Iterable[tuple[str, str, int, str]]) -> Iterator[Diagnostic]:
    last = None
    for severity, file, line, message in reports:
        if last and (severity, message) == ("note", "called from"):
            last.stack.append((file, line))
            continue
        if last:
            yield last
        last = Diagnostic(severity, message, [(file, line)] if file else [])
    if last:
        yield last


def describe(reports: Iterable[tuple[str, str, int, str]], *severities: str) -> str:
    """Returns the diagnostics of these severities with their notes, each of them once."""
    groups: list[list[Diagnostic]] = []
    for diagnostic in _gather(reports):
        if diagnostic.severity == "note" and groups:
            groups[-1].append(diagnostic)
        else:
            groups.append([diagnostic])
    texts = ("\n".join(map(str, group)) for group in groups if group[0].severity in severities)
    return "\n".join(dict.fromkeys(texts))
