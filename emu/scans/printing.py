"""Finds slips in a PRINT that raise no error, and only spoil the screen."""

from collections.abc import Iterator
from itertools import pairwise

from emu.applesoft.syntax import (
    EQUAL,
    Binary,
    Comparison,
    Element,
    Function,
    Node,
    Number,
    Text,
    Variable,
)
from emu.scans import likeness
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine
from emu.scans.trees import Step, constant, nodes, targets

_REACH = 12  # how many actions before and after a PRINT are looked at
_LEAVES_THE_CURSOR = ("NORMAL", "INVERSE", "FLASH", "LET", "IF", "SPEED=")
_MOVES_ON = ("PRINT", "TAB(", "SPC(", "COMMA", "NEWLINE", "INPUT", "VTAB", "HOME")


def printing_slips(facts: Facts) -> Iterator[Finding]:
    steps = facts.steps
    entered = {number for step in steps for number in targets(step.action)}
    for index, (previous, step) in enumerate(pairwise(steps), 1):
        if previous.statement is not step.statement or previous.action.verb != "PRINT":
            continue
        if step.action.verb == "NEWLINE":
            before, after = steps[max(index - _REACH, 0) : index], steps[index + 1 : index + _REACH]
            yield from _lost_semicolon(before, step, after, entered)
        elif step.action.verb == "PRINT":
            yield from _item_slips(step, previous)


def _lost_semicolon(
    before: list[Step], newline: Step, after: list[Step], entered: set[int]
) -> Iterator[Finding]:
    line, end = newline.line, newline.statement.end
    here = (line.end(end - 1),) * 2
    if line.symbol(end) == ":" and line.symbol(end + 1) in (":", ""):
        cause = "an extra ':' follows this PRINT, where a ';' would keep the cursor on its row"
        yield line.warning("colon", line.columns(end, end + 1), cause, "write ';'")
        return
    move = _next_htab(newline, after, entered)
    if move and (_carries_on_the_row(before, move, move.line is line) or _goes_back(move, after, line)):
        htab = move.line.spelling(move.action.position, move.action.end)
        cause = f"this PRINT ends its row, so the {htab} that follows lands on the next one"
        yield line.warning("lost-semicolon", here, cause, "add ';'")


def _next_htab(newline: Step, after: list[Step], entered: set[int]) -> Step | None:
    """Find the HTAB that comes next, unless a VTAB goes with it."""
    for index, step in enumerate(after):
        if step.line is not newline.line and step.line.number in entered:
            return None
        if step.action.verb == "HTAB":
            moves = (each.action.verb for each in after[index + 1 :] if each.action.verb in _MOVES_ON)
            return None if next(moves, "") in ("VTAB", "HOME") else step
        if step.action.verb not in _LEAVES_THE_CURSOR:
            return None
    return None


def _carries_on_the_row(before: list[Step], move: Step, same_line: bool) -> bool:
    """Say whether an HTAB goes to the right of what was printed. Lines set one below another do not."""
    width, placed = 0, None
    for step in reversed(before):
        if step.action.verb == "PRINT":
            width += item.length if isinstance(item := step.action.arguments[0], Text) else 1
        elif step.action.verb in ("HTAB", "TAB("):
            placed = step
            break
        elif step.action.verb not in (*_LEAVES_THE_CURSOR, "VTAB"):
            break
    start = constant(placed.action.arguments[0]) if placed else 1
    column = constant(move.action.arguments[0])
    if not same_line:
        return bool(placed and start and column and column >= start + max(width, 8))
    if start is not None and column is not None:
        return column >= start + max(width, 2)
    return not _centres(move) and not (placed and (_centres(placed) or _code(placed) == _code(move)))


def _goes_back(move: Step, after: list[Step], line: SourceLine) -> bool:
    """Say whether an HTAB makes sense only on the same row: before a GET, or to column 1."""
    following = next((step.action.verb for step in after[after.index(move) + 1 :]), "")
    return move.line is line and (following == "START GET" or constant(move.action.arguments[0]) == 1)


def _code(step: Step) -> bytes:
    return step.line.body[step.action.position : step.action.end]


def _centres(step: Step) -> bool:
    return any(isinstance(node, Function) and node.keyword == "LEN" for node in nodes(step.action.arguments))


def _item_slips(step: Step, previous: Step) -> Iterator[Finding]:
    line, [item] = step.line, step.action.arguments
    position = previous.action.end
    last = list(nodes(previous.action.arguments))[-1]
    first = next(node for node in nodes([item]) if not isinstance(node, Binary | Comparison))
    if isinstance(last, Number) and isinstance(first, Variable) and first.position == position:
        columns = line.start(last.position), line.name_columns(first)[1]
        text = line.text[slice(*columns)]
        if number := likeness.as_number(text):
            cause = f"{text} has {likeness.swaps(text, number)}"
            yield line.warning("lookalike", columns, cause, f"write {number}")
    elif line.symbol(position) == ";" and step.action.end == step.statement.end and _assigns(item, step):
        cause = "this prints 1 or 0 for a comparison, and sets nothing"
        yield line.warning("colon", line.columns(position, position + 1), cause, "write ':' or ';:'")


def _assigns(item: Node, step: Step) -> bool:
    """Say whether a PRINT's last item reads as an assignment, and no other item is a comparison."""
    items = [node for action in step.statement.actions if action.verb == "PRINT" for node in action.arguments]
    return (
        isinstance(item, Comparison)
        and item.relation == EQUAL
        and isinstance(item.left, Variable | Element)
        and sum(isinstance(node, Comparison) for node in items) == 1
    )
