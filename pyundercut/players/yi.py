"""Implements Yi Shu-Xu's rock-paper-scissors bot.

Yi supposes that a person makes each hand from the round before, by one of six strategies. Two rounds narrow
the six to two, one hand is safe against both, and once the strategy is known, the next one up beats it.

After a random first hand, the bot takes the first of these steps that applies:

- The opponent's hands have repeated with a period of 2 to 10, for a whole period and at least 6 hands. It
  beats the next hand of the cycle, and forgets which strategies it suspected. Yi gives one example of a
  cycle; this general rule is ours.
- It suspects no strategy, or has just lost, other than in the round where it repeated its hand. It repeats
  its hand, after which only two strategies fit. The tests compare this opening with the table in Yi's slides.
- Two strategies fit. It shows the hand that loses to neither and beats at least one.
- One strategy fits. It plays the strategy that beats it.
"""

import random
from collections import deque
from collections.abc import Iterable

from pyundercut.games import RPS, Move, beats

STRATEGIES = range(6)
PERIODS = range(2, 11)
LEAST_EVIDENCE = 6  # hands that must repeat before a short cycle is believed


def up(hand: Move) -> Move:
    """Return the hand that beats this one."""
    return (hand + 1) % 3


def next_hand(strategy: int, own: Move, other: Move) -> Move:
    """Strategy i adds i to a hand of the last round: its own if i is even, and the other's if i is odd."""
    return ((other if strategy % 2 else own) + strategy) % 3


def safe_hand(threats: Iterable[Move]) -> Move:
    """Return the hand that loses to neither of two possible hands, and beats at least one."""
    first, *others = set(threats)
    if not others:
        return up(first)
    return first if beats(first, others[0]) else others[0]


class Follower:
    """Keeps to one of the six strategies, after a random first hand."""

    def __init__(self, strategy: int, rng: random.Random) -> None:
        self._strategy = strategy
        self._hand = rng.choice(RPS.moves)

    def choose(self) -> Move:
        return self._hand

    def observe(self, mine: Move, theirs: Move) -> None:
        self._hand = next_hand(self._strategy, mine, theirs)


class Yi:
    """This is the whole bot. Only its first hand is random, so a player who learns can beat it heavily.

    Yi's slides give the opening as a table of nine rows. Each row follows from `next_hand` and `safe_hand`.
    """

    def __init__(self, rng: random.Random) -> None:
        self._hand = rng.choice(RPS.moves)
        self._seen: deque[Move] = deque(maxlen=2 * PERIODS[-1])
        # What the opponent will show next, by each strategy that it may be following.
        self._expected: dict[int, Move] = {}

    def choose(self) -> Move:
        return self._hand

    def observe(self, mine: Move, theirs: Move) -> None:
        self._seen.append(theirs)
        opening = len(self._expected) == len(STRATEGIES)
        if (repeated := self.cycle_prediction()) is not None:
            self._expected = {}
            self._hand = up(repeated)
        elif not self._expected or (beats(theirs, mine) and not opening):
            # That was round 1 of an opening, which shows the same hand twice.
            self._expect(STRATEGIES, mine, theirs)
            self._hand = mine
        else:
            right = [strategy for strategy, hand in self._expected.items() if hand == theirs]
            self._expect(right or list(self._expected), mine, theirs)
            self._hand = safe_hand(self._expected.values())

    def cycle_prediction(self) -> Move | None:
        """Predict the opponent's next hand, if its latest ones go round in a cycle."""
        seen = list(self._seen)
        for period in PERIODS:
            span = max(period, LEAST_EVIDENCE)
            if len(seen) >= span + period and seen[-span:] == seen[-span - period : -period]:
                return seen[-period]
        return None

    def _expect(self, strategies: Iterable[int], mine: Move, theirs: Move) -> None:
        self._expected = {strategy: next_hand(strategy, theirs, mine) for strategy in strategies}
