"""Words the notes that say what the loader changed, joined or left out, and in which lines."""

from collections.abc import Iterator

from emu.applesoft.tokens import Zone
from emu.listing.decoding import plain_characters
from emu.listing.escapes import printable
from emu.listing.fragments import ending
from emu.listing.joining import Choice, Role
from emu.listing.program import about_lines, naming
from emu.listing.rows import Row

_MOST_EXAMPLES = 6
_LONGEST_QUOTE = 50


def replacements(choices: list[Choice]) -> Iterator[str]:
    changes = [
        (choice.number, character, plain)
        for choice in choices
        if choice.role is not Role.ASIDE and not choice.row.written.isascii()
        for character in dict.fromkeys(choice.row.written)
        if (plain := plain_characters(character)) != character
    ]
    examples = dict.fromkeys(f"{plain} for {odd}" for _, odd, plain in changes if odd.isprintable() and plain)
    written = ", ".join(list(examples)[:_MOST_EXAMPLES]) or "plain spaces"
    note = f"replaced characters that the Apple lacks in {{}}: wrote {written}"
    return about_lines(note, (number for number, _, _ in changes))


def joins(choices: list[Choice]) -> Iterator[str]:
    joined = [
        (choice.number, choice.row, ending(choice.before.text).zone)
        for choice in choices
        if choice.role is Role.CARRIES_ON and choice.before
    ]
    digits = [number for number, row, _ in joined if row.is_numbered]
    strings = [number for number, _, zone in joined if zone is Zone.STRING]
    remarks = [number for number, row, zone in joined if zone is Zone.REMARK and row.text.lstrip()[0] == ":"]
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
