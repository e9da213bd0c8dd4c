"""Cuts out the rows that lead up to a difference."""

import re
from typing import NamedTuple

_ROWS_BEFORE = 3
_REACH = 2000  # characters, either way
_BLANK_ROWS = re.compile(r"[^\S\n]*\n\s*(?=\S)")


class Excerpt(NamedTuple):
    rows: tuple[str, ...]
    column: int  # of the difference, in the last row


def excerpt(text: str, position: int) -> Excerpt:
    """At the end of a row, the difference is taken to be at the start of the next."""
    if blank := _BLANK_ROWS.match(text, position):
        position = blank.end()
    *before, head = text[max(position - _REACH, 0) : position].split("\n")
    rows = [row for row in before if row.strip()][-_ROWS_BEFORE:]
    return Excerpt((*rows, head + text[position : position + _REACH].partition("\n")[0]), len(head))


def agreement(first: str, second: str) -> int:
    """Return the length of the start that two texts share."""
    places = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(places, min(len(first), len(second)))
