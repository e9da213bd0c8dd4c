"""Plays seeded games for the champion's benchmark, and works out means with standard errors."""

from collections.abc import Callable, Mapping, Sequence
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, TypeVar

from emu.host.parallel import ordered_map
from emu.host.progress import Progress

Opponent = TypeVar("Opponent")
Outcome = TypeVar("Outcome")


class Plan(NamedTuple):
    games: int | None  # against each opponent; None leaves it to the section
    seed: int
    jobs: int | None


class Section(NamedTuple):
    table: str
    targets: Mapping[str, bool]  # whether each was met


class Mean(NamedTuple):
    value: float
    error: float

    @classmethod
    def of(cls, margins: Sequence[float]) -> "Mean":
        return cls(fmean(margins), stdev(margins) / sqrt(len(margins)))

    @classmethod
    def over(cls, means: Sequence["Mean"]) -> "Mean":
        """Average over a fixed field. Luck counts as error, but the spread of opponents does not."""
        return cls(fmean(mean.value for mean in means), hypot(*(mean.error for mean in means)) / len(means))

    def __str__(self) -> str:
        return f"{self.value:+.1f} (s.e. {self.error:.1f})"


def play_all(
    play: Callable[[tuple[Opponent, Random]], Outcome], opponents: Sequence[Opponent], plan: Plan, games: int
) -> dict[Opponent, list[Outcome]]:
    """Play each opponent's games. `play` is given an opponent and a generator to deal that game's seeds."""
    trials = [
        (opponent, Random(f"{plan.seed} {opponent} {number}"))
        for number in range(plan.games or games)
        for opponent in opponents
    ]
    outcomes: dict[Opponent, list[Outcome]] = {opponent: [] for opponent in opponents}
    with Progress("games", len(trials)) as progress:
        for (opponent, _), outcome in zip(trials, ordered_map(play, trials, plan.jobs), strict=True):
            outcomes[opponent].append(outcome)
            progress.advance()
    return outcomes
