"""Gives exact answers about a game: its equilibrium, and the best reply to a mix of moves."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from types import MappingProxyType

from emu import InputError
from pyundercut.games import Game, Move

Mix = Mapping[Move, Fraction]  # the chance of each move


def uniform(game: Game) -> Mix:
    return dict.fromkeys(game.moves, Fraction(1, len(game.moves)))


def read_mix(game: Game, text: str) -> Mix:
    """Read a mix: "random", "equilibrium", one move, or a weight for each move ("1,0,2.5,1/3,0")."""
    if text.lower() in ("random", "uniform"):
        return uniform(game)
    if text.lower() == "equilibrium":
        return equilibrium(game)
    words = text.replace(",", " ").split()
    if len(words) == 1:
        only = game.read_move(words[0])
        return {move: Fraction(move == only) for move in game.moves}
    if len(words) != len(game.moves):
        raise InputError(
            f"a mix for {game.name} needs {len(game.moves)} weights, one for each move, "
            f"but {text!r} has {len(words)}"
        )
    weights = [_read_weight(word) for word in words]
    if not any(weights):
        raise InputError("at least one weight in a mix must be more than 0")
    return {move: weight / sum(weights) for move, weight in zip(game.moves, weights, strict=True)}


def _read_weight(word: str) -> Fraction:
    if not re.fullmatch(r"[0-9]{0,20}\.?[0-9]{1,20}|[0-9]{1,20}/[1-9][0-9]{0,20}", word):
        raise InputError(f"{word!r} is not a weight: write a number of 0 or more, such as 2, 0.25 or 1/3")
    return Fraction(word)


def mean_scores(game: Game, move: Move, mix: Mix) -> tuple[Fraction, Fraction]:
    """Return the points a round that a move makes against a mix, and those that it gives away."""
    mine = sum((chance * game.points(move, other) for other, chance in mix.items()), Fraction())
    theirs = sum((chance * game.points(other, move) for other, chance in mix.items()), Fraction())
    return mine, theirs


def mean_margin(game: Game, move: Move, mix: Mix) -> Fraction:
    mine, theirs = mean_scores(game, move, mix)
    return mine - theirs


def best_replies(game: Game, mix: Mix) -> list[Move]:
    """Return every move that no other beats against the mix."""
    margins = {move: mean_margin(game, move, mix) for move in game.moves}
    best = max(margins.values())
    return [move for move, margin in margins.items() if margin == best]


@cache
def equilibrium(game: Game) -> Mix:
    """Return the mix against which no move gains on average.

    With every margin raised by a constant to make a positive matrix A, this is the x that maximises sum(x)
    under A x <= 1 and x >= 0, scaled to add up to 1.
    """
    lift = 1 + max(game.margin(row, column) for row in game.moves for column in game.moves)
    matrix = [[game.margin(row, column) + lift for column in game.moves] for row in game.moves]
    weights = _largest_sum(matrix)
    shares = (Fraction(weight, sum(weights)) for weight in weights)
    return MappingProxyType(dict(zip(game.moves, shares, strict=True)))


def _largest_sum(matrix: list[list[int]]) -> list[int]:
    """Find a multiple of the x that `equilibrium` describes, by the simplex method.

    Bland's rule picks the pivots, so it cannot cycle. Each step divides exactly by the pivot before it, which
    keeps the table in whole numbers.
    """
    size = len(matrix)
    table = [[*row, *(int(slack == index) for slack in range(size)), 1] for index, row in enumerate(matrix)]
    table.append([-1] * size + [0] * (size + 1))
    basis = list(range(size, 2 * size))
    divisor = 1
    while (entering := next((column for column, cost in enumerate(table[-1]) if cost < 0), None)) is not None:
        _, _, leaving = min(
            (Fraction(row[-1], row[entering]), basis[index], index)
            for index, row in enumerate(table[:-1])
            if row[entering] > 0
        )
        pivot_row = table[leaving]
        pivot = pivot_row[entering]
        table = [
            [
                (cell * pivot - row[entering] * other) // divisor
                for cell, other in zip(row, pivot_row, strict=True)
            ]
            for row in table
        ]
        table[leaving], basis[leaving], divisor = pivot_row, entering, pivot
    return [table[basis.index(column)][-1] if column in basis else 0 for column in range(size)]
