"""Lets a caller show in the inspector what it knows about its own program."""

from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from emu.inspector.sheet import Ink, Meter, Page, Row, Span, clipped, page_of, paragraph, spaced

_LONGEST_BAR_TEXT = 12


class Bar(NamedTuple):
    """A bar is a row of a panel. It is drawn between two short texts."""

    label: str
    fraction: float  # from 0 to 1
    text: str = ""
    lit: bool = False


class Panel(NamedTuple):
    """A panel is a view of the caller's own, with room for 10 rows of 37 characters. More wrap and scroll.

    `rows(reveal)` gives its text and bars as they are now, and must not change the machine. The variables
    and arrays named in `secrets` are masked all over the inspector. `reveal` is true while the user asks
    to see them. If `secrets` is a dict, it gives line numbers for each name, and pausing or stepping in any
    of those lines reveals them all.
    """

    title: str  # for its tab: up to five letters
    rows: Callable[[bool], Sequence[str | Bar]]
    secrets: Collection[str] = ()


def panel_page(contents: Sequence[str | Bar], width: int, roomy: bool = False) -> Page:
    """Lay out a panel's rows. If it is `roomy`, a blank row follows each text and each group of bars."""
    bars = [content for content in contents if isinstance(content, Bar)]
    longest = min(_LONGEST_BAR_TEXT, width // 3)
    left = min(max((len(bar.label) for bar in bars), default=0), longest)
    right = min(max((len(bar.text) for bar in bars), default=0), longest)
    rows: list[Row] = []
    for content, following in zip_longest(contents, contents[1:]):
        if isinstance(content, str):
            rows += paragraph(content, width=width)
        else:
            rows.append(_bar_row(content, left, width - left - right - 2, right))
        if roomy and following and (isinstance(content, str) or isinstance(following, str)):
            rows.append(())
    return page_of(rows)


def _bar_row(bar: Bar, left: int, middle: int, right: int) -> Row:
    ink = Ink.HEADING if bar.lit else Ink.PLAIN
    return spaced(
        Span(clipped(bar.label, left).rjust(left), ink),
        Meter(middle, 0, bar.fraction, Ink.LIT if bar.lit else Ink.KEYWORD),
        Span(clipped(bar.text, right).rjust(right), ink),
    )
