"""How a caller wants its machine shown."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from emu.inspector.panel import Panel
from emu.video.palettes import FULL_COLOUR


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
    projector: bool = False  # open the inspector with only the screen and the panel, large
