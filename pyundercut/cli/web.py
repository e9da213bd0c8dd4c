"""Put Undercut in a browser: the game, an editor, the inspector and the lessons.

Without -o, the site is served to this computer until you press Ctrl-C.
"""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace

from emu.cli.web import add_site_arguments, publish, wants_one_file
from pyundercut.web.site import site


def add_arguments(parser: ArgumentParser) -> None:
    add_site_arguments(parser)
    parser.add_argument(
        "--champion",
        action=BooleanOptionalAction,
        help="include the champion and the numpy that it needs (default: in a site, but not in one file)",
    )


def run(args: Namespace) -> int:
    wanted = not wants_one_file(args) if args.champion is None else args.champion
    return publish(site(with_champion=wanted), args, "undercut", [])
