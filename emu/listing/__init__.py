"""Reading a listing from a file."""

import re
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from emu.applesoft.memory import PROGRAM_START
from emu.applesoft.tokens import Line, link, tokenize
from emu.errors import InputError


class Listing(NamedTuple):
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()

    @property
    def image(self) -> bytes:
        return link(self.lines, PROGRAM_START)


def read_listing(source: str | bytes | PathLike[str]) -> Listing:
    """Read a listing's text, a file's bytes, or the file at a Path."""
    data = source.encode() if isinstance(source, str) else source
    data = data if isinstance(data, bytes) else Path(data).read_bytes()
    bodies = {}
    for row in filter(None, data.split(b"\n")):
        match = re.fullmatch(rb" *([\d ]+)(.*)", bytes(c - 32 if 96 <= c < 127 else c for c in row))
        if not match:
            raise InputError(f"no line number in {row!r}")
        bodies[int(match[1].replace(b" ", b""))] = tokenize(match[2])
    return Listing(tuple(Line(number, body) for number, body in sorted(bodies.items()) if body))
