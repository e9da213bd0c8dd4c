"""Defines the --game option that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from emu import InputError
from pyundercut.games import Game, find_game


def add_game_argument(parser: ArgumentParser, *usual: Game) -> None:
    """Add --game. The first of the usual games is the default."""
    parser.add_argument(
        "--game",
        type=_game,
        default=usual[0],
        help=f"{', '.join(game.name for game in usual)}, or rpsN for any odd number of shapes "
        f"(default: {usual[0].name})",
    )


def _game(name: str) -> Game:
    try:
        return find_game(name)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
