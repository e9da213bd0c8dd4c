"""Holds the settings that differ from game to game, tuned on seeds that the benchmark does not use."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from pyundercut.games import UNDERCUT, Game
from pyundercut.players.champion.precedents import Memory, fading, power_law, window

Pattern = tuple[int, int]  # how many of my last moves, and of theirs, a precedent must share

SHORT_PATTERNS = ((0, 0), (1, 0), (0, 1), (1, 1))
MIDDLE_PATTERNS = ((2, 0), (0, 2), (2, 1), (1, 2), (2, 2), (3, 0))
LONG_PATTERNS = ((0, 3), (3, 3), (4, 0), (0, 4))


class Settings(NamedTuple):
    patterns: Sequence[Pattern]
    memories: Sequence[Memory]
    step_patterns: Sequence[Pattern]
    step_memories: Sequence[Memory]
    periods: Sequence[int]  # of steps
    credit_decays: Sequence[float]  # how fast a source of hints loses the credit for its past forecasts
    wariness: float  # how firmly the champion expects, before any proof, that its habits will be punished
    persistence: float  # the margin that it will give up at first to repeat its last move
    temperature: float  # moves whose expected margins differ by less than this are played about equally


# A game is short and a move's worth varies widely, so it pays to expect a learner and to pin down its memory.
FOR_UNDERCUT = Settings(
    patterns=SHORT_PATTERNS + MIDDLE_PATTERNS,
    memories=[fading(half_life) for half_life in (inf, 48, 24, 16, 12, 8, 4)],
    step_patterns=[(0, 0)],
    step_memories=[fading(inf)],
    periods=[],
    credit_decays=[0.97],
    wariness=0.5,
    persistence=0,
    temperature=0.01,
)

# A game is long and opponents are of all sorts, so there is time to try more kinds of evidence.
FOR_SHAPES = Settings(
    patterns=SHORT_PATTERNS + MIDDLE_PATTERNS + LONG_PATTERNS,
    memories=[fading(inf), power_law(0.5), fading(40), fading(6.5), window(20)],
    step_patterns=SHORT_PATTERNS,
    step_memories=[fading(inf), fading(14)],
    periods=[2, 3, 6],
    credit_decays=[1, 0.97, 0.85],
    wariness=0,
    persistence=1,
    temperature=0.03,
)


def settings_for(game: Game) -> Settings:
    return FOR_UNDERCUT if game.name == UNDERCUT.name else FOR_SHAPES
