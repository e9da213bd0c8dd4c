"""Reads and extends the file of accepted wording, which is TOML."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from emu.errors import InputError
from emu.porting.compare.templates import holes
from emu.porting.compare.verdict import Wording
from emu.porting.toml_files import append, edited, read_toml

VERSION = 1

_HEADING = f"""\
# Wording that `applesoft compare --accepted` lets pass. Delete any entry that is really a bug.
# Where this line of the listing prints these words, the port may print those.
# {{1}}, {{2}} and so on stand for numbers and names, which must still agree, though 0.5 will do for .5.
version = {VERSION}
"""


def read_accepted(path: str | PathLike[str]) -> list[Wording]:
    if not Path(path).exists():
        raise InputError(f"cannot read {path}: there is no such file; --accept-wording makes the file")
    return wording_in(read_toml(path, "a file of accepted wording", VERSION), path)


def wording_in(stored: dict[str, Any], path: str | PathLike[str]) -> list[Wording]:
    if not isinstance(entries := stored.get("wording", []), list):
        raise InputError(f"{path} is not a file of accepted wording: each entry must start with [[wording]]")
    return [_entry(each, f"{path}, entry {number}") for number, each in enumerate(entries, 1)]


def add_accepted(path: Path, entries: Iterable[Wording], heading: str = _HEADING) -> None:
    """Add entries to the file, or make it. What the user has written there stays."""
    with edited(path, heading) as document:
        append(document, "wording", (each._asdict() for each in sorted(entries, key=lambda each: each.line)))


def _entry(stored: object, place: str) -> Wording:
    match stored:
        case {"line": int(line), "listing": str(listing), "port": str(port)}:
            if holes(listing) != holes(port):
                raise InputError(f"{place}: both sides must have the same numbers in braces, once each")
            return Wording(line, " ".join(listing.split()), " ".join(port.split()))
    raise InputError(f"{place}: it needs a number for line, and strings for listing and port")
