"""Keeps the user's work in the browser's storage, of which this is a copy.

Each file is one entry, `file/NAME`, and each page has an entry, `page/ID`, that says which files it has
open. An entry is JSON with a `version`. One that cannot be read is never changed.

In version 1, a file's entry has `kind`, `data`, which is compressed with zlib and written in base64, and
perhaps `changed`, in seconds since 1970. A page's entry has `open`, the names of its files, and `lower_case`.
An entry `note/NAME` belongs to a tab, which gives it a version of its own. The page keeps the entries in
`localStorage`, with `applesoft/` in front of each key.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from itertools import count
from pathlib import PurePosixPath
from time import time
from typing import Any, NamedTuple

from emu.errors import InputError

VERSION = 1
_FILE, _NOTE = "file/", "note/"


class Kept(NamedTuple):
    name: str
    kind: str  # "program", "disk" or "ROM"; or "unreadable"
    changed: int | None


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
            self._files = list(map(self._described, names))
        return self._files

    def kind(self, name: str) -> str:
        return self._described(name).kind

    def content(self, name: str) -> str | None:
        """Return a text that changes only when the file does, or None if there is no such file."""
        entry = self._entries.get(_FILE + name)
        return None if entry is None else str(self._fields(_FILE + name).get("data", entry))

    def read(self, name: str) -> bytes:
        try:
            return zlib.decompress(b64decode(self._fields(_FILE + name)["data"]))
        except (KeyError, TypeError, ValueError, zlib.error):
            raise InputError(f"{name} was stored by a newer version of the page, or is damaged.") from None

    def write(self, name: str, kind: str, content: str) -> None:
        if content != self.content(name):
            fields = {"version": VERSION, "kind": kind, "data": content, "changed": int(time())}
            self._store(_FILE + name, json.dumps(fields))

    def rename(self, old: str, new: str) -> None:
        if self.content(new) is not None:
            raise InputError(f"There is already a file called {new}. Choose another name.")
        if (entry := self._entries.get(_FILE + old)) is not None:
            self._store(_FILE + new, entry)
            self.delete(old)

    def delete(self, name: str) -> None:
        self._store(_FILE + name, None)

    def note(self, name: str) -> str | None:
        return self._entries.get(_NOTE + name)

    def write_note(self, name: str, text: str) -> None:
        self._store(_NOTE + name, text)

    def recall(self) -> dict[str, Any]:
        """Return what this page last had open."""
        return self._fields(self._page)

    def remember(self, **fields: object) -> None:
        if self._page not in self._entries or self.recall():
            self._store(self._page, json.dumps({"version": VERSION, **fields}))

    def new_name(self, key: str) -> str | None:
        """Return the name of the file that an entry would be, unless that is here already."""
        return key.removeprefix(_FILE) if key.startswith(_FILE) and key not in self._entries else None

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

    def _described(self, name: str) -> Kept:
        fields = self._fields(_FILE + name)
        changed = fields.get("changed")
        return Kept(name, fields.get("kind", "unreadable"), changed if isinstance(changed, int) else None)

    def _fields(self, key: str) -> dict[str, Any]:
        try:
            fields = json.loads(self._entries.get(key, ""))
        except ValueError:
            return {}
        return fields if isinstance(fields, dict) and fields.get("version") == VERSION else {}


class Notes:
    """The shelf as a session's notebook."""

    def __init__(self, shelf: Shelf) -> None:
        self.read, self.write = shelf.note, shelf.write_note


class Slot:
    """The file of one kind that is in use. Keeping it never replaces another file, or another tab's work."""

    def __init__(self, shelf: Shelf, kind: str, tell: Callable[[str], None]) -> None:
        self._shelf, self._kind, self._tell = shelf, kind, tell
        self.name = ""
        self._content: str | None = None  # as this slot last read or wrote it

    @property
    def kept_name(self) -> str | None:
        return self.name if self._content else None

    @property
    def is_stale(self) -> bool:
        """Say whether another tab has stored a newer form of this file."""
        is_there = self._content and self._shelf.kind(self.name) == self._kind
        return bool(is_there and self._shelf.content(self.name) != self._content)

    def begin(self, name: str) -> None:
        """Turn to another file, which is not kept yet."""
        self.name, self._content = name, None

    def take(self, name: str) -> bytes:
        """Turn to a file that is on the shelf, and return it."""
        data = self._shelf.read(name)
        self.name, self._content = name, self._shelf.content(name)
        return data

    def keep(self, data: bytes) -> None:
        content, path = b64encode(zlib.compress(data)).decode(), PurePosixPath(self.name)
        if self._shelf.content(self.name) not in (None, content, self._content):
            names = (f"{path.stem}-{number}{path.suffix}" for number in count(2))
            self.name = next(name for name in names if self._shelf.content(name) in (None, content))
            if self._content:
                self._tell(f"Another tab has changed {path} too, so your work here is kept as {self.name}.")
        self._content = content
        self._shelf.write(self.name, self._kind, content)
