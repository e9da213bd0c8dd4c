"""Show a game's payoff matrix, its equilibrium in exact fractions, and the best reply to a mix of moves.

examples:
  undercut solve                      why always playing 4 beats random play
  undercut solve --against 0,0,1,0,3  the best reply to three 5s for each 3
  undercut solve --game rpsls
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT, Game, Move
from pyundercut.solve import Mix, best_replies, equilibrium, mean_margin, mean_scores, read_mix
from pyundercut.tables import aligned


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser, UNDERCUT, RPS, RPSLS)
    parser.add_argument(
        "--against",
        default="random",
        metavar="MIX",
        help="the mix to reply to: a weight for each move, such as 1,0,2.5,1/3,0; "
        "one move; random; or equilibrium (default: random)",
    )
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(args: Namespace) -> int:
    game: Game = args.game
    mix = read_mix(game, args.against)
    if args.json:
        print(json.dumps(_answers(game, mix)))
    else:
        print(_matrix(game), _replies(game, mix, args.against), _conclusion(game, mix), sep="\n\n")
    return 0


def _answers(game: Game, mix: Mix) -> dict[str, object]:
    return {
        "game": game.name,
        "moves": game.moves,
        "matrix": [[game.margin(row, column) for column in game.moves] for row in game.moves],
        "equilibrium": [str(share) for share in equilibrium(game).values()],
        "against": [str(share) for share in mix.values()],
        "margins": [str(mean_margin(game, move, mix)) for move in game.moves],
        "best_replies": best_replies(game, mix),
    }


def _matrix(game: Game) -> str:
    rows = [["", *(f"v {label}" for label in game.labels), "equilibrium"]]
    for move, share in zip(game.moves, _shares(equilibrium(game)), strict=True):
        rows.append([game.label(move), *(_signed(game.margin(move, other)) for other in game.moves), share])
    return (
        f"The margin of each move of {game.name} against each other, in one round:\n\n{aligned(rows)}\n\n"
        "Against moves drawn in the equilibrium's shares, nobody gains or loses on average."
    )


def _replies(game: Game, mix: Mix, name: str) -> str:
    rows = [["", "their share", "I score", "they score", "margin", "margin a game"]]
    for move, share in zip(game.moves, _shares(mix), strict=True):
        mine, theirs = mean_scores(game, move, mix)
        margins = _signed(mine - theirs), _signed((mine - theirs) * game.rounds)
        rows.append([game.label(move), share, _number(mine), _number(theirs), *margins])
    return f"What always playing one move makes against {name}, on average:\n\n{aligned(rows)}"


def _conclusion(game: Game, mix: Mix) -> str:
    best = best_replies(game, mix)
    if len(best) == len(game.moves):
        return "Every reply breaks even."
    margin = mean_margin(game, best[0], mix)
    lines = [
        f"The best reply is {' or '.join(map(game.label, best))}: "
        f"{_signed(margin)} a round, or {_signed(margin * game.rounds)} in a game of {game.rounds:,} rounds."
    ]
    for move in best:
        met = [other for other in game.moves if mix[other]]
        gains = _listed(game, move, (other for other in met if game.margin(move, other) > 0))
        losses = _listed(game, move, (other for other in met if game.margin(move, other) < 0))
        lines.append(f"Playing {game.label(move)} gains {gains}, and loses {losses}.")
    return "\n".join(lines)


def _listed(game: Game, move: Move, others: Iterable[Move]) -> str:
    return (
        ", ".join(f"{abs(game.margin(move, other))} v {game.label(other)}" for other in others) or "nothing"
    )


def _shares(mix: Mix) -> list[str]:
    """Write a mix's shares over one denominator, so that they can be compared at a glance."""
    denominator = lcm(*(share.denominator for share in mix.values()))
    return [f"{share * denominator}/{denominator}" if 0 < share < 1 else str(share) for share in mix.values()]


def _number(value: Fraction | int) -> str:
    """Write a number exactly: as a decimal if that is short, and otherwise as a fraction."""
    return f"{float(value):.12g}" if 1000 % value.denominator == 0 else str(value)


def _signed(value: Fraction | int) -> str:
    return "+" * (value > 0) + _number(value)
