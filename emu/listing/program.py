"""Defines a loaded program and the limits on its size, and enters numbered lines as if typed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from emu.applesoft.memory import MEMORY_TOP, PROGRAM_START
from emu.applesoft.tokens import CAPITALS, LAST_LINE_NUMBER, LINE_HEADER, Line, link, tokenize
from emu.errors import InputError

LONGEST_BODY = 255
ROOM = MEMORY_TOP - PROGRAM_START
LINE_OVERHEAD = LINE_HEADER + 1  # with the closing zero
END_MARK = b"\0\0"


class Listing(NamedTuple):
    lines: tuple[Line, ...]
    notes: tuple[str, ...] = ()  # what the loader guessed or left out
    typed: tuple[str, ...] = ()  # of a text file: each line as written, joined up, in the file's order
    tail: bytes = b""  # what is stored after the last line, usually machine code
    lower_case: bool = False  # whether `typed` kept its case in strings, REM and DATA
    from_disk: bool = False  # it came off a disk, and so will run under DOS

    @property
    def image(self) -> bytes:
        """Lay the program out as it is stored in memory from $0801."""
        return link(self.lines, PROGRAM_START) + self.tail


Enter = Callable[[Sequence[str], bool, bytes], Listing]  # does the job of `type_in`


def split_number(row: str) -> tuple[int, str] | None:
    """Split a row into its line number and its text. As on the Apple, spaces do not end the number."""
    text = row.lstrip("0123456789 ")
    digits = row[: len(row) - len(text)].replace(" ", "")
    if not digits:
        return None
    return int(digits.lstrip("0")[:20] or 0), text


def typed_body(text: str, lower_case: bool = False) -> bytes:
    """Tokenize the text of a line, which must be ASCII but for the lister's escapes."""
    if text.isascii() and not lower_case:
        return tokenize(text.encode().translate(CAPITALS))
    from emu.listing.escapes import tokenize_escaped

    return tokenize_escaped(text, lower_case)


def type_in(typed: Sequence[str], lower_case: bool = False, tail: bytes = b"") -> Listing:
    """Enter lines as at the prompt: a repeated number replaces its line, and a number alone deletes it."""
    texts: dict[int, str] = {}
    replaced: list[int] = []
    alone: list[int] = []
    for number, text in filter(None, map(split_number, typed)):
        if fault := number_fault(number, text):
            raise InputError(fault)
        if not text:
            alone.append(number)
        elif texts.get(number, text) not in (text, ""):
            replaced.append(number)
        texts[number] = text
    lines = (Line(number, typed_body(text, lower_case)) for number, text in sorted(texts.items()) if text)
    notes = [
        *about_lines("kept only the last version of {}", replaced),
        *about_lines("left out {}, since a number alone on its row deletes a line", alone),
    ]
    return Listing(within_limits(lines, tail), tuple(notes), tuple(typed), tail, lower_case)


def number_fault(number: int, text: str) -> str | None:
    """Say what is wrong with a line number, if anything.

    A higher number than the keyboard takes is allowed for a REM, since authors signed their programs so, and
    for a line that the lister has marked with an empty escape.
    """
    is_allowed = number <= 0xFFFF and text.upper().startswith(("REM", "⟦⟧"))
    if number <= LAST_LINE_NUMBER or is_allowed:
        return None
    return f"line number {number} is too high: the highest that Applesoft accepts is {LAST_LINE_NUMBER}"


def length_fault(line: Line) -> str | None:
    if len(line.body) <= LONGEST_BODY:
        return None
    return (
        f"line {line.number} is too long: {len(line.body)} bytes once tokenized, and over "
        f"{LONGEST_BODY} can hang Applesoft"
    )


def within_limits(lines: Iterable[Line], tail: bytes = b"") -> tuple[Line, ...]:
    """Collect the lines, and raise InputError if they are more than an Apple can hold."""
    accepted = []
    size = len(END_MARK)
    too_big = f"the program does not fit in 48K: the {ROOM:,} bytes of memory run out"
    for line in lines:
        if fault := length_fault(line):
            raise InputError(f"{fault}; split it in two")
        size += len(line.body) + LINE_OVERHEAD
        if size > ROOM:
            raise InputError(f"{too_big} at line {line.number}")
        accepted.append(line)
    if size + len(tail) > ROOM:
        raise InputError(f"{too_big} in the {len(tail):,} bytes that follow its last line")
    return tuple(accepted)


def about_lines(note: str, numbers: Iterable[int]) -> Iterator[str]:
    """Yield a note with the lines named in place of its `{}`, unless there are none."""
    if numbers := list(numbers):
        yield note.replace("{}", naming("line", numbers))


def naming(noun: str, numbers: Iterable[int], most: int = 12) -> str:
    """Name some lines or rows, as in "lines 10, 20 and 30"."""
    names = [str(number) for number in dict.fromkeys(numbers)]
    if len(names) == 1:
        return f"{noun} {names[0]}"
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f"{noun}s {', '.join(names[:-1])} and {names[-1]}" if names else f"no {noun}s"
