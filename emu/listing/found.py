"""Reads any file that is not plain numbered text, and says what was guessed."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import compress, pairwise

from emu.applesoft.tokens import DATA, REM, scan
from emu.errors import InputError
from emu.listing import fragments
from emu.listing.decoding import decode, plain_characters, replace_strangers
from emu.listing.escapes import ESCAPE, printable
from emu.listing.fragments import Place, ending
from emu.listing.joining import Reading, Role, Step, read_rows
from emu.listing.layouts import LIST_MARGIN, LIST_WIDEST, is_spaced_by_list, likely_layouts
from emu.listing.program import Listing, split_number, type_in
from emu.listing.rows import Page, Row, read_page
from emu.listing.tokenized import read_tokenized

MOST_ROWS = 20_000
LONGEST_ROW = 10_000
_NARROWEST_WRAP = 20
_TYPED = re.compile(r"\d+ (?!THEN |TO |STEP |AND |OR )")
_MISREAD_NUMBER = re.compile(r"^( *(?:l|I(?=[lIO]*\d))[\dlIO]{1,4})(?= +(.{3,40}))", re.MULTILINE)


def read_as_found(data: bytes) -> Listing:
    if b"\0" in data and (tokenized := read_tokenized(data)) is not None:
        return tokenized
    notes: list[str] = []
    found = decode(data)
    text = plain_characters(found)
    if text != found:
        notes.append("replaced a word processor's quotes, dashes or other characters with plain ones")
    _check_size(text)
    page = read_page(_MISREAD_NUMBER.sub(partial(_read_number, notes=notes), text))
    if not _holds_a_program(page.rows):
        raise InputError("it holds no numbered line of Applesoft" if text.strip() else "it is empty")
    reading = _best_reading(page)
    for step in reading.steps:
        if step.role is Role.STRAY:
            raise InputError(
                f"row {step.row.position} of the file has no line number, and does not seem to carry on "
                f"line {step.number}: {_quoted(step.row)}"
            )
    notes += _guesses(reading.steps, page.left_out)
    by_list = reading.by_list or (page.listed and is_spaced_by_list(page.rows))
    typed = [_as_typed(text, by_list, notes) for text in _line_texts(reading.steps)]
    return type_in(_final_lines(typed) if any(row.prompt for row in page.rows) else typed, notes)


def _final_lines(typed: list[str]) -> list[str]:
    """Keep the last of each line, in order. At the prompt people retype lines and skip about."""
    final = {entry[0]: row for row in typed if (entry := split_number(row))}
    return [final[number] for number in sorted(final)]


def _read_number(found: re.Match[str], notes: list[str]) -> str:
    """Put digits in a line number that starts with a letter, as a scanner's "l00 PRINT" does."""
    is_line = fragments.starts_statement if "l" in found[1] else fragments.starts_with_command
    if not is_line(found[2]):
        return found[0]
    number = found[1].translate(fragments.AS_DIGITS)
    notes.append(f"took {found[1].strip()} for the line number {number.strip()}")
    return number


def _check_size(text: str) -> None:
    rows = text.split("\n")
    if sum(bool(row.strip()) for row in rows) > MOST_ROWS:
        raise InputError(f"it has over {MOST_ROWS:,} rows, and a program so long does not fit in 48K")
    for position, row in enumerate(rows, 1):
        if len(row) > LONGEST_ROW:
            raise InputError(f"row {position} of the file is too long to be a line: {len(row):,} characters")


def _holds_a_program(rows: list[Row]) -> bool:
    """Tell a program from a table or noise, which has many numbered rows and hardly a sound line."""
    texts = [entry[1] for row in rows if (entry := split_number(row.text))]
    sound = sum(row.is_line or bool(row.is_numbered and ESCAPE.search(row.text)) for row in rows)
    if len(texts) >= 8:
        return sound > len(texts) / 10
    if sound or 0 < len(texts) == len(rows):
        return True
    return len(rows) < 8 and any(text[:1].isalpha() and not fragments.is_prose(text) for text in texts)


def _best_reading(page: Page) -> Reading:
    rows = page.rows
    if all(row.is_numbered for row in rows) and not _digits_show_wrapping(rows, page.listed):
        return Reading(0, [Step(0, row, Role.STARTS, text=row.text) for row in rows], by_list=False)
    plain = read_rows(rows, None)
    first = next((index for index, step in enumerate(plain.steps) if step.role is Role.STARTS), 0)
    by_digits = _digits_show_wrapping(rows[first:], page.listed)
    unsure = [
        step.role in (Role.ASIDE, Role.STRAY) or (step.role is Role.CARRIES_ON and not step.row.indent)
        for step in plain.steps
    ]
    if not by_digits and not any(unsure[first:]):
        return plain
    readings = [read_rows(rows, layout) for layout in likely_layouts(rows[first:], page.listed)]
    wrapped = min(readings, key=lambda reading: reading.cost)
    return wrapped if by_digits or any(map(_shows_wrapping, compress(wrapped.steps, unsure))) else plain


def _shows_wrapping(step: Step) -> bool:
    """Say whether a joined row is a sign of wrapping. A comment or a RUN that could be joined is not."""
    if step.role is not Role.CARRIES_ON or not step.before:
        return False
    return not step.row.is_aside or '"' in step.row.text or ending(step.before.text).before_statement


def _digits_show_wrapping(rows: list[Row], listed: bool) -> bool:
    """Say whether some row that starts with digits is plainly the rest of the one above.

    Typing out of order must never pass for this. So the sound lines have to be in order, the row has to be
    no sound line, the one above has to be full, and something more has to point the same way.
    """
    if not _rising(row for row in rows if row.is_line):
        return False
    in_order = _rising(rows)
    longest = max(len(row.text) for row in rows)
    by_list = longest <= LIST_WIDEST and is_spaced_by_list(rows)
    full = LIST_MARGIN if by_list else max(longest, _NARROWEST_WRAP)
    for above, row in pairwise(rows):
        entry = split_number(row.text)
        if not entry or row.is_line or row.prompt or row.blanks_before:
            continue
        if len(above.text) + len(row.text.split()[0]) < full or (in_order and _TYPED.match(row.text)):
            continue
        end = ending(above.text)
        if (
            end.unfinished
            or (end.place is Place.STRING and row.text.count('"') % 2)
            or (fragments.cannot_start_statement(entry[1]) and not in_order)
            or row.indent >= rows[0].indent + 2
            or (by_list and listed)
        ):
            return True
    return False


def _rising(rows: Iterable[Row]) -> bool:
    numbers = [entry[0] for row in rows if (entry := split_number(fragments.as_meant(row.text)))]
    return bool(numbers) and numbers == sorted(set(numbers))


def _line_texts(steps: list[Step]) -> list[str]:
    texts: list[str] = []
    for step in steps:
        if step.role is Role.STARTS:
            texts.append(step.text)
        elif step.role is Role.CARRIES_ON:
            texts[-1] = step.text
    return texts


def _as_typed(row: str, by_list: bool, notes: list[str]) -> str:
    text = fragments.tabs_as_spaces(row).lstrip(" ")
    number, _ = split_number(text) or (0, "")
    if (plain := replace_strangers(text)) != text:
        if strangers := re.findall(r"[^\0-\x7f]", fragments.code_only(ESCAPE.sub("", text))):
            raise InputError(f"line {number} holds {strangers[0]!a}, which the Apple has no key for")
        notes.append(f"line {number}: put ? for characters that the Apple lacks")
    return _without_list_spaces(plain) if by_list else plain


def _without_list_spaces(text: str) -> str:
    """Take out the space that LIST prints after REM and DATA, which would become part of them."""
    scanned = scan(text.encode("ascii", "replace").upper())
    for end in reversed([end for byte, _, end in scanned if byte in (REM, DATA)]):
        text = text[:end] + text[end:].removeprefix(" ")
    return text


def _guesses(steps: list[Step], left_out: list[Row]) -> list[str]:
    joins = [
        (step, ending(step.before.text).place)
        for step in steps
        if step.role is Role.CARRIES_ON and step.before
    ]
    notes = []
    if joins:
        notes.append(f"joined the wrapped rows of {_naming('line', (step.number for step, _ in joins))}")
    if digits := [step.number for step, _ in joins if step.row.is_numbered]:
        notes.append(f"took a row that starts with digits for the rest of {_naming('line', digits)}")
    if strings := [step.number for step, place in joins if place is Place.STRING]:
        notes.append(f"check the spaces where a string was wrapped in {_naming('line', strings)}")
    if remarks := [
        step.number for step, place in joins if place is Place.REMARK and step.row.text.lstrip()[0] == ":"
    ]:
        notes.append(
            f"statements that follow a REM are part of it, and never run: {_naming('line', remarks)}"
        )
    if asides := sorted(left_out + [step.row for step in steps if step.role is Role.ASIDE]):
        places = _naming("row", (row.position for row in asides))
        notes.append(f"left out {places} of the file as no part of the program: {_quoted(asides[0])}")
    return notes


def _naming(noun: str, numbers: Iterable[int], most: int = 12) -> str:
    names: Sequence[str] = [str(number) for number in dict.fromkeys(numbers)]
    if len(names) == 1:
        return f"{noun} {names[0]}"
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f"{noun}s {', '.join(names[:-1])} and {names[-1]}"


def _quoted(row: Row) -> str:
    text = printable(row.text.strip())
    return text if len(text) <= 50 else text[:47] + "..."
