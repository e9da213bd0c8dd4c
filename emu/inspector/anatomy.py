"""Shows the bytes behind a line or a value, each with what it means."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from emu.applesoft import floats
from emu.applesoft.memory import HEAP, word
from emu.applesoft.names import Kind, key_name
from emu.applesoft.tokens import WORDS, Line
from emu.inspector.sheet import VIEW_WIDTH, Ink, Page, Row, Span, page_of, paragraph, width_of
from emu.inspector.source import LINE_HEADER, symbols
from emu.inspector.watch import Watch, Watched

_BIAS = 0x80


class _Field(NamedTuple):
    data: bytes
    meaning: str
    ink: Ink = Ink.FAINT


def _captioned(fields: Iterable[_Field]) -> list[Row]:
    """Lay fields out in pairs of rows, with the bytes in hex above their meanings."""
    rows: list[Row] = []
    for data, meaning, ink in fields:
        digits = data.hex(" ").upper()
        width = max(len(digits), len(meaning))
        if not rows or width_of(rows[-1]) + 1 + width > VIEW_WIDTH:
            rows += [(), ()]
        gap = Span(" " * bool(rows[-1]))
        rows[-2] += (gap, Span(digits.ljust(width)))
        rows[-1] += (gap, Span(meaning.ljust(width), ink))
    return rows


def line_page(memory: bytes, address: int, line: Line, statement: int | None) -> Page:
    """Show the bytes of a line. `statement` is the offset of the statement to highlight."""
    fields = [
        _Field(memory[address : address + 2], f"next:${word(memory, address):04X}"),
        _Field(memory[address + 2 : address + LINE_HEADER], str(line.number), Ink.HEADING),
    ]
    for byte, symbol in zip(line.body, symbols(line.body), strict=True):
        lit = statement is not None and symbol.statement == statement
        ink = Ink.KEYWORD if byte in WORDS else Ink.STRING  # here an operator counts as the token that it is
        fields.append(_Field(bytes([byte]), symbol.text, Ink.LIT if lit else ink))
    rows = _captioned([*fields, _Field(b"\0", "end")])
    lit_rows = [n for n, row in enumerate(rows) if any(part.ink is Ink.LIT for part in row)]
    heading = f"Line {line.number}: {len(line.body) + LINE_HEADER + 1} bytes at ${address:04X}"
    focus = range(lit_rows[0] - 1, lit_rows[-1] + 1) if lit_rows else range(0)
    return page_of(rows, heading, focus)._replace(stride=2)


def value_page(watch: Watch, item: Watched, element: int) -> Page:
    label, address = item.label(element), item.address + element * item.size
    heading = f"{label}={watch.shown(item, element, max(VIEW_WIDTH - len(label) - 10, 4))} at ${address:04X}"
    if item.secret:
        return page_of(paragraph("This value is hidden. Click Reveal to see it.", Ink.FAINT), heading)
    memory = watch.memory
    name = [] if item.extents else [_Field(memory[address - 2 : address], key_name(item.key), Ink.KEYWORD)]
    explain = {Kind.REAL: _real, Kind.INTEGER: _integer, Kind.STRING: _string, Kind.FUNCTION: _function}
    fields, rows = explain[item.kind](memory, address)
    return page_of([*_captioned(name + fields), *rows], heading)


def _bits(data: bytes) -> str:
    return " ".join(f"{byte:08b}" for byte in data)


def _real(memory: bytes, address: int) -> tuple[list[_Field], list[Row]]:
    exponent, mantissa = memory[address], memory[address + 1 : address + 5]
    fields = [_Field(bytes([exponent]), "exponent"), _Field(mantissa, "mantissa")]
    if not exponent:
        return fields, paragraph("An exponent of 0 means zero, whatever the other bytes hold.")
    value, power = floats.load(memory, address), exponent - _BIAS
    bits = _bits(mantissa)
    return fields, [
        (Span(bits[0], Ink.LIT), Span(bits[1:])),
        *paragraph(
            f"The yellow bit is the sign: {'-' if value < 0 else '+'}. With a 1 in its place, the bits mean",
            Ink.FAINT,
        ),
        *paragraph(f"{abs(value) / 2.0**power:.12g} x 2^({exponent}-{_BIAS})"),
        *paragraph("So the number is exactly", Ink.FAINT),
        *paragraph(f"{Decimal(value):f}"),
    ]


def _integer(memory: bytes, address: int) -> tuple[list[_Field], list[Row]]:
    high, low = data = memory[address : address + 2]
    total = f"{high} x 256 + {low}{' - 65536' * (high >= 0x80)} = {int.from_bytes(data, signed=True)}"
    return [_Field(data[:1], "high"), _Field(data[1:], "low")], [*paragraph(_bits(data)), *paragraph(total)]


def _string(memory: bytes, address: int) -> tuple[list[_Field], list[Row]]:
    length, start = memory[address], word(memory, address + 1)
    fields = [
        _Field(bytes([length]), f"length:{length}"),
        _Field(memory[address + 1 : address + 3], f"at:${start:04X}"),
    ]
    if not length:
        return fields, paragraph("It has no characters.", Ink.FAINT)
    home = "in string space" if start >= word(memory, HEAP) else "in the program"
    letters = (_Field(bytes([byte]), chr(byte & 0x7F), Ink.STRING) for byte in memory[start : start + length])
    return fields, [*paragraph(f"Its characters are {home}:", Ink.FAINT), *_captioned(letters)]


def _function(memory: bytes, address: int) -> tuple[list[_Field], list[Row]]:
    fields = [
        _Field(memory[address : address + 2], "formula"),
        _Field(memory[address + 2 : address + 4], "parameter"),
    ]
    return fields, paragraph(
        "These are two addresses: that of the formula in the DEF statement, and that of its variable.",
        Ink.FAINT,
    )
