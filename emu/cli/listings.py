"""Holds what the commands that work on a listing's text have in common."""

import argparse
import sys
from pathlib import Path

from emu.disk import is_disk, open_disk, read_if_piped, read_program
from emu.errors import InputError
from emu.host.quoting import tell
from emu.listing import Listing, Reader, read_listing


def add_listing_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a listing, a disk image, or the name of a shipped listing, such as rocket",
    )
    parser.add_argument(
        "--file",
        dest="name",
        metavar="NAME",
        help="if FILE is a disk, the program to take from it (default: the one that it starts with)",
    )


def add_lower_case_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lower-case", action="store_true", help="keep lower case in strings, REM and DATA")


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="the file to write")


def load(
    path: Path, lower_case: bool = False, read: Reader = read_listing, name: str | None = None
) -> Listing:
    """Read a listing, or the program `name` on a disk, and tell the user what had to be guessed."""
    source = read_if_piped(path)
    if is_disk(source):
        disk = open_disk(source)
        disk.volume.lower_case = lower_case
        listing = read_program(disk, name)._replace(from_disk=True)
    else:
        listing = read(source, lower_case)
        if name is not None:
            raise InputError(f"--file names a program on a disk, but {path} is a listing")
    for note in listing.notes:
        tell("applesoft", note)
    return listing


def show(text: str) -> None:
    """Write UTF-8 whatever the locale, since a listing's escapes are in no other encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
