"""Ports John and Matthew Price's Undercut player to Python. Line numbers refer to basic/undercut.bas.

It runs no BASIC, but it does borrow Applesoft's arithmetic: with Python's own, a near-tie between two
weights can go the other way. The screen, the keys and the score (lines 5 to 260) are in screen.py.
"""

from functools import cache

from emu.applesoft import POWER_ON_SEED, add, multiply, power, rnd, rounded

PICKS = range(1, 6)
RANDOM_ROUNDS = 8
GROWTH = rounded(1.05)

# Line 10: DIM PX(5,5,5). Subscripts start at 0, and the first changes fastest in memory.
CELLS = [(first, second, pick) for pick in range(6) for second in range(6) for first in range(6)]


class Original:
    """Predicts the human's pick from what they did after the last round like the one just played."""

    def __init__(self, seed: int | None = None) -> None:
        """Start as if `X=RND(-seed)` had been typed before RUN or, with no seed, as if just switched on."""
        self.p1 = [0]  # the human's pick in each round; like the listing's, element 0 stays 0
        self.p2 = [0]  # the computer's
        self.px = dict.fromkeys(CELLS, 0.0)  # the weight of each pick after each pattern
        self._opening = random_picks(seed)

    def pattern(self, r: int) -> tuple[int, int]:
        """Return the pattern that round R's pick is filed under (lines 300 and 1110)."""
        return self.p1[r - 1], self.p2[r - 1]

    def choose(self) -> int:
        """Make the pick for the coming round (lines 1100 to 1130)."""
        r = len(self.p1)
        if r <= RANDOM_ROUNDS:
            return self._opening[r - 1]
        lm, hm = self.pattern(r)
        # Line 1110. If the pattern is new, A is left holding the human's last key, from line 1000.
        a, b = self.p1[r - 1], 0.0
        for x in PICKS:
            if self.px[lm, hm, x] > b:  # so a tie goes to the lower pick
                a, b = x, self.px[lm, hm, x]
        return reply(a)

    def observe(self, mine: int, theirs: int) -> None:
        """Note both picks, and add weight to the human's (lines 110, 120 and 300)."""
        r = len(self.p1)
        self.p2.append(mine)
        self.p1.append(theirs)
        if r > 1:
            cell = (*self.pattern(r), theirs)
            self.px[cell] = rounded(add(self.px[cell], weight(r)))


class Variant(Original):
    """Takes the human's last two picks as the pattern. This is the article's change to lines 300 and 1110."""

    def pattern(self, r: int) -> tuple[int, int]:
        # In round 2 this reads P1(0), so that round's weight goes where nothing looks it up.
        return self.p1[r - 1], self.p1[r - 2]


def reply(a: int) -> int:
    """Undercut the predicted pick (line 1120). A 1 cannot be, and is met with 4, though 5 would gain more."""
    return a - 1 if a > 1 else 4


@cache
def weight(r: int) -> float:
    """Return 1.05 ^ R (line 300), so that a habit counts for more the later it is seen."""
    return power(GROWTH, float(r))


def random_picks(seed: int | None) -> list[int]:
    """Draw the picks of the opening rounds, each by INT ( RND (4) * 5) + 1 (line 1200)."""
    number = POWER_ON_SEED if seed is None else rnd(POWER_ON_SEED, -float(seed))
    picks = []
    for _ in range(RANDOM_ROUNDS):
        number = rnd(number, 4.0)
        picks.append(int(multiply(number, 5.0)) + 1)
    return picks
