"""Amends a listing with the rows of BASIC that a proof declares, as if they were typed at the prompt."""

from collections.abc import Sequence
from pathlib import Path

from emu.errors import InputError
from emu.listing import Listing
from emu.listing.program import split_number, type_in, within_limits
from emu.porting.subject import Subject


def amended(subject: Subject, changes: Sequence[str], path: Path) -> tuple[Subject, list[str]]:
    """Return the changed program, and a remark on each row that changes nothing."""
    old = subject.listing
    lines, typed, stale = {line.number: line for line in old.lines}, list(old.typed), []
    for count, change in enumerate(changes, 1):
        for row in filter(None, map(str.strip, change.splitlines())):
            if not (split := split_number(row)):
                raise InputError(f"{path}, change {count}: {row!r} does not start with a line number")
            try:
                new = next(iter(type_in([row], subject.lower_case).lines), None) if split[1] else None
            except InputError as error:
                raise InputError(f"{path}, change {count}: {error}") from None
            if lines.pop(split[0], None) == new:
                why = "the listing already has this" if new else "there is no"
                stale.append(f"change {count}: {why} line {split[0]}")
            lines |= {new.number: new} if new else {}
            typed.append(row)
    listing = Listing(within_limits(sorted(lines.values()), old.tail), old.notes, tuple(typed), *old[3:])
    return subject._replace(listing=listing) if changes else subject, stale
