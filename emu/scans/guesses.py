"""Proposes small edits that might put a failing statement right. The parser then says which of them do."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from emu.applesoft.errors import Error
from emu.applesoft.tokens import WORDS
from emu.applesoft.walk import first_fault
from emu.listing.lookalikes import LOOKALIKES, letters_for
from emu.scans import likeness, words
from emu.scans.failures import NO_START, Failure, is_command, quoted
from emu.scans.findings import Edit
from emu.scans.source import SourceLine

_MISREAD = {":": ";", ";": ":,", ",": ";:.", ".": ",", "-": "=", "_": "-="}  # and what each may stand for
_MISREAD |= {"[": "(", "]": ")", "'": '"', "$": "S"}
_NAME_FOR_TRYING = "Q9"


class Odds(IntEnum):
    SURE = 0  # certain, if it works and nothing else this likely does
    RIVAL = 1  # never certain, but likely enough to cast doubt on one that would be
    LIKELY = 2
    POSSIBLE = 3


class Guess(NamedTuple):
    odds: Odds
    kind: str
    edit: Edit
    cause: str = ""  # if there is more to say than the failure does
    fix: str = ""

    @property
    def renames(self) -> bool:
        return self.edit.text == _NAME_FOR_TRYING


def _replacing(line: SourceLine, position: int, text: str) -> Edit:
    return Edit(line.start(position), line.end(position), text)


def _lookalike(line: SourceLine, odds: Odds, start: int, right: str) -> Guess:
    wrong = line.text[start : start + len(right)]
    if likeness.shape(wrong) != likeness.shape(right):
        odds = max(odds, Odds.LIKELY)
    cause = f"{wrong} has {likeness.swaps(wrong, right)}" if len(wrong) > 1 else f"{wrong} stands for {right}"
    return Guess(odds, "lookalike", Edit(start, start + len(right), right), cause, f"write {right}")


def colon_within_print(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    """Try the statement as the rest of the PRINT before it."""
    if failure.expected not in NO_START:
        return
    colon = failure.statement.position - 1
    before = next((each for each in line.statements if each.end == colon), None)
    verbs = [action.verb for action in before.actions] if before and not first_fault(before) else []
    if verbs and verbs[-1] in ("NEWLINE", "PRINT", "TAB(", "SPC(", "COMMA"):
        # After a bare PRINT or a separator, it is as likely that the word PRINT is lost.
        has_item = line.symbol(colon - 1) not in ("PRINT", ";", ",")
        cause, edit = "':' cuts a PRINT off from its next item", _replacing(line, colon, ";")
        yield Guess(Odds.SURE if has_item else Odds.LIKELY, "colon", edit, cause, "write ';'")


def misread_punctuation(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    statement, position = failure.statement, failure.position
    wrong = line.symbol(position)
    for right in _MISREAD.get(wrong, ""):
        sure = failure.expected == f"'{right}'" == "';'" or (wrong, right) == (";", ":")
        kind = "colon" if {wrong, right} == {":", ";"} else failure.kind
        cause, edit = f"{quoted(wrong)} stands for {quoted(right)}", _replacing(line, position, right)
        yield Guess(Odds.SURE if sure else Odds.RIVAL, kind, edit, cause, f"write {quoted(right)}")
    if line.symbol(position - 1) == ";" and position < len(line.body) and is_command(line.body[position]):
        edit, cause = _replacing(line, position - 1, ":"), f"no ':' comes before {wrong}"
        yield Guess(Odds.RIVAL, "colon", edit, cause, "write ':', or ';:' to stay on the same row")
    code = words.code_text(line, statement.position, statement.end)
    if failure.expected == "','":
        for point in re.finditer(r"\.", code):
            yield Guess(Odds.RIVAL, failure.kind, Edit(*point.span(), ","), "'.' stands for ','", "write ','")
    if square := re.search(r"[\[{]([^\[\]{}\"]*)[\]}]", code):
        edit, cause = Edit(*square.span(), f"({square[1]})"), "Applesoft has only round brackets"
        yield Guess(Odds.RIVAL, failure.kind, edit, cause, f"write {edit.text}")


def _runs(line: SourceLine, failure: Failure) -> Iterator[tuple[int, str]]:
    """Yield the names and numbers of the statement, each with its column."""
    first, stop = failure.statement.position, failure.statement.end
    code = list(words.code_text(line, first, stop))
    for position in range(first, stop):
        if line.body[position] in WORDS:
            code[line.start(position) : line.end(position)] = " " * len(line.spelling(position, position + 1))
    for run in re.finditer(r"[A-Za-z0-9.|!@©®°]+[$%]?", "".join(code)):
        yield run.start(), run[0]


def misread_number(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    here = line.start(failure.position)
    for start, run in _runs(line, failure):
        near = start <= line.start(failure.stop) and start + len(run) >= here
        singles = list(likeness.without_double(run)) if near else []
        if near and (number := likeness.as_number(run, roughly=True)):
            yield _lookalike(line, Odds.RIVAL if singles else Odds.SURE, start, number)
            for letter in "OCDQ" if run in "©@" else "":
                yield Guess(Odds.RIVAL, "lookalike", Edit(start, start + 1, letter), fix=f"write {letter}")
        for single in singles:
            cause = f"a character of {run} may have been read twice"
            yield Guess(
                Odds.RIVAL, "doubled", Edit(start, start + len(run), single), cause, f"write {single}"
            )


def misread_keyword(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    code = words.code_text(line, failure.statement.position, failure.statement.end + 1)
    for start, keyword in likeness.misread_keywords(code):
        yield _lookalike(line, Odds.SURE, start, keyword)


def misread_name(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    """Try a letter for the digit that starts a name, and a $ after a name."""
    here = line.start(failure.position)
    for start, run in _runs(line, failure):
        if start <= here <= start + len(run) and failure.error is not Error.UNDEFD_STATEMENT:
            for letter in letters_for(run[0]):
                yield _lookalike(line, Odds.SURE, start, letter + run[1:].upper())
            for letter in LOOKALIKES[run[0]].rare_letters if run[0] in LOOKALIKES else "":
                edit, cause = Edit(start, start + 1, letter), f"{run[0]} may stand for {letter}"
                yield Guess(Odds.RIVAL, "lookalike", edit, cause, f"write {letter}")
            if run in ("l", "L", "I") and failure.error is Error.NEXT_WITHOUT_FOR:
                yield _lookalike(line, Odds.LIKELY, start, "L" if run == "I" else "I")
        if run[0].isalpha() and run[-1] not in "$%" and failure.error is Error.TYPE_MISMATCH:
            if len(run) > 1 and run[-1] in "S5":
                yield _lookalike(line, Odds.LIKELY, start, run[:-1].upper() + "$")
            edit = Edit(start, start + len(run), run + "$")
            yield Guess(Odds.LIKELY, failure.kind, edit, fix=f"write {edit.text}")


def keyword_in_name(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    first, stop = failure.statement.position, failure.statement.end
    for word in words.names_running_on(line, first, stop):
        edit = Edit(word.start, word.end, f"({word.text})")
        yield Guess(Odds.SURE, "hidden-keyword", edit, *words.running_on(word))
    for word in words.names_hiding_keywords(line, first, stop):
        edit = Edit(word.start, word.end, _NAME_FOR_TRYING)
        yield Guess(Odds.POSSIBLE, "hidden-keyword", edit, *words.hiding(word))


def misspelt_keyword(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    code = words.code_text(line, failure.statement.position, failure.statement.end)
    for word in re.finditer(r"[A-Za-z][A-Za-z0-9]+\$?", code):
        if word[0].upper() not in likeness.WORDS and word.start() <= line.start(failure.position):
            is_assigned = re.match(r"[$%]?(\(.*\))? *=", code[word.end() :])
            for keyword in likeness.misspelt_keywords(word[0]):
                if not (is_assigned and keyword in words.TAKE_ANYTHING):
                    edit, cause = Edit(*word.span(), keyword), f"{word[0]} is not a keyword"
                    yield Guess(Odds.LIKELY, failure.kind, edit, cause, f"write {keyword}")


def lost_sign(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    statement, position = failure.statement, failure.position
    if line.has_open_quote:
        yield from _lost_quote(line, failure)
    column = line.start(position)
    if failure.expected.startswith("'") or failure.expected in ("THEN", "TO", "AT", "GOTO", "FN"):
        edit = Edit(column, column, failure.expected.strip("'"))
        yield Guess(Odds.POSSIBLE, failure.kind, edit, fix=f"add {failure.expected}")
    if statement.position < position < statement.end and failure.error is Error.SYNTAX:
        odds = Odds.LIKELY if is_command(line.body[position]) else Odds.POSSIBLE
        yield Guess(odds, failure.kind, Edit(column, column, ":"), "two statements run together", "add ':'")


def _lost_quote(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    for position in range(failure.statement.position, failure.position):
        before, column = line.symbol(position - 1), line.start(position)
        edit = Edit(column, column, '"')
        if before in ("PRINT", "INPUT", "=", ";"):
            yield Guess(Odds.LIKELY, "quote", edit, "a string is not opened", "add a quote")
        if line.symbol(position) in (":", ";") and line.is_quoted(position):
            yield Guess(Odds.LIKELY, "quote", edit, "a string is not closed", "add a quote")


def misread_operator(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    """Try an operator for the 4 between two values, as in `1.05 4R`."""
    if line.symbol(failure.position - 1) == "4":
        edit, cause = _replacing(line, failure.position - 1, "^"), "4 may stand for '^' or '+'"
        yield Guess(Odds.POSSIBLE, "lookalike", edit, cause, "compare it with the page")


def spare_sign(line: SourceLine, failure: Failure) -> Iterator[Guess]:
    symbol = line.symbol(failure.position)
    if len(symbol) == 1 and not symbol.isalnum() and symbol not in ':"':
        edit = _replacing(line, failure.position, "")
        is_doubled = {symbol, line.symbol(failure.position - 1)} <= {":", ";"}
        odds = Odds.RIVAL if is_doubled else Odds.POSSIBLE
        yield Guess(odds, failure.kind, edit, fix="take it out, unless something else is missing")
    if symbol == line.symbol(failure.position - 1) == "*":
        edit = Edit(line.start(failure.position - 1), line.end(failure.position), "^")
        yield Guess(Odds.LIKELY, failure.kind, edit, "Applesoft writes a power with '^'", "write '^'")
