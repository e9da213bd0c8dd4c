"""Judge rock-paper-scissors cases in the contest format.

The input is a count, then a line for each case with two shapes: R, P or S, and with
--game rpsls also K (Spock) and L (lizard). Each line of output names the winning
shape, or has "-" for a draw.

  2        Case #1: R
  R S      Case #2: -
  P P
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.errors import InputError
from emu.host.decoding import decode_text
from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT
from pyundercut.referee import judge

LARGEST_INPUT = 64 << 20


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="the cases (default: stdin)")
    add_game_argument(parser, RPS, RPSLS)


def run(args: Namespace) -> int:
    if args.game == UNDERCUT:
        raise InputError("the contest format is for rock-paper-scissors: choose rps, rpsls or rpsN")
    verdicts = judge(decode_text(_read(args.file)), args.game)
    sys.stdout.writelines(f"{verdict}\n" for verdict in verdicts)
    return 0


def _read(name: str) -> bytes:
    if name == "-" and sys.stdin.isatty():
        end = "Ctrl-Z and Return" if sys.platform == "win32" else "Ctrl-D"
        print(
            f"Type the count of cases, then two shapes a line, such as R S. End with {end}.", file=sys.stderr
        )
    if name == "-":
        data = sys.stdin.buffer.read(LARGEST_INPUT + 1)
    else:
        with Path(name).open("rb") as file:
            data = file.read(LARGEST_INPUT + 1)
    if len(data) > LARGEST_INPUT:
        raise InputError(f"the input is over {LARGEST_INPUT >> 20} MB, which is the limit")
    return data
