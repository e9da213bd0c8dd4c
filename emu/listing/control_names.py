"""Reads the names that other listers write for control characters, such as `<CTRL-G>`."""

import re

from emu.applesoft.tokens import Line
from emu.listing.escapes import line_text, printable
from emu.listing.program import about_lines, split_number, typed_body

_CONTEXT = 20  # characters on each side of a name
_NAME = re.compile(r"<CTRL-([A-Z\[\\\]^_])>|\{CTRL-([A-Z])\}", re.IGNORECASE)
_ASKS_FOR_A_KEY = re.compile(r"\b(PRESS|HIT|TYPE|USE|ENTER|OR|AND)\w* +$", re.IGNORECASE)
_EXPLAINS_A_KEY = re.compile(r" +((TO|FOR|KEY|WILL)\b|[-=] )", re.IGNORECASE)


def with_control_characters(rows: list[str], notes: list[str]) -> list[str]:
    """Replace each name with the lister's picture of its character, unless the program shows the name."""
    named = [row for row in rows if _NAME.search(row)]
    if not named:
        return rows
    # Our own lister has pictures for control characters, so a name in its text is the program's own.
    changed = {} if all(map(_is_as_we_list_it, rows)) else {row: _NAME.sub(_picture, row) for row in named}
    numbers = {row: entry[0] for row in named if (entry := split_number(row))}
    taken = [number for row, number in numbers.items() if changed.get(row, row) != row]
    kept = [number for row, number in numbers.items() if _NAME.search(changed.get(row, row))]
    notes += about_lines("took names such as <CTRL-G> for control characters in {}", taken)
    notes += about_lines("kept names such as <CTRL-G> as text in {}; write ␇ for the character itself", kept)
    return [changed.get(row, row) for row in rows]


def _is_as_we_list_it(row: str) -> bool:
    number, text = split_number(row) or (0, "")
    return row == line_text(Line(number, typed_body(text)))


def _picture(name: re.Match[str]) -> str:
    before, after = name.string[: name.start()][-_CONTEXT:], name.string[name.end() :][:_CONTEXT]
    if _ASKS_FOR_A_KEY.search(before) or _EXPLAINS_A_KEY.match(after):
        return name[0]
    return printable(chr(ord((name[1] or name[2]).upper()) - ord("@")))
