"""Turns a file into rows of text, and a word processor's characters into the Apple's."""

import re
import unicodedata

from emu.errors import InputError
from emu.host.decoding import decode_text
from emu.listing.apple_text import read_apple_text
from emu.listing.escapes import ESCAPE_OR_STRANGER
from emu.listing.fragments import code_only

_LIKE_ASCII = {
    '"': "\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb",
    "'": "\u2018\u2019\u201a\u201b\u2032\u00b4",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u207b",
    "*": "\u00d7\u2217\u2022",
    "/": "\u00f7\u2044\u2215",
    "^": "\u2191\u02c6\u2227",
    "<=": "\u2264",
    ">=": "\u2265",
    "<>": "\u2260",
    "0": "\u00d8\u2205",  # a printer's slashed zero
    "...": "\u2026",
    " ": "\u00a0",
}
_PLAINER = {stranger: plain for plain, strangers in _LIKE_ASCII.items() for stranger in strangers}
_SUPERSCRIPTS = re.compile("[\u207a\u207b]?[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+")
_LINE_ENDING = re.compile(r"\r\r\n|\r\n|\n\r(?!\r?\n)|[\r\x85\u2028\u2029]")
_FEW_CONTROLS, _SHARE_OF_CONTROLS = 20, 0.1  # text has fewer control characters than the two together
_NOISE = "it is neither text nor a tokenized Applesoft program"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]")


def decode(data: bytes) -> str:
    """Return the text of a file, with \\n for every kind of line ending."""
    text = read_apple_text(data) or decode_text(data)
    text = text.rstrip("\0\x1a")  # the padding of DOS 3.3, and the end mark of CP/M
    text = re.sub(r"\x1a\s*\Z", "", text)
    if len(_CONTROL.findall(text)) > _FEW_CONTROLS + len(text) * _SHARE_OF_CONTROLS:
        raise InputError(_NOISE)
    text = _LINE_ENDING.sub("\n", text)
    before, zero, _ = text.partition("\0")
    if zero:
        position = before.count("\n") + 1
        raise InputError(f"{_NOISE}: row {position} holds a zero byte")
    return text


def plain_characters(row: str) -> str:
    """Replace each character that has a likeness in ASCII. The lister's escapes stay."""
    with_powers = _SUPERSCRIPTS.sub(r"^\g<0>", row)
    return ESCAPE_OR_STRANGER.sub(lambda found: found[1] or _likeness(found[0]), with_powers)


def _likeness(character: str) -> str:
    if character in _PLAINER:
        return _PLAINER[character]
    parts = unicodedata.normalize("NFKD", character)
    bare = "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
    return bare if bare.isascii() else character


def strangers_in_code(text: str) -> list[int]:
    """Find the columns of the characters that the Apple lacks, but not in strings, remarks or DATA."""
    if text.isascii():
        return []
    return [column for column, character in enumerate(code_only(text)) if not character.isascii()]


def replace_strangers(text: str) -> str:
    """Put a question mark for each character that the Apple has nothing like."""
    return ESCAPE_OR_STRANGER.sub(lambda found: found[1] or "?", text)
