"""Whom a match is against, and how long it is."""

from typing import NamedTuple

from pyundercut.games import UNDERCUT, Player
from pyundercut.players import Venue, find_player
from pyundercut.players.supervised import Supervised
from pyundercut.prices.settings import Settings

LENGTHS = (10, 20, 50, 100, UNDERCUT.rounds)


class Opponent(NamedTuple):
    name: str
    title: str
    summary: str
    is_listing: bool = False  # or else `name` is a player of the arena's


OPPONENTS = (
    Opponent("prices", "The Prices' program", "learns your habits", is_listing=True),
    Opponent("champion", "The champion", "much harder"),
    Opponent("equilibrium", "The equilibrium", "only luck beats it"),
    Opponent("bluffer", "The bluffer", "sets a trap"),
    Opponent("random", "The random player", "easy"),
    Opponent("prices-variant", "The Prices' variant", "studies your last two picks", is_listing=True),
)
PRICES, VARIANT = OPPONENTS[0], OPPONENTS[-1]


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
            titles = {each.name: each.title.lower() for each in OPPONENTS}
            return titles.get(self.opponent, self.opponent)
        if self.port:
            return "the variant's port" if self.settings.variant else "the port"
        if self.settings.listing is not None:
            return "your listing"
        return "the Prices' variant" if self.settings.variant else "the Prices' program"

    @property
    def opponent_name(self) -> str:
        return self.opponent or (VARIANT if self.settings.variant else PRICES).name

    def against(self, opponent: Opponent) -> "Terms":
        player = None if opponent.is_listing else opponent.name
        return Terms(self.settings._replace(variant=opponent == VARIANT), player, rounds=self.rounds)

    def python_player(self, seed: int | None) -> Player:
        if self.opponent is None:
            return self.settings.port(seed)
        build = find_player(self.opponent, Venue(UNDERCUT, self.settings.rom, self.settings.cpu))
        return Supervised(self.opponent, lambda: build(seed or 0))
