"""The options that say what is plugged into the machine, for the commands that run one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from emu.cli.options import add_engine_arguments
from emu.machine import Machine


def add_machine_arguments(parser: ArgumentParser) -> None:
    """Add every option that `make_machine` reads."""
    add_engine_arguments(parser)
    parser.add_argument(
        "--lower-case",
        action="store_true",
        help="fit the lower-case adapter, so that listings, the screen and the keyboard keep small letters",
    )
    parser.add_argument(
        "--printer", type=Path, metavar="F", help="put a printer in slot 1, writing text to F"
    )


def make_machine(args: Namespace) -> Machine:
    return Machine(args.rom, args.cpu, lower_case=args.lower_case, printer=args.printer)
