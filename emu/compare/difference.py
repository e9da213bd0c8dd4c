"""Where two outputs first differ."""

import re
from itertools import accumulate, islice
from typing import NamedTuple

from emu.listing.escapes import printable

_TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bc")
_MARK = re.compile(r"[^\s\0-\x1f\x7f]")
_FIGURES = re.compile(r"\d(?:[\s\0-\x1f\x7f]*\d)*")
_CAPITALS = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}
_ROWS_BEFORE = 3
_WIDTH = 72


class Difference(NamedTuple):
    listing: int  # offsets in the two texts; the length of one that has run out
    port: int


def without_terminal_codes(text: str) -> str:
    """A port may clear the screen or use inverse video, where the listing prints nothing."""
    return _TERMINAL_CODE.sub("", text)


def _agreement(first: str, second: str) -> int:
    """The length of the start that two texts share."""
    places = (index for index, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(places, min(len(first), len(second)))


def _without_trailing_spaces(text: str) -> str:
    return "\n".join(row.rstrip(" ") for row in text.split("\n")).rstrip("\n")


def exact_difference(listing: str, port: str) -> Difference | None:
    ours, theirs = _without_trailing_spaces(listing), _without_trailing_spaces(port)
    if ours == theirs:
        return None
    agreed = ours[: _agreement(ours, theirs)]
    return Difference(_same_place(listing, agreed), _same_place(port, agreed))


def _same_place(text: str, agreed: str) -> int:
    *rows, last = agreed.split("\n")
    return min(sum(len(row) + 1 for row in text.split("\n")[: len(rows)]) + len(last), len(text))


def loose_difference(listing: str, port: str) -> Difference | None:
    """Case and spacing do not count, except that `1 23` is not `12 3`."""
    marks = ["".join(_MARK.findall(text)).translate(_CAPITALS) for text in (listing, port)]
    agreed = _agreement(*marks)
    offsets = _offset(listing, agreed), _offset(port, agreed)
    for ours, theirs in zip(
        _FIGURES.finditer(listing, 0, offsets[0]), _FIGURES.finditer(port, 0, offsets[1]), strict=False
    ):
        gaps, other_gaps = _gaps(ours[0]), _gaps(theirs[0])
        if gaps - other_gaps and other_gaps - gaps:
            agreed = len(_MARK.findall(listing, 0, ours.start())) + min(gaps ^ other_gaps)
            return Difference(_offset(listing, agreed), _offset(port, agreed))
    return None if marks[0] == marks[1] else Difference(*offsets)


def _offset(text: str, marks_before: int) -> int:
    return next((mark.start() for mark in islice(_MARK.finditer(text), marks_before, None)), len(text))


def _gaps(figures: str) -> set[int]:
    """After how many digits a run of them is broken."""
    return set(accumulate(map(len, re.findall(r"\d+", figures)[:-1])))


def context(text: str, offset: int) -> str:
    """The rows that lead up to an offset, and a caret under it."""
    *before, head = text[:offset].split("\n")
    row = head + text[offset:].partition("\n")[0]
    left = max(len(head) - _WIDTH * 2 // 3, 0) if len(row) > _WIDTH else 0
    rows = [each[:_WIDTH] for each in before if each.strip()][-_ROWS_BEFORE:]
    rows.append(row[left : left + _WIDTH])
    caret = " " * (len(head) - left) + ("^" if text[offset:].strip() else "^ nothing more")
    return (
        "".join(f"  | {printable(each.replace(chr(9), ' ')).rstrip()}\n" for each in rows) + f"    {caret}\n"
    )
