"""Finds what must fail when it is reached."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from math import floor
from typing import NamedTuple

from emu.applesoft.errors import Error
from emu.applesoft.names import LETTERS
from emu.applesoft.syntax import Action, Fault, LineNumber, Number, Statement, UserFunction, Variable, Whole
from emu.applesoft.tokens import FIRST_TOKEN, TOKENS
from emu.applesoft.walk import JUMPS, constant, first_fault, nodes
from emu.hardware.bus import RAM_SIZE
from emu.scans import dialects
from emu.scans.facts import Facts
from emu.scans.source import SourceLine

NO_START = ("a variable", "'='")  # what is expected of a statement that is not even an assignment
FOREIGN, OUT_OF_RANGE = "other-basic", "out-of-range"


class Failure(NamedTuple):
    kind: str
    error: Error
    statement: Statement
    position: int
    stop: int
    cause: str
    advice: str = ""
    expected: str = ""  # by the grammar, if that is what failed


def failures(line: SourceLine, statement: Statement, facts: Facts) -> list[Failure]:
    """List the failures of one statement, from left to right."""
    found = [each for action in statement.actions for each in _of_values(statement, action, facts)]
    fault = first_fault(statement)
    if fault and not _is_for_machine_code(line, statement, fault):
        found = [each for each in found if each.stop < fault.position] + [_of_grammar(line, statement, fault)]
    return sorted(found, key=lambda failure: failure.position)


def is_command(byte: int) -> bool:
    """Say whether a token is one that starts a statement."""
    return FIRST_TOKEN <= byte < TOKENS["TAB("]


def _is_for_machine_code(line: SourceLine, statement: Statement, fault: Fault) -> bool:
    """Say whether a routine in RAM may be reading what follows its CALL, as in `CALL 768,X,Y`."""
    if [action.verb for action in statement.actions[-2:]] != ["CALL", "FAIL"]:
        return False
    following = line.body[fault.position : statement.end]
    address = constant(statement.actions[-2].arguments[0])
    in_ram = address is None or address % 0x10000 < RAM_SIZE
    lost_colon = following[:1].isalnum() or following[:1] == b";" or is_command(following[0])
    return following[:1] in b',"' or (in_ram and not lost_colon)


def _of_grammar(line: SourceLine, statement: Statement, fault: Fault) -> Failure:
    position, advice = fault.position, ""
    symbol = line.symbol(position)
    symbol = line.spelling(position, position + 1) if len(symbol) == 1 else symbol
    kind = {Error.SYNTAX: "syntax", Error.TYPE_MISMATCH: "type-mismatch"}.get(fault.error, OUT_OF_RANGE)
    if fault.error is Error.TYPE_MISMATCH and fault.expected in ("a number", "a string"):
        found = "a string" if fault.expected == "a number" else "a number"
        cause = f"Applesoft needs {fault.expected} here, not {found}"
    elif fault.error is not Error.SYNTAX:
        cause = f"Applesoft needs {fault.expected} here"
    elif position == statement.position:
        cause = f"no statement starts with {quoted(symbol)}"
    else:
        cause = f"expected {fault.expected}, but found {quoted(symbol) if symbol else 'the end of the line'}"
    if foreign := dialects.foreign_word(line.spelling(statement.position, statement.end)):
        kind, (cause, advice) = FOREIGN, foreign
    return Failure(kind, fault.error, statement, position, position + 1, cause, advice, fault.expected)


def quoted(symbol: str) -> str:
    return "a quote" if symbol == '"' else symbol if len(symbol) > 1 else f"'{symbol}'"


def _of_values(statement: Statement, action: Action, facts: Facts) -> Iterator[Failure]:
    for node in nodes(action.arguments):
        match node:
            case LineNumber(number) if action.verb in JUMPS and number not in facts.by_number:
                if node.digits or not action.verb.startswith("ON "):  # a gap there is for a value never used
                    yield _missing_line(statement, node, facts)
            case Variable(key, name, position) if action.verb == "NEXT" and node is action.arguments[0]:
                if (key, False) not in facts.counters and (key, False) not in facts.unparsed:
                    place, cause = (position, position + len(name)), f"there is no FOR {name} for this NEXT"
                    yield Failure("missing-for", Error.NEXT_WITHOUT_FOR, statement, *place, cause)
            case Whole(operand, allowed) if (value := constant(operand)) is not None:
                if floor(value) not in allowed:
                    [numeral] = (each for each in nodes([operand]) if isinstance(each, Number))
                    cause = f"{value:.9g} is outside the range from {allowed[0]} to {allowed[-1]}"
                    place = numeral.position, numeral.position + len(numeral.spelling)
                    yield Failure(OUT_OF_RANGE, Error.ILLEGAL_QUANTITY, statement, *place, cause)
            case UserFunction(Variable(key, name, position)):
                if (key, False) not in facts.set and (key & LETTERS, True) not in facts.unparsed:
                    place, cause = (position, position + len(name)), f"no DEF defines FN {name}"
                    yield Failure("missing-function", Error.UNDEFD_FUNCTION, statement, *place, cause)


def _missing_line(statement: Statement, target: LineNumber, facts: Facts) -> Failure:
    cause, advice = f"there is no line {target.number}", _nearest(target.number, facts.lines)
    if not target.digits:
        cause, advice = "Applesoft needs a line number here, written in digits", ""
    place = target.position, target.position + target.digits
    return Failure("missing-line", Error.UNDEFD_STATEMENT, statement, *place, cause, advice)


def _nearest(number: int, lines: Sequence[SourceLine]) -> str:
    index = bisect(lines, number, key=lambda line: line.number)
    around = [line.number for line in lines[max(index - 1, 0) : index + 1]]
    return f"look for a lost line or a misread digit; the nearest lines: {' and '.join(map(str, around))}"
