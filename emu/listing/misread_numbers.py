"""Finds the rows that start a line although a scanner has misread their number, as in `S0` or `3@`."""

import re
from collections.abc import Iterator

from emu.applesoft.tokens import Zone
from emu.listing.fragments import ending, starts_statement, starts_with_command
from emu.listing.lookalikes import AS_DIGITS
from emu.listing.rows import Row

_WIDEST_STEP = 1000  # from the last sound line to a misread one that follows it
FIRST_WORD = re.compile(r" *([^\s'#\":;,=()]{1,6}) +(?=\S)")
_L_FOR_1 = re.compile(r"(l|I(?=[lIO]*\d))[\dlIO]{1,4}")


def possible_numbers(word: str) -> list[int]:
    """List the numbers that a word may have been. One of its characters may be a speck or any digit."""
    digits = word.translate(AS_DIGITS)
    strangers = re.findall(r"[^0-9]", digits)
    if not strangers:
        return [int(digits)]
    if len(strangers) > 1 or not re.search("[0-9]", word):
        return []
    return [int(digits.replace(strangers[0], digit)) for digit in ("", *"0123456789")]


def with_numbers_mended(rows: list[Row]) -> Iterator[Row]:
    """Put a number in place of each misread one that fits between the lines around it."""
    later = [row.number for row in reversed(rows) if _is_sound(row)]
    last, above = -1, ""
    for row in rows:
        if _is_sound(row):
            last = later.pop()
        elif (word := FIRST_WORD.match(row.text)) and not word[1].isdigit():
            between = range(last + 1, later[-1] if later else last + _WIDEST_STEP)
            if (number := _number(word[1], row.text[word.end() :], above, between)) is not None:
                text = row.text.replace(word[1], str(number), 1)
                row, last = row._replace(text=text, misread_number=word[1]), number
        above = row.text
        yield row


def _is_sound(row: Row) -> bool:
    return row.is_line and row.text.split()[0].isdigit()


def _number(word: str, rest: str, above: str, between: range) -> int | None:
    numbers = possible_numbers(word)
    if not numbers or not starts_statement(rest) or rest.startswith(":"):
        return None
    if _L_FOR_1.fullmatch(word) and ("l" in word or starts_with_command(rest)):
        return numbers[0]
    end = ending(above)
    # A wrapped row may start with a name or a word, as in `S1 GOTO 10` and `SO IF YOU LIKE`.
    if end.unfinished or (end.zone is not Zone.CODE and not re.search("0|[0-9].*[0-9]|[©®@]", word)):
        return None
    return next((number for number in numbers if number in between), None)
