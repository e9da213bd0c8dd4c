"""Describes the ways in which long lines get wrapped, and how well two rows fit each of them."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple, Protocol

from emu.applesoft.tokens import Zone
from emu.listing import weights
from emu.listing.fragments import splits_word, starts_with_command
from emu.listing.rows import Row

LIST_MARGIN = 33  # LIST starts a new row once the cursor has reached this column
LIST_INDENT = 5
_LIST_OVERRUN = 9  # LIST finishes a keyword first, and so may pass its margin by this much
LIST_WIDEST = LIST_MARGIN + _LIST_OVERRUN
_SQUEEZED_OUT = 5  # the most spaces that a row of LIST loses when double spaces become single
_SPACED_BY_LIST = 0.7  # the share of lines that must have its two spaces
_USUAL_INDENT = 0.2  # the share of wrapped rows that must have an indent
_SCREEN_WIDTHS = (33, 40, 80)


class Seam(NamedTuple):
    """Marks where one row may carry on from another."""

    above: Row
    below: Row
    zone: Zone  # at the end of `above`
    after_first_row: bool


class Layout(Protocol):
    @property
    def cost(self) -> float:
        """Price supposing this layout at all."""

    def join_cost(self, seam: Seam) -> float: ...

    def break_cost(self, seam: Seam) -> float:
        """Price ending the line with the row above."""

    def continuation(self, seam: Seam) -> str:
        """Return what the row below adds to the line."""


class WordWrap(NamedTuple):
    """A magazine or an editor ends a row at the last space that fits, and the space is lost."""

    width: int
    cost: float = 0

    def join_cost(self, seam: Seam) -> float:
        above, below = seam.above.text.rstrip(), seam.below.text.lstrip()
        room = self.width - seam.above.prompt - len(above) - 1 - len(below.partition(" ")[0])
        needless = weights.WORD_WOULD_HAVE_FITTED + weights.EMPTY_ROW_WIDTH * room / self.width
        cost = weights.WORD_DID_NOT_FIT if room < 0 else min(needless, weights.SHORT_ROW)
        cost += weights.BLANK_ROW_BETWEEN * bool(seam.below.blanks_before)
        return cost + weights.WRAP_WITHIN_WORD * (seam.zone is Zone.CODE and splits_word(above, below))

    def break_cost(self, seam: Seam) -> float:
        return 0

    def continuation(self, seam: Seam) -> str:
        above, below = seam.above.text, seam.below.text.lstrip(" ")
        at_hyphen = re.search("[A-Za-z]-$", above) and below[0].isalpha()
        unbroken = " " not in above.strip() or len(below.partition(" ")[0]) + seam.below.indent == self.width
        word_too_long = len(above) == self.width and unbroken
        return below if above.endswith(" ") or at_hyphen or word_too_long else " " + below


class Cut(NamedTuple):
    """A screen, a printer or LIST ends a row at a column, even in the middle of a word."""

    width: int
    indent: int  # of the rows that carry on
    cost: float
    by_list: bool = False
    lost_indent: int = 0  # what LIST printed, but the file does not show
    keeps_blanks: bool = False

    def _shortfall(self, seam: Seam) -> int:
        lost = 0 if seam.after_first_row else self.lost_indent
        return self.width - lost - seam.above.prompt - len(seam.above.text)

    def join_cost(self, seam: Seam) -> float:
        shortfall = self._shortfall(seam)
        cost: float = weights.BLANK_ROW_BETWEEN * bool(seam.below.blanks_before and seam.zone is Zone.CODE)
        spare_indent = seam.below.indent - self.indent
        cost += weights.TOO_LITTLE_INDENT * (spare_indent < 0) + weights.TOO_MUCH_INDENT * (spare_indent > 1)
        if shortfall == 0 or (self.by_list and -_LIST_OVERRUN <= shortfall <= 1):
            return cost + weights.FULL_ROW
        if shortfall < 0:
            return cost + weights.OVERFULL_ROW
        if shortfall == 1:
            return cost + weights.ONE_SPACE_LOST
        return cost + (weights.SHORT_ROW if seam.zone is Zone.CODE else weights.SHORT_ROW_IN_TEXT)

    def break_cost(self, seam: Seam) -> float:
        """Price ending the line here. After a full row LIST always starts another, if only an empty one."""
        is_missing = self.keeps_blanks and self._shortfall(seam) <= 0 and not seam.below.blanks_before
        return weights.NO_EMPTY_ROW_AFTER_FULL * is_missing

    def continuation(self, seam: Seam) -> str:
        below = seam.below.text[min(self.indent, seam.below.indent) :]
        # A blank row may be a row of spaces in a long string. Elsewhere only LIST is known to make one.
        may_be_spaces = seam.zone is Zone.STRING or (self.by_list and seam.zone is not Zone.CODE)
        blank_rows = seam.below.blanks_before * (self.width - self.indent - self.lost_indent)
        return " " * (max(self._shortfall(seam), 0) + blank_rows * may_be_spaces) + below


class LooseList(NamedTuple):
    """A web page or a scanner has squeezed the double spaces of LIST, so that rows fall short."""

    cost: float

    def join_cost(self, seam: Seam) -> float:
        above = seam.above.text.strip()
        column = len(above) + (0 if seam.after_first_row else LIST_INDENT)
        overrun = _LIST_OVERRUN if seam.zone is Zone.CODE or above.endswith(("REM", "DATA")) else 0
        is_full = LIST_MARGIN - _SQUEEZED_OUT <= column <= LIST_MARGIN + overrun
        return weights.WORD_DID_NOT_FIT if is_full else weights.SHORT_ROW

    def break_cost(self, seam: Seam) -> float:
        return 0

    def continuation(self, seam: Seam) -> str:
        return seam.below.text.lstrip(" ") if seam.below.indent > 1 else seam.below.text


def is_spaced_by_list(rows: list[Row]) -> bool:
    """Say whether rows have the two spaces that LIST puts between a number and a keyword."""
    gaps = Counter(
        len(found[1])
        for row in rows
        if not row.prompt
        and (found := re.match(r" *\d+( *)(.*)", row.text))
        and starts_with_command(found[2])
    )
    return gaps[2] >= gaps.total() * _SPACED_BY_LIST


def usual_indent(rows: list[Row]) -> int:
    """Find the indent of the rows that carry a line on. A cut can leave one more space after it."""
    indents = Counter(row.indent for row in rows if not row.is_line and not row.is_aside)
    usual = (indent for indent, count in indents.items() if count > indents.total() * _USUAL_INDENT)
    return min(usual, default=0)


def _wrapped(rows: list[Row]) -> list[Row]:
    """Pick the rows that the next one may carry on."""
    pairs = [(above, below) for above, below in pairwise(rows) if not below.is_line and not below.prompt]
    return [above for above, below in pairs if not below.is_aside and not below.blanks_before] or rows


def _by_space(rows: list[Row], listed: bool) -> list[Layout]:
    spaced = [row for row in rows if row.is_line] + _wrapped(rows)
    breakable = [len(row.text.rstrip()) for row in spaced if " " in row.text.lstrip("0123456789 ").rstrip()]
    return [WordWrap(max(breakable, default=_width(rows)))]


def _width(rows: list[Row]) -> int:
    return max(row.prompt + len(row.text) for row in [*(row for row in rows if row.is_line), *_wrapped(rows)])


def _by_column(rows: list[Row], listed: bool) -> list[Layout]:
    width = _width(rows)
    cost = weights.CUT_AT_SCREEN_WIDTH if width in _SCREEN_WIDTHS else weights.CUT_AT_OTHER_WIDTH
    return [Cut(width, indent, cost) for indent in sorted({0, usual_indent(rows)})]


def _by_list(rows: list[Row], listed: bool) -> list[Layout]:
    [(usual, _)] = Counter(row.prompt + len(row.text) for row in _wrapped(rows)).most_common(1)
    cost = weights.LIST_WITH_ITS_COMMAND if listed else weights.LIST_BY_ITS_SPACING
    costs = {max(usual, LIST_MARGIN): cost + weights.LIST_AT_OTHER_MARGIN, LIST_MARGIN: cost}
    blanks = any(row.blanks_before for row in rows[1:])
    return [
        Cut(margin, indent, costs[margin], True, LIST_INDENT - indent, blanks)
        for margin in (sorted(costs) if is_spaced_by_list(rows) else ())
        for indent in sorted({0, LIST_INDENT, usual_indent(rows)})
    ]


def _by_squeezed_list(rows: list[Row], listed: bool) -> list[Layout]:
    return [] if is_spaced_by_list(rows) or _width(rows) > LIST_WIDEST else [LooseList(weights.LIST_SQUEEZED)]


# Each lists the layouts worth trying on the rows of a program, and is told if the file shows a LIST command.
LAYOUTS = {
    "wrapped at a space": _by_space,
    "cut at a column": _by_column,
    "LIST": _by_list,
    "LIST with its spaces squeezed": _by_squeezed_list,
}
