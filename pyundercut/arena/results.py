"""Records what a round robin found, and how sure it is."""

from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from operator import add
from typing import NamedTuple

from pyundercut.games import Game


class Estimate(NamedTuple):
    mean: float
    interval: float | None  # half the width of its 95% interval; one game gives none


class Tally(NamedTuple):
    """A tally sums one player's games against another. It holds whole numbers, so tallies add up exactly."""

    wins: int
    draws: int
    losses: int
    squares: int  # the sum of the squares of the final margins
    running: Sequence[int]  # for each round, the sum of the margins after it

    @classmethod
    def empty(cls, rounds: int) -> "Tally":
        return cls(0, 0, 0, 0, [0] * rounds)

    @classmethod
    def of_game(cls, running: Sequence[int]) -> "Tally":
        margin = running[-1]
        return cls(int(margin > 0), int(margin == 0), int(margin < 0), margin**2, running)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(
            self.wins + other.wins,
            self.draws + other.draws,
            self.losses + other.losses,
            self.squares + other.squares,
            list(map(add, self.running, other.running)),
        )

    def reversed(self) -> "Tally":
        """Return the same games as the other player saw them."""
        return Tally(self.losses, self.draws, self.wins, self.squares, [-total for total in self.running])

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def margin(self) -> Estimate:
        """Estimate the mean margin of a game."""
        games, total = self.games, self.running[-1]
        if games == 1:
            return Estimate(float(total), None)
        variance = (games * self.squares - total**2) / (games * (games - 1))
        return Estimate(total / games, student_95(games - 1) * sqrt(variance / games))


class Results(NamedTuple):
    game: Game
    names: Sequence[str]
    games: int  # for each pair
    seed: int
    tallies: Mapping[tuple[int, int], Tally]  # by the places of player and opponent in `names`

    def of_player(self, player: int) -> list[Tally]:
        return [tally for (first, _), tally in self.tallies.items() if first == player]

    def overall(self, player: int) -> Estimate:
        """Estimate a player's mean margin over all its opponents."""
        tallies = self.of_player(player)
        mean = sum(tally.running[-1] for tally in tallies) / (len(tallies) * self.games)
        intervals = [interval for tally in tallies if (interval := tally.margin.interval) is not None]
        return Estimate(mean, hypot(*intervals) / len(tallies) if intervals else None)

    def running_margin(self, player: int) -> list[float]:
        """Return a player's mean margin after each round, over all its games."""
        tallies = self.of_player(player)
        rounds = zip(*(tally.running for tally in tallies), strict=True)
        return [sum(totals) / (len(tallies) * self.games) for totals in rounds]

    def ranking(self) -> list[int]:
        """List the players' places in `names`, best first."""
        return sorted(range(len(self.names)), key=lambda player: -self.overall(player).mean)


def student_95(freedom: int) -> float:
    """Return how many standard errors a 95% interval reaches: Student's t, to one part in a thousand."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    # The Cornish-Fisher series about the normal distribution's 1.96.
    return 1.95996 + 2.37227 / freedom + 2.8225 / freedom**2 + 2.55585 / freedom**3
