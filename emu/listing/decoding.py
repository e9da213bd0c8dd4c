"""From a file's bytes to text, and from a word processor's characters to the Apple's."""

import codecs
import re
import unicodedata

from emu.errors import InputError
from emu.listing.escapes import ESCAPE

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SEVEN_BITS = bytes(code % 128 for code in range(256))
_LIKE_ASCII = {
    '"': "\u201c\u201d\u201e\u201f\u2033\u00ab\u00bb",
    "'": "\u2018\u2019\u201a\u201b\u2032\u00b4",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2015\u2212",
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
_ESCAPE_OR_STRANGER = re.compile(rf"({ESCAPE.pattern})|[^\0-\x7f]")
_LINE_ENDING = re.compile(r"\r\r\n|\r\n|\n\r(?!\r?\n)|[\r\x85\u2028\u2029]")
_NOISE = "it is neither text nor a tokenized Applesoft program"
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]")


def decode(data: bytes, notes: list[str]) -> str:
    """The text of a file, with \\n for every kind of line ending."""
    text = _characters(data, notes).rstrip("\0\x1a")  # the padding of DOS 3.3, and the end mark of CP/M
    text = re.sub(r"\x1a\s*\Z", "", text)
    if len(_CONTROL.findall(text)) > 20 + len(text) / 10:
        raise InputError(_NOISE)
    text = _LINE_ENDING.sub("\n", text)
    before, zero, _ = text.partition("\0")
    if zero:
        position = before.count("\n") + 1
        raise InputError(f"{_NOISE}: row {position} holds a zero byte")
    return text


def _characters(data: bytes, notes: list[str]) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    unpadded = data.rstrip(b"\0")
    for encoding, high_bytes in (("utf-16-le", unpadded[1::2]), ("utf-16-be", unpadded[::2])):
        if high_bytes.count(0) > 0.7 * len(high_bytes):
            notes.append("read the file as UTF-16")
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    if sum(byte > 127 for byte in unpadded) > len(unpadded) / 2 and _is_apple_text(unpadded):
        return data.translate(_SEVEN_BITS).decode()
    readings = {name: data.decode(name, "replace") for name in ("Windows-1252", "Mac-Roman")}
    name = max(readings, key=lambda name: sum(map(readings[name].count, "\u201c\u201d\u2019\u2013\u00a0")))
    notes.append(f"the file is not UTF-8; read it as {name}")
    return readings[name]


def _is_apple_text(data: bytes) -> bool:
    """Noise too has half its high bits set, but not so few control characters."""
    return sum(byte % 128 < 32 and byte % 128 not in b"\r\n" for byte in data) <= 2 + len(data) / 8


def plain_characters(row: str) -> str:
    """A row with ASCII for each character that has a likeness in it. The lister's escapes stay."""
    return _ESCAPE_OR_STRANGER.sub(lambda found: found[1] or _likeness(found[0]), row)


def _likeness(character: str) -> str:
    if character in _PLAINER:
        return _PLAINER[character]
    parts = unicodedata.normalize("NFKD", character)
    bare = "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Cf"))
    return bare if bare.isascii() else character


def replace_strangers(text: str) -> str:
    """Text with a question mark for each character that the Apple has nothing like."""
    return _ESCAPE_OR_STRANGER.sub(lambda found: found[1] or "?", text)
