"""Makes the games that `verify` plays. Between them they reach every path through the listing."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from emu.machine import LARGEST_SEED
from pyundercut.games import UNDERCUT
from pyundercut.original import PICKS, Original, Variant, random_picks
from pyundercut.prices.screen import MOVE_KEYS

# The keys that line 1000 must ignore. Ctrl-C stops the program, and a line feed would be typed as Return.
IGNORED_KEYS = [key for key in map(chr, range(96)) if key not in MOVE_KEYS and key not in "\x03\n"]


class Script(NamedTuple):
    seed: int | None  # Applesoft's
    keys: str


# A style yields the human's picks. It may watch the port that they are played against.
Style = Callable[[Random, Original], Iterator[int]]


def at_random(rng: Random, computer: Original) -> Iterator[int]:
    while True:
        yield rng.choice(PICKS)


def repeating(rng: Random, computer: Original) -> Iterator[int]:
    """Go round a short cycle, and so give the computer a four-figure score."""
    return cycle([5, *rng.choices(PICKS, k=rng.randrange(6))])


def human_like(rng: Random, computer: Original) -> Iterator[int]:
    """Favour high numbers, often stay with a winner, and after a loss try to undercut."""
    while True:
        mine, theirs = computer.p1[-1], computer.p2[-1]
        if UNDERCUT.margin(mine, theirs) > 0 and rng.random() < 0.5:
            yield mine
        elif UNDERCUT.margin(mine, theirs) < 0 and theirs > 1 and rng.random() < 0.5:
            yield theirs - 1
        else:
            yield rng.choices(PICKS, weights=(1, 2, 4, 5, 3))[0]


def adaptive(rng: Random, computer: Original) -> Iterator[int]:
    """Look at the coming pick and take the most points, at least 5, so as to reach a four-figure score."""
    while True:
        coming = computer.choose()
        yield max(_shuffled_picks(rng), key=lambda pick: UNDERCUT.points(pick, coming))


def thorough(rng: Random, computer: Original) -> Iterator[int]:
    """Steer for what has happened least: each pair of picks, each weight, and a level or close score."""
    pairs: set[tuple[int, int]] = set()
    leads: set[int] = set()
    cells: Counter[tuple[int, int, int]] = Counter()
    lead = 0

    def staleness(pick: int) -> tuple[bool, bool, int]:
        new_lead = lead + UNDERCUT.margin(pick, coming)
        newly_close = abs(new_lead) <= 1 and new_lead not in leads
        return (pick, coming) in pairs, not newly_close, cells[*pattern, pick] + abs(new_lead) // 10

    while True:
        coming, pattern = computer.choose(), computer.pattern(len(computer.p1))
        pick = min(_shuffled_picks(rng), key=staleness)
        lead += UNDERCUT.margin(pick, coming)
        pairs.add((pick, coming))
        leads.add(lead)
        cells[*pattern, pick] += 1
        yield pick


class NearTie:
    """This style's opening makes a pick depend on the last bit of two weights."""

    def __init__(self, seeds: tuple[int, int], moves: str) -> None:
        self.seeds = seeds  # for the original and for the variant
        self.moves = moves

    def __call__(self, rng: Random, computer: Original) -> Iterator[int]:
        yield from map(int, self.moves)
        yield from at_random(rng, computer)


# In round 73 rounding makes two weights equal. In round 101 the higher pick's is heavier by one bit.
LEVEL = NearTie((1, 2), "5555555512513512513514513512512512513514513512514514513512512513512513514513")
ONE_BIT_APART = NearTie(
    (5, 6),
    "55555555514512514512514512513513514514513513514514513513514514514514512512514514513513514513512512513",
)

_FIRST_STYLES: tuple[Style, ...] = (
    thorough,
    human_like,
    adaptive,
    repeating,
    LEVEL,
    ONE_BIT_APART,
    at_random,
)
_LATER_STYLES: tuple[Style, ...] = (thorough, human_like, adaptive, repeating, at_random)


def make_script(index: int, seed: int | None, variant: bool) -> Script:
    """Make game `index`, from 0, of the series that `seed` chooses. It does not depend on earlier games."""
    rng = Random(f"{seed} {index}")
    later = index - len(_FIRST_STYLES)
    style = _FIRST_STYLES[index] if later < 0 else _LATER_STYLES[later % len(_LATER_STYLES)]
    if style is thorough:
        seed = _seed_rich_in_fives(rng)
    elif isinstance(style, NearTie):
        seed = style.seeds[variant]
    elif index != 1:  # that game keeps the seed as given, which may be the power-on state
        seed = rng.randint(1, LARGEST_SEED)

    computer = (Variant if variant else Original)(seed)
    for pick in islice(style(rng, computer), UNDERCUT.rounds):
        computer.observe(computer.choose(), pick)
    keys = [str(pick) for pick in computer.p1[1:]]
    for stray in IGNORED_KEYS if style is thorough else rng.choices(IGNORED_KEYS, k=5):
        keys.insert(rng.randrange(len(keys)), stray)
    return Script(seed, "".join(keys))


def _shuffled_picks(rng: Random) -> list[int]:
    """Shuffle the picks, so that `min` and `max` break ties at random."""
    return rng.sample(PICKS, len(PICKS))


def _seed_rich_in_fives(rng: Random) -> int:
    """Find a seed whose opening has five 5s, one for each reply. The computer never picks 5 later."""
    while True:
        seed = rng.randint(1, LARGEST_SEED)
        if random_picks(seed).count(5) >= len(PICKS):
            return seed
