"""Write a copy of a listing, correcting each error that has only one likely correction.

It shows each repair, and lists what is left for you to look at. It changes only statements that would fail.

The copy is text, with wrapped lines joined and your spelling kept. Damaged rows that cannot be repaired stay
in it as they are. The exit status is 0, whatever is left.
"""

import argparse

from emu.cli.listings import add_listing_argument, add_lower_case_argument, add_output_argument, load, show
from emu.host.files import check_outputs, write_whole
from emu.scans import read_scan, repair
from emu.scans.report import describe, describe_repair, tally
from emu.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)
    add_lower_case_argument(parser)
    add_output_argument(parser)


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.file])
    listing = load(args.file, args.lower_case, read_scan, name=args.name)
    data, made, left = repair(listing)
    write_whole(args.output, data)
    paragraphs = [
        *map(describe_repair, made),
        *(["Left for you:\n"] if left else []),
        *map(describe, left),
        f"made {counted(len(made), 'repair')}; left {tally(left)}\n",
    ]
    show("\n".join(paragraphs))
    return 0
