"""How a caller wants its machine shown."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from emu.video.palettes import FULL_COLOUR


class Bar(NamedTuple):
    """A row of a panel, drawn as a bar between two short texts."""

    label: str
    fraction: float  # from 0 to 1
    text: str = ""
    lit: bool = False


class Panel(NamedTuple):
    """A caller's own part of the inspector.

    `rows(reveal)` gives its text and bars as they are now, and must change nothing. `reveal` is true
    while the user asks to see what the panel otherwise keeps secret.
    """

    title: str
    rows: Callable[[bool], Sequence[str | Bar]]


class Options(NamedTuple):
    title: str = "Applesoft"
    pages: Sequence[str] = ()  # help that comes before the keys: a heading, then rows of up to 40 characters
    panel: Panel | None = None
    file: Path | None = None  # where the program came from
    terminal: bool = False
    inspect: bool = False
    fullscreen: bool = False
    turbo: bool = False
    mute: bool = False
    colour: str = FULL_COLOUR
    screenshot: Path | None = None  # written on leaving
    gif: Path | None = None  # likewise
