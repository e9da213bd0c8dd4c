"""Holds what the commands that work on a listing's text have in common."""

import argparse
import sys
from pathlib import Path

from emu.host.quoting import tell
from emu.listing import Listing, read_listing


def add_listing_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help="a listing, as text or tokenized, or the name of a shipped one, such as rocket",
    )


def add_lower_case_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lower-case", action="store_true", help="keep lower case in strings, REM and DATA")


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="the file to write")


def load(path: Path, lower_case: bool = False, keep_damage: bool = False) -> Listing:
    """Read a listing, and tell the user what had to be guessed."""
    listing = read_listing(path, lower_case, keep_damage=keep_damage)
    for note in listing.notes:
        tell("applesoft", note)
    return listing


def show(text: str) -> None:
    """Write UTF-8 whatever the locale, since a listing's escapes are in no other encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
