"""Cuts a listing's output into messages, by the statement and the string that each character came from."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from emu.applesoft.memory import INPUT_BUFFER, PROGRAM_START
from emu.engine import Status
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.templates import MORE_DIGITS, NUMBER, Value, escaped, words_of
from emu.porting.runner import ListingRun, Printing

_END_OF_RAM = 0xC000
_VISIBLE = re.compile(r"[!-~]")
_ECHO = re.compile(r"\0[^\0\n]*")  # Applesoft prints a zero before it reads each line


class Origin(Enum):
    FIXED = auto()  # a string in the statement itself, or Applesoft's own words
    NAMED = auto()  # a string from elsewhere in the program, by way of a variable
    BUILT = auto()  # a string that was typed or worked out
    NUMBER = auto()
    ECHO = auto()


class Message(NamedTuple):
    """What one statement prints on one row."""

    line: int
    template: str
    values: tuple[Value, ...]
    start: int  # in the listing's text
    end: int
    printing: Printing
    runs_on: bool  # a digit comes right after it
    named: tuple[str, ...]  # those of its words that came by way of a variable
    is_echo: bool
    is_drawn: bool  # letter by letter
    is_question: bool = False  # it is the last before a key is read

    @property
    def key(self) -> tuple[int, str]:
        return self.line, self.template


class _Piece(NamedTuple):
    start: int
    end: int
    origin: Origin
    printing: Printing


def messages_of(run: ListingRun) -> list[Message]:
    """List the messages of a run, without the error or BREAK that may end it."""
    text = run.text.removesuffix(run.ending)
    groups: list[list[_Piece]] = []
    offset = 0
    for printing in (each for each in run.printings if not is_unfinished(each, run)):
        for piece in _pieces(printing, offset, run.program_end):
            if piece.start >= len(text):
                break
            if groups and _goes_on(groups[-1][-1], piece, text):
                groups[-1].append(piece)
            else:
                groups.append([piece])
        offset += len(printing.text)
    vocabulary = set(words_of(escaped(run.strings))) - set(words_of(escaped(run.script.keys)))
    messages = [_message(group, text, vocabulary) for group in groups]
    questions = [then.is_echo or then.printing.keys > one.printing.keys for one, then in pairwise(messages)]
    return [
        message._replace(is_question=is_question and not message.is_echo)
        for message, is_question in zip(messages, [*questions, run.stop is Status.WAITING], strict=False)
    ]


def is_unfinished(printing: Printing, run: ListingRun) -> bool:
    """Say whether a PRINT failed half way. A port that works out whole rows has nothing to show for it."""
    has_failed = run.error is not None and run.error.message != "?SYNTAX ERROR"
    return has_failed and printing.step == len(run.trail) - 1 and printing.site.verb != "INPUT"


def _pieces(printing: Printing, offset: int, program_end: int) -> Iterator[_Piece]:
    """Yield each string and number that a statement printed, with where it came from."""
    output, sources = printing.output, printing.sources
    echoed = {
        at for echo in _ECHO.finditer(output) if not sources[echo.start()] for at in range(*echo.span())
    }
    sent = (found.start() for found in _VISIBLE.finditer(output))
    shown = (found.start() for found in _VISIBLE.finditer(printing.text))

    def string(places: tuple[int, int]) -> tuple[Origin, int, int]:
        at, source = places[0], sources[places[0]]
        if not source or source >= _END_OF_RAM:
            origin = Origin.ECHO if at in echoed else Origin.FIXED
        elif source < INPUT_BUFFER:
            origin = Origin.NUMBER
        elif PROGRAM_START <= source < program_end:
            origin = Origin.FIXED if source in printing.site.span else Origin.NAMED
        else:
            origin = Origin.BUILT
        return origin, source and source - at, printing.text.count("\n", 0, places[1])

    for (origin, _, _), group in groupby(zip(sent, shown, strict=False), string):
        places = [offset + place for _, place in group]
        yield _Piece(places[0], places[-1] + 1, origin, printing)


def _goes_on(last: _Piece, piece: _Piece, text: str) -> bool:
    """Say whether a piece of output belongs to the same message as the piece before it."""
    if "\n" in text[last.end : piece.start] or Origin.ECHO in (last.origin, piece.origin):
        return False
    seam = text[last.end - 1 : last.end + 1] if last.end == piece.start else ""
    is_mark = piece.printing.site.verb == "INPUT" and text[piece.start : piece.end] == "?"
    if last.printing is piece.printing or is_mark or Heuristic.JOIN_WORD(seam.isalpha()):
        return True
    return Heuristic.JOIN_MARKS(last.printing.site is piece.printing.site and not re.search(r"\d|^$", seam))


def _message(pieces: list[_Piece], text: str, vocabulary: set[str]) -> Message:
    first, last = pieces[0], pieces[-1]
    holes, named = _holes(pieces, text, vocabulary)
    template, position = "", first.start
    for number, (start, end) in enumerate(holes, 1):
        template, position = f"{template}{escaped(text[position:start])}{{{number}}}", end
    statements = {id(piece.printing): piece.printing.site for piece in pieces}
    return Message(
        first.printing.site.line,
        " ".join((template + escaped(text[position : last.end])).split()),
        tuple(Value(text[start:end], start, _digit_at(text, end)) for start, end in holes),
        first.start,
        last.end,
        first.printing,
        bool(_digit_at(text, last.end)),
        tuple(named),
        first.origin is Origin.ECHO,
        len(statements) > len(set(statements.values())),
    )


def _holes(pieces: list[_Piece], text: str, vocabulary: set[str]) -> tuple[list[tuple[int, int]], list[str]]:
    """Find where a message has values, and which of its words came by way of a variable."""
    holes: list[tuple[int, int]] = []
    named: list[str] = []
    for start, end, origin, _ in pieces:
        words = words_of(escaped(text[start:end]))
        is_sentence = words and len(words[0]) > 1 and vocabulary >= set(words)
        if origin is Origin.NAMED:
            named += words
        elif Heuristic.JOINED_SENTENCE(origin is Origin.BUILT and is_sentence):
            named += words
            holes += [found.span() for found in NUMBER.finditer(text, start, end)]
        elif origin is not Origin.FIXED:
            holes.append((start, end))
    return holes, named


def _digit_at(text: str, position: int) -> str:
    return found[0] if (found := MORE_DIGITS.match(text, position)) else ""
