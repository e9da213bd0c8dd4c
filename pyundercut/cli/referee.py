"""Judge rock-paper-scissors cases in the contest format.

The input is a count, then a line for each case with two shapes: R, P or S, and with
--game rpsls also K (Spock) and L (lizard). Each line of output names the winning
shape, or has "-" for a draw.

  2        Case #1: R
  R S      Case #2: -
  P P

A shape may also be its whole name, in either case; larger games use numbers. Spaces, tabs, commas or
semicolons separate the two, and blank lines are skipped. The file may have any usual encoding and any length,
but a line may have at most 65,536 characters. An unknown shape or a wrong count is refused, with its line
number and exit status 2, and no verdict is printed.
"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryFile

from emu import InputError
from emu.host import STANDARD_STREAM, Progress, open_input, text_lines
from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT
from pyundercut.referee import judge


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        default=STANDARD_STREAM,
        metavar="FILE",
        help="the file of cases (default: standard input)",
    )
    add_game_argument(parser, RPS, RPSLS)


def run(args: Namespace) -> int:
    if args.game == UNDERCUT:
        raise InputError("the contest format is for rock-paper-scissors: choose rps, rpsls or rpsN")
    typed = args.file == STANDARD_STREAM and sys.stdin.isatty()
    if typed:
        end = "Ctrl-Z and Return" if sys.platform == "win32" else "Ctrl-D"
        print(
            f"Type the count of cases, then two shapes a line, such as R S. End with {end}.", file=sys.stderr
        )
    # No verdict is printed until the whole input has proved sound, so the winners wait in a file.
    with TemporaryFile() as winners:
        with open_input(args.file) as cases, Progress("cases") as progress:
            for winner in judge(text_lines(cases), args.game):
                winners.write(f"{winner}\n".encode())
                if not typed:
                    progress.advance()
        winners.seek(0)
        sys.stdout.writelines(f"Case #{number}: {line.decode()}" for number, line in enumerate(winners, 1))
    return 0
