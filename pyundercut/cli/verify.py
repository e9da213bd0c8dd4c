"""Check a port of Undercut against the Prices' listing, round by round.

The listing and the port get the same seed and the same keys, and must make the same picks. The exit
status is 0 if they always do, and 1 if they differ. The report shows the first round that differs.

examples:
  undercut verify                           our own Python port
  undercut verify --port mine.py:Mine       a class that takes seed and has choose() and observe()
  undercut verify -- node undercut.mjs      a program in any language

A program is started once for each game. Each round it prints its pick on a line, and then reads the
human's pick on a line. APPLESOFT_RND names a file of the random numbers that it should use.

The exit status is 2 if the listing or the port cannot be found. The report is the same for any --jobs.

--json prints agree, the numbers of games and rounds that agreed, and difference. That is null, or has game,
round, seed, keys, command and contrasts. Each contrast has what, listing and port.
"""

import json
from argparse import ArgumentParser, Namespace

from emu import InputError, Machine
from emu.cli.options import add_jobs_argument, print_notes
from emu.host.commands import positive_number, whole_number
from emu.machine import LARGEST_SEED
from pyundercut.cli.listing_options import add_key_arguments, add_listing_arguments, listing_settings
from pyundercut.verify import DEFAULT_GAMES, DEFAULT_TIMEOUT, Report, play_games
from pyundercut.verify.lockstep import Lockstep


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "command", nargs="*", metavar="-- COMMAND", help="check the port that this command runs"
    )
    parser.add_argument("--port", metavar="FILE.py:CLASS", help="check the port that is this Python class")
    parser.add_argument(
        "--timeout",
        type=positive_number,
        default=DEFAULT_TIMEOUT,
        metavar="S",
        help="how many seconds COMMAND may take over one pick (default: %(default)g)",
    )
    parser.add_argument(
        "--share-rnd",
        action="store_true",
        help="have COMMAND's own generator give the listing's random numbers",
    )
    games = parser.add_mutually_exclusive_group()
    games.add_argument(
        "--games",
        type=whole_number(1),
        metavar="N",
        help=f"how many generated games to play (default: {DEFAULT_GAMES})",
    )
    add_key_arguments(games)
    parser.add_argument(
        "--seed",
        type=whole_number(0, LARGEST_SEED),
        metavar="N",
        help="choose another series of games; with --moves or --keys, as if X=RND(-N) were typed before RUN",
    )
    add_listing_arguments(parser)
    add_jobs_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(args: Namespace) -> int:
    if args.command and args.port is not None:
        raise InputError("give one port to check: either --port or a command, but not both")
    settings = listing_settings(args)
    listing = settings.read_listing()
    # What there is to say about the ROM and the file is said here once, and not by every game.
    machine = Machine(args.rom, args.cpu)
    machine.load(listing)
    print_notes(machine, "undercut")

    port = args.command or (settings.port if args.port is None else args.port)
    lockstep = Lockstep(settings, listing, port, args.timeout, args.share_rnd)
    report = play_games(lockstep, args.games or DEFAULT_GAMES, args.keys, args.seed, args.jobs)
    print(json.dumps(_fields(report)) if args.json else report)
    return 0 if report else 1


def _fields(report: Report) -> dict[str, object]:
    fields = {"agree": bool(report), **report._asdict()}
    if difference := report.difference:
        contrasts = [contrast._asdict() for contrast in difference.contrasts]
        fields["difference"] = difference._asdict() | {"contrasts": contrasts}
    return fields
