"""Finds slips in a PRINT that raise no error, and only spoil the screen."""

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from emu.applesoft.syntax import EQUAL, Action, Binary, Comparison, Element, Number, Text, Variable
from emu.applesoft.walk import constant, nodes, targets
from emu.scans import likeness
from emu.scans.facts import Facts, LineAction
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_REACH = 12  # how many actions before and after a PRINT are looked at
_NARROW_COLUMN = 2  # characters; an HTAB that moves less far sets one row below another
_WIDE_COLUMN = 8  # the same, for an HTAB in a later line of the program
_LEAVES_THE_CURSOR = ("NORMAL", "INVERSE", "FLASH", "LET", "IF", "SPEED=")
_MOVES_ON = ("PRINT", "TAB(", "SPC(", "COMMA", "NEWLINE", "INPUT", "VTAB", "HOME")


def lost_semicolons(facts: Facts) -> Iterator[Finding]:
    entered = {number for _, action in facts.actions for number in targets(action)}
    for index, ((line, item), (_, action)) in enumerate(pairwise(facts.actions), 1):
        end = item.end
        if (item.verb, action.verb) != ("PRINT", "NEWLINE") or line.symbol(end) not in (":", ""):
            continue
        if line.symbol(end) == ":" and line.symbol(end + 1) in (":", ""):
            cause = "an extra ':' follows this PRINT, where a ';' would keep the cursor on its row"
            yield line.warning("colon", line.columns(end, end + 1), cause, "write ';'")
        elif htab := _htab_for_the_same_row(facts.actions, index, entered):
            cause = f"this PRINT ends its row, so the {htab} that follows lands on the next one"
            yield line.warning("lost-semicolon", (line.end(end - 1),) * 2, cause, "add ';'")


def _htab_for_the_same_row(actions: list[LineAction], newline: int, entered: set[int]) -> str | None:
    """Return the text of an HTAB that comes next, if it makes sense only on the row that has just ended."""
    line, after = actions[newline][0], actions[newline + 1 : newline + _REACH]
    after = list(takewhile(lambda each: each[0] is line or each[0].number not in entered, after))
    after = list(dropwhile(lambda each: each[1].verb in _LEAVES_THE_CURSOR, after))
    verbs = [action.verb for _, action in after]
    if verbs[:1] != ["HTAB"] or next((verb for verb in verbs if verb in _MOVES_ON), "") in ("VTAB", "HOME"):
        return None
    htab, column = _spelling(*after[0]), constant(after[0][1].arguments[0])
    width, placed = _row_so_far(actions[max(newline - _REACH, 0) : newline])
    start = constant(placed[1].arguments[0]) if placed else 1
    if after[0][0] is not line:
        is_for_the_row = bool(placed and start and column and column >= start + max(width, _WIDE_COLUMN))
    elif column == 1 or verbs[1:2] == ["START GET"]:
        is_for_the_row = True
    elif start is not None and column is not None:
        is_for_the_row = column >= start + max(width, _NARROW_COLUMN)
    else:  # rows that are set one below another have the same HTAB, or are centred with LEN
        earlier = _spelling(*placed) if placed else ""
        is_for_the_row = earlier != htab and "LEN" not in (earlier + htab).upper()
    return htab if is_for_the_row else None


def _row_so_far(before: list[LineAction]) -> tuple[int, LineAction | None]:
    """Return the least width that has been printed, and the HTAB or TAB that placed it, if one did."""
    width = 0
    for line, action in reversed(before):
        if action.verb == "PRINT":
            width += item.length if isinstance(item := action.arguments[0], Text) else 1
        elif action.verb not in (*_LEAVES_THE_CURSOR, "VTAB"):
            return width, (line, action) if action.verb in ("HTAB", "TAB(") else None
    return width, None


def _spelling(line: SourceLine, action: Action) -> str:
    return line.spelling(action.position, action.end)


def letters_after_numbers(facts: Facts) -> Iterator[Finding]:
    """Report `PRINT 2O`, which Applesoft takes for two items."""
    for (line, before), (other_line, after) in pairwise(facts.actions):
        if line is not other_line or not before.verb == after.verb == "PRINT":
            continue
        *_, last = nodes(before.arguments)
        first = next(node for node in nodes(after.arguments) if not isinstance(node, Binary | Comparison))
        if isinstance(last, Number) and isinstance(first, Variable) and first.position == before.end:
            columns = line.start(last.position), line.name_columns(first)[1]
            text = line.text[slice(*columns)]
            if number := likeness.as_number(text):
                cause = f"{text} has {likeness.swaps(text, number)}"
                yield line.warning("lookalike", columns, cause, f"write {number}")


def printed_assignments(facts: Facts) -> Iterator[Finding]:
    """Report `PRINT "A";X = 2`, unless another item is a comparison too."""
    for line, statement in facts.statements:
        items = [action.arguments[0] for action in statement.actions if action.verb == "PRINT"]
        match statement.actions:
            case [*_, Action("PRINT", end=sign), Action("PRINT", (Comparison(relation, left),)), last]:
                assigns = (
                    relation == EQUAL and isinstance(left, Variable | Element) and last.verb == "NEWLINE"
                )
                if (
                    assigns
                    and line.symbol(sign) == ";"
                    and sum(isinstance(it, Comparison) for it in items) == 1
                ):
                    cause = "this prints 1 or 0 for a comparison, and sets nothing"
                    yield line.warning("colon", line.columns(sign, sign + 1), cause, "write ':' or ';:'")
