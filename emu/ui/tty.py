"""The terminal as a device: taking it over, giving it back, and reading its keys."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from io import StringIO
from typing import NamedTuple

from blessed import Terminal

from emu.session.dialogs import BACKSPACE, CTRL_Q, NAMED_KEYS, RETURN

# blessed turns on bracketed paste only after a question that some terminals never answer.
_MARK_PASTES, _UNMARK_PASTES = "\x1b[?2004h", "\x1b[?2004l"
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"

_BY_NAME = {"KEY_ENTER": RETURN, "KEY_BACKSPACE": BACKSPACE, "KEY_DELETE": BACKSPACE}
_BY_NAME |= {f"KEY_{name.upper()}": key for name, key in NAMED_KEYS.items()}
_BY_NAME |= {f"KEY_F{number}": f"F{number}" for number in range(1, 13)}
_BY_SEQUENCE = {"\r\n": RETURN, "\x1c": CTRL_Q}  # Ctrl-\ quits too, since some editors keep Ctrl-Q
_BY_SEQUENCE |= {
    f"\x1b[[{letter}": f"F{number}" for number, letter in enumerate("ABCDE", 1)
}  # Linux's console
_BY_SEQUENCE |= {f"\x1b[1{number}~": f"F{number}" for number in range(1, 5)}  # PuTTY
# blessed would read Esc and then I as Alt-I, and the rest of an unknown sequence as typing.
_ONE_KEY = re.compile(r"\x1b\[\[?[0-9;]*[@-~]|\x1bO[A-Z]|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[?[0-9;]*|O)?\Z")


@cache
def codes() -> Terminal:
    """Return the source of escape codes. They are xterm's, which today's terminals all obey."""
    hidden = os.environ.pop("NO_COLOR", None)  # blessed would then not even move the cursor
    terminal = Terminal("xterm-256color", StringIO(), force_styling=True)
    if hidden is not None:
        os.environ["NO_COLOR"] = hidden
    return terminal


def styled(words: str, style: str) -> str:
    """Return words in a style that blessed knows by name, such as "dim" or "bold_green"."""
    return f"{getattr(codes(), style)}{words}{codes().normal}"


class Pasted(NamedTuple):
    text: str


class KeyDecoder:
    """It splits what a terminal sends into pasted text and keys, as `Session.key` takes them."""

    def __init__(self) -> None:
        self._held_back = ""

    def keys(self, received: str) -> list[str | Pasted]:
        """Return the keys that are complete. Call it every frame: an Esc waits one, as more may follow."""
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
    return list(filter(None, map(_key, _ONE_KEY.findall(text))))


@cache
def _key(sequence: str) -> str:
    """Return the key that a sequence stands for, or nothing if the Apple has no use for it."""
    codes().ungetch(sequence)
    name = codes().inkey(timeout=0, esc_delay=0).name or ""
    codes().flushinp()
    return _BY_SEQUENCE.get(sequence) or _BY_NAME.get(name, sequence if len(sequence) == 1 else "")


def write(text: str) -> None:
    sys.stdout.buffer.write(text.encode(sys.stdout.encoding, "replace"))
    sys.stdout.buffer.flush()


class _Device(Terminal):
    """The real terminal. It is not styled, so blessed asks it no questions and starts at once."""

    def __init__(self) -> None:
        super().__init__(force_styling=None)
        self._keyboard_decoder.errors = "replace"

    def typed(self) -> str:
        received = ""
        while self.kbhit(timeout=0):
            received += self.getch()
        return received


@contextmanager
def whole_terminal() -> Iterator[Callable[[], str]]:
    """Take over the terminal, and give a function that returns what has been typed without waiting.

    That function raises EOFError at a hangup.
    """
    sys.stdout.flush()
    device, code, undo = _Device(), codes(), ExitStack()
    try:
        undo.enter_context(device.raw())
        undo.callback(device.flushinp)  # or the shell would be given keys that were meant for the Apple
        undo.callback(write, code.normal + _UNMARK_PASTES + code.enable_line_wrap)
        undo.callback(write, code.normal_cursor + code.exit_fullscreen)
        write(code.enter_fullscreen + code.hide_cursor + code.disable_line_wrap + _MARK_PASTES)
        yield device.typed
    finally:
        with suppress(
            Exception
        ):  # a terminal that is gone cannot be given back, and each system says so its way
            undo.close()
