"""Decides which rows start a line, which carry one on, and which are no part of the program.

No one sign settles it, since a row that carries on may start with digits and a damaged line may look like
anything. So each choice has a cost (see `weights`), and the cheapest reading of the whole file is taken.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from emu.applesoft.tokens import LAST_LINE_NUMBER, TOKENS, Zone
from emu.listing import fragments, weights
from emu.listing.fragments import ending
from emu.listing.layouts import Cut, Layout, Seam, usual_indent
from emu.listing.program import split_number
from emu.listing.rows import HABIT, Row

_READINGS_KEPT = 4
_FEW_WRAPS = 2  # rows
_ROUND, _USUAL_STEP = 5, 10  # most line numbers are multiples of the first, and at most the second apart
_LONGEST_TEXT = 2500  # more than LIST makes of any line that fits


class Role(Enum):
    STARTS = auto()
    CARRIES_ON = auto()
    ASIDE = auto()  # a title, a comment, a command, or prose
    STRAY = auto()  # code that belongs to no line


class Choice(NamedTuple):
    """Holds one row's part in a reading, and links to all the choices before it."""

    cost: float
    row: Row
    role: Role
    before: "Choice | None" = None
    number: int = -1  # of the line so far
    text: str = ""  # of the line so far, with its number
    last: Row | None = None  # row of the line so far
    rows: int = 0  # in the line so far


class Reading(NamedTuple):
    cost: float
    choices: list[Choice]
    by_list: bool


def read_rows(rows: list[Row], layout: Layout | None) -> Reading:
    """Find the cheapest reading in a layout. With none, only rows that start with a colon carry a line on."""
    judge = _Judge(rows, layout)
    best = [Choice(layout.cost if layout else 0, Row(0, ""), Role.ASIDE)]
    for row in rows:
        cheapest: dict[tuple[Row | None, int], Choice] = {}
        for choice in sorted((choice for before in best for choice in judge.choices(before, row)), key=_cost):
            cheapest.setdefault((choice.last, choice.rows), choice)
        best = list(cheapest.values())[:_READINGS_KEPT]
        best = [choice for choice in best if choice.cost < best[0].cost + weights.HOPELESS]
    last = min((choice._replace(cost=choice.cost + _ending_cost(choice.text)) for choice in best), key=_cost)
    choices = [last]
    while choices[-1].before:
        choices.append(choices[-1].before)
    return Reading(last.cost, choices[-2::-1], isinstance(layout, Cut) and layout.by_list)


def _cost(choice: Choice) -> float:
    return choice.cost


def _ending_cost(text: str) -> float:
    """Price a line that ends as this text does."""
    end = ending(text)
    if end.zone is Zone.CODE and text.strip().isdigit():
        return weights.NUMBER_ALONE
    return weights.OPEN_STRING if end.zone is Zone.STRING else weights.UNFINISHED_STATEMENT * end.unfinished


class _Judge:
    """Prices each role that a row can have, knowing the habits of the file."""

    def __init__(self, rows: list[Row], layout: Layout | None) -> None:
        self.layout = layout
        lines = [row for row in rows if row.is_line]
        self.spaced = sum(bool(re.match(r" *\d+ ", row.text)) for row in lines) >= HABIT * len(lines)
        self.indent = usual_indent(rows)
        self.hanging = self.indent > 1 and sum(row.indent < self.indent for row in lines) >= HABIT * len(
            lines
        )
        self.prompted = sum(row.prompt > 0 for row in lines) > HABIT * len(lines)
        wraps = sum(not row.is_numbered and not row.is_aside for row in rows)
        self.stray_cost = weights.STRAY_CODE + min(wraps, weights.STRAY_CODE)
        self.much_wrapped = wraps > _FEW_WRAPS + sum(row.is_aside for row in rows)
        self.last_row = rows[-1]
        jumps = re.findall(r"(?:GOTO|GOSUB|THEN)([\d, ]+)", " ".join(row.text for row in rows).upper())
        self.targets = {int(number) for jump in jumps for number in re.findall(r"\d{1,5}", jump)}

    def choices(self, before: Choice, row: Row) -> Iterator[Choice]:
        seam = None
        if before.last:
            seam = Seam(before.last, row, ending(before.text).zone, before.rows == 1)
        if entry := split_number(fragments.as_meant(row.text)):
            cost = self._start_cost(before, row, *entry) + _ending_cost(before.text)
            cost += self.layout.break_cost(seam) if self.layout and seam else 0
            yield Choice(before.cost + cost, row, Role.STARTS, before, entry[0], row.text, row, 1)
        if row.prompt or row.misread_number:
            return
        if seam and len(before.text) < _LONGEST_TEXT and (joined := self._joined(before, seam)):
            cost, text = joined
            yield Choice(
                before.cost + cost, row, Role.CARRIES_ON, before, before.number, text, row, before.rows + 1
            )
        if left := self._left_out(before, row):
            yield before._replace(cost=before.cost + left[0], row=row, role=left[1], before=before)

    def _start_cost(self, before: Choice, row: Row, number: int, text: str) -> float:
        if row.prompt:
            return 0
        cost = 0.0
        if fragments.cannot_start_statement(text):
            cost += weights.IMPOSSIBLE_START
        elif not fragments.starts_statement(text) and not re.fullmatch(r":*|[A-Z]\w?[$%]?", text.strip()):
            cost += weights.DOUBTFUL_START
        if self.spaced and text and not re.match(r" *\d+ +[^\d ]", fragments.as_meant(row.text)):
            cost += weights.NO_SPACE_AFTER_NUMBER
        if not self.layout:
            return cost
        cost += weights.NUMBER_OUT_OF_ORDER * (number <= before.number)
        cost += weights.NUMBER_TOO_HIGH * (number > LAST_LINE_NUMBER)
        cost += weights.NO_PROMPT * self.prompted
        cost += weights.AGAINST_HANGING_INDENT * (self.hanging and row.indent >= self.indent)
        if number % _ROUND == 0 and 0 < number - before.number <= _USUAL_STEP:
            return cost
        return cost + (weights.IRREGULAR_TARGET if number in self.targets else weights.IRREGULAR_NUMBER)

    def _joined(self, before: Choice, seam: Seam) -> tuple[float, str] | None:
        row, end = seam.below, ending(before.text)
        if not self.layout:
            return (0, before.text + row.text.lstrip()) if row.text.lstrip().startswith(":") else None
        if end.zone is Zone.CODE and not end.unfinished and _is_in_paragraph(before, row):
            return None
        cost = self.layout.join_cost(seam) + weights.AFTER_ASIDE * (before.role is Role.ASIDE)
        added = self.layout.continuation(seam)
        if row.is_aside and not end.expects_more:
            cost += weights.ASIDE_AS_CODE if end.zone is Zone.CODE else weights.ASIDE_AS_TEXT
        if self.hanging and row.indent < self.indent:
            cost += weights.AGAINST_HANGING_INDENT
        elif self.hanging and not row.is_aside:
            cost = min(cost, weights.MARKED_AS_CARRYING_ON)
        if row.is_numbered:
            is_whole = end.zone is Zone.CODE and not end.unfinished
            as_line = weights.LINE_AFTER_WHOLE_STATEMENT if is_whole else weights.LINE_WITHIN_STATEMENT
            cost += weights.STARTS_WITH_DIGITS + as_line * row.is_line
        if end.zone is Zone.CODE:
            if before.text.endswith(" AT") and re.match(r"O|N(?! *\()", added):
                added = " " + added  # a space was trimmed here, and without it they make TO or ATN
            if added.lstrip().startswith(":"):
                return min(cost, weights.MARKED_AS_CARRYING_ON), before.text + added
            cost += _clash_cost(before.text, added)
        return cost, before.text + added

    def _left_out(self, before: Choice, row: Row) -> tuple[float, Role] | None:
        """Price leaving a row out. Prose is rare amid the lines, but common before them or after prose."""
        after_aside = before.role is Role.ASIDE
        after_run = after_aside and before.row.text.strip().upper() == "RUN"
        amid_prose = after_run or (after_aside and not (before.last and before.row.is_aside))
        if entry := split_number(row.text):
            is_text = not row.is_line and (
                fragments.is_prose(entry[1]) or not re.search("[A-Za-z]", entry[1])
            )
            return (weights.NUMBERED_PROSE, Role.ASIDE) if amid_prose and is_text else None
        if not before.last:
            return 0, Role.ASIDE
        if row.is_aside:
            may_be_wrap = self.much_wrapped and row != self.last_row
            return weights.COMMENT_AMONG_WRAPS if may_be_wrap else weights.COMMENT, Role.ASIDE
        if fragments.is_prose(row.text):
            is_apart = amid_prose or row.blanks_before
            return weights.PROSE_APART if is_apart else weights.PROSE_AMID_LINES, Role.ASIDE
        if after_run:
            return weights.OUTPUT_OF_RUN, Role.ASIDE
        return self.stray_cost, Role.STRAY


def _is_in_paragraph(before: Choice, row: Row) -> bool:
    """Say whether a row is prose that comes after a blank row, or after another row that was left out."""
    starts_sentence = row.blanks_before > 0 and row.text.split()[0].istitle() and not row.text.isupper()
    return (starts_sentence or before.role is Role.ASIDE) and fragments.is_prose(row.text)


def _clash_cost(text: str, added: str) -> float:
    """Price a join that makes what no sound statement holds, such as two values side by side."""
    end, start = ending(text), added.lstrip()
    if re.match(r"\d+ +(?!THEN|TO|STEP|AT|AND|OR|GOTO|GOSUB)[A-Z]\w*\W", start.upper()):
        return weights.NUMBER_THEN_WORD
    words = re.match(r"[; ]*([A-Za-z]{3,}) [A-Za-z]{2}", start)
    prose = words and words[1].upper() not in TOKENS and fragments.is_prose(start)
    if prose and start.lstrip("; ")[:2].istitle():
        return weights.SENTENCE_IN_CODE
    if not added.startswith(" ") and text[-1:].isalnum() and start[:1].isalnum():
        return 0
    if start[:1] in "'{}[]|_~@!":
        return weights.SIGN_FOREIGN_TO_CODE
    if end.after_value and fragments.starts_with_command(start):
        return weights.COMMAND_WITHOUT_COLON
    if prose and not end.unfinished:
        return weights.WORDS_IN_CODE
    return weights.TWO_VALUES * (end.after_value and start[:1].isdigit())
