"""One fight, by Yi's rule that lets neither side cheat.

The player holds a button. Letting go shows the astronomer's hand, which proves that he chose first, and the
player must answer too soon to have made use of it. The caller gives every time, from a monotonic clock.
"""

from enum import Enum, auto
from typing import NamedTuple

from pyundercut.duel.astronomers import Astronomer, Health, Outcome
from pyundercut.games import RPS, Move, Player

ANSWER_SECONDS = 0.4
SHORTEST_LIMIT, LONGEST_LIMIT = 0.1, 5.0


class Phase(Enum):
    READY = auto()
    HOLDING = auto()
    ANSWERING = auto()
    OVER = auto()


class Round(NamedTuple):
    hand: Move | None  # the player's, unless it came too late
    rival_hand: Move
    outcome: Outcome
    revealed: float
    ended: float
    before: Health
    struck: Health  # after the blow
    after: Health  # after the astronomer's effect too


class Fight:
    def __init__(self, astronomer: Astronomer, bot: Player, limit: float = ANSWER_SECONDS) -> None:
        self.astronomer = astronomer
        self.limit = limit
        self.health = Health()
        self.phase = Phase.READY
        self.rounds: list[Round] = []
        self.mistimed: float | None = None  # when a hand was last chosen out of its time, since the hold
        self._bot = bot
        self._rival_hand = bot.choose()
        self._revealed = 0.0

    @property
    def shown_hand(self) -> Move | None:
        """This is the astronomer's hand, while it waits for an answer."""
        return self._rival_hand if self.phase is Phase.ANSWERING else None

    @property
    def deadline(self) -> float:
        return self._revealed + self.limit

    @property
    def won(self) -> bool:
        return self.health.rival <= 0

    @property
    def settled(self) -> Round | None:
        """This is the round just played, until the next begins."""
        return self.rounds[-1] if self.rounds and self.phase in (Phase.READY, Phase.OVER) else None

    @property
    def round_number(self) -> int:
        return len(self.rounds) + (self.settled is None)

    def hold(self) -> None:
        if self.phase is Phase.READY:
            self.phase, self.mistimed = Phase.HOLDING, None

    def cancel_hold(self) -> None:
        if self.phase is Phase.HOLDING:
            self.phase = Phase.READY

    def release(self, now: float) -> None:
        if self.phase is Phase.HOLDING:
            self.phase, self._revealed = Phase.ANSWERING, now

    def answer(self, hand: Move, now: float) -> None:
        """Take an answer. Only the first one counts, between the reveal and the deadline."""
        self.tick(now)
        if self.phase is Phase.ANSWERING:
            self._bot.observe(self._rival_hand, hand)
            self._end_round(hand, Outcome(RPS.margin(hand, self._rival_hand)), now)
        elif self.phase is not Phase.OVER:
            self.mistimed = now

    def tick(self, now: float) -> None:
        """End a round that had no answer in time. It is lost, since a replay would give a free look."""
        if self.phase is Phase.ANSWERING and now > self.deadline:
            self._end_round(None, Outcome.LOSS, self.deadline)

    def _end_round(self, hand: Move | None, outcome: Outcome, now: float) -> None:
        struck, after = self.astronomer.settle(self.health, outcome)
        self.rounds.append(
            Round(hand, self._rival_hand, outcome, self._revealed, now, self.health, struck, after)
        )
        self.health = after
        self.phase = Phase.OVER if after.decided else Phase.READY
        self._rival_hand = self._bot.choose()
