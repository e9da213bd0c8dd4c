"""Reads and writes the part of an address after the #, which a browser never sends to a server.

seed=N                              the seed of the game or the program
opponent=NAME, rounds=N, variant=1  the terms of a match
moves=3142                          the player's picks, which are replayed
program=..., name=...               a listing, as UTF-8 compressed with zlib in URL-safe base64; its name
lower-case=1, no-disk=1             the Apple that the listing runs on
tab=program, tab=learn, lesson=N    where the page opens
part=the-rules-of-undercut          a heading of that lesson
v=1                                 the version of this format, which is 1 if it is left out
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import parse_qsl, urlencode

from emu.errors import InputError
from emu.machine import LARGEST_SEED

Link = dict[str, str]

VERSION = "1"
LONGEST_LINK = 32_000  # characters after the #
LONGEST_TEXT = 256 * 1024  # bytes of a program, once unpacked

_DAMAGED = "This link is damaged. Perhaps it was cut short when it was copied."


def write(link: Link) -> str:
    fragment = urlencode({"v": VERSION, **link})
    if len(fragment) > LONGEST_LINK:
        raise InputError(
            f"This is too much for a link: {len(fragment):,} characters, and the limit is {LONGEST_LINK:,}. "
            "Download it, and send the file."
        )
    return fragment


def read(fragment: str) -> Link:
    if len(fragment) > LONGEST_LINK:
        raise InputError(
            f"This link is too long: {len(fragment):,} characters, and the limit is {LONGEST_LINK:,}."
        )
    link = dict(parse_qsl(fragment))
    if link.pop("v", VERSION) != VERSION:
        raise InputError("This link was made by a newer version of the page, and this one cannot read it.")
    return link


def number_in(link: Link, name: str, lowest: int, highest: int) -> int | None:
    """Return a field that is a whole number, or None if it is empty or missing."""
    text = link.get(name, "").strip()
    if not text:
        return None
    if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
        raise InputError(f"The {name} must be a whole number from {lowest} to {highest}, not {text[:20]}.")
    return int(text)


def switch_in(link: Link, name: str) -> bool:
    return link.get(name, "0").strip().lower() not in ("0", "no", "off", "false")


def seed_of(link: Link) -> int | None:
    return number_in(link, "seed", 0, LARGEST_SEED)


def packed(text: str) -> str:
    if len(data := text.encode(errors="replace")) > LONGEST_TEXT:
        raise InputError(f"This is too much for a link, which holds up to {LONGEST_TEXT // 1024} KB of text.")
    return urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")


def unpacked(field: str) -> str:
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(f"{field}=="), LONGEST_TEXT + 1)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if len(data) > LONGEST_TEXT:
        raise InputError(
            f"This link holds over {LONGEST_TEXT // 1024} KB of text, which is more than is allowed."
        )
    if not inflater.eof:
        raise InputError(_DAMAGED)
    return data.decode(errors="replace")
