"""Writes a verdict for people, with what a porter should look at first at the top."""

import json
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator

from emu.host.quoting import printable
from emu.listing import escapes
from emu.porting.compare.excerpts import Excerpt
from emu.porting.compare.verdict import WORDING, Difference, DifferenceKind, Verdict
from emu.porting.describing import describe_error, describe_reach, describe_script
from emu.text import counted

_WIDTH, _SOURCE_WIDTH, _ERROR_WIDTH, _QUOTED_WIDTH = 72, 100, 200, 44
_BUGS_IN_FULL = 5
_MOST_ROWS = 20  # of a list
_ERROR_ROWS, _MOST_REMARKS = 4, 3


def report(verdict: Verdict, source: Callable[[int], str]) -> str:
    """Write the report. `source` gives the text of one of the listing's lines."""
    bugs = [each for each in verdict.differences if each.kind is not WORDING]
    wording = verdict.differences[len(bugs) :]
    in_full = [each for each in bugs if not each.follows][:_BUGS_IN_FULL] or verdict.differences[:1]
    paragraphs = [
        list(_summary(verdict)),
        *(list(_in_full(each, source(each.line))) for each in in_full),
        _listed("More bugs:", [each for each in bugs if each not in in_full and not each.follows]),
        _listed(
            "Seen only after another bug, which may be their cause:",
            [each for each in bugs if each not in in_full and each.follows],
        ),
        _listed("Wording:", [each for each in wording if each not in in_full]),
        ["To let the wording pass, add: --accepted FILE --accept-wording"]
        * any(each.wording for each in wording),
    ]
    return printable("\n".join("".join(f"{row}\n" for row in rows) for rows in paragraphs if rows))


def _summary(verdict: Verdict) -> Iterator[str]:
    if verdict.differences:
        kinds = Counter(each.kind for each in verdict.differences)
        tally = ", ".join(f"{kinds[kind]} {kind}" for kind in DifferenceKind if kinds[kind])
        yield f"different: {counted(len(verdict.differences), 'difference')} ({tally})"
    elif verdict.doubts:
        yield "unproved: the outputs agree as far as they go"
    else:
        yield f"same: the port prints what the listing does ({counted(verdict.rows, 'row')})"
    yield from verdict.doubts
    yield f"{counted(verdict.scripts, 'script')} {describe_reach(verdict.lines, verdict.reached)}"
    for script in verdict.unread[:_MOST_REMARKS]:
        yield f"the listing left {counted(len(script.keys), 'key')} unread: {_cut(json.dumps(script.keys))}"
    for error in verdict.errors[:_MOST_REMARKS]:
        yield f"the listing stopped with {describe_error(error, verdict.mendable)}"
    yield from verdict.notes


def _in_full(difference: Difference, source: str) -> Iterator[str]:
    yield f"{difference.kind}, from line {difference.line}: {difference.reason}"
    yield f"    {_cut(source, _SOURCE_WIDTH)}"
    if difference.draws:
        ours, theirs = difference.draws
        drawn = f"the listing has drawn {counted(ours, 'random number')} and the port {theirs}"
        yield f"  {drawn}, so what follows is noise"
    yield from _excerpt("the listing prints", difference.excerpts[0])
    yield from _excerpt("the port prints", difference.excerpts[1])
    if errors := textwrap.dedent(difference.errors).strip("\n").splitlines():
        last = max(
            (number for number, row in enumerate(errors, 1) if difference.port in row), default=len(errors)
        )
        yield "  and on stderr"
        yield from (f"  | {escapes.printable(row[:_ERROR_WIDTH])}" for row in errors[:last][-_ERROR_ROWS:])
    yield f"  to see it again: {describe_script(difference.script)}"


def _excerpt(title: str, excerpt: Excerpt) -> Iterator[str]:
    *rows, last = (escapes.printable(row.replace("\t", " ")) for row in excerpt.rows)
    left = max(excerpt.column - _WIDTH * 2 // 3, 0) if len(last) > _WIDTH else 0
    yield f"  {title}"
    yield from (f"  | {_cut(row.rstrip())}" for row in (*rows, "..." + last[left + 3 :] if left else last))
    yield " " * (4 + excerpt.column - left) + ("^" if last[excerpt.column :].strip() else "^ nothing more")


def _listed(title: str, differences: list[Difference]) -> list[str]:
    rows = [
        f"  {'' if each.kind is WORDING else f'{each.kind}, '}line {each.line}: "
        f"{_quoted(each.listing)} -> {_quoted(each.port)}"
        for each in differences[:_MOST_ROWS]
    ]
    more = len(differences) - len(rows)
    return [title, *rows, *[f"  and {more} more, which --json lists"] * bool(more)] if rows else []


def _quoted(text: str) -> str:
    return f'"{_cut(" ".join(text.split()), _QUOTED_WIDTH)}"' if text else "nothing"


def _cut(text: str, width: int = _WIDTH) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
