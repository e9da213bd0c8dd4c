"""Shows the inspector in the window, and saves it as a slide."""

from io import BytesIO
from os import PathLike
from pathlib import Path

import pygame

from emu.host.files import write_whole
from emu.inspector.board import Board
from emu.inspector.panel import Panel
from emu.inspector.sheet import LOOKS_A_SECOND, Sheet
from emu.machine import Machine
from emu.session.pacing import FRAME_SECONDS
from emu.ui.inspector_painting import Grid
from emu.ui.painting import draw_picture
from emu.video.frame import capture
from emu.video.palettes import FULL_COLOUR

SLIDE_SIZE = (1280, 720)

_FRAMES_A_LOOK = round(1 / FRAME_SECONDS / LOOKS_A_SECOND)
_ROWS_A_NOTCH = 2  # a byte and its meaning take two
_KEYS = {
    pygame.K_F5: "F5",
    pygame.K_F6: "F6",
    pygame.K_F7: "F7",
    pygame.K_F8: "F8",
    pygame.K_TAB: "Tab",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_PAGEUP: "PageUp",
    pygame.K_PAGEDOWN: "PageDown",
}
_MODIFIERS = {"Ctrl-": pygame.KMOD_CTRL, "Alt-": pygame.KMOD_ALT, "Shift-": pygame.KMOD_SHIFT}
_REPEATING = (pygame.K_F7, pygame.K_F8, pygame.K_PAGEUP, pygame.K_PAGEDOWN)


class InspectorPane:
    """Passes the window's events to a board, and paints what the board shows."""

    def __init__(self, machine: Machine, board: Board) -> None:
        self._machine = machine
        self._board = board
        self._grid = Grid(pygame.Rect((0, 0), SLIDE_SIZE), board.layout)
        self._sheet: Sheet = self._board.look()
        self._drawn: Sheet = ()
        self._frames_to_next_look = 0
        self._held: int | None = None
        self._mouse = (0, 0)

    def handle(self, event: pygame.event.Event) -> bool:
        board = self._board
        if event.type == pygame.KEYUP:
            self._held = None
        elif event.type == pygame.KEYDOWN and event.key in _KEYS:
            repeated, self._held = event.key == self._held, event.key
            prefix = "".join(name for name, mask in _MODIFIERS.items() if event.mod & mask)
            return (repeated and event.key not in _REPEATING) or board.press(prefix + _KEYS[event.key])
        elif event.type == pygame.MOUSEBUTTONDOWN and not self._grid.picture.collidepoint(event.pos):
            if event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                board.click(*self._grid.cell_at(event.pos), right=event.button == pygame.BUTTON_RIGHT)
            return True
        elif event.type == pygame.MOUSEBUTTONUP:
            board.release()
        elif event.type == pygame.MOUSEMOTION:
            self._mouse = event.pos
            dragged = board.drag(self._grid.cell_at(event.pos)[0])
            return dragged or not self._grid.picture.collidepoint(event.pos)  # the paddles stay put
        elif event.type == pygame.MOUSEWHEEL:
            board.scroll(*self._grid.cell_at(self._mouse), -event.y * _ROWS_A_NOTCH)
            return True
        return False

    def needs_drawing(self) -> bool:
        self._frames_to_next_look -= 1
        if self._frames_to_next_look > 0:
            return False
        self._frames_to_next_look = _FRAMES_A_LOOK
        self._sheet = self._board.look()
        return self._sheet != self._drawn

    @property
    def picture(self) -> pygame.Rect:
        self._follow_layout()
        return self._grid.picture

    def lay_out(self, room: pygame.Rect) -> pygame.Rect:
        self._grid = Grid(room, self._grid.layout)
        return self.picture

    def draw(self, surface: pygame.Surface) -> None:
        self._follow_layout()
        self._grid.paint(surface, self._sheet)
        self._drawn = self._sheet

    def save_slide(self, path: Path, colour: str) -> None:
        _write_slide(path, self._machine, colour, self._board)

    def _follow_layout(self) -> None:
        if self._grid.layout is not self._board.layout:
            self._grid, self._sheet = Grid(self._grid.room, self._board.layout), self._board.look()


def save_slide(
    path: str | PathLike[str], machine: Machine, colour: str = FULL_COLOUR, panel: Panel | None = None
) -> None:
    """Write a PNG of the screen and the inspector, as the machine stands. It needs no display."""
    board = Board(machine, panel)
    board.transport.paused = True
    _write_slide(Path(path), machine, colour, board)


def _write_slide(path: Path, machine: Machine, colour: str, board: Board) -> None:
    slide = pygame.Surface(SLIDE_SIZE, depth=32)
    grid = Grid(slide.get_rect(), board.layout)
    draw_picture(slide, grid.picture, capture(machine), colour, True)
    grid.paint(slide, board.look())
    file = BytesIO()
    pygame.image.save(slide, file, "slide.png")
    write_whole(path, file.getvalue())
