"""What a front end lends to a session: the parts that need a picture library or a file system."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Protocol

from emu.errors import Remedy
from emu.session.files import FileStore
from emu.video.frame import Frame


class Film(Protocol):
    def add(self, frame: Frame, seconds: float) -> None:
        """Show a frame for so many seconds."""

    def save(self, path: Path) -> None: ...


class Draft(NamedTuple):
    """The recovery copy of a program that was not saved."""

    identity: str
    name: str  # of the file that it came from, or would be saved in
    when: str  # it was last changed, for people to read
    text: str


class Drafts(Protocol):
    """Keeps one recovery copy for this sitting, and knows those of sittings that were cut short."""

    def keep(self, name: str, text: str) -> None:
        """Replace this sitting's copy. An empty text removes it."""

    def abandoned(self) -> list[Draft]:
        """List the copies whose sittings have ended, newest first."""

    def discard(self, draft: Draft) -> None: ...


class Notebook(Protocol):
    """Keeps small texts by name, from one sitting to the next."""

    def read(self, name: str) -> str | None: ...

    def write(self, name: str, text: str) -> None:
        """Raise InputError or OSError if it cannot be kept."""


class FrontEnd(NamedTuple):
    files: FileStore
    film: Film | None = None  # is given every frame, and is saved as `Options.gif` on leaving
    shows_inspector: bool = False
    drafts: Drafts | None = None
    remedies: Mapping[Remedy, str] = {}  # its words for each
    notebook: Notebook | None = None
    stores_work: bool = False  # it keeps the program and the disks itself, so nobody need be warned or asked
