"""The Apple in a pygame window."""

import warnings
from pathlib import Path

import pygame

from emu.machine import Machine
from emu.session.options import Options
from emu.session.session import Command, Session, View
from emu.session.subjects import TextProgram
from emu.ui.controls import PASTE, GamePort, Keys, clipboard_text
from emu.ui.inspector import InspectorPane
from emu.ui.painting import BLACK, StatusBar, draw_picture, draw_text, picture_area
from emu.ui.pane import Pane
from emu.ui.sitting import local_front_end, sitting
from emu.ui.sound import Sound

# At three pixels a dot, or two on a small desktop, with the margins and the status bar.
_SIZES = ((900, 648), (600, 432))
_SIZE_WITH_PANE = (1280, 720)
_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS = 400, 60


def show_in_window(subject: Machine | TextProgram, options: Options) -> None:
    """Show the subject until the user leaves. The display must be open."""
    session = Session(subject, options, local_front_end(options, shows_inspector=True))
    with sitting(session):
        try:
            window = Window(session)
            while not session.over:
                session.pacer.wait_for_frame()
                window.run_frame()
        finally:
            pygame.quit()


class Window:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._keys = Keys()
        self._game_port = GamePort()
        self._pane: Pane | None = None
        self._drawn: View | None = None
        self._fullscreen = session.options.fullscreen
        self._desktop = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
        self._size = next((size for size in _SIZES if size[1] < 0.9 * self._desktop.height), _SIZES[-1])
        self._size_without_pane = self._size
        session.commands["F11"] = Command("Full screen", self._toggle_fullscreen)
        session.commands[PASTE] = Command("Paste", self._paste)
        self._sound = Sound(session.live.machine.bus) if session.live else None
        pygame.display.set_icon(_icon())
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS)
        pygame.joystick.init()
        self._follow_inspector()

    def run_frame(self) -> None:
        session = self._session
        for event in pygame.event.get():
            self._handle(event)
            if bool(session.inspector) != bool(self._pane):
                self._follow_inspector()
        if session.live:
            session.live.set_controls(self._game_port.paddles, self._game_port.next_buttons())
        session.tick()
        if self._sound:
            self._sound.play(muted=session.options.mute or session.turbo)
        view = session.view()
        if view != self._drawn or (self._pane and self._pane.needs_drawing()):
            self._draw(view)

    def _handle(self, event: pygame.event.Event) -> None:
        session = self._session
        keys = self._keys.read(event)
        if event.type == pygame.QUIT:
            session.leave()
        elif event.type == pygame.DROPFILE:
            session.open(Path(event.file))
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._lay_out()
        elif event.type == pygame.MOUSEBUTTONDOWN and self._bar.area.collidepoint(event.pos):
            if event.button == pygame.BUTTON_LEFT and (key := self._bar.key_at(event.pos)):
                session.key(key)
        elif session.paused or not (self._pane and self._pane.handle(event)):
            self._game_port.read(event, self._picture)
            for key, repeated in keys:
                session.key(key, repeated)

    def _draw(self, view: View) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        if self._drawn is None or view.title != self._drawn.title:
            pygame.display.set_caption(view.title)
        surface.fill(BLACK)
        draw_picture(surface, self._picture, view.frame, view.colour, view.flash)
        if self._pane:
            self._pane.draw(surface)
        self._bar.draw(surface, view)
        pygame.display.flip()
        self._drawn = view

    def _open(self) -> None:
        with warnings.catch_warnings(action="ignore"):  # pygame-ce warns if the desktop chooses another size
            if self._fullscreen:
                pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
            elif pygame.display.set_mode(self._size, pygame.RESIZABLE).get_size() != self._size:
                pygame.display.set_mode(self._size, pygame.RESIZABLE)  # the first only left the full screen
        self._lay_out()

    def _lay_out(self) -> None:
        whole = pygame.Rect((0, 0), pygame.display.get_window_size())
        if not self._fullscreen:
            self._size = whole.size
        self._bar = StatusBar(whole)
        room = pygame.Rect(0, 0, whole.width, max(1, self._bar.area.top))
        self._picture = self._pane.lay_out(room) if self._pane else picture_area(room)
        self._drawn = None

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        self._open()

    def _follow_inspector(self) -> None:
        """Make room for the session's inspector, or give the room back."""
        session = self._session
        if not (session.live and session.inspector):
            self._pane, self._size = None, self._size_without_pane
        else:
            self._pane = InspectorPane(session.live.machine, session.inspector)
            self._size_without_pane = self._size
            roomy = pygame.Rect((0, 0), self._size).union(pygame.Rect((0, 0), _SIZE_WITH_PANE))
            self._size = roomy.clip(self._desktop).size
        session.save_slide = self._pane.save_slide if self._pane else None
        self._open()

    def _paste(self) -> None:
        if text := clipboard_text():
            self._session.paste(text)
        else:
            self._session.tell("The clipboard holds no text.")


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64))
    draw_text(icon, "][", (4, 14), 5, (64, 255, 96))
    return icon
