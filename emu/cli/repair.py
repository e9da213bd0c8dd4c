"""Write a copy of a listing with the certain repairs made. Show each, and list what is left for a person.

Only statements that would fail are touched, so a sound program does just what it did before.
"""

import argparse

from emu.check import repair
from emu.check.report import counted, describe, describe_repair, tally
from emu.cli.listings import add_listing_argument, add_lower_case_argument, add_output_argument, load, show
from emu.host.files import check_outputs, write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)
    add_lower_case_argument(parser)
    add_output_argument(parser)


def run(args: argparse.Namespace) -> int:
    check_outputs([args.output], [args.file])
    data, made, left = repair(load(args.file, args.lower_case, keep_damage=True))
    write_whole(args.output, data)
    paragraphs = [
        *map(describe_repair, made),
        *(["Left for you:\n"] if left else []),
        *map(describe, left),
        f"made {counted(len(made), 'repair')}; left {tally(left)}\n",
    ]
    show("\n".join(paragraphs))
    return 0
