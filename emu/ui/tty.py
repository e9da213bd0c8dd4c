"""The terminal as a device: taking it over, giving it back, and reading its keys."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from emu.session.dialogs import BACKSPACE, RETURN
from emu.session.session import NAMED_KEYS

# The other screen, no cursor, no wrapping and marks round what is pasted; and the reverse.
_TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_GIVE_BACK = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"

_ARROWS = dict(zip("ABCD", (NAMED_KEYS[name] for name in ("up", "down", "right", "left")), strict=True))
_KEYS = {"\x7f": BACKSPACE, "\x1b[3~": BACKSPACE, "\n": RETURN, "\r\n": RETURN}
_KEYS["\x1c"] = "\x11"  # Ctrl-\ quits too, since some editors' terminals keep Ctrl-Q for themselves
_KEYS |= {f"\x1b{lead}{letter}": key for letter, key in _ARROWS.items() for lead in "[O"}
_KEYS |= {f"\x1bO{letter}": f"F{number}" for number, letter in enumerate("PQRS", 1)}
_KEYS |= {f"\x1b[[{letter}": f"F{number}" for number, letter in enumerate("ABCDE", 1)}  # Linux's console
_KEYS |= {
    f"\x1b[{code}~": f"F{number}"
    for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_ONE_KEY = re.compile(r"\x1b\[\[?[0-9;]*[@-~]|\x1bO[A-Z]|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[?[0-9;]*|O)?\Z")


class Pasted(NamedTuple):
    text: str


class KeyDecoder:
    """Splits what a terminal sends into pasted text and keys, as `Session.key` takes them."""

    def __init__(self) -> None:
        self._held_back = ""

    def keys(self, received: str) -> list[str | Pasted]:
        """Call it every frame. An Esc waits one frame, in case it is the start of a longer key."""
        text, self._held_back = self._held_back + received, ""
        keys: list[str | Pasted] = []
        while _PASTE_BEGINS in text:
            before, _, rest = text.partition(_PASTE_BEGINS)
            keys += _split(before)
            pasted, ended, text = rest.partition(_PASTE_ENDS)
            if not ended:
                self._held_back = _PASTE_BEGINS + rest
                return keys
            keys.append(Pasted(pasted))
        if received and (unfinished := _UNFINISHED.search(text)):
            text, self._held_back = text[: unfinished.start()], unfinished[0]
        return [*keys, *_split(text)]


def _split(text: str) -> list[str]:
    return [_KEYS.get(key, key) for key in _ONE_KEY.findall(text) if key in _KEYS or len(key) == 1]


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "replace"))
    sys.stdout.buffer.flush()


@contextmanager
def whole_terminal() -> Iterator[Callable[[], str]]:
    """Gives a function that returns what has been typed, without waiting. It raises EOFError at a hangup."""
    sys.stdout.flush()
    with _raw_keyboard() as read:
        try:
            write(_TAKE_OVER)
            yield read
        finally:
            with suppress(OSError):
                write(_GIVE_BACK)


if sys.platform == "win32":
    import ctypes
    import msvcrt

    _INPUT, _OUTPUT = -10, -11
    _RAW, _OBEY_SEQUENCES = 0x0, 0x5
    # The second of the two characters that such a key sends, and what other terminals send for it.
    _SCAN_CODES = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D", "S": "\x1b[3~"}
    _SCAN_CODES |= {";": "\x1bOP", "<": "\x1bOQ", "=": "\x1bOR", ">": "\x1bOS"}
    _SCAN_CODES |= {"D": "\x1b[21~", "\x86": "\x1b[24~"}

    @contextmanager
    def _console_mode(stream: int, mode: int) -> Iterator[None]:
        kernel, before = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = kernel.GetStdHandle(stream)
        kernel.GetConsoleMode(handle, ctypes.byref(before))
        kernel.SetConsoleMode(handle, mode)
        try:
            yield
        finally:
            kernel.SetConsoleMode(handle, before)

    @contextmanager
    def _raw_keyboard() -> Iterator[Callable[[], str]]:
        def read() -> str:
            received = ""
            while msvcrt.kbhit():
                character = msvcrt.getwch()
                received += _SCAN_CODES.get(msvcrt.getwch(), "") if character in "\0\xe0" else character
            return received

        with _console_mode(_INPUT, _RAW), _console_mode(_OUTPUT, _OBEY_SEQUENCES):
            yield read

else:
    import select
    import termios
    import tty

    @contextmanager
    def _raw_keyboard() -> Iterator[Callable[[], str]]:
        keyboard = sys.stdin.fileno()
        decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a read may end inside a character

        def read() -> str:
            if not select.select([keyboard], [], [], 0)[0]:
                return ""
            if not (received := os.read(keyboard, 1 << 16)):
                raise EOFError
            return decoder.decode(received)

        before = termios.tcgetattr(keyboard)
        try:
            tty.setraw(keyboard, termios.TCSANOW)  # at once, so that keys typed ahead are kept
            yield read
        finally:
            with suppress(termios.error):
                termios.tcsetattr(keyboard, termios.TCSAFLUSH, before)
