"""Reads and edits the TOML files that users commit. An edit keeps their comments and their layout."""

import json
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from emu.errors import InputError
from emu.host.decoding import read_text
from emu.host.files import write_whole
from emu.porting.script import LARGEST_FILE


def read_toml(path: str | PathLike[str], what: str, version: int) -> dict[str, Any]:
    """Read a file, which may be empty. `what` says what it should be, as in "a proof"."""
    try:
        stored = tomllib.loads(read_text(path, LARGEST_FILE))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not {what}: {error}") from None
    if stored and type(stored.get("version")) is not int:
        raise InputError(f"{path} is not {what}: it must start with version = {version}")
    if stored and stored["version"] > version:
        raise InputError(f"{path} is of version {stored['version']}, which needs a newer Undercut")
    return stored


@contextmanager
def edited(path: Path, heading: str) -> Iterator[Any]:
    """Yield the file as it is now, or a new one that starts with `heading`, and then write it."""
    import tomlkit

    text = read_text(path, LARGEST_FILE).replace("\r\n", "\n").rstrip() if path.exists() else ""
    try:
        document = tomlkit.parse(f"{text}\n" if tomllib.loads(text) else f"{text}\n{heading}".lstrip())
    except ValueError as error:
        raise InputError(f"{path} was left as it is, since it cannot be read: {error}") from None
    yield document
    data = tomlkit.dumps(document).encode()
    if len(data) > LARGEST_FILE:
        raise InputError(
            f"{path} was left as it is, since it would pass the limit of {LARGEST_FILE >> 20} MB"
        )
    write_whole(path, data)


def append(document: Any, name: str, new: Iterable[dict[str, object]]) -> None:
    """Add entries to a list of tables, in whichever way the file writes that list."""
    import tomlkit

    is_spaced = document.get(name, document).as_string().endswith("\n\n")  # from what follows it
    for fields in new:
        entries, width = document.setdefault(name, tomlkit.aot()), max(map(len, fields))
        if isinstance(entries, tomlkit.items.AoT):
            rows = "".join(f"{key:{width}} = {_spelt(value)}\n" for key, value in fields.items())
            entries.append(entry := tomlkit.parse(f"[[{name}]]\n{rows}" + "\n" * is_spaced)[name][0])
            entry.trivia.indent = "" if is_spaced else "\n"
        else:
            entries.append(tomlkit.value(_spelt(fields)))


def _spelt(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_spelt(each)}" for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
