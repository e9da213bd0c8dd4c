"""The player's record: the matches that are finished, and those that can be taken up again.

It is JSON with a `version`. In version 1, `matches` is a list of entries, oldest first, with the fields of
`Entry`. A record that cannot be read is never changed.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from emu.machine import LARGEST_SEED
from emu.session import Notebook
from pyundercut.games import UNDERCUT
from pyundercut.match.terms import OPPONENTS, Opponent, Terms
from pyundercut.prices.screen import MOVE_KEYS

VERSION = 1

_NAME = "undercut-record"
_LATEST_KEPT = 100  # besides the best of each kind


class Entry(NamedTuple):
    """The first four fields are the whole match. The others save playing it again to see how it went."""

    opponent: str  # the name of one of OPPONENTS
    rounds: int
    seed: int
    moves: str
    lead: int = 0
    helped: bool = False  # a pick was taken back, or came from a link
    when: int = 0  # in seconds since 1970

    @property
    def finished(self) -> bool:
        return len(self.moves) == self.rounds

    @property
    def rival(self) -> Opponent:
        return next(each for each in OPPONENTS if each.name == self.opponent)

    def terms(self, usual: Terms) -> Terms:
        return usual.against(self.rival)._replace(rounds=self.rounds)


class Record:
    """It is read afresh each time, since another window or tab may have added to it."""

    def __init__(self, notebook: Notebook | None) -> None:
        self._notebook = notebook
        self._read_from: str | None = None
        self._entries: list[Entry] | None = []

    @property
    def entries(self) -> list[Entry]:
        return self._read() or []

    @property
    def is_kept(self) -> bool:
        return self._notebook is not None and self._read() is not None

    def keep(self, entry: Entry, in_place_of: Entry | None) -> None:
        """Make an entry the latest. A result is never replaced, and a match with no pick always is."""
        if self._notebook is None or not self.is_kept:
            return
        others = [
            each
            for each in self.entries
            if each.moves and each[:4] != entry[:4] and (each.finished or each != in_place_of)
        ]
        entries = [*others, entry]
        bests = best_results(entries)
        kept = [each for each in entries[:-_LATEST_KEPT] if each in bests] + entries[-_LATEST_KEPT:]
        matches = [each._asdict() for each in kept]
        self._notebook.write(_NAME, json.dumps({"version": VERSION, "matches": matches}))

    def left_unfinished(self, on_show: Entry | None) -> list[Entry]:
        """List the other matches that can be taken up again, the latest first."""
        return [each for each in self.entries[::-1] if each.moves and not each.finished and each != on_show]

    def to_beat(self, entry: Entry) -> Entry | None:
        """Return the best other result against the same opponent, over as many rounds."""
        alike = (each for each in self.entries if each[:2] == entry[:2] and each[:4] != entry[:4])
        return next(iter(best_results(alike)), None)

    def _read(self) -> list[Entry] | None:
        text = None if self._notebook is None else self._notebook.read(_NAME)
        if text != self._read_from:
            self._read_from, self._entries = text, [] if text is None else _entries_in(text)
        return self._entries


def best_results(entries: Iterable[Entry]) -> list[Entry]:
    """Return the best for each opponent and length. A match with help does not count."""
    fair = sorted((each for each in entries if each.finished and not each.helped), key=lambda each: each.lead)
    return sorted({each[:2]: each for each in fair}.values())


def _entries_in(text: str) -> list[Entry] | None:
    try:
        stored = json.loads(text)
        entries = [Entry(**fields) for fields in stored["matches"]]
        return entries if stored["version"] == VERSION and all(map(_is_sound, entries)) else None
    except (ValueError, LookupError, TypeError):
        return None


def _is_sound(entry: Entry) -> bool:
    return (
        list(map(type, entry)) == [str, int, int, str, int, bool, int]
        and entry.opponent in (each.name for each in OPPONENTS)
        and len(entry.moves) <= entry.rounds
        and 0 < entry.rounds <= UNDERCUT.rounds
        and 0 <= entry.seed <= LARGEST_SEED
        and 0 <= entry.when < 2**35
        and MOVE_KEYS.issuperset(entry.moves)
    )
