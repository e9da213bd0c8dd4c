"""Converts files and their names between the Apple and the host. Programs and text become plain text."""

import re
from urllib.parse import unquote

from emu.applesoft.memory import PROGRAM_START
from emu.disk.prodos import TYPES
from emu.disk.volume import HIGH_BITS, Contents
from emu.errors import InputError
from emu.host.decoding import decode_text
from emu.listing import Listing, read_listing
from emu.listing.escapes import listing_text
from emu.listing.program import ROOM
from emu.listing.tokenized import read_tokenized

# The host's line feed stands for Return, and a zero for where nothing has been written. So the Apple's own
# two characters are written as pictures.
_PICTURES = {0x8A: "␊", 0x80: "␀"}
_AS_TEXT = {code: chr(code & 0x7F) for code in range(256)} | {0x0D: "\n", 0x8D: "\n"} | _PICTURES
_AS_STORED = {code: code | 0x80 for code in range(1, 128)}
_AS_STORED |= {ord(mark): code for code, mark in _PICTURES.items()}
_FOREIGN = re.compile(f"[^\0-\x7f{''.join(_PICTURES.values())}]")

# Files that are not text end as CiderPress names them: #, ProDOS's type, and the address, in hexadecimal.
_CODES = {name: code for code, name in TYPES.items()} | {"A": 0xFC, "B": 0x06, "T": 0x04, "I": 0xFA}
_CODES |= {"S": 0xF2, "R": 0xFE, "a": 0xF3, "b": 0xF4}
_KINDS = {code: kind for kind, code in _CODES.items() if len(kind) == 1}
_ENDING = re.compile(r"(?<=.)(#[0-9a-f]{6}|\.bas|\.txt|\.bin)\Z", re.IGNORECASE)
_SUFFIXES = {".bas": "A", ".bin": "B"}
_SAMPLE = 1024  # bytes that are enough to tell a text file's form
_USUAL_ADDRESS = 0x2000  # the first hi-res page
_UNSAFE = re.compile(
    r'[^ -~]|[/\\:*?"<>|%#]|^[. ]|[. ]$|^(?=(?:CON|PRN|AUX|NUL|COM\d|LPT\d) *(?:\.|$)).', re.IGNORECASE
)


def safe_name(name: str) -> str:
    """Make a name safe as a file name on any host, by writing a character such as / as %2F."""
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name) or "%20"


def split_name(file_name: str) -> tuple[str, str]:
    """Split a host's file name into its stem and the ending that gives its type, which may be empty."""
    start = found.start() if (found := _ENDING.search(file_name)) else len(file_name)
    return file_name[:start], file_name[start:]


def parse_name(file_name: str) -> tuple[str, str, int]:
    """Return the Apple's name, type and address for a file of the host."""
    stem, ending = split_name(file_name)
    if ending.startswith("#"):
        return unquote(stem), _KINDS.get(int(ending[1:3], 16), "B"), int(ending[3:], 16)
    return unquote(stem), _SUFFIXES.get(ending.lower(), "T"), _USUAL_ADDRESS


def as_listing(data: bytes) -> Listing:
    """Read a program as it is stored on a disk."""
    listing = (
        read_tokenized(len(data[:ROOM]).to_bytes(2, "little") + data) if data.strip(b"\0") else Listing(())
    )
    if listing is None:
        raise InputError("it is marked as an Applesoft program, but holds something else")
    return listing


def to_host(kind: str, contents: Contents, lower_case: bool = False) -> dict[str, bytes]:
    """Convert a file for the host, and return the bytes under the ending that its name should have.

    A program that text cannot hold exactly, such as one whose lines are out of order, gets a second,
    tokenized form. The last form is always the one that loses nothing.
    """
    if kind == "T":
        return {".txt": text_for_host(contents.data)}
    forms = {}
    if kind == "A":
        try:
            listing = as_listing(contents.data)
            forms[".bas"] = listing_text(listing.lines, listing.tail, lower_case).encode()
            if not listing.notes and _program(forms[".bas"], lower_case).image == listing.image:
                return forms
        except InputError:
            pass
    address = PROGRAM_START if kind == "A" else contents.address
    code = _CODES[kind] if kind in _CODES else int(kind.removeprefix("$"), 16)
    return forms | {f"#{code:02x}{address:04x}": contents.data}


def text_for_host(data: bytes, like: bytes = b"") -> bytes:
    """Convert the Apple's text, unless `like`, the file that it replaces, is in the Apple's own form."""
    return data if _is_as_stored(like) else data.decode("latin-1").translate(_AS_TEXT).encode()


def from_host(file_name: str, data: bytes, lower_case: bool) -> tuple[Contents, tuple[str, ...]]:
    """Turn a file of the host into what the Apple reads, with notes on what that loses or guesses.

    Raises InputError if it is not what it is named.
    """
    _, kind, address = parse_name(file_name)
    if kind == "T":
        return _apple_text(data)
    if file_name.lower().endswith(".bas"):
        listing = _program(data, lower_case)
        return Contents(listing.image), listing.notes
    return Contents(data, address), ()


def _program(data: bytes, lower_case: bool) -> Listing:
    return read_listing(data, lower_case) if data.strip() else Listing(())


def _text(data: bytes) -> str:
    # The zeros in a file of records would pass for UTF-16.
    text = data.decode(errors="replace")
    return re.sub("\r?\n", "\r", decode_text(data) if _FOREIGN.search(text) else text)


def _is_as_stored(data: bytes) -> bool:
    """Recognise text with the high bit set, as DOS 3.3 stores it and CiderPress extracts it."""
    sample = data.lstrip(b"\0")[:_SAMPLE].replace(b"\0", b"")
    is_not_utf_8 = "\ufffd" in sample.decode(errors="replace")[:-1] or data.endswith(b"\x8d")
    return is_not_utf_8 and sample == sample.translate(HIGH_BITS)


def is_plain_text(data: bytes) -> bool:
    """Say whether a text file uses only characters that the Apple has."""
    return _is_as_stored(data) or not _FOREIGN.search(_text(data))


def ends_its_line(text: bytes) -> bool:
    return text.endswith((b"\r", b"\x8d"))


def _apple_text(data: bytes) -> tuple[Contents, tuple[str, ...]]:
    if _is_as_stored(data):
        return Contents(data), ()
    text = _text(data)
    if text and not text.endswith("\r"):
        text += "\r"  # editors often leave it off, and INPUT would lose the last line
    notes = []
    if found := _FOREIGN.search(text):
        line = text.count("\r", 0, found.start()) + 1
        notes.append(f"characters that the Apple lacks are read as ?, such as {found[0]} in line {line}")
    return Contents(_FOREIGN.sub("?", text).translate(_AS_STORED).encode("latin-1")), tuple(notes)
