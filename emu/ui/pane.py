"""Says what the window needs from the inspector."""

from pathlib import Path
from typing import Protocol

import pygame


class Pane(Protocol):
    """Stands beside the Apple's screen."""

    @property
    def picture(self) -> pygame.Rect:
        """Return the place of the Apple's picture, which moves when the user changes the layout."""

    def handle(self, event: pygame.event.Event) -> bool:
        """Take a key or a mouse event before the Apple does, and say whether it was used.

        A printing key comes as a KEYDOWN and then a TEXTINPUT, and the Apple hears only the second.
        """

    def needs_drawing(self) -> bool:
        """Say whether `draw` would show anything new. The window asks once a frame."""

    def lay_out(self, room: pygame.Rect) -> pygame.Rect:
        """Share out all that lies above the status bar. Return the place of the Apple's picture."""

    def draw(self, surface: pygame.Surface) -> None:
        """Paint round the picture. Mouse events give positions on the same surface."""

    def save_slide(self, path: Path, colour: str) -> None:
        """Write a PNG of the screen and the pane. It needs no display."""
