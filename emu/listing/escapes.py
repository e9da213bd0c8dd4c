"""Writes any line as text that is safe to print and loads back to the same bytes.

What cannot be typed is written with characters that the Apple lacks, so no listing can hold them by chance:
␄ is a control character, ⟨these⟩ keep their lower case, and ⟦A9FF⟧ is bytes in hexadecimal.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from emu.applesoft.tokens import CAPITALS, COLON, DATA, QUOTE, REM, WORDS, Line, detokenize, scan

_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
_CODES = {picture: code for code, picture in _PICTURES.items()}
ESCAPE = re.compile(r"[␁-␟␡]|⟨[ -~]+⟩|⟦(?:(?!00)[0-9A-F]{2})*⟧")

_HELD = 0xFF  # stands in for an escaped byte, which the tokenizer must neither drop nor interpret
_LOWER_CASE = re.compile(r"[A-Z]*[`-~](?:[ -!#-9;-~]*[`-~])?")


def printable(text: str) -> str:
    """Replace control characters with pictures of them, so that text cannot command a terminal."""
    return "".join(each if each.isprintable() else "�" for each in text.translate(_PICTURES))


def listing_text(lines: Iterable[Line]) -> str:
    return "".join(f"{line.number} {body_text(line.body)}\n" for line in lines)


def body_text(body: bytes) -> str:
    """Write out what follows a line's number."""
    escaped = _untypable(body)
    while True:
        text = _spelled(body, escaped)
        pairs = zip_longest(body, tokenize_escaped(text))
        wrong = next((index for index, (byte, read) in enumerate(pairs) if byte != read), None)
        if wrong is None:
            return text
        # No typing made this line: it holds, say, a space between tokens or a keyword's own letters.
        escaped |= set(range(len(body))) if wrong in escaped else {wrong}


def tokenize_escaped(text: str) -> bytes:
    return bytes(byte for byte, _, _ in scan_escaped(text))


def scan_escaped(text: str) -> Iterator[tuple[int, int, int]]:
    """Yield each byte that a line's text becomes, with the start and end of the text that it came from."""
    escapes = {found.start(): found for found in ESCAPE.finditer(text)}
    held = ESCAPE.sub(lambda found: chr(_HELD) * len(found[0]), text).encode("latin-1")
    for byte, start, end in scan(held.translate(CAPITALS)):
        if found := escapes.get(start):
            yield from ((each, start, found.end()) for each in _unescaped(found[0]))
        elif byte != _HELD:
            yield byte, start, end


def _unescaped(escape: str) -> bytes:
    if escape[0] == "⟦":
        return bytes.fromhex(escape[1:-1])
    return escape.strip("⟨⟩").translate(_CODES).encode()


def _untypable(body: bytes) -> set[int]:
    """Find the bytes over 127 that are no keyword, and a first digit, which would join the number."""
    places = {0} if body[:1].isdigit() else set()
    quoted = in_data = in_remark = False
    for index, byte in enumerate(body):
        literal = quoted or in_data or in_remark
        if byte > 127 and (literal or byte not in WORDS):
            places.add(index)
        elif byte == QUOTE:
            quoted = not quoted
        elif not quoted:
            in_data = byte != COLON and (in_data or byte == DATA)
            in_remark |= byte == REM
    return places


def _spelled(body: bytes, escaped: set[int]) -> str:
    text = detokenize(bytes(_HELD if index in escaped else byte for index, byte in enumerate(body)))
    first, *parts = _LOWER_CASE.sub(r"⟨\g<0>⟩", text).translate(_PICTURES).split(chr(_HELD))
    rest = (f"⟦{body[index]:02X}⟧{part}" for index, part in zip(sorted(escaped), parts, strict=True))
    return (first + "".join(rest)).replace("⟧⟦", "") or "⟦⟧"
