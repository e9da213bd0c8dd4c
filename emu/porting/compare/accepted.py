"""Reads and extends the file of accepted wording, which is TOML."""

import json
import tomllib
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from emu.errors import InputError
from emu.host.decoding import decode_text
from emu.host.files import write_whole
from emu.porting.compare.templates import holes
from emu.porting.compare.verdict import Wording

VERSION = 1

_HEADING = f"""\
# Wording that `applesoft compare --accepted` lets pass. Delete any entry that is really a bug.
# Where this line of the listing prints these words, the port may print those.
# {{1}}, {{2}} and so on stand for numbers and names, which must still agree, though 0.5 will do for .5.
version = {VERSION}
"""


def read_accepted(path: str | PathLike[str]) -> list[Wording]:
    try:
        stored = tomllib.loads(decode_text(Path(path).read_bytes()))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; --accept-wording makes the file") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not a file of accepted wording: {error}") from None
    entries = stored.get("wording", [])
    if not stored:
        return []
    if type(stored.get("version")) is not int or not isinstance(entries, list):
        raise InputError(f"{path} is not a file of accepted wording: it must start with version = {VERSION}")
    if stored["version"] > VERSION:
        raise InputError(f"{path} is of version {stored['version']}, which needs a newer Undercut")
    return [_entry(each, f"{path}, entry {number}") for number, each in enumerate(entries, 1)]


def add_accepted(path: Path, entries: Iterable[Wording]) -> None:
    """Add entries at the end of the file, or make it. What the user has written there stays."""
    text = decode_text(path.read_bytes()).replace("\r\n", "\n").rstrip() if path.exists() else ""
    text = f"{text}\n" if tomllib.loads(text) else f"{text}\n{_HEADING}".lstrip()
    for line, listing, port in sorted(entries, key=lambda entry: entry.line):
        text += f"\n[[wording]]\nline = {line}\nlisting = {_quoted(listing)}\nport    = {_quoted(port)}\n"
    write_whole(path, text.encode())


def _quoted(words: str) -> str:
    return json.dumps(words, ensure_ascii=False)


def _entry(stored: object, place: str) -> Wording:
    match stored:
        case {"line": int(line), "listing": str(listing), "port": str(port)}:
            if holes(listing) != holes(port):
                raise InputError(f"{place}: both sides must have the same numbers in braces, once each")
            return Wording(line, " ".join(listing.split()), " ".join(port.split()))
    raise InputError(f"{place}: it needs a number for line, and strings for listing and port")
