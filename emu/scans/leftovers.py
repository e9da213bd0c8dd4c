"""Finds text that Applesoft passes over: after a line number, or in a remark or string by mistake."""

import re
from collections.abc import Iterator

from emu.applesoft import lexer
from emu.applesoft.parser import parse_line
from emu.applesoft.syntax import Action, LineNumber, Statement
from emu.applesoft.walk import first_fault
from emu.scans import dialects, likeness, words
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_ASSIGNMENT = re.compile(r"([A-Z][A-Z0-9]*)[$%]?(\([^=:]*\))? *= *[^= ]", re.IGNORECASE)
_COMMANDS = "PRINT|INPUT|GOTO|GOSUB|RETURN|NEXT|[HV]TAB|FOR|IF|GET|NORMAL|POKE|END"
_STATEMENT_IN_STRING = re.compile(rf";? *: *({_COMMANDS})(?![A-Z]{{3}})")
_CODE_IN_STRING = re.compile(r"; *$|;[A-Z]\w*[$%]?(\(|;|$)|[A-Z]\$")


def text_after_jumps(facts: Facts) -> Iterator[Finding]:
    for line, statement in facts.statements:
        for action in statement.actions:
            match action:
                case Action("GOTO" | "GOSUB" | "ONERR", (LineNumber(number) as to,)) if (
                    number in facts.by_number
                ):
                    yield from _after_target(line, statement, to)


def _after_target(line: SourceLine, statement: Statement, target: LineNumber) -> Iterator[Finding]:
    """Report what follows a jump's line number. A comment, as in `GOSUB 500 DRAW THE BOARD`, is allowed."""
    first = target.position + target.digits
    stop = line.body.find(b":", first, statement.end) % (statement.end + 1)
    rest, columns = line.spelling(first, stop), line.columns(first, stop)
    written = line.spelling(target.position, stop)
    if not rest:
        return
    goes = f"this goes to line {target.number}"
    if number := likeness.as_number(written, roughly=True):
        cause = f"{written} has {likeness.swaps(written, number)}, so {goes}"
        yield line.warning("lookalike", line.columns(target.position, stop), cause, f"write {number}")
    elif foreign := dialects.foreign_word(rest):
        yield line.warning("ignored", columns, *foreign)
    elif _is_statement(line.body[first:stop].removeprefix(b";")):
        kind, fix = ("colon", "write ':'") if rest[0] == ";" else ("ignored", "add ':' before it")
        yield line.warning(kind, columns, "with no ':' after the line number, this statement never runs", fix)
    elif not re.search(r'[A-Za-z]{2}|"', rest):
        fix = "take that out, or check the number"
        yield line.warning("ignored", columns, f"{goes}, and ignores '{rest}'", fix)


def _is_statement(code: bytes) -> bool:
    statement = parse_line(code)[0]
    return not first_fault(statement) and any(action.verb != "REM" for action in statement.actions)


def lost_assignments(facts: Facts) -> Iterator[Finding]:
    """Report a name that starts with a keyword: `REMAINDER = 5` is a remark, and `PRINTER = 1` prints."""
    for line, action in facts.actions:
        if action.verb in words.TAKE_ANYTHING and line.symbol(action.position) == action.verb:
            found = _ASSIGNMENT.match(line.text, line.start(action.position))
            if found and len(found[1]) > len(action.verb) + (action.verb == "PRINT"):
                name = words.Word(*found.span(1), found[1], action.verb)
                yield line.warning("hidden-keyword", found.span(1), *words.hiding(name))


def code_in_strings(facts: Facts) -> Iterator[Finding]:
    """Report a lost quote if code has got into a string. The last string of a line needs no closing quote."""
    for line in facts.lines:
        if not line.has_open_quote or any(map(first_fault, line.live_statements)):
            continue
        is_for_machine_code = any(action.verb in ("&", "CALL") for action in line.statements[-1].actions)
        if not is_for_machine_code and (column := _swallowed_code(line.text)) is not None:
            cause = "a quote is lost from this line, so some of its code has become part of a string"
            yield line.warning("quote", (column, column), cause, "add the quote")


def _swallowed_code(text: str) -> int | None:
    """Find the column at which a string starts to look like code."""
    strings = [(start, text[start:end].upper()) for start, end in lexer.strings(text)]
    for start, string in strings:
        if code := _STATEMENT_IN_STRING.search(string):
            return start + code.start()
    for start, last in strings[-1:]:
        if code := _CODE_IN_STRING.search(last):
            return start + code.start()
        if len(strings) > 1 and re.match(r"[;:,)]|$", last.lstrip()):
            return start - 1
    return None
