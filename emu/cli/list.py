"""Print a listing, in whatever form it was found, as clean text with one program line on each row.

The text loads back to the same program. Control characters are shown as pictures, never sent as they are.
"""

import argparse
from pathlib import Path

from emu.cli.listings import add_listing_argument, add_lower_case_argument, load, show
from emu.host.files import check_outputs, write_whole
from emu.listing.escapes import listing_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)
    add_lower_case_argument(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help="write to this file, in UTF-8")


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.file])
    listing = load(args.file, args.lower_case, name=args.name)
    text = listing_text(listing.lines, listing.tail, args.lower_case)
    if args.output:
        write_whole(args.output, text.encode())
    else:
        show(text)
    return 0
