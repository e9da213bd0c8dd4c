"""Explains a game's margins, its equilibrium and the best reply to a mix, in tables and sentences."""

from fractions import Fraction
from math import lcm

from pyundercut.games import Game, Move
from pyundercut.solve import Mix, best_replies, equilibrium, mean_margin, mean_scores
from pyundercut.tables import aligned


def report(game: Game, mix: Mix) -> str:
    return "\n\n".join(
        [
            f"Your margin is your score minus theirs. In one round of {game.name} it is:",
            _margins(game),
            "The equilibrium is the mix of moves that nobody can beat on average:",
            _mix(game, equilibrium(game)),
            "Now suppose that they draw their moves at random, in these shares:",
            _mix(game, mix),
            "If you play the same move every time, then on average you get:",
            _replies(game, mix),
            _conclusion(game, mix),
        ]
    )


def _margins(game: Game) -> str:
    rows = [
        [f"you play {game.label(move)}", *(_signed(game.margin(move, other)) for other in game.moves)]
        for move in game.moves
    ]
    return aligned([["they play", *game.labels], *rows])


def _mix(game: Game, mix: Mix) -> str:
    """Write a mix's shares over one denominator, so that they can be compared at a glance."""
    denominator = lcm(*(share.denominator for share in mix.values()))
    shares = (
        f"{share * denominator}/{denominator}" if 0 < share < 1 else str(share) for share in mix.values()
    )
    return aligned([["move", *game.labels], ["share", *shares]])


def _replies(game: Game, mix: Mix) -> str:
    rows = [["you play", "your score", "their score", "margin a round", "margin a game"]]
    for move in game.moves:
        mine, theirs = mean_scores(game, move, mix)
        margins = _signed(mine - theirs), _signed((mine - theirs) * game.rounds)
        rows.append([game.label(move), _exact(mine), _exact(theirs), *margins])
    return aligned(rows)


def _conclusion(game: Game, mix: Mix) -> str:
    best = best_replies(game, mix)
    if len(best) == len(game.moves):
        return "Every reply breaks even."
    margin = mean_margin(game, best[0], mix)
    lines = [
        f"The best reply is {' or '.join(map(game.label, best))}. It gains {_readable(margin)} a round,",
        f"which is {_readable(margin * game.rounds)} in a game of {game.rounds:,} rounds.",
    ]
    for move in best:
        lines.append(f"Playing {game.label(move)} gains {_outcomes(game, move, mix, 1)}.")
        lines.append(f"It loses {_outcomes(game, move, mix, -1)}.")
    return "\n".join(lines)


def _outcomes(game: Game, move: Move, mix: Mix, sign: int) -> str:
    """List what a move gains against the moves in a mix, or with a `sign` of -1 what it loses."""
    amounts = {other: sign * game.margin(move, other) for other in game.moves if mix[other]}
    listed = (f"{amount} against {game.label(other)}" for other, amount in amounts.items() if amount > 0)
    return ", ".join(listed) or "nothing"


def _exact(value: Fraction | int) -> str:
    """Write a number exactly: as a decimal if that is short, and otherwise as a fraction."""
    return f"{float(value):.12g}" if 1000 % value.denominator == 0 else str(value)


def _readable(value: Fraction) -> str:
    exact = _exact(value)
    return f"{exact} (about {float(value):.3g})" if "/" in exact else exact


def _signed(value: Fraction | int) -> str:
    return "+" * (value > 0) + _exact(value)
