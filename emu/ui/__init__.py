"""The front ends: a window, or the terminal where there is no display."""

import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

from emu.errors import InputError
from emu.inspector.panel import Bar, Panel
from emu.machine import Machine
from emu.session.front_end import FrontEnd
from emu.session.options import Options
from emu.session.session import Session
from emu.session.subjects import TextProgram
from emu.ui.quiet import standard_error_shut

__all__ = [
    "Bar",
    "NoScreenError",
    "Options",
    "Panel",
    "TextProgram",
    "display",
    "has_terminal",
    "import_pygame",
    "open_display",
    "show",
    "show_session",
]


class NoScreenError(InputError):
    """There is no display for a window, and no terminal to use instead."""


def show(subject: Machine | TextProgram, options: Options | None = None) -> None:
    """Put a machine in front of the user, and return when they leave."""
    options = options or Options()
    show_session(partial(Session, subject, options), options)


def show_session(begin: Callable[[FrontEnd], Session], options: Options) -> None:
    """Choose a front end, `begin` a session for it, and show that until the user leaves."""
    from emu.ui.sitting import local_session, sitting

    with display(wanted=not options.terminal) as in_window:
        session = local_session(begin, options, in_window)
        if in_window:
            from emu.ui.window import show_in_window as show_there
        elif has_terminal():
            from emu.ui.terminal import show_in_terminal as show_there
        elif options.terminal:
            raise NoScreenError("--terminal needs a terminal for both input and output")
        else:
            raise NoScreenError("there is no display for a window, and no terminal to use instead")
        with sitting(session):
            show_there(session)


def has_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def display(wanted: bool) -> Iterator[bool]:
    """Open the display if it is wanted, say whether there is one, and shut it afterwards."""
    if not (wanted and open_display()):
        yield False
        return
    import pygame

    try:
        yield True
    finally:
        pygame.quit()


def import_pygame() -> None:
    """Load pygame without its greeting, which would go to standard output. Later imports are silent."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with warnings.catch_warnings(action="ignore"):  # pygame imports the deprecated pkg_resources
        import_module("pygame")


def open_display() -> bool:
    """Start pygame's display, if there is one that the user could see."""
    chosen = os.environ.get("SDL_VIDEODRIVER")
    if not chosen and not _has_desktop():
        return False
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the window
    os.environ.setdefault("SDL_VIDEO_CENTERED", "1")  # or a window that grows runs off the desktop
    import_pygame()
    import pygame

    try:
        with standard_error_shut():  # when DISPLAY is stale, SDL tries Wayland, which complains
            pygame.display.init()
    except pygame.error:
        return False
    if pygame.display.get_driver() == "x11":  # where OpenGL may be software, at 13 ms a frame
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    return bool(chosen) or pygame.display.get_driver() not in ("dummy", "offscreen")


def _has_desktop() -> bool:
    if os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return True
    return sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
