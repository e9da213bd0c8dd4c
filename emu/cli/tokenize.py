"""Write a program as the bytes that the Apple stores in memory, from address $0801.

Machine code that follows the last line is kept. This is also how ProDOS stores a BAS file.
"""

import argparse

from emu.cli.listings import add_listing_argument, add_lower_case_argument, add_output_argument, load
from emu.host.files import check_outputs, write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)
    add_lower_case_argument(parser)
    add_output_argument(parser)


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.file])
    write_whole(args.output, load(args.file, args.lower_case, name=args.name).image)
    return 0
