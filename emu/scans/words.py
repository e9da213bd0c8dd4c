"""Reads words as a person does, to find keywords that nobody meant."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from emu.applesoft.lexer import QUOTED, masked
from emu.applesoft.parser import CASSETTE_KEYWORDS
from emu.applesoft.tokens import TOKENS, WORDS
from emu.scans.source import SourceLine

# Whatever follows these is no error, so the parser's consent to one of them proves little.
TAKE_ANYTHING = ("REM", "DATA", "PRINT", "RUN", "RESUME", *CASSETTE_KEYWORDS)
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")


class Word(NamedTuple):
    start: int  # columns
    end: int
    text: str
    keyword: str  # that Applesoft finds in it


def code_text(line: SourceLine, first: int, stop: int) -> str:
    """Return the line's text with its strings masked, and only the positions from `first` to `stop`."""
    start, end = line.columns(first, stop)
    return " " * start + masked(line.text[start:end], QUOTED)


def _keywords(line: SourceLine, first: int, stop: int) -> Iterator[tuple[int, str]]:
    for position in range(first, min(stop, len(line.body))):
        if WORDS.get(line.body[position], "?")[0].isalpha() and line.text[line.start(position)].isalpha():
            yield position, line.symbol(position)


def _name_edge(line: SourceLine, position: int, direction: int) -> int:
    """Find how far letters and digits that are no keyword go on from a position, without a space."""
    while line.symbol(following := position + direction).isalnum() and line.body[following] not in WORDS:
        if line.end(min(position, following)) != line.start(max(position, following)):
            break
        position = following
    return position


def names_hiding_keywords(line: SourceLine, first: int, stop: int) -> Iterator[Word]:
    """Yield what could be a name with a keyword in it. Where spaces are left out, most of a line could."""
    names = list(_NAME.finditer(code_text(line, first, stop)))
    for position, keyword in _keywords(line, first, stop):
        start, end = line.start(position), line.end(position)
        name = next((name for name in names if name.start() <= start and end - 1 <= name.end()), None)
        if not name or name[0].upper() == keyword.rstrip("(=:#$"):
            continue
        yield Word(*name.span(), name[0], keyword)
        left, right = _name_edge(line, position, -1), _name_edge(line, position, 1)
        start, end = max(line.start(left), name.start()), min(line.end(right), name.end())
        if left < right and (start, end) != name.span() and _NAME.fullmatch(line.text, start, end):
            yield Word(start, end, line.text[start:end], keyword)


def names_running_on(line: SourceLine, first: int, stop: int) -> Iterator[Word]:
    """Yield each name whose end makes a keyword with the start of the next word, as A does with THEN."""
    for position, keyword in _keywords(line, first, stop):
        if gap := re.match(r"([A-Za-z]+) +[A-Za-z]", line.spelling(position, position + 1)):
            start, end = line.start(_name_edge(line, position, -1)), line.start(position) + len(gap[1])
            if _NAME.fullmatch(line.text, start, end) and line.text[start:end].upper() not in TOKENS:
                yield Word(start, end, line.text[start:end], keyword)


def hiding(word: Word) -> tuple[str, str]:
    """Return the cause and the fix for a name that holds a keyword."""
    return f"the name {word.text} holds the keyword {word.keyword}", "rename the variable"


def running_on(word: Word) -> tuple[str, str]:
    cause = f"Applesoft ignores spaces, so {word.text} and the next word make the keyword {word.keyword}"
    return cause, f"write ({word.text})"
