"""--port and --opponent, which put a Python player in the listing's place for `play` and `replay`."""

from argparse import ArgumentParser, Namespace

from emu import InputError
from pyundercut.cli.listing_options import listing_settings
from pyundercut.match.terms import Terms


def add_opponent_arguments(parser: ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--port", action="store_true", help="play against the Python port of the listing")
    group.add_argument(
        "--opponent",
        metavar="PLAYER",
        help="play against another player, such as champion; 'undercut arena --help' lists them",
    )


def match_terms(args: Namespace) -> Terms:
    if args.port:
        _refuse_beside("--port", args, "listing", "rom", "inspect")
    elif args.opponent is not None:
        _refuse_beside("--opponent", args, "listing", "variant", "inspect")
    return Terms(listing_settings(args), args.opponent, args.port)


def _refuse_beside(flag: str, args: Namespace, *others: str) -> None:
    for other in others:
        if getattr(args, other):
            raise InputError(f"{flag} plays in place of the listing, so it cannot be given with --{other}")
