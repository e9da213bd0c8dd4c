"""Follows a session at the prompt: which rows were typed or listed, and which lines were then erased."""

import re
from typing import NamedTuple

from emu.applesoft.tokens import Zone
from emu.listing.fragments import ending
from emu.listing.rows import Row

PROMPT = re.compile(r" *\] ?(?=[\w ?]|$)")
_HAS_OUTPUT = re.compile(r"RUN|CONT|GOTO|CAT|PRINT|\?", re.IGNORECASE)
_DELETES = re.compile(r"DEL(\d{1,5}),(\d{1,5})")
_STARTS_AFRESH = re.compile(r"NEW|FP|(LOAD|RUN)[A-Z].*")
_MOST_ROWS_IN_A_LINE = 12
_EVERY_NUMBER = 100_000


class Dialogue(NamedTuple):
    rows: list[Row]  # that may belong to the program, without their prompts
    commands: list[Row]
    listed: bool  # it shows a LIST command


def read_dialogue(rows: list[Row]) -> Dialogue:
    """Take off the prompts, set aside the commands typed at them, and leave out what those printed."""
    kept: list[Row] = []
    commands: list[Row] = []
    listed = in_output = False
    for row in rows:
        prompt = PROMPT.match(row.text)
        if not prompt or (kept and not in_output and _is_within_line(row, kept)):
            listed |= row.text.strip().upper() == "LIST" and not kept
            in_output &= not (row.is_line and not kept)
            if not in_output:
                kept.append(row)
            continue
        typed = row._replace(text=row.text[prompt.end() :], prompt=prompt.end())
        command = typed.text.strip().upper()
        in_output = bool(_HAS_OUTPUT.match(command))
        listed |= command.startswith("LIST")
        (kept if typed.is_numbered else commands).append(typed)
    return Dialogue(kept, commands, listed)


def _is_within_line(row: Row, before: list[Row]) -> bool:
    """Say whether a bracket that starts a row is part of a wrapped string or remark, and so is no prompt."""
    rest = Row(0, row.text.lstrip("] "))
    if row.blanks_before or not rest.text or rest.is_line or rest.is_aside:
        return False
    recent = before[-_MOST_ROWS_IN_A_LINE:]
    start = max((index for index, each in enumerate(recent) if each.is_line), default=0)
    return ending("".join(each.text for each in recent[start:])).zone is not Zone.CODE


def erased(lines: list[Row], commands: list[Row]) -> list[Row]:
    """Find the lines that a later DEL, NEW or LOAD removes. One that would leave no program is ignored."""
    gone: list[Row] = []
    is_erased = bytearray(_EVERY_NUMBER)
    line_follows = False
    for row, is_command in sorted([(row, False) for row in lines] + [(row, True) for row in commands])[::-1]:
        command = row.text.replace(" ", "").upper()
        if not is_command:
            line_follows = True
            if is_erased[row.number % _EVERY_NUMBER]:
                gone.append(row)
        elif found := _DELETES.fullmatch(command):
            numbers = range(int(found[1]), int(found[2]) + 1)
            is_erased[numbers.start : numbers.stop] = b"\1" * len(numbers)
        elif line_follows and _STARTS_AFRESH.fullmatch(command):
            is_erased[:] = b"\1" * _EVERY_NUMBER
    return gone[::-1]
