"""Tells which parts of a line are code, and which are strings, remarks or DATA.

The answers come from the tokenizer's own table, so a tool that asks here cannot disagree with it.
A *body* is a tokenized line. *Text* is a line as it is typed, in either case, with or without its number.
"""

from collections.abc import Collection, Iterator
from itertools import accumulate, zip_longest

from emu.applesoft.tokens import QUOTE, ZONE_CHANGES, Zone, scan

QUOTED = (Zone.STRING, Zone.QUOTED_DATA)
NOT_CODE = (*QUOTED, Zone.DATA, Zone.REMARK)
STRANGER = "@"  # stands in for a character that the Apple lacks, since no statement can hold it


def zones_before(body: bytes) -> list[Zone]:
    """Give the zone in which the tokenizer meets each byte, and then the one in which the line ends."""
    return list(accumulate(body, lambda zone, byte: ZONE_CHANGES[zone].get(byte, zone), initial=Zone.CODE))


def zones(body: bytes) -> list[Zone]:
    """Give the zone that each byte belongs to. Quotes, REM and DATA belong to what they mark off."""
    states = zones_before(body)
    return [
        before if byte == QUOTE and before in QUOTED else after
        for byte, before, after in zip(body, states, states[1:], strict=False)
    ]


def code_of(body: bytes) -> bytes:
    """Reduce a body to its code. One quote is left for each string, remark or DATA, or run of them."""
    found = zones(body)
    return bytes(
        byte if zone is Zone.CODE else QUOTE
        for byte, zone, previous in zip(body, found, [Zone.CODE, *found], strict=False)
        if Zone.CODE in (zone, previous)
    )


def lex(text: str) -> tuple[bytes, list[tuple[int, int]]]:
    """Tokenize text, and give the columns at which each byte of the body starts and ends."""
    plain = text if text.isascii() else "".join(each if each.isascii() else STRANGER for each in text)
    scanned = list(scan(plain.encode().upper()))
    return bytes(byte for byte, _, _ in scanned), [(start, end) for _, start, end in scanned]


def masked(text: str, hidden: Collection[Zone] = NOT_CODE) -> str:
    """Put a quote in place of each character in the `hidden` zones, so that the rest keeps its columns."""
    body, columns = lex(text)
    characters = list(text)
    for zone, (start, end) in zip(zones(body), columns, strict=True):
        if zone in hidden:
            characters[start:end] = '"' * (end - start)
    return "".join(characters)


def strings(text: str) -> Iterator[tuple[int, int]]:
    """Yield the columns at which the inside of each string starts and ends. The last may be left open."""
    body, columns = lex(text)
    found = zip(body, zones(body), columns, strict=True)
    quotes = [start for byte, zone, (start, _) in found if byte == QUOTE and zone in QUOTED]
    for opening, closing in zip_longest(quotes[::2], quotes[1::2], fillvalue=len(text)):
        yield opening + 1, closing
