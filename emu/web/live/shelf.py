"""Keeps the user's work in the browser's storage, of which this is a copy.

Each file is one entry, `file/NAME`, and each page has an entry, `page/ID`, that says which files it has
open. An entry is JSON with a `version`. One that cannot be read is never changed.

In version 1, a file's entry has `kind` and `data`, which is compressed with zlib and written in base64. A
page's entry has `open`, the names of its files, and `lower_case`. The page keeps the entries in
`localStorage`, with `applesoft/` in front of each key.
"""

import json
import zlib
from base64 import b64decode, b64encode
from itertools import chain, count
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from emu.errors import InputError

VERSION = 1
_FILE = "file/"


class Kept(NamedTuple):
    name: str
    kind: str  # "program", "disk" or "ROM"; or "unreadable"


class Shelf:
    def __init__(self, page: str, entries: dict[str, str]) -> None:
        self._page = f"page/{page}"
        self._entries = entries
        self._writes: dict[str, str | None] = {}
        self._files: list[Kept] | None = None

    @property
    def files(self) -> list[Kept]:
        if self._files is None:
            names = sorted(key.removeprefix(_FILE) for key in self._entries if key.startswith(_FILE))
            self._files = [Kept(name, self._fields(_FILE + name).get("kind", "unreadable")) for name in names]
        return self._files

    def entry(self, name: str) -> str | None:
        return self._entries.get(_FILE + name)

    def read(self, name: str) -> bytes:
        try:
            return zlib.decompress(b64decode(self._fields(_FILE + name)["data"]))
        except (KeyError, TypeError, ValueError, zlib.error):
            raise InputError(f"{name} was stored by a newer version of the page, or is damaged.") from None

    def write(self, name: str, entry: str | None) -> None:
        self._store(_FILE + name, entry)

    def recall(self) -> dict[str, Any]:
        """Return what this page last had open."""
        return self._fields(self._page)

    def remember(self, **fields: object) -> None:
        if self._page not in self._entries or self.recall():
            self._store(self._page, json.dumps({"version": VERSION, **fields}))

    def changed(self, key: str, entry: str | None) -> None:
        """Follow a change in the storage, such as another tab's."""
        self._files = None
        if entry is None:
            self._entries.pop(key, None)
        else:
            self._entries[key] = entry

    def take_writes(self) -> dict[str, str | None]:
        """Return the entries that the page has yet to store. None removes one."""
        writes, self._writes = self._writes, {}
        return writes

    def _store(self, key: str, entry: str | None) -> None:
        if self._entries.get(key) != entry:
            self.changed(key, entry)
            self._writes[key] = entry

    def _fields(self, key: str) -> dict[str, Any]:
        try:
            fields = json.loads(self._entries.get(key, ""))
        except ValueError:
            return {}
        return fields if isinstance(fields, dict) and fields.get("version") == VERSION else {}


class Slot:
    """The file of one kind that is in use. Keeping it never replaces another file, or another tab's work."""

    def __init__(self, shelf: Shelf, kind: str) -> None:
        self._shelf, self._kind = shelf, kind
        self.name = ""
        self._entry: str | None = None  # as this slot last read or wrote it

    @property
    def kept_name(self) -> str | None:
        return self.name if self._entry else None

    def begin(self, name: str) -> None:
        """Turn to another file, which is not kept yet."""
        self.name, self._entry = name, None

    def take(self, name: str) -> bytes:
        """Turn to a file that is on the shelf, and return it."""
        data = self._shelf.read(name)
        self.name, self._entry = name, self._shelf.entry(name)
        return data

    def keep(self, data: bytes) -> None:
        packed = b64encode(zlib.compress(data)).decode()
        entry = json.dumps({"version": VERSION, "kind": self._kind, "data": packed})
        path = PurePosixPath(self.name)
        names = chain([self.name], (f"{path.stem}-{number}{path.suffix}" for number in count(2)))
        self.name = next(name for name in names if self._shelf.entry(name) in (None, entry, self._entry))
        self._entry = entry
        self._shelf.write(self.name, entry)
