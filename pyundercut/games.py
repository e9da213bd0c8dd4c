"""Defines what a game is, and what a player is.

Every game here is symmetric: both sides have the same moves, show them at once and score by one rule.
"""

import operator
import re
from collections.abc import Callable
from typing import NamedTuple, Protocol

from emu import InputError

Move = int

MOST_SHAPES = 101


class Game(NamedTuple):
    name: str
    moves: tuple[Move, ...]  # consecutive whole numbers
    labels: tuple[str, ...]  # what people call each move
    rounds: int  # the length of a match
    points: Callable[[Move, Move], int]  # what the first move scores against the second

    def scores(self, mine: Move, theirs: Move) -> tuple[int, int]:
        """Return what one round adds to my score and to theirs."""
        return self.points(mine, theirs), self.points(theirs, mine)

    def margin(self, mine: Move, theirs: Move) -> int:
        """Return my score minus theirs, for one round."""
        return self.points(mine, theirs) - self.points(theirs, mine)

    def label(self, move: Move) -> str:
        return self.labels[self.moves.index(move)]

    def read_move(self, word: str) -> Move:
        """Find the move that a person means by a number, a label or, in a game of shapes, a letter."""
        letters = SHAPE_LETTERS if self.labels[0] == SHAPE_NAMES[0] else ""
        for place, move in enumerate(self.moves):
            spellings = (str(move), self.labels[place].upper(), letters[place : place + 1])
            if word and word.upper() in spellings:
                return move
        known = ", ".join(self.labels) if letters else f"{self.moves[0]} to {self.moves[-1]}"
        raise InputError(f"{word!r} is not a move of {self.name}, which has {known}")


class Player(Protocol):
    """A player plays one side of one match. Both sides choose before either observes."""

    def choose(self) -> Move: ...

    def observe(self, mine: Move, theirs: Move, /) -> None: ...


def legal_move(choice: Move, game: Game) -> Move:
    """Return a player's choice as a plain int. numpy's integers pass, but 3.0 and True are refused."""
    if hasattr(choice, "__index__") and not isinstance(choice, bool) and operator.index(choice) in game.moves:
        return operator.index(choice)
    raise InputError(f"it chose {choice!r:.40}, but the moves are {game.moves[0]} to {game.moves[-1]}")


def _undercut_points(mine: Move, theirs: Move) -> int:
    """Score the number picked, except that when the picks differ by 1 the lower takes both."""
    if mine + 1 == theirs:
        return mine + theirs
    return 0 if theirs + 1 == mine else mine


UNDERCUT = Game("undercut", (1, 2, 3, 4, 5), ("1", "2", "3", "4", "5"), 200, _undercut_points)

# In this order, and not the spoken one, the arithmetic rule gives the usual game.
SHAPE_NAMES = ("rock", "paper", "scissors", "Spock", "lizard")
SHAPE_LETTERS = "RPSKL"


def beats(shape: Move, other: Move) -> bool:
    """Apply Eduardo's rule: across an odd gap the higher shape wins, and across an even gap the lower."""
    return shape > other if (shape - other) % 2 else shape < other


def _shape_points(mine: Move, theirs: Move) -> int:
    return int(beats(mine, theirs))


def shapes(count: int) -> Game:
    """Make rock-paper-scissors with any odd number of shapes, numbered from 0. A win scores one point."""
    if count % 2 == 0:
        raise InputError(f"{count} shapes cannot be balanced: the number must be odd")
    if not 3 <= count <= MOST_SHAPES:
        raise InputError(f"a game has from 3 to {MOST_SHAPES} shapes, not {count}")
    moves = tuple(range(count))
    labels = SHAPE_NAMES[:count] if count <= len(SHAPE_NAMES) else tuple(map(str, moves))
    return Game({3: "rps", 5: "rpsls"}.get(count, f"rps{count}"), moves, labels, 1000, _shape_points)


RPS = shapes(3)
RPSLS = shapes(5)


def find_game(name: str) -> Game:
    """Find the game called "undercut", "rps", "rpsls", or "rps7" and so on."""
    for game in (UNDERCUT, RPS, RPSLS):
        if name.lower() == game.name:
            return game
    if numbered := re.fullmatch(r"rps([0-9]{1,9})", name.lower()):
        return shapes(int(numbered[1]))
    raise InputError(f"there is no game {name!r}: choose undercut, rps, rpsls, or rpsN for N shapes (rps7)")
