"""Turns pygame's events into keys, and into the positions of the paddles and buttons."""

import sys
from contextlib import suppress
from string import ascii_lowercase

import pygame

from emu.session.dialogs import BACKSPACE, ESCAPE, NAMED_KEYS, RETURN

PASTE = "Ctrl-V"

_KEYS = {
    pygame.K_RETURN: RETURN,
    pygame.K_KP_ENTER: RETURN,
    pygame.K_ESCAPE: ESCAPE,
    pygame.K_BACKSPACE: BACKSPACE,
    pygame.K_DELETE: BACKSPACE,
    pygame.K_TAB: "\t",
    pygame.K_LEFT: NAMED_KEYS["left"],
    pygame.K_RIGHT: NAMED_KEYS["right"],
    pygame.K_UP: NAMED_KEYS["up"],
    pygame.K_DOWN: NAMED_KEYS["down"],
} | {pygame.K_F1 + number: f"F{number + 1}" for number in range(12)}
_MOUSE_BUTTONS = {pygame.BUTTON_LEFT: 0, pygame.BUTTON_RIGHT: 1, pygame.BUTTON_MIDDLE: 2}
_SHORTEST_PRESS_FRAMES = 8  # a tap on a touchpad is over before a BASIC loop can look


class Keys:
    """Printing keys come as text, so that every layout works. The rest come as key codes."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        self._last = 0
        self._repeating = False

    def read(self, event: pygame.event.Event, in_latin: bool) -> list[tuple[str, bool]]:
        """Return the keys that an event types, each with whether it is a repeat of one held down.

        With `in_latin`, a letter of another alphabet is the one in the same place on QWERTY.
        """
        if event.type == pygame.TEXTINPUT:
            foreign = in_latin and not event.text.isascii() and pygame.K_a <= self._last <= pygame.K_z
            return [
                (character, self._repeating) for character in (chr(self._last) if foreign else event.text)
            ]
        if event.type == pygame.KEYUP:
            self._held.discard(latin_key(event))
            self._repeating = False
        if event.type != pygame.KEYDOWN:
            return []
        self._last = latin_key(event)
        self._repeating = self._last in self._held
        self._held.add(self._last)
        key = _key_without_text(self._last, event.mod)
        return [(key, self._repeating)] if key else []


def latin_key(event: pygame.event.Event) -> int:
    """Return an event's key. On a layout with other letters, it is the one in the same place on QWERTY."""
    place = getattr(event, "scancode", 0) - pygame.KSCAN_A
    is_latin = pygame.K_a <= event.key <= pygame.K_z
    return pygame.K_a + place if 0 <= place < len(ascii_lowercase) and not is_latin else int(event.key)


def _key_without_text(key: int, modifiers: int) -> str | None:
    if (key == pygame.K_INSERT and modifiers & pygame.KMOD_SHIFT) or (
        key == pygame.K_v and modifiers & pygame.KMOD_GUI
    ):
        return PASTE
    # Windows reports AltGr as Ctrl and Alt.
    if modifiers & pygame.KMOD_CTRL and not modifiers & pygame.KMOD_ALT and pygame.K_a <= key <= pygame.K_z:
        return chr(key - pygame.K_a + 1)
    return None if modifiers & pygame.KMOD_ALT else _KEYS.get(key)


class GamePort:
    """Two paddles and three buttons, which follow the mouse over the picture, or a joystick."""

    def __init__(self) -> None:
        self.paddles = [127, 127]
        self._down = [False] * 3
        self._frames_to_hold = [0] * 3
        self._joysticks: list[pygame.joystick.JoystickType] = []  # one sends events only while it is kept

    def read(self, event: pygame.event.Event, picture: pygame.Rect) -> None:
        if event.type == pygame.MOUSEMOTION:
            x, y = event.pos
            self.paddles = [
                _paddle((x - picture.left) / picture.width),
                _paddle((y - picture.top) / picture.height),
            ]
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) and event.button in _MOUSE_BUTTONS:
            self._set_button(_MOUSE_BUTTONS[event.button], event.type == pygame.MOUSEBUTTONDOWN)
        elif event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # unplugged already, or not ours to read
                self._joysticks.append(pygame.joystick.Joystick(event.device_index))
        elif event.type == pygame.JOYAXISMOTION and event.axis < len(self.paddles):
            self.paddles[event.axis] = _paddle((event.value + 1) / 2)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button < len(self._down):
            self._set_button(event.button, event.type == pygame.JOYBUTTONDOWN)

    def next_buttons(self) -> list[bool]:
        """Return which buttons are down in the coming frame."""
        self._frames_to_hold = [max(0, frames - 1) for frames in self._frames_to_hold]
        return [down or frames > 0 for down, frames in zip(self._down, self._frames_to_hold, strict=True)]

    def _set_button(self, button: int, down: bool) -> None:
        self._down[button] = down
        if down:
            self._frames_to_hold[button] = _SHORTEST_PRESS_FRAMES


def _paddle(fraction: float) -> int:
    return max(0, min(255, int(fraction * 256)))


def clipboard_text() -> str:
    try:
        if hasattr(pygame.scrap, "get_text"):  # pygame-ce
            return str(pygame.scrap.get_text())
        pygame.scrap.init()
        data = pygame.scrap.get("text/plain;charset=utf-8") or pygame.scrap.get(pygame.SCRAP_TEXT) or b""
    except (pygame.error, NotImplementedError):
        return ""
    # Whatever is asked for, pygame hands over Windows' own form of text.
    return data.decode("utf-16-le" if sys.platform == "win32" else "utf-8", "replace").partition("\0")[0]
