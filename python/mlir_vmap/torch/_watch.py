"""Whether some objects still refer to what they did, told with no Python code for each."""

from collections.abc import Collection, Iterable
from typing import Any

from .. import _native


class Watch:
    """It keeps what it has seen alive, so that nothing else can take on that identity."""

    def __init__(self) -> None:
        self._collections: list[Collection[object]] = []
        self._entries: list[tuple[dict[str, Any], str]] = []
        self._attributes: list[tuple[object, str]] = []
        self._before: list[object] = []

    def add_items(self, collection: Collection[object]) -> None:
        """Those of a dict are its keys and its values."""
        self._collections.append(collection)

    def add_entries(self, table: dict[str, Any], keys: Iterable[str]) -> None:
        self._entries += [(table, key) for key in keys]

    def add_attributes(self, owner: object, *names: str) -> None:
        self._attributes += [(owner, name) for name in names]

    def start(self) -> None:
        self._before = _native.list_referents(self._collections, self._entries, self._attributes)

    def sees_change(self) -> bool:
        return not _native.has_referents(
            self._collections, self._entries, self._attributes, self._before
        )
