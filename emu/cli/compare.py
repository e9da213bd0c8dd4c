"""Give a listing and a port of it, in any language, the same keys, and show the first output that differs.

    applesoft compare game.bas --keys-file moves.txt --seed 1 -- python game.py

The port reads the keys on standard input, and finds the seed in the variable APPLESOFT_SEED. Spacing, case
and echoed input do not count. The exit status is 0 if the two agree, and 1 if not.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli import options
from emu.cli.listings import add_listing_argument, load, show
from emu.compare import TIMEOUT, Trial, compare
from emu.host.commands import positive_number


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [options] -- COMMAND..."
    add_listing_argument(parser)
    parser.add_argument("command", nargs="+", metavar="COMMAND", help="what runs the port, after --")
    script = parser.add_mutually_exclusive_group()
    script.add_argument("--keys", default="", metavar="TEXT", help="scripted keys; a newline is Return")
    script.add_argument("--keys-file", type=Path, metavar="F", help="scripted keys from a file; - is stdin")
    options.add_seed_argument(parser)
    parser.add_argument("--exact", action="store_true", help="let spacing, case and echoed input count")
    parser.add_argument(
        "--timeout",
        type=positive_number,
        default=TIMEOUT,
        metavar="S",
        help="seconds before the port is stopped (default: %(default)g)",
    )
    options.add_limit_argument(parser)
    options.add_engine_arguments(parser)


def run(args: Namespace) -> int:
    keys = options.read_keys(args.keys_file) if args.keys_file else args.keys
    trial = Trial(load(args.file), keys, args.seed, args.max_seconds, args.rom, args.cpu)
    verdict = compare(trial, args.command, args.exact, args.timeout)
    show(verdict.report)
    return int(not verdict.same)
