"""Defines a loaded program and the limits on its size, and enters numbered lines as if typed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from emu.applesoft.memory import MEMORY_TOP, PROGRAM_START
from emu.applesoft.tokens import CAPITALS, LAST_LINE_NUMBER, LINE_HEADER, Line, link, tokenize
from emu.errors import InputError

LONGEST_BODY = 255
ROOM = MEMORY_TOP - PROGRAM_START
LINE_OVERHEAD = LINE_HEADER + 1  # with the closing zero


class Listing(NamedTuple):
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()  # what the loader guessed or left out
    typed: tuple[str, ...] = ()  # of a text file: each line as written, joined up, in the file's order

    @property
    def image(self) -> bytes:
        """Lay the program out as it is stored in memory from $0801."""
        return link(self.lines, PROGRAM_START)


def split_number(row: str) -> tuple[int, str] | None:
    """Split a row into its line number and its text. As on the Apple, spaces do not end the number."""
    text = row.lstrip("0123456789 ")
    digits = row[: len(row) - len(text)].replace(" ", "")
    if not digits:
        return None
    return int(digits.lstrip("0")[:20] or 0), text


def typed_body(text: str) -> bytes:
    """Tokenize the text of a line, which must be ASCII but for the lister's escapes."""
    if text.isascii():
        return tokenize(text.encode().translate(CAPITALS))
    from emu.listing.escapes import tokenize_escaped

    return tokenize_escaped(text)


def type_in(typed: Sequence[str], notes: Iterable[str] = ()) -> Listing:
    """Enter lines as at the prompt: a repeated number replaces its line, and a number alone deletes it."""
    texts = dict(filter(None, map(split_number, typed)))
    for number in texts:
        check_number(number)
    lines = within_limits(Line(number, typed_body(text)) for number, text in sorted(texts.items()) if text)
    return Listing(lines, tuple(notes), tuple(typed))


def check_number(number: int) -> None:
    if number > LAST_LINE_NUMBER:
        raise InputError(f"line number {number} is too high: Applesoft's end at {LAST_LINE_NUMBER}")


def within_limits(lines: Iterable[Line]) -> tuple[Line, ...]:
    """Collect the lines, and raise InputError if they are more than an Apple can hold."""
    accepted = []
    size = 2
    for line in lines:
        check_number(line.number)
        if len(line.body) > LONGEST_BODY:
            raise InputError(
                f"line {line.number} is too long: {len(line.body)} bytes once tokenized, and over "
                f"{LONGEST_BODY} can hang Applesoft; split it in two"
            )
        size += len(line.body) + LINE_OVERHEAD
        if size > ROOM:
            raise InputError(
                f"the program does not fit in 48K: the {ROOM:,} bytes of memory run out at line {line.number}"
            )
        accepted.append(line)
    return tuple(accepted)
