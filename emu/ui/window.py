"""The Apple in a pygame window."""

import warnings
from pathlib import Path

import pygame

from emu.session.dialogs import ESCAPE
from emu.session.menu import Command, Group, on_or_off
from emu.session.session import Session, View
from emu.ui.card_painting import Painted, draw_aside, draw_card
from emu.ui.controls import PASTE, GamePort, Keys, clipboard_text
from emu.ui.inspector import InspectorPane
from emu.ui.painting import BLACK, StatusBar, draw_picture, draw_text, picture_area
from emu.ui.sizes import aside_width, text_scale, window_size, window_size_with_pane
from emu.ui.sound import Sound

_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS = 400, 60
_CHOICES_A_NOTCH = 3


def show_in_window(session: Session) -> None:
    """Show the session until the user leaves. The display must be open."""
    window = Window(session)
    while not session.over:
        session.pacer.wait_for_frame()
        window.run_frame()


class Window:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._keys = Keys()
        self._game_port = GamePort()
        self._pane: InspectorPane | None = None
        self._drawn: View | None = None
        self._card: Painted | None = None
        self._aside: Painted | None = None
        self._fullscreen = session.options.fullscreen
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self._size = self._size_without_pane = window_size(self._desktop, bool(session.aside()))
        session.commands |= {
            PASTE: Command("Paste", self._paste, "Y", Group.DESKTOP),
            "F11": Command(
                "Full screen",
                self._toggle_fullscreen,
                "U",
                Group.DESKTOP,
                lambda: on_or_off(self._fullscreen),
            ),
        }
        self._sound = Sound(session.programs.live.machine.bus) if session.programs else None
        pygame.display.set_allow_screensaver(True)
        pygame.joystick.init()
        self._follow_inspector()

    def run_frame(self) -> None:
        session = self._session
        for event in pygame.event.get():
            self._handle(event)
            if bool(session.inspector) != bool(self._pane):
                self._follow_inspector()
        if session.errand:
            pygame.key.set_repeat()
            session.run_errand()
            self._keys = Keys()  # the errand took the release of the key that chose it
            self._open()
        if session.live:
            session.live.set_controls(self._game_port.paddles, self._game_port.next_buttons())
        session.tick()
        if self._sound:
            self._sound.play(muted=session.options.mute or session.turbo or session.hurrying)
        view = session.view()
        if view != self._drawn or (self._pane and self._pane.needs_drawing()):
            self._draw(view)

    def _handle(self, event: pygame.event.Event) -> None:
        session = self._session
        keys = self._keys.read(
            event, in_latin=bool(session.overlay.card and session.overlay.card.entry is None)
        )
        if event.type == pygame.QUIT:
            session.key("Ctrl-Q")
        elif event.type == pygame.DROPFILE:
            session.open(Path(event.file))
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._lay_out()
        elif event.type == pygame.MOUSEBUTTONDOWN and (key := self._key_at(event.pos)) is not None:
            if event.button == pygame.BUTTON_LEFT and key:
                session.key(key)
        elif session.paused and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEWHEEL):
            self._point_at_card(event)
        elif session.paused or not (self._pane and self._pane.handle(event)):
            self._game_port.read(event, self._picture)
            for key, repeated in keys:
                session.key(key, repeated)

    def _key_at(self, position: tuple[int, int]) -> str | None:
        """Return the key of a button on the status bar or the aside: "" between them, None elsewhere."""
        if self._bar.area.collidepoint(position):
            return self._bar.key_at(position) or ""
        aside = self._session.aside()
        if aside and self._aside and not self._session.paused and self._aside.area.collidepoint(position):
            number = self._aside.choice_at(position)
            return "" if number is None else aside.choices[number].key
        return None

    def _point_at_card(self, event: pygame.event.Event) -> None:
        session, card, painted = self._session, self._session.overlay.card, self._card
        if not (
            card and painted and self._drawn and self._drawn.card and self._drawn.card.choices == card.choices
        ):
            return  # the user has not seen this card yet
        if event.type == pygame.MOUSEWHEEL:
            session.overlay.conversation.select(
                min(max((card.selected or 0) - event.y * _CHOICES_A_NOTCH, 0), len(card.choices) - 1)
            )
            return
        number = painted.choice_at(event.pos)
        if event.type == pygame.MOUSEMOTION:
            if number is not None:
                session.overlay.conversation.select(number)
        elif event.button != pygame.BUTTON_LEFT:
            return
        elif number is not None:
            session.overlay.choose(number)
        elif painted.next_page and painted.next_page[0].collidepoint(event.pos):
            session.overlay.conversation.select(painted.next_page[1])
        elif not painted.area.collidepoint(event.pos) or (
            painted.close and painted.close.collidepoint(event.pos)
        ):
            session.key(ESCAPE)

    @property
    def _picture(self) -> pygame.Rect:
        if self._pane:
            return self._pane.picture
        return picture_area(self._room if self._aside is None else self._room_beside_aside())

    def _room_beside_aside(self) -> pygame.Rect:
        return pygame.Rect(0, 0, self._room.width - aside_width(self._room.size), self._room.height)

    def _draw(self, view: View) -> None:
        surface = pygame.display.get_surface()
        assert surface is not None
        if self._drawn is None or view.title != self._drawn.title:
            pygame.display.set_caption(view.title)
        surface.fill(BLACK)
        room, scale, self._aside = self._room, text_scale(surface.get_size()), None
        if view.aside and not self._pane:
            left = self._room_beside_aside().right
            self._aside = draw_aside(
                surface, pygame.Rect(left, 0, room.width - left, room.height), view.aside, scale
            )
        draw_picture(surface, self._picture, view.frame, view.colour, view.flash)
        if self._pane:
            self._pane.draw(surface)
        self._card = draw_card(surface, room, view.card, scale) if view.card else None
        self._bar.draw(surface, view)
        pygame.display.flip()
        self._drawn = view

    def _open(self) -> None:
        pygame.display.set_icon(_icon())
        pygame.key.set_repeat(_REPEAT_DELAY_MS, _REPEAT_INTERVAL_MS)
        with warnings.catch_warnings(action="ignore"):  # pygame-ce warns if the desktop chooses another size
            if self._fullscreen:
                pygame.display.set_mode(self._desktop, pygame.FULLSCREEN)
            elif pygame.display.set_mode(self._size, pygame.RESIZABLE).get_size() != self._size:
                pygame.display.set_mode(self._size, pygame.RESIZABLE)  # the first only left the full screen
        self._lay_out()

    def _lay_out(self) -> None:
        whole = pygame.Rect((0, 0), pygame.display.get_window_size())
        if not self._fullscreen:
            self._size = whole.size
        self._bar = StatusBar(whole, text_scale(whole.size))
        self._room = pygame.Rect(0, 0, whole.width, max(1, self._bar.area.top))
        if self._pane:
            self._pane.lay_out(self._room)
        self._drawn = None

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        self._open()

    def _follow_inspector(self) -> None:
        """Make room for the session's inspector, or give the room back."""
        session = self._session
        if session.live and session.inspector:
            self._pane = InspectorPane(session.live.machine, session.inspector)
            self._size_without_pane, self._size = self._size, window_size_with_pane(self._desktop, self._size)
        else:
            self._pane, self._size = None, self._size_without_pane
        session.save_slide = self._pane.save_slide if self._pane else None
        self._open()

    def _paste(self) -> None:
        if text := clipboard_text():
            self._session.paste(text)
        else:
            self._session.overlay.tell("There is no text on the clipboard.")


def _icon() -> pygame.Surface:
    icon = pygame.Surface((64, 64))
    draw_text(icon, "][", (4, 14), 5, (64, 255, 96))
    return icon
