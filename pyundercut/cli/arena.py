"""Hold a round robin, and show each player's mean margin against each other.

With no player named, the game's usual field plays. A player named alone joins it.

examples:
  undercut arena original variant --games 1000 --chart margin.png
  undercut arena champion yi cycle:RRSP --game rps
  undercut arena mine.py edited.bas original
"""

import sys
from argparse import ArgumentParser, Namespace
from math import comb
from pathlib import Path

from emu.cli.options import add_engine_arguments, check_outputs, print_notes
from emu.errors import InputError
from emu.host.commands import whole_number
from emu.host.files import write_whole
from emu.host.progress import Progress
from emu.listing import read_listing
from emu.machine import Machine
from pyundercut.arena import round_robin
from pyundercut.arena.reports import as_csv, as_json, as_table
from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT, Game
from pyundercut.players import Venue, is_listing, players_help

MOST_ROUNDS = 100_000
STDOUT = Path("-")

USUAL_FIELDS = {
    UNDERCUT: ["champion", "original", "variant", "bluffer", "constant:4", "random", "equilibrium"],
    RPS: ["champion", "yi", "s1", "cycle:RRSP", "random"],
}
FIELD_FOR_MORE_SHAPES = ["champion", "cycle:0,1,2,3,4", "constant:0", "random"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = players_help()
    parser.add_argument("players", nargs="*", metavar="PLAYER", help="see the list below")
    add_game_argument(parser, UNDERCUT, RPS, RPSLS)
    parser.add_argument(
        "--games",
        type=whole_number(1, 10**9),
        default=50,
        metavar="N",
        help="for each pair (default: %(default)s)",
    )
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MOST_ROUNDS),
        metavar="N",
        help=f"in each game (default: {UNDERCUT.rounds} of undercut, {RPS.rounds} of the others)",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=1,
        metavar="N",
        help="decides all chance (default: %(default)s)",
    )
    parser.add_argument(
        "--jobs", type=whole_number(1), metavar="N", help="processes (default: one for each core)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument(
        "--csv", type=Path, metavar="F.csv", help="write a row for each player and opponent; - is stdout"
    )
    parser.add_argument("--chart", type=Path, metavar="F.png", help="draw each player's running margin")
    add_engine_arguments(parser)


def run(args: Namespace) -> int:
    names = _field(args.players, args.game)
    sources = [Path(name.rpartition(":")[0] if ".py:" in name else name) for name in names]
    csv_file = None if args.csv == STDOUT else args.csv
    check_outputs([csv_file, args.chart], [args.rom, *sources])
    if args.json and args.csv == STDOUT:
        raise InputError("--json and --csv - cannot share stdout: give --csv a file's name")
    if args.chart and args.chart.suffix.lower() != ".png":
        raise InputError(f"the chart is a PNG picture, so its name must end in .png, unlike {args.chart}")
    _pass_on_loader_notes(names)
    if args.rom:  # a wrong image is no player's fault
        print_notes(Machine(args.rom, args.cpu), "undercut")
    venue = Venue(args.game._replace(rounds=args.rounds or args.game.rounds), args.rom, args.cpu)
    with Progress("games", args.games * comb(len(names), 2)) as progress:
        results = round_robin(names, venue, args.games, args.seed, args.jobs, progress.advance)
    if csv_file:
        write_whole(csv_file, as_csv(results).encode())
    if args.chart:
        from pyundercut.arena.chart import as_png

        write_whole(args.chart, as_png(results))
    report = as_json if args.json else as_csv if args.csv == STDOUT else as_table
    print(report(results).rstrip("\n"))
    return 0


def _field(named: list[str], game: Game) -> list[str]:
    if len(named) >= 2:
        return named
    return named + [name for name in USUAL_FIELDS.get(game, FIELD_FOR_MORE_SHAPES) if name not in named]


def _pass_on_loader_notes(names: list[str]) -> None:
    """Print what the loader says of each listing, here and only once, since every worker reads them again."""
    for name in filter(is_listing, dict.fromkeys(names)):
        for note in read_listing(Path(name)).notes:
            print(f"undercut: {name}: {note}", file=sys.stderr)
