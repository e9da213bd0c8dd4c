"""Checks that rows which make a picture keep their shape, since elsewhere spacing does not count."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from emu.porting.compare.alignment import Pair
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message
from emu.porting.compare.templates import filled, squeezed, words_of

_COLUMNS_OF_A_CURVE = 3  # a message that starts its row in so many different columns is being plotted


class Distortion(NamedTuple):
    pair: Pair  # the first of the row that shows it
    is_stretched: bool  # all is still in order and in line, but spaced otherwise


class _Row(NamedTuple):
    messages: list[Message]
    pairs: list[Pair]


def distortions(pairs: Sequence[Pair], listing: str, port: str) -> Iterator[Distortion]:
    """Find the pictures that the port has changed, other than by moving them sideways."""
    shown = [(pair.message, pair) for pair in pairs if pair.message]
    rows, columns = [], defaultdict(set)
    for start, group in groupby(shown, lambda each: _row_start(listing, each[0].start)):
        messages, row_pairs = map(list, zip(*group, strict=True))
        rows.append(_Row(messages, row_pairs))
        columns[messages[0].key].add(messages[0].start - start)

    def is_drawn(row: _Row) -> bool:
        ours = listing[row.messages[0].start : row.messages[-1].end]
        if len(squeezed(ours)) != len(squeezed(port[row.pairs[0].start : row.pairs[-1].end])):
            return False
        if any(message.is_question or message.is_echo for message in row.messages):
            return False
        is_plotted = len(columns[row.messages[0].key]) >= _COLUMNS_OF_A_CURVE
        return Heuristic.MARKS(all(map(_is_a_mark, row.messages))) or Heuristic.PLOTTED(is_plotted)

    after_questions = {one.end for message, one in shown if message.is_question}
    for is_picture, picture in groupby(rows, is_drawn):
        if is_picture and len(drawn := list(picture)) > 1:
            first = drawn[0].pairs[0].start
            is_joined = len(port[:first].rstrip(" ")) in after_questions
            yield from _compare(drawn[Heuristic.LATE_FIRST_ROW(is_joined) :], listing, port)


def _is_a_mark(message: Message) -> bool:
    words = words_of(filled(message.template, message.values))
    is_wordless = message.is_drawn or all(len(set(word)) == 1 for word in words)
    return is_wordless and not any(value.is_number for value in message.values)


def _compare(rows: list[_Row], listing: str, port: str) -> Iterator[Distortion]:
    places: set[tuple[int, int]] = set()  # the columns of a mark on each side
    stretched, last_row = None, -1
    for row in rows:
        start, end = row.pairs[0].start, row.pairs[-1].end
        ours = _columns(listing, row.messages[0].start, row.messages[-1].end)
        places.update(zip(ours, _columns(port, start, end), strict=False))
        is_in_order = all(one[0] < other[0] and one[1] < other[1] for one, other in pairwise(sorted(places)))
        if not is_in_order or "\n" in port[start:end] or _row_start(port, start) == last_row:
            yield Distortion(row.pairs[0], is_stretched=False)
            return
        last_row = _row_start(port, start)
        if len({one - other for one, other in places}) > 1:
            stretched = stretched or row.pairs[0]
    if stretched:
        yield Distortion(stretched, is_stretched=True)


def _row_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def _columns(text: str, start: int, end: int) -> list[int]:
    margin = text[_row_start(text, start) : start]
    row = (margin + text[start:end]).expandtabs()
    return [found.start() for found in re.compile(r"\S").finditer(row, len(margin.expandtabs()))]
