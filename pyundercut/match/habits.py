"""How predictable a player was, and their strongest habit. Both are read from the picks alone."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import comb
from typing import NamedTuple

from pyundercut.games import UNDERCUT
from pyundercut.prices.listing import Number

Picks = Sequence[tuple[Number, Number]]  # the human's and the computer's, round by round

LUCK = 1 / len(UNDERCUT.moves)
_FEWEST_GUESSES = 4  # from which anything can be said
_UNLIKELY = 0.05
_UNLIKELY_AMONG_MANY = 0.002  # some sixty habits are tried, and one of them is bound to look unlikely


class Tally(NamedTuple):
    hits: int
    tries: int

    @property
    def chance(self) -> float:
        """This is how often luck alone would give so many hits, or more."""
        counts = range(self.hits, self.tries + 1)
        return sum(comb(self.tries, n) * LUCK**n * (1 - LUCK) ** (self.tries - n) for n in counts)


def foreseen(picks: Picks) -> Tally:
    """Guess each pick but the first from the rounds before it, and count the right guesses.

    Five clues vote, each for what has followed it so far. A clue that was often followed by the same pick
    has the loudest voice.
    """
    followers: defaultdict[object, Counter[Number]] = defaultdict(Counter)
    hits = 0
    for played, (pick, _) in enumerate(picks):
        human, computer = picks[played - 1] if played else (0, 0)
        before = picks[played - 2][0] if played > 1 else 0
        clues = ["any", ("you", human), ("it", computer), ("both", human, computer), ("two", before, human)]
        votes: defaultdict[Number, float] = defaultdict(float)
        for seen in (followers[clue] for clue in clues):
            for guess, times in seen.items():
                votes[guess] += (times / (seen.total() + 1)) ** 2
            seen[pick] += 1
        hits += max(votes, key=votes.__getitem__, default=None) == pick
    return Tally(hits, max(len(picks) - 1, 0))


def predictability(picks: Picks) -> str:
    tally = foreseen(picks)
    if tally.tries < _FEWEST_GUESSES:
        return "The match was too short to tell how predictable you are."
    share = tally.hits / tally.tries
    degree = (
        "hard to predict"
        if tally.chance > _UNLIKELY
        else "predictable"
        if share < 0.5
        else "very predictable"
    )
    return (
        f"You were {degree}. From your earlier picks we could guess {tally.hits} of {tally.tries} "
        f"({share:.0%}). Luck gives {LUCK:.0%}."
    )


def strongest_habit(picks: Picks) -> str:
    """Describe the habit that luck is least likely to explain."""
    habits = [(words, Tally(sum(kept), len(kept))) for words, kept in _habits(picks) if sum(kept) > 1]
    if not habits:
        return "No habit showed."
    words, tally = min(habits, key=lambda habit: habit[1].chance)
    doubt = " That may be chance." if tally.chance > _UNLIKELY_AMONG_MANY else ""
    return f"Your strongest habit: {words} ({tally.hits} times out of {tally.tries}).{doubt}"


def _habits(picks: Picks) -> Iterator[tuple[str, list[bool]]]:
    """Yield each habit, with whether it was kept each time that it could have been."""
    steps = [(*last, pick) for last, (pick, _) in pairwise(picks)]
    for move in UNDERCUT.moves:
        yield f"you picked {move}", [pick == move for pick, _ in picks]
    yield "you repeated your last pick", [pick == human for human, _, pick in steps]
    yield "you copied the computer's last pick", [pick == computer for _, computer, pick in steps]
    for side, whose in enumerate(("your", "the computer's")):
        for last in UNDERCUT.moves:
            following = [step[-1] for step in steps if step[side] == last]
            for move in UNDERCUT.moves:
                yield f"after {whose} {last} you picked {move}", [pick == move for pick in following]
