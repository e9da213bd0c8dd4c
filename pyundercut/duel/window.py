"""The duel's window: pygame's events in, frames out."""

from time import perf_counter

import pygame

from emu.ui.controls import latin_key
from pyundercut.duel import drawings
from pyundercut.duel.canvas import Canvas, to_surface
from pyundercut.duel.effects import LIFETIME
from pyundercut.duel.fight import Phase
from pyundercut.duel.fight_view import draw_fight
from pyundercut.duel.menu_view import draw_menu
from pyundercut.duel.mouse import Mouse
from pyundercut.duel.sitting import Sitting
from pyundercut.duel.theme import HEIGHT, PLAYER, WIDTH
from pyundercut.duel.tones import Tones

BRISK_FRAME_SECONDS, CALM_FRAME_SECONDS = 1 / 60, 1 / 20


def show_in_window(sitting: Sitting, fullscreen: bool, muted: bool) -> None:
    """Show the duel until the player leaves. The display must be open."""
    window = Window(sitting, fullscreen, muted)
    while not sitting.finished:
        began = perf_counter()
        window.draw(began)
        # Input ends the wait, so that it is timed as it comes and not at the next frame.
        wait = began + window.frame_seconds(began) - perf_counter()
        first = pygame.event.wait(max(round(1000 * wait), 1))
        window.handle([first, *pygame.event.get()], perf_counter())


class Window:
    def __init__(self, sitting: Sitting, fullscreen: bool, muted: bool) -> None:
        self._sitting = sitting
        self._mouse = Mouse(sitting)
        self._tones = Tones(muted)
        self._desktop = pygame.display.get_desktop_sizes()[0]
        pygame.display.set_caption("Duel with the astronomers")
        pygame.display.set_icon(to_surface(drawings.hand(64, 2, PLAYER)))
        self._open(fullscreen)

    def handle(self, events: list[pygame.event.Event], now: float) -> None:
        sitting, mouse = self._sitting, self._mouse
        # A window that loses the focus is told first that every key is up, which is no release.
        if sitting.fight and any(event.type == pygame.WINDOWFOCUSLOST for event in events):
            sitting.fight.cancel_hold()
            mouse.cancel()
        for event in events:
            if event.type == pygame.QUIT:
                sitting.finished = True
                pygame.event.post(event)  # for the game too, if the duel was opened from its menu
            elif event.type == pygame.KEYDOWN and _key_name(event) == "q" and event.mod & pygame.KMOD_CTRL:
                sitting.finished = True
            elif event.type == pygame.KEYDOWN:
                self._press(_key_name(event), now)
            elif event.type == pygame.KEYUP:
                sitting.let_go(_key_name(event), now)
            elif event.type == pygame.MOUSEMOTION:
                mouse.move(_canvas().to_stage(event.pos))
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                mouse.press(_canvas().to_stage(event.pos), now)
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                mouse.let_go(now)
        mouse.tick(now)
        sitting.tick(now)
        self._tones.follow(sitting.fight)

    def draw(self, now: float) -> None:
        if self._sitting.fight:
            draw_fight(_canvas(), self._sitting, self._sitting.fight, self._mouse.at, now)
        else:
            draw_menu(_canvas(), self._sitting, self._mouse.at, now)
        pygame.display.flip()

    def frame_seconds(self, now: float) -> float:
        """Return how long a frame lasts. While only an emblem moves, fewer frames will do."""
        fight = self._sitting.fight
        if fight is None:
            return CALM_FRAME_SECONDS
        in_round = fight.phase in (Phase.HOLDING, Phase.ANSWERING)
        brisk = in_round or (fight.rounds and now < fight.rounds[-1].ended + LIFETIME)
        return BRISK_FRAME_SECONDS if brisk else CALM_FRAME_SECONDS

    def _press(self, key: str, now: float) -> None:
        if key == "f11":
            self._open(not self._fullscreen)
        elif key == "m":
            self._tones.muted = not self._tones.muted
        else:
            self._sitting.press(key, now)

    def _open(self, fullscreen: bool) -> None:
        self._fullscreen = fullscreen
        if fullscreen:
            pygame.display.set_mode(self._desktop, pygame.FULLSCREEN)
        else:
            room = min(0.9 * self._desktop[0] / WIDTH, 0.85 * self._desktop[1] / HEIGHT)
            scale = min(room, 1) if room < 1.5 else 0.75 * room
            pygame.display.set_mode((round(WIDTH * scale), round(HEIGHT * scale)), pygame.RESIZABLE)


def _canvas() -> Canvas:
    surface = pygame.display.get_surface()
    assert surface is not None
    return Canvas(surface)


def _key_name(event: pygame.event.Event) -> str:
    name = pygame.key.name(latin_key(event)).strip("[]")  # the keypad's keys have brackets
    return "return" if name == "enter" else name
