"""Print a listing, in whatever form it was found, as clean text with one numbered line a line.

The text loads back to the same program. Control characters are shown as pictures, never sent as they are.
"""

import argparse

from emu.cli.listings import add_listing_argument, load, show
from emu.listing.escapes import listing_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)


def run(args: argparse.Namespace) -> int:
    show(listing_text(load(args.file).lines))
    return 0
