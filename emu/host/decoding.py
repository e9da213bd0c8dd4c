"""Turns the bytes of a text file into text."""

import re
from os import PathLike
from pathlib import Path

from emu.errors import InputError

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]
_UNEXPECTED = "[^\1-\x7f\u201c\u201d\u2019\u2013\u00a0]"


def read_text(path: str | PathLike[str], most_bytes: int) -> str:
    """Read a user's text file, which may not be longer than a whole number of megabytes."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise InputError(f"{path} is too large: the limit is {most_bytes >> 20} MB")
    return decode_text(data)


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32, Windows-1252 or Mac Roman, and drop any byte order mark.

    Any bytes give some text, and line endings are left as they are.
    """
    return data.decode(encoding_of(data), "replace")


def encoding_of(data: bytes) -> str:
    """Name the codec for a file that starts with these bytes. The codec drops any byte order mark."""
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    # The library ranks its readings as prose. These files are code: ASCII, with perhaps some curly quotes.
    in_order = sorted(readings, key=lambda reading: _ENCODINGS.index(reading.encoding))
    encoding = min(
        in_order, key=lambda reading: len(re.findall(_UNEXPECTED, str(reading).rstrip("\0")))
    ).encoding
    return "utf_8_sig" if encoding in ("ascii", "utf_8") else encoding
