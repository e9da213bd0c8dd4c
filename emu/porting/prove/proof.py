"""Reads and writes a proof: the one file that holds a port's scripts, and what its author declares."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

from emu.errors import InputError
from emu.porting.compare.accepted import wording_in
from emu.porting.compare.verdict import NO_TOLERANCE, Tolerance, Wording
from emu.porting.script import Script, stored_script
from emu.porting.toml_files import append, edited, read_toml

VERSION = 1
HEADING = f"""\
# A proof, for `applesoft prove`. Commit it with the port. Its --help shows what you can declare here.
version = {VERSION}
"""
BY_SEARCH = "search"  # these scripts are replaced by the next search, and no others are

_FIELDS = {
    "change": {"basic", "reason"},
    "gap": {"line", "reason"},
    "tolerance": {"relative", "absolute", "reason"},
    "absurd": {"reason"},
}


class Search(NamedTuple):
    """What the last search was for, and how strong its scripts are."""

    listing: str  # a digest of it, with the changes made
    chooses_draws: bool
    mutants: int
    caught: int


class Proof(NamedTuple):
    search: Search | None
    found: list[Script]  # by that search
    kept: list[Script]  # played by hand, or once showed a bug
    changes: list[str]  # rows of BASIC
    gaps: list[int]  # their lines
    tolerance: Tolerance
    excuses_absurd: bool
    wording: list[Wording]


def proof_beside(listing: Path, name: str | None = None) -> Path:
    """Give a proof's usual place. `name` is the program's, if the listing is on a disk."""
    return listing.with_name(listing.stem + re.sub(r"\W", "-", f"-{name}") * bool(name) + ".proof.toml")


def read_proof(path: Path) -> Proof:
    """Read a proof, or return an empty one if there is no file yet."""
    stored = read_toml(path, "a proof", VERSION) if path.exists() else {}
    if strange := sorted(stored.keys() - {"version", "search", "script", "wording", *_FIELDS}):
        raise InputError(
            f"{path} has {strange[0]!r}, which is no part of a proof; see applesoft prove --help"
        )
    scripts = [(entry, stored_script(entry, place)) for place, entry in _entries(stored, "script", path)]
    tolerances = [_tolerance(entry, place) for place, entry in _entries(stored, "tolerance", path)]
    return Proof(
        _search(stored.get("search")),
        [script for entry, script in scripts if entry.get("found") == BY_SEARCH],
        [script for entry, script in scripts if entry.get("found") != BY_SEARCH],
        [_field(entry, "basic", str, place) for place, entry in _entries(stored, "change", path)],
        [_field(entry, "line", int, place) for place, entry in _entries(stored, "gap", path)],
        max(tolerances, default=NO_TOLERANCE),
        any(_entries(stored, "absurd", path)),
        wording_in(stored, path),
    )


def store_search(path: Path, search: Search, scripts: Iterable[Script]) -> None:
    """Put new scripts in place of the last search's. One that has a comment stays, with the comment."""
    with edited(path, HEADING) as document:
        document.setdefault("search", {}).update(search._asdict())
        entries = document.get("script", [])
        for index, entry in reversed(list(enumerate(entries))):
            if entry.get("found") == BY_SEARCH and "#" not in entry.as_string():
                del entries[index]
        append(document, "script", (_fields(script, BY_SEARCH) for script in scripts))


def keep_scripts(path: Path, scripts: dict[Script, str]) -> None:
    """Add scripts that no search will replace, each with how it was found."""
    with edited(path, HEADING) as document:
        append(document, "script", (_fields(*each) for each in scripts.items()))


def _fields(script: Script, found: str) -> dict[str, object]:
    fields = {"found": found, "seed": script.seed, "keys": script.keys, "chosen": dict(script.chosen) or None}
    return {name: value for name, value in fields.items() if value is not None}


def _entries(stored: dict[str, Any], name: str, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each table of one name, and where it is. What the user declares must have a reason."""
    entries = stored.get(name, [])
    for number, entry in enumerate(entries if isinstance(entries, list) else [entries], 1):
        place = f"{path}, {name} {number}"
        if not isinstance(entry, dict):
            raise InputError(f"{place}: it must be a table, which starts with [[{name}]]")
        if name in _FIELDS:
            if strange := sorted(entry.keys() - _FIELDS[name]):
                raise InputError(f"{place}: {strange[0]!r} is not one of {', '.join(sorted(_FIELDS[name]))}")
            if not _field(entry, "reason", str, place).strip():
                raise InputError(f"{place}: its reason is empty")
        yield place, entry


def _field(entry: dict[str, Any], name: str, kind: type, place: str) -> Any:
    if type(entry.get(name)) is not kind:
        raise InputError(f"{place}: it needs {'a string' if kind is str else 'a whole number'} for {name}")
    return entry[name]


def _tolerance(entry: dict[str, Any], place: str) -> Tolerance:
    sizes = [entry.get(name, 0) for name in Tolerance._fields]
    if not (all(type(size) in (int, float) and 0 <= size < inf for size in sizes) and any(sizes)):
        raise InputError(f"{place}: it needs a number above 0 for relative or for absolute")
    return Tolerance(*sizes)


def _search(stored: object) -> Search | None:
    """This part is ours, so damage to it only calls for another search."""
    match stored:
        case {
            "listing": str(digest),
            "chooses_draws": bool(chooses),
            "mutants": int(made),
            "caught": int(caught),
        }:
            return Search(digest, chooses, made, caught)
    return None
