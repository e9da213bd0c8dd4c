"""Matches a message's template, such as `YOU HAVE {1} POINTS`, against a port's text.

Case and spacing do not count, except that a number keeps its boundaries. A hole takes any number, so that a
wrong one is found in its place.
"""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from emu.porting.compare.heuristics import Heuristic

NUMBER = re.compile(
    r"(?:(?<![\w-])-)?(?:\d+(?:\.\d+)?|(?<![^\W\d]|\.)\.\d+)(?:E[-+]?\d{1,3}(?!\d))?", re.I | re.A
)
_ANY_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:E[-+]?\d{1,3}(?!\d))?", re.I | re.A)
_GROUPED_NUMBER = re.compile(r"-?\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)", re.A)
MORE_DIGITS = re.compile(r"\.?\d", re.A)
_SPACE = re.compile(r"\s*")
_PART = re.compile(r"\{(\d{1,4})\}|((?:\{\{|\}\}|(?!\{\d{1,4}\}).)+)", re.DOTALL)
_DIGITS_PRINTED, _HALF_A_DIGIT = 9, 0.5


class Value(NamedTuple):
    """What the listing printed in a hole: a number, or a string that it was given or has built."""

    text: str
    start: int = 0  # in the listing's text
    follower: str = ""  # the first digit of a number that is printed right after it

    @property
    def is_number(self) -> bool:
        return bool(_ANY_NUMBER.fullmatch(self.text))

    def agrees(self, found: str, slack: float = _HALF_A_DIGIT) -> bool:
        """Say whether the port's text is the same, to within so many units of Applesoft's last digit."""
        if squeezed(found) == squeezed(self.text):
            return True
        if not (self.is_number and _ANY_NUMBER.fullmatch(found := found.replace(",", ""))):
            return False
        ours, theirs = Decimal(self.text), Decimal(found)
        unit = Decimal(1).scaleb(ours.adjusted() + 1 - _DIGITS_PRINTED) if ours else 0
        return abs(ours - theirs) <= unit * Decimal(slack)

    def is_within(self, found: str, relative: float, absolute: float) -> bool:
        if not (self.is_number and _ANY_NUMBER.fullmatch(found := found.replace(",", ""))):
            return False
        allowed = max(Decimal(str(relative)) * abs(Decimal(self.text)), Decimal(str(absolute)))
        return abs(Decimal(self.text) - Decimal(found)) <= allowed

    def read(self, text: str, position: int) -> int | None:
        """Find the end of what the port prints for it at a position. Any number will do for a number."""
        if not self.is_number:
            return _read_words(self.text, text, position, bool(self.follower))
        if self.follower and text.startswith(self.text + self.follower, position):
            return position + len(self.text)
        if (found := _GROUPED_NUMBER.match(text, position)) and self.agrees(found[0]):
            return found.end()
        return found.end() if (found := _ANY_NUMBER.match(text, position)) else None


Found = dict[int, tuple[int, int]]  # where the port's text for each hole starts and ends


def squeezed(text: str) -> str:
    return "".join(text.split()).upper()


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


@lru_cache(maxsize=4096)
def parts(template: str) -> tuple[str | int, ...]:
    """Split a template into its words and the indexes of its holes."""
    return tuple(
        int(hole) - 1 if hole else words.replace("{{", "{").replace("}}", "}")
        for hole, words in _PART.findall(template)
    )


def filled(template: str, values: Sequence[Value]) -> str:
    return "".join(each if isinstance(each, str) else f" {values[each].text} " for each in parts(template))


@lru_cache(maxsize=4096)
def words_of(template: str) -> tuple[str, ...]:
    fixed = " ".join(each for each in parts(template) if isinstance(each, str))
    return tuple(re.findall(r"[^\W\d_]+", fixed.upper().replace("'", "")))


def holes(template: str) -> list[int]:
    return sorted(part for part in parts(template) if isinstance(part, int))


def numerals(template: str) -> Counter[float]:
    """Count the numbers that are written out in a template."""
    fixed = (part for part in parts(template) if isinstance(part, str))
    return Counter(abs(float(number)) for words in fixed for number in NUMBER.findall(words))


def is_same(one: str, other: str) -> bool:
    return one == other or (squeezed(one) == squeezed(other) and numerals(one) == numerals(other))


def skip_space(text: str, position: int) -> int:
    return _SPACE.match(text, position).end()  # type: ignore[union-attr]


def match(
    template: str, values: Sequence[Value], runs_on: bool, text: str, position: int
) -> tuple[int, Found] | None:
    """Return where the template ends, if the text goes on with it. `runs_on` if a digit may come next."""
    found: Found = {}
    pieces = parts(template)
    for number, piece in enumerate(pieces, 1):
        if isinstance(piece, int):
            start = skip_space(text, position)
            if (end := values[piece].read(text, start)) is None:
                return None
            found[piece] = start, end
        elif (end := _read_words(piece, text, position, runs_on or number < len(pieces))) is None:
            return None
        position = end
    return position, found


def template_for(
    template: str, values: Sequence[Value], text: str, start: int, end: int
) -> tuple[str, Found]:
    """Make a template of the port's words for a message, by finding the message's values among them."""
    wanted: list[tuple[int | None, Value]] = []  # the numbers in its words are looked for too, to keep order
    for piece in parts(template):
        if isinstance(piece, int):
            wanted.append((piece, values[piece]))
        else:
            wanted += [(None, Value(number)) for number in NUMBER.findall(piece)]
    spans = _locate([value for _, value in wanted], text[:end], start)
    found = {hole: span for (hole, _), span in zip(wanted, spans, strict=True) if span and hole is not None}
    words, position = "", start
    for hole, (first, last) in found.items():
        words, position = f"{words}{escaped(text[position:first])}{{{hole + 1}}}", last
    return " ".join((words + escaped(text[position:end])).split()), found


def _locate(values: list[Value], text: str, start: int) -> list[tuple[int, int] | None]:
    """Find values in order. A number that is not there is paired with any other that is in its place."""
    spans: list[tuple[int, int] | None] = []
    position = start
    for value in values:
        if value.is_number:
            places = [position, *(found.start() for found in NUMBER.finditer(text, position))]
            if Heuristic.MARK_AGAINST_WORD(not value.text[0].isdigit()):
                marks = re.compile(rf"(?<![\d-]){re.escape(value.text[0])}").finditer(text, position)
                places += [found.start() for found in marks]
        else:
            places = [at for at in range(position, len(text)) if not text[at].isspace()]
            if Heuristic.WHOLE_WORD():
                size = len(value.text)
                places.sort(key=lambda at: text[at - 1 : at].isalpha() or text[at + size :][:1].isalpha())
        ends = ((at, value.read(text, at)) for at in places)
        spans.append(next(((at, end) for at, end in ends if end and value.agrees(text[at:end])), None))
        position = spans[-1][1] if spans[-1] else position
    position = start
    for index, value in enumerate(values):
        if Heuristic.NUMBER_IN_PLACE(not spans[index] and value.is_number):
            limit = next((span[0] for span in spans[index:] if span), len(text))
            spans[index] = found.span() if (found := NUMBER.search(text, position, limit)) else None
        position = span[1] if (span := spans[index]) else position
    return spans


def _read_words(words: str, text: str, position: int, runs_on: bool) -> int | None:
    if not (found := _pattern(words).match(text, position)):
        return None
    is_cut = words.rstrip()[-1:].isdigit() and MORE_DIGITS.match(text, found.end())
    return None if is_cut and (not runs_on or words.endswith(" ")) else found.end()


@lru_cache(maxsize=4096)
def _pattern(words: str) -> re.Pattern[str]:
    pieces = re.findall(r"\d+(?:\.\d+)?|\S", words)
    gaps = [
        r"\s+" if before[-1:].isdigit() and piece[0].isdigit() else r"\s*"
        for before, piece in zip(["", *pieces], pieces, strict=False)
    ]
    return re.compile("".join(gap + re.escape(piece) for gap, piece in zip(gaps, pieces, strict=True)), re.I)
