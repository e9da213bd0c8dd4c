"""Show what each move gains against each other, the mix of moves that nobody can beat, and the best reply
to any other mix. All the numbers are exact.

--json prints game, moves, matrix, equilibrium, against, margins and best_replies, with fractions as strings.

examples:
  undercut solve                      why always playing 4 beats random play
  undercut solve --against 0,0,1,0,3  the best reply to someone who plays three 5s for each 3
  undercut solve --game rpsls
"""

import json
from argparse import ArgumentParser, Namespace

from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT, Game
from pyundercut.solve import Mix, best_replies, equilibrium, mean_margin, read_mix
from pyundercut.solve.report import report


def add_arguments(parser: ArgumentParser) -> None:
    add_game_argument(parser, UNDERCUT, RPS, RPSLS)
    parser.add_argument(
        "--against",
        default="random",
        metavar="MIX",
        help="how the opponent plays: how often it makes each move, such as 1,0,2.5,1/3,0; "
        "a single move; random; or equilibrium (default: random)",
    )
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(args: Namespace) -> int:
    game: Game = args.game
    mix = read_mix(game, args.against)
    if args.json:
        print(json.dumps(_answers(game, mix)))
    else:
        print(report(game, mix))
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
