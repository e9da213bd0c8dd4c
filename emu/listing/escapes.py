"""Writes any line as text that is safe to print and loads back to the same bytes.

What cannot be typed is written with characters that the Apple lacks, so no listing can hold them by chance:
␄ is a control character, ⟨these⟩ keep their lower case, and ⟦A9FF⟧ is bytes in hexadecimal.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from emu.applesoft.lexer import STRANGER, zones_before
from emu.applesoft.tokens import CAPITALS, LAST_LINE_NUMBER, WORDS, Line, Zone, detokenize, scan
from emu.listing.tail import tail_text

_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
_CODES = {picture: code for code, picture in _PICTURES.items()}
ESCAPE = re.compile(r"[␁-␟␡]|⟨[ -~]+⟩|⟦(?:(?!00)[0-9A-F]{2})*⟧")
ESCAPE_OR_STRANGER = re.compile(rf"({ESCAPE.pattern})|[^\0-\x7f]")

_HELD = 0xFF  # stands in for an escaped byte, which the tokenizer must neither drop nor interpret
_LOWER_CASE = re.compile(r"[A-Z]*[`-~](?:[ -!#-9;-~]*[`-~])?")


def printable(text: str) -> str:
    """Replace control characters with pictures of them, so that text cannot command a terminal."""
    return "".join(each if each.isprintable() else "�" for each in text.translate(_PICTURES))


def listing_text(lines: Iterable[Line], tail: bytes = b"", lower_case: bool = False) -> str:
    """Write out a program. With `lower_case`, the text is for a loader that keeps lower case as it is."""
    return "".join(f"{line_text(line, lower_case)}\n" for line in lines) + tail_text(tail)


def line_text(line: Line, lower_case: bool = False) -> str:
    text = _body_text(line.body, lower_case)
    cannot_be_typed = not text or line.number > LAST_LINE_NUMBER
    return f"{line.number} {'⟦⟧' * cannot_be_typed}{text}"


def _body_text(body: bytes, lower_case: bool) -> str:
    escaped = _untypable(body)
    while True:
        text = _spelled(body, escaped, lower_case)
        pairs = zip_longest(body, tokenize_escaped(text, lower_case))
        wrong = next((index for index, (byte, read) in enumerate(pairs) if byte != read), None)
        if wrong is None:
            return text
        # No typing made this line: it holds, say, a space between tokens or a keyword's own letters.
        escaped |= set(range(len(body))) if wrong in escaped else {wrong}


def tokenize_escaped(text: str, lower_case: bool = False) -> bytes:
    scanned = list(scan_escaped(text))
    body = bytearray(byte for byte, _, _ in scanned)
    for index in _literal_places(bytes(body)) if lower_case else ():
        if body[index] not in WORDS and "`" <= (written := text[scanned[index][1]]) <= "~":
            body[index] = ord(written)
    return bytes(body)


def scan_escaped(text: str) -> Iterator[tuple[int, int, int]]:
    """Yield each byte that a line's text becomes, with the start and end of the text that it came from."""
    escapes = {found.start(): found for found in ESCAPE.finditer(text)}
    held = ESCAPE_OR_STRANGER.sub(lambda found: chr(_HELD) * len(found[1]) if found[1] else STRANGER, text)
    for byte, start, end in scan(held.encode("latin-1").translate(CAPITALS)):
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
    literal = _literal_places(body)
    places = {
        index for index, byte in enumerate(body) if byte > 127 and (index in literal or byte not in WORDS)
    }
    return places | {0} if body[:1].isdigit() else places


def _literal_places(body: bytes) -> set[int]:
    """Find the bytes that the tokenizer takes as they are, in strings, remarks and DATA."""
    return {index for index, zone in enumerate(zones_before(body)[:-1]) if zone is not Zone.CODE}


def _spelled(body: bytes, escaped: set[int], lower_case: bool) -> str:
    text = detokenize(bytes(_HELD if index in escaped else byte for index, byte in enumerate(body)))
    marked = text if lower_case else _LOWER_CASE.sub(r"⟨\g<0>⟩", text)
    first, *parts = marked.translate(_PICTURES).split(chr(_HELD))
    rest = (f"⟦{body[index]:02X}⟧{part}" for index, part in zip(sorted(escaped), parts, strict=True))
    return (first + "".join(rest)).replace("⟧⟦", "")
