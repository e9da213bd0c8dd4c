"""Changes an answer so that a comparison which followed it may come out equal, or just beside that."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from emu.porting.explore.answers import near
from emu.porting.explore.clues import spelt
from emu.porting.explore.passes import Table
from emu.porting.explore.probes import Reading
from emu.porting.formulas import FAILURES

_MISSES = (0, 0, 0, 1, -1)  # by how much a correction aims beside a number
_LONGEST_ITEM, _CODES = 40, 256


class Miss(NamedTuple):
    """An answer, and the two sides of a comparison that was made after it."""

    items: list[str]
    reading: Reading
    random: Random


def _corrected(change: Callable[[str, Any, Any, Random], str | None], miss: Miss) -> list[str] | None:
    """Try a change on each item, supposing in turn that each side of the comparison came from it."""
    items, (_, left, right, *_), random = miss
    places = [(index, *sides) for index in range(len(items)) for sides in ((left, right), (right, left))]
    for index, ours, theirs in random.sample(places, len(places)):
        with suppress(*FAILURES):
            aim = theirs if isinstance(theirs, str) else theirs + random.choice(_MISSES)
            if (item := change(items[index], ours, aim, random)) is not None:
                return [*items[:index], item, *items[index + 1 :]]
    return None


def _other_side(item: str, ours: Any, aim: Any, random: Random) -> str | None:
    """Where our side of the comparison is the item or a part of it, put the other side in its place."""
    if not isinstance(ours, str):
        ours, aim = spelt(ours), spelt(near(aim, random))
    return item.replace(ours, aim, 1) if ours and ours in item else None


def _other_length(item: str, ours: Any, aim: Any, random: Random) -> str | None:
    if len(item) == ours > 0 and 0 < aim < _LONGEST_ITEM:
        return (item + "".join(random.choices(item, k=int(aim))))[: int(aim)]
    return None


def _other_key(item: str, ours: Any, aim: Any, _: Random) -> str | None:
    """Where our side is the code of one of the item's characters, type the character with the other code."""
    if 0 < ours < _CODES and 0 < aim < _CODES and (key := chr(int(ours) & 0x7F)) in item:
        return item.replace(key, chr(int(aim) & 0x7F), 1)
    return None


CORRECTIONS: Table[Miss, list[str]] = {
    "other-side": (20, partial(_corrected, _other_side)),
    "other-key": (10, partial(_corrected, _other_key)),
    "other-length": (3, partial(_corrected, _other_length)),
}
