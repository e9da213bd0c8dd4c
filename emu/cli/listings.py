"""Holds what the commands that work on a listing's text have in common."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from emu.listing import Listing, read_listing


def add_listing_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a listing, as text or tokenized")


def add_output_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="the file to write")


def load(path: Path) -> Listing:
    """Read a listing, and tell the user what had to be guessed."""
    listing = read_listing(path)
    tell(listing.notes)
    return listing


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"applesoft: {note}", file=sys.stderr)


def show(text: str) -> None:
    """Write UTF-8 whatever the locale, since a listing's escapes are in no other encoding."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
