"""Play every player against every other, and show by how much each wins or loses on average.

A player's margin is its score minus its opponent's. If you name no players, a standard set plays.
If you name one, it joins that set.

The figure after ± is the 95% confidence interval, by Student's t. One game gives none. The results are the
same for any --jobs. If a player crashes or makes an illegal move, the arena stops with exit status 2.

--json prints game, rounds, games, seed, standings and pairs. --csv has the columns player, opponent, margin,
interval, wins, draws and losses. There, a name that a spreadsheet would take for a formula gets an apostrophe
in front.

examples:
  undercut arena original variant --games 1000 --chart margin.png
  undercut arena champion yi cycle:RRSP --game rps
  undercut arena mine.py edited.bas original
"""

from argparse import ArgumentParser, Namespace
from itertools import chain
from math import comb
from pathlib import Path

from emu import InputError, Machine
from emu.cli.options import add_engine_arguments, add_jobs_argument, print_notes
from emu.host import STANDARD_STREAM, Progress, check_outputs, tell, write_whole
from emu.host.commands import whole_number
from emu.listing import Listing, read_listing
from pyundercut.arena import round_robin
from pyundercut.arena.reports import as_csv, as_json, as_table
from pyundercut.cli.game_option import add_game_argument
from pyundercut.games import RPS, RPSLS, UNDERCUT, Game
from pyundercut.players import Venue, is_listing, player_files, players_help

MOST_ROUNDS = 100_000

USUAL_FIELDS = {
    UNDERCUT: ["champion", "original", "variant", "bluffer", "constant:4", "random", "equilibrium"],
    RPS: ["champion", "yi", "s1", "cycle:RRSP", "random"],
}
FIELD_FOR_MORE_SHAPES = ["champion", "cycle:0,1,2,3,4", "constant:0", "random"]


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = players_help()
    parser.add_argument("players", nargs="*", metavar="PLAYER", help="any of the players listed below")
    add_game_argument(parser, UNDERCUT, RPS, RPSLS)
    parser.add_argument(
        "--games",
        type=whole_number(1, 10**9),
        default=50,
        metavar="N",
        help="how many games each pair plays (default: %(default)s)",
    )
    parser.add_argument(
        "--rounds",
        type=whole_number(1, MOST_ROUNDS),
        metavar="N",
        help=f"rounds in a game (default: {UNDERCUT.rounds} of undercut, {RPS.rounds} of the others)",
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0),
        default=1,
        metavar="N",
        help="the same seed gives the same games (default: %(default)s)",
    )
    add_jobs_argument(parser)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    parser.add_argument(
        "--csv",
        type=Path,
        metavar="F.csv",
        help="write a row for each player and opponent; - means standard output",
    )
    parser.add_argument("--chart", type=Path, metavar="F.png", help="draw how each player's margin grows")
    add_engine_arguments(parser)


def run(args: Namespace) -> int:
    names = _field(args.players, args.game)
    csv_file = None if args.csv == STANDARD_STREAM else args.csv
    check_outputs([csv_file, args.chart], chain([args.rom], player_files(*names)))
    if args.json and args.csv == STANDARD_STREAM:
        raise InputError("--json and --csv - cannot both print: give --csv the name of a file")
    if args.chart and args.chart.suffix.lower() != ".png":
        raise InputError(f"the chart is a PNG picture, so its name must end in .png, unlike {args.chart}")
    if args.rom:  # a wrong image is no player's fault
        print_notes(Machine(args.rom, args.cpu), "undercut")
    game = args.game._replace(rounds=args.rounds or args.game.rounds)
    venue = Venue(game, args.rom, args.cpu, _read_listings(names))
    with Progress("games", args.games * comb(len(names), 2)) as progress:
        results = round_robin(names, venue, args.games, args.seed, args.jobs, progress.advance)
    if csv_file:
        write_whole(csv_file, as_csv(results).encode())
    if args.chart:
        from pyundercut.arena.chart import as_png

        write_whole(args.chart, as_png(results))
    report = as_json if args.json else as_csv if args.csv == STANDARD_STREAM else as_table
    print(report(results).rstrip("\n"))
    return 0


def _field(named: list[str], game: Game) -> list[str]:
    if len(named) >= 2:
        return named
    return named + [name for name in USUAL_FIELDS.get(game, FIELD_FOR_MORE_SHAPES) if name not in named]


def _read_listings(names: list[str]) -> dict[str, Listing]:
    """Read each player that is a listing, and pass on what the loader says of it."""
    listings = {name: read_listing(Path(name)) for name in dict.fromkeys(names) if is_listing(name)}
    for name, listing in listings.items():
        for note in listing.notes:
            tell("undercut", f"{name}: {note}")
    return listings
