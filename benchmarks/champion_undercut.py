"""Measures the champion at Undercut, against the Prices' two programs and their cousins."""

from collections import defaultdict
from itertools import product
from random import Random
from typing import NamedTuple

from benchmarks.champion_trials import Mean, Plan, Section, play_all
from pyundercut import Player, make_player
from pyundercut.games import UNDERCUT, Move
from pyundercut.original import PICKS, RANDOM_ROUNDS
from pyundercut.tables import aligned

PRICES_GAMES, PRICES_TARGET = 300, 850
COUSIN_GAMES, COUSIN_TARGET = 25, 700

HUMAN, OWN = 0, 1
PATTERNS = {  # each past pick in a pattern: whose it was, and how many rounds ago
    "human's last": [(HUMAN, 1)],
    "own last": [(OWN, 1)],
    "both last": [(HUMAN, 1), (OWN, 1)],
    "human's last two": [(HUMAN, 1), (HUMAN, 2)],
    "own last two": [(OWN, 1), (OWN, 2)],
}
GROWTHS = (1.02, 1.04, 1.08, 1.12)
REPLIES_TO_ONE = (4, 5)


class Traits(NamedTuple):
    pattern: str
    reply_to_one: Move
    growth: float


class Cousin:
    """A cousin is the Prices' method with other constants, in Python's own arithmetic."""

    def __init__(self, traits: Traits, rng: Random) -> None:
        self._traits, self._rng = traits, rng
        self._round = 1
        self._picks = [(0, 0), (0, 0)]
        self._weights: defaultdict[tuple[Move, ...], defaultdict[Move, float]]
        self._weights = defaultdict(lambda: defaultdict(float))

    def choose(self) -> Move:
        if self._round <= RANDOM_ROUNDS:
            return self._rng.choice(PICKS)
        weights = self._after_pattern()
        expected = max(sorted(weights), key=weights.__getitem__, default=self._picks[-1][HUMAN])
        return expected - 1 if expected > 1 else self._traits.reply_to_one

    def observe(self, mine: Move, theirs: Move) -> None:
        self._after_pattern()[theirs] += self._traits.growth**self._round
        self._picks.append((theirs, mine))
        self._round += 1

    def _after_pattern(self) -> defaultdict[Move, float]:
        return self._weights[tuple(self._picks[-ago][whose] for whose, ago in PATTERNS[self._traits.pattern])]


def prices(plan: Plan) -> Section:
    margins = play_all(_play, ["original", "variant"], plan, PRICES_GAMES)
    means = {name: Mean.of(games) for name, games in margins.items()}
    rows = [[name, str(len(games)), str(means[name]), f"{min(games):+}"] for name, games in margins.items()]
    return Section(
        aligned([["opponent", "games", "margin", "worst game"], *rows]),
        {
            f"at least +{PRICES_TARGET} against the {name}": means[name].value >= PRICES_TARGET
            for name in means
        },
    )


def cousins(plan: Plan) -> Section:
    family = [Traits(*traits) for traits in product(PATTERNS, REPLIES_TO_ONE, GROWTHS)]
    means = {traits: Mean.of(games) for traits, games in play_all(_play, family, plan, COUSIN_GAMES).items()}
    rows = [["pattern", "1 met with", *(f"growth {growth}" for growth in GROWTHS)]]
    for pattern, reply in product(PATTERNS, REPLIES_TO_ONE):
        rows.append(
            [pattern, str(reply), *(str(means[Traits(pattern, reply, growth)]) for growth in GROWTHS)]
        )
    worst = min(means.values())
    return Section(
        f"{aligned(rows)}\nall {len(family)} cousins: {Mean.over(list(means.values()))}",
        {f"at least +{COUSIN_TARGET} against each cousin (lowest: {worst})": worst.value >= COUSIN_TARGET},
    )


def _play(trial: tuple[str | Traits, Random]) -> int:
    who, dealer = trial
    champion = make_player("champion", seed=dealer.getrandbits(64))
    opponent: Player = (
        make_player(who, seed=dealer.getrandbits(64)) if isinstance(who, str) else Cousin(who, dealer)
    )
    margin = 0
    for _ in range(UNDERCUT.rounds):
        mine, theirs = champion.choose(), opponent.choose()
        champion.observe(mine, theirs)
        opponent.observe(theirs, mine)
        margin += UNDERCUT.margin(mine, theirs)
    return margin
