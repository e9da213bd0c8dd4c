"""What a front end lends to a session: the parts that need a picture library or a file system."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from emu.session.files import FileStore
from emu.video.frame import Frame


class Film(Protocol):
    def add(self, frame: Frame, seconds: float) -> None:
        """Show a frame for so many seconds."""

    def save(self, path: Path) -> None: ...


class FrontEnd(NamedTuple):
    files: FileStore
    save_screenshot: Callable[[Path, Frame, str], None]  # takes a path, a frame and the name of a palette
    film: Film | None = None  # is given every frame, and is saved as `Options.gif` on leaving
    shows_inspector: bool = False
