"""Words the notes that say what the loader changed, joined or left out, and in which lines."""

from collections.abc import Iterator

from emu.listing.decoding import plain_characters
from emu.listing.escapes import printable
from emu.listing.fragments import Place, ending
from emu.listing.joining import Role, Step
from emu.listing.program import about_lines, naming
from emu.listing.rows import Row

_MOST_EXAMPLES = 6
_LONGEST_QUOTE = 50


def replacements(steps: list[Step]) -> Iterator[str]:
    changes = [
        (step.number, character, plain)
        for step in steps
        if step.role is not Role.ASIDE and not step.row.written.isascii()
        for character in dict.fromkeys(step.row.written)
        if (plain := plain_characters(character)) != character
    ]
    examples = dict.fromkeys(f"{plain} for {odd}" for _, odd, plain in changes if odd.isprintable() and plain)
    written = ", ".join(list(examples)[:_MOST_EXAMPLES]) or "plain spaces"
    note = f"replaced characters that the Apple lacks in {{}}: wrote {written}"
    return about_lines(note, (number for number, _, _ in changes))


def joins(steps: list[Step]) -> Iterator[str]:
    joined = [
        (step.number, step.row, ending(step.before.text).place)
        for step in steps
        if step.role is Role.CARRIES_ON and step.before
    ]
    digits = [number for number, row, _ in joined if row.is_numbered]
    strings = [number for number, _, place in joined if place is Place.STRING]
    remarks = [
        number for number, row, place in joined if place is Place.REMARK and row.text.lstrip()[0] == ":"
    ]
    yield from about_lines("joined the wrapped rows of {}", (number for number, _, _ in joined))
    yield from about_lines("took a row that starts with digits for the rest of {}", digits)
    yield from about_lines("check the spaces where a string was wrapped in {}", strings)
    yield from about_lines("statements that follow a REM are part of it, and never run: {}", remarks)


def omissions(rows: list[Row]) -> Iterator[str]:
    if rows := sorted(rows):
        places = naming("row", (row.position for row in rows))
        yield f"left out {places} of the file as not part of the program: {quoted(rows[0])}"


def quoted(row: Row) -> str:
    text = printable(row.text.strip())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 3] + "..."
