"""The seam between the window and the inspector."""

from pathlib import Path
from typing import Protocol

import pygame

from emu.session.subjects import Driver


class Pane(Driver, Protocol):
    """Stands beside the Apple's screen. While it is open, it is the machine's driver."""

    @property
    def help(self) -> str:
        """A help page: a heading, then rows of up to 40 characters."""

    def handle(self, event: pygame.event.Event) -> bool:
        """Has first refusal on keys and on the mouse, and says whether it took the event.

        A printing key comes as a KEYDOWN and then a TEXTINPUT, and the Apple hears only the second.
        """

    def needs_drawing(self) -> bool:
        """Whether `draw` would show anything new. Asked once a frame."""

    def lay_out(self, room: pygame.Rect) -> pygame.Rect:
        """Share out all that lies above the status bar. Returns the place of the Apple's picture."""

    def draw(self, surface: pygame.Surface) -> None:
        """Paint round the picture. Mouse events give positions on the same surface."""

    def save_slide(self, path: Path, colour: str) -> None:
        """Write a PNG of the screen and the pane. It needs no display."""
