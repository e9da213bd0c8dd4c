"""Check the Python port against the listing, round by round.

Both get the same seed and keys. After every key their picks, scores, weights and screens must be
the same, to the bit. Exits 0 if they are, and 1 with the first round that differs.
"""

import json
from argparse import ArgumentParser, Namespace

from emu import Machine
from emu.cli.options import print_notes
from emu.host.commands import whole_number
from emu.machine import LARGEST_SEED
from pyundercut.cli.listing_options import add_key_arguments, add_listing_arguments, listing_settings
from pyundercut.verify import DEFAULT_GAMES, Report, verify


def add_arguments(parser: ArgumentParser) -> None:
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
        help="chooses the generated games; with --moves or --keys, as if X=RND(-N) were typed before RUN",
    )
    add_listing_arguments(parser)
    parser.add_argument("--jobs", type=whole_number(1), metavar="N", help="processes (default: one a core)")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(args: Namespace) -> int:
    settings = listing_settings(args)
    # What there is to say about the ROM and the file is said here once, and not by every game.
    machine = Machine(args.rom, args.cpu)
    machine.load(settings.read_listing())
    print_notes(machine, "undercut")

    games = args.games or DEFAULT_GAMES
    report = verify(**settings._asdict(), games=games, keys=args.keys, seed=args.seed, jobs=args.jobs)
    print(json.dumps(_fields(report)) if args.json else report)
    return 0 if report else 1


def _fields(report: Report) -> dict[str, object]:
    fields = {"agree": bool(report), **report._asdict()}
    if difference := report.difference:
        contrasts = [contrast._asdict() for contrast in difference.contrasts]
        fields["difference"] = difference._asdict() | {"contrasts": contrasts}
    return fields
