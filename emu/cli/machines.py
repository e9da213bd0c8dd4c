"""The options that say what is plugged into the machine, for the commands that run one."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from emu.cli.options import add_engine_arguments
from emu.errors import InputError
from emu.machine import Machine

if TYPE_CHECKING:
    from emu.disk.volume import Disk


def add_machine_arguments(parser: ArgumentParser) -> None:
    """Add every option that `make_machine` reads."""
    add_engine_arguments(parser)
    parser.add_argument(
        "--disk",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="start DOS with this disk image or folder in drive 1, and save to it; a second goes in drive 2",
    )
    parser.add_argument("--write-protect", action="store_true", help="refuse all writing to the disks")
    parser.add_argument(
        "--lower-case",
        action="store_true",
        help="fit the lower-case adapter, so that listings, the screen and the keyboard keep small letters",
    )
    parser.add_argument(
        "--printer", type=Path, metavar="F", help="put a printer in slot 1, writing text to F"
    )


def make_machine(args: Namespace, first_disk: "Disk | None" = None) -> Machine:
    """Switch on. A `first_disk` takes drive 1, ahead of any --disk."""
    disks = [first_disk, *args.disk] if first_disk else args.disk
    if args.write_protect and not disks:
        raise InputError("--write-protect needs a --disk")
    return Machine(
        args.rom, args.cpu, disks, args.write_protect, lower_case=args.lower_case, printer=args.printer
    )
