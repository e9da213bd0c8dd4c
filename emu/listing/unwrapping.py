"""Decides whether a file's lines are wrapped at all, and if so takes the best reading in any layout."""

import re
from collections.abc import Iterable
from itertools import compress, pairwise

from emu.applesoft.tokens import Zone
from emu.listing import fragments
from emu.listing.fragments import ending
from emu.listing.joining import Choice, Reading, Role, read_rows
from emu.listing.layouts import LAYOUTS, LIST_MARGIN, LIST_WIDEST, is_spaced_by_list
from emu.listing.program import split_number
from emu.listing.rows import Row

_NARROWEST_WRAP = 20
_TYPED = re.compile(r"\d+ (?!THEN |TO |STEP |AND |OR )")


def best_reading(rows: list[Row], listed: bool) -> Reading:
    """Give each row its role. `listed` says that the file shows a LIST command."""
    if all(row.is_numbered for row in rows) and not _digits_show_wrapping(rows, listed):
        return Reading(
            0, [Choice(0, row, Role.STARTS, number=row.number, text=row.text) for row in rows], by_list=False
        )
    plain = read_rows(rows, None)
    first = next((index for index, choice in enumerate(plain.choices) if choice.role is Role.STARTS), 0)
    by_digits = _digits_show_wrapping(rows[first:], listed)
    unsure = [
        choice.role in (Role.ASIDE, Role.STRAY) or (choice.role is Role.CARRIES_ON and not choice.row.indent)
        for choice in plain.choices
    ]
    if not by_digits and not any(unsure[first:]):
        return plain
    readings = [read_rows(rows, layout) for find in LAYOUTS.values() for layout in find(rows[first:], listed)]
    wrapped = min(readings, key=lambda reading: reading.cost)
    return wrapped if by_digits or any(map(_shows_wrapping, compress(wrapped.choices, unsure))) else plain


def _shows_wrapping(choice: Choice) -> bool:
    """Say whether a joined row is a sign of wrapping. A comment or a RUN that could be joined is not."""
    if choice.role is not Role.CARRIES_ON or not choice.before:
        return False
    return not choice.row.is_aside or '"' in choice.row.text or ending(choice.before.text).before_statement


def _digits_show_wrapping(rows: list[Row], listed: bool) -> bool:
    """Say whether some row that starts with digits is plainly the rest of the one above.

    Typing out of order must never pass for this. So the sound lines have to be in order, the row has to be
    no sound line, the one above has to be full, and something more has to point the same way.
    """
    if not numbers_rise(row for row in rows if row.is_line):
        return False
    in_order = numbers_rise(rows)
    longest = max(len(row.text) for row in rows)
    by_list = longest <= LIST_WIDEST and is_spaced_by_list(rows)
    full = LIST_MARGIN if by_list else max(longest, _NARROWEST_WRAP)
    for above, row in pairwise(rows):
        entry = split_number(row.text)
        if not entry or row.is_line or row.prompt:
            continue
        if len(above.text) + len(row.text.split()[0]) < full or (in_order and _TYPED.match(row.text)):
            continue
        end = ending(above.text)
        if row.blanks_before and not end.unfinished:
            continue
        if (
            end.unfinished
            or (end.zone is Zone.STRING and row.text.count('"') % 2)
            or (fragments.cannot_start_statement(entry[1]) and not in_order)
            or row.indent >= rows[0].indent + 2
            or (by_list and listed)
        ):
            return True
    return False


def numbers_rise(rows: Iterable[Row]) -> bool:
    numbers = [row.number for row in rows if row.is_numbered]
    return bool(numbers) and numbers == sorted(set(numbers))
