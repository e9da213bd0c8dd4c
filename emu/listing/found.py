"""Reads any file that is not plain numbered text, and says what was guessed."""

from emu.applesoft.lexer import lex
from emu.applesoft.tokens import DATA, REM
from emu.errors import InputError, Note, Remedy
from emu.listing import fragments, guess_notes
from emu.listing.control_names import with_control_characters
from emu.listing.decoding import decode, replace_strangers, strangers_in_code
from emu.listing.dialogue import erased
from emu.listing.escapes import printable
from emu.listing.joining import Choice, Role
from emu.listing.layouts import is_spaced_by_list
from emu.listing.page import read_page
from emu.listing.program import Enter, Listing, about_lines, split_number, type_in
from emu.listing.rows import Row
from emu.listing.tail import split_tail
from emu.listing.tokenized import data_fork, read_tokenized
from emu.listing.unwrapping import best_reading, numbers_rise

_SEE_CHECK = Note("; ", Remedy.CHECK_THE_LISTING)


def read_as_found(data: bytes, lower_case: bool, enter: Enter | None) -> Listing:
    data = data_fork(data)
    if b"\0" in data and (tokenized := read_tokenized(data)) is not None:
        return tokenized
    text, tail = split_tail(decode(data))
    notes: list[str] = []
    lines = _lines(text, notes) if text.strip() or not tail else []
    typed = with_control_characters([_spelled(line, bool(enter), notes) for line in lines], notes)
    sound = (line for line in lines if line.is_numbered and not strangers_in_code(line.text))
    unlike = [line.number for line in sound if line.text != replace_strangers(line.text)]
    notes += about_lines("put ? for characters that the Apple lacks in {}", unlike)
    if enter:
        listing = enter(typed, lower_case, tail)
    else:
        _refuse_damage(lines)
        listing = type_in(list(map(replace_strangers, typed)), lower_case, tail)
    in_order = _final_lines(typed) if any(line.prompt for line in lines) else typed
    return listing._replace(notes=(*notes, *listing.notes), typed=tuple(in_order))


def _lines(text: str, notes: list[str]) -> list[Row]:
    """Make one row of each line of the program, and of each piece of code that belongs to no line."""
    page = read_page(text, notes)
    reading = best_reading(page.rows, page.listed)
    by_list = reading.by_list or (page.listed and is_spaced_by_list(page.rows))
    lines = [line._replace(text=_as_typed(line.text, by_list)) for line in _joined(reading.choices)]
    asides = [choice.row for choice in reading.choices if choice.role is Role.ASIDE]
    # With no prompt before it, NEW may be only a word, unless the numbers then start again.
    commands = [row for row in asides if "DEL" in row.text.upper()] if numbers_rise(lines) else asides
    gone = dict.fromkeys(erased(lines, page.commands + commands))
    notes += guess_notes.replacements(reading.choices)
    notes += guess_notes.joins(reading.choices)
    notes += guess_notes.omissions(page.left_out + asides)
    notes += about_lines("a DEL, NEW or LOAD in the file erased {}", (line.number for line in gone))
    return [line for line in lines if line not in gone]


def _joined(choices: list[Choice]) -> list[Row]:
    lines: list[Row] = []
    latest = 0
    for choice in choices:
        if choice.role is Role.CARRIES_ON:
            lines[latest] = lines[latest]._replace(text=choice.text)
        elif choice.role is not Role.ASIDE:
            latest = len(lines) if choice.role is Role.STARTS else latest
            lines.append(choice.row)
    return lines


def _as_typed(row: str, by_list: bool) -> str:
    """Take out tabs, and the space that LIST prints after REM and DATA, which would become part of them."""
    text = fragments.tabs_as_spaces(row).lstrip(" ")
    body, columns = lex(text if by_list else "")
    for end in reversed([end for byte, (_, end) in zip(body, columns, strict=True) if byte in (REM, DATA)]):
        text = text[:end] + text[end:].removeprefix(" ")
    return text


def _spelled(line: Row, keep_damage: bool, notes: list[str]) -> str:
    """Put a misread number back as it was written, unless the line must be loaded and then could not be."""
    if not line.misread_number:
        return line.text
    number, _, rest = line.text.partition(" ")
    written = f"{line.misread_number} {rest}"
    if keep_damage:
        return written
    if entry := line.misread_number.isascii() and split_number(written):
        notes.append(
            Note(f"line {entry[0]} is loaded as it stands, but may be line {number} misread", _SEE_CHECK)
        )
        return written
    notes.append(f"took {printable(line.misread_number)} for the line number {number}")
    return line.text


def _refuse_damage(lines: list[Row]) -> None:
    for above, line in zip([None, *lines], lines, strict=False):
        if not line.is_numbered:
            carries_on = f", and does not seem to carry on line {above.number}" if above else ""
            cause = f"row {line.position} of the file has no line number{carries_on}"
            raise InputError(Note(f"{cause}: {guess_notes.quoted(line)}", _SEE_CHECK))
        if strangers := strangers_in_code(line.text):
            stranger = printable(line.text[strangers[0]])
            raise InputError(
                Note(f"line {line.number} holds {stranger}, which the Apple has no key for", _SEE_CHECK)
            )


def _final_lines(typed: list[str]) -> list[str]:
    """Keep the last of each line, in order. At the prompt people retype lines and skip about."""
    final = {entry[0]: row for row in typed if (entry := split_number(row))}
    return [final[number] for number in sorted(final)] + [row for row in typed if not split_number(row)]
