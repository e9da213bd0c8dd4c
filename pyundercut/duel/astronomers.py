"""The five opponents. All play as Yi's bot does, and differ only in what they do to health.

The ideas are Yi's, and so are the factors 1.4 and 2. The other numbers and the order of events are ours.
"""

from collections.abc import Callable
from enum import IntEnum
from fractions import Fraction
from functools import cache
from math import ceil
from typing import NamedTuple

FULL_HEALTH = 1000
BLOW = 100
EVAPORATION = 4_000_000


class Outcome(IntEnum):
    """How a round went for the player."""

    LOSS = -1
    DRAW = 0
    WIN = 1


class Health(NamedTuple):
    player: int = FULL_HEALTH
    rival: int = FULL_HEALTH
    losses_running: int = 0
    exploded: bool = False  # whether the one supernova has gone off

    @property
    def decided(self) -> bool:
        return self.player <= 0 or self.rival <= 0

    @property
    def eddington_limit(self) -> int:
        """Return the most health that the player may have."""
        return 2 * self.rival

    @property
    def chandrasekhar_limit(self) -> int:
        """Return the least that the rival can have without the player's being over 1.4 times as much."""
        return ceil(self.player / Fraction("1.4"))


class Astronomer(NamedTuple):
    name: str
    idea: str
    physics: str
    rule: str
    effect: Callable[[Health], Health] = lambda health: health
    loss_growth: int = 1

    def cost_of_a_loss(self, health: Health) -> int:
        return int(BLOW * self.loss_growth**health.losses_running)

    def settle(self, health: Health, outcome: Outcome) -> tuple[Health, Health]:
        """Return the health after a round's blow, and then after this astronomer's effect."""
        if outcome is Outcome.LOSS:
            left = health.player - self.cost_of_a_loss(health)
            struck = health._replace(player=left, losses_running=health.losses_running + 1)
        else:
            struck = health._replace(rival=health.rival - BLOW * outcome, losses_running=0)
        # The blow decides first. Otherwise Eddington, on reaching 0, would take the player with him.
        return struck, struck if struck.decided else self.effect(struck)


def _limit(health: Health) -> Health:
    return health._replace(player=min(health.player, health.eddington_limit))


def _supernova(health: Health) -> Health:
    if health.exploded or health.rival >= health.chandrasekhar_limit:
        return health
    return health._replace(rival=health.player, exploded=True)


def _evaporate(health: Health) -> Health:
    return health._replace(player=health.player - ceil(EVAPORATION / health.player**2))


SUNYAEV = Astronomer(
    "Sunyaev",
    "Accretion disk",
    "Gas spirals into a black hole through a thin disk, and glows hotter the nearer it gets.",
    "A fair fight. Whoever loses a round loses 100 health.",
)
EDDINGTON = Astronomer(
    "Eddington",
    "Eddington limit",
    "Past a certain brightness, a star's own light pushes gas away harder than gravity pulls it in.",
    "Your health is cut to at most twice his.",
    effect=_limit,
)
CHANDRASEKHAR = Astronomer(
    "Chandrasekhar",
    "Supernova",
    "A white dwarf cannot hold up more than 1.4 Suns. Fed towards that limit, it can explode.",
    "Once, when your health is over 1.4 times his, his rises to equal it.",
    effect=_supernova,
)
GUTH = Astronomer(
    "Guth",
    "Cosmic inflation",
    "In its first instant the universe may have doubled in size, and doubled again, dozens of times.",
    "Your losses in a row cost 100, 200, 400, 800.",
    loss_growth=2,
)
HAWKING = Astronomer(
    "Hawking",
    "Evaporation",
    "A black hole radiates its mass away, and the smaller it gets, the faster it goes.",
    "You lose health after every round, and the less you have, the more.",
    effect=_evaporate,
)

ASTRONOMERS = (SUNYAEV, EDDINGTON, CHANDRASEKHAR, GUTH, HAWKING)


@cache
def chance_of_random_play(astronomer: Astronomer) -> float:
    """Return the chance that a player who shows random hands, always in time, wins the fight."""

    @cache
    def chance(health: Health) -> float:
        if health.decided:
            return float(health.rival <= 0)
        following = (astronomer.settle(health, outcome)[1] for outcome in Outcome)
        # A draw that changes nothing might as well not have been played.
        changed = [after for after in following if after != health]
        return sum(map(chance, changed)) / len(changed)

    return chance(Health())
