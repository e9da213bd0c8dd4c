"""The keyboard: a one-key latch, and a script of keys that wait their turn."""

from collections.abc import Iterator
from contextlib import contextmanager

from emu.errors import InputError

STROBE = 0x80
RETURN = 0x0D
CTRL_C = 0x03


def key_codes(text: str, lower_case: bool = False) -> bytes:
    """Return the keys that type `text`. A newline is Return, and letters are raised unless `lower_case`."""
    if not text.isascii():
        stranger = next(character for character in text if not character.isascii())
        raise InputError(f"the Apple's keyboard has no key for {stranger!r}")
    keys = text.replace("\r\n", "\r").replace("\n", "\r").encode("ascii")
    return keys if lower_case else keys.upper()


class Keyboard:
    def __init__(self) -> None:
        self.latch = 0  # the last key, plus STROBE until the program takes it
        self.script = b""
        self.typed = 0  # how much of the script has gone down
        self.polls = 0  # lets a front end see that a program looks at a key and leaves it

    @property
    def has_key(self) -> bool:
        """Whether the program would get a key if it asked now."""
        return self.latch >= STROBE or self.typed < len(self.script)

    def press(self, code: int) -> None:
        self.latch = code | STROBE

    def queue(self, codes: bytes) -> None:
        self.script = self.script[self.typed :] + codes
        self.typed = 0

    @contextmanager
    def borrowed(self, codes: bytes) -> Iterator[None]:
        """Set the user's script aside for a while, and queue other keys in its place."""
        users_keys = self.script, self.typed
        self.script, self.typed = codes, 0
        self.clear_strobe()
        try:
            yield
        finally:
            self.script, self.typed = users_keys

    def poll(self) -> int:
        """Read the keyboard as the program does, which brings down a scripted key if none is waiting."""
        self.polls += 1
        if self.latch < STROBE and self.typed < len(self.script):
            self.press(self.script[self.typed])
            self.typed += 1
        return self.latch

    def clear_strobe(self) -> None:
        self.latch &= ~STROBE
