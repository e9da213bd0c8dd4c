"""Whom a match is against, and how long it is."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import NamedTuple

from emu import InputError
from pyundercut.games import UNDERCUT, Player, legal_move
from pyundercut.players import Venue, find_player
from pyundercut.players.custom import CRASHES, describe_crash
from pyundercut.prices.settings import Settings

LENGTHS = (10, 20, 50, 100, UNDERCUT.rounds)


class Opponent(NamedTuple):
    player: str | None  # its name in the arena, or None for the listing
    title: str
    summary: str


OPPONENTS = (
    Opponent(None, "The Prices' program", "learns your habits"),
    Opponent("champion", "The champion", "much harder"),
    Opponent("equilibrium", "The equilibrium", "only luck beats it"),
    Opponent("bluffer", "The bluffer", "sets a trap"),
    Opponent("random", "The random player", "easy"),
)


class Terms(NamedTuple):
    settings: Settings = Settings()
    opponent: str | None = None  # any of the arena's players, in place of the listing
    port: bool = False  # the Python port plays in place of the listing
    rounds: int = UNDERCUT.rounds

    @property
    def in_python(self) -> bool:
        return self.port or self.opponent is not None

    @property
    def rival(self) -> str:
        """This is what a sentence calls the computer's side."""
        if self.opponent is not None:
            titles = {each.player: each.title.lower() for each in OPPONENTS}
            return titles.get(self.opponent, self.opponent)
        if self.port:
            return "the variant's port" if self.settings.variant else "the port"
        if self.settings.listing is not None:
            return "your listing"
        return "the Prices' variant" if self.settings.variant else "the Prices' program"

    def python_player(self, seed: int | None) -> Player:
        if self.opponent is None:
            return self.settings.port(seed)
        return _Refereed(self.opponent, Venue(UNDERCUT, self.settings.rom, self.settings.cpu), seed or 0)


class _Refereed:
    """A player found by name, which may be a user's. A crash or an illegal move names it and the round."""

    def __init__(self, name: str, venue: Venue, seed: int) -> None:
        self._name = name
        self._round = 1
        with redirect_stdout(sys.stderr):
            build = find_player(name, venue)
        with self._blamed():
            self._player = build(seed)

    def choose(self) -> int:
        with self._blamed():
            return legal_move(self._player.choose(), UNDERCUT)

    def observe(self, mine: int, theirs: int) -> None:
        with self._blamed():
            self._player.observe(mine, theirs)
        self._round += 1

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            with redirect_stdout(sys.stderr):
                yield
        except CRASHES as error:
            raise InputError(
                f"{self._name} failed in round {self._round}: {describe_crash(error)}"
            ) from error
