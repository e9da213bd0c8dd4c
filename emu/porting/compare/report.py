"""Writes a verdict for people, with what a porter should look at first at the top."""

import json
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from emu.host.quoting import printable
from emu.listing import escapes
from emu.porting.compare.excerpts import Excerpt, agreement
from emu.porting.compare.verdict import BUGS_IN_FULL, WORDING, Difference, DifferenceKind, Verdict
from emu.porting.describing import describe_error, describe_gaps, describe_reach, describe_script
from emu.text import counted

_WIDTH, _ERROR_WIDTH, _QUOTED_WIDTH = 72, 200, 44
_MOST_ROWS = 20  # of a list
_ERROR_ROWS, _MOST_REMARKS = 4, 3


def report(verdict: Verdict, source: Callable[[int], str]) -> str:
    """Write the report. `source` gives the text of one of the listing's lines."""
    summary = [_headline(verdict), *remarks(verdict)]
    return joined([summary, *differences(verdict, source, "--accepted FILE --accept-wording")])


def joined(paragraphs: Iterable[list[str]]) -> str:
    return printable("\n".join("".join(f"{row}\n" for row in rows) for rows in paragraphs if rows))


def differences(verdict: Verdict, source: Callable[[int], str], to_accept: str) -> list[list[str]]:
    """Return paragraphs about the differences. `to_accept` is the options that would accept the wording."""
    bugs = [each for each in verdict.differences if each.kind is not WORDING]
    wording = verdict.differences[len(bugs) :]
    in_full = [each for each in bugs if not each.follows][:BUGS_IN_FULL] or verdict.differences[:1]
    return [
        *(list(_in_full(each, source(each.line))) for each in in_full),
        _listed("More bugs:", [each for each in bugs if each not in in_full and not each.follows]),
        _listed(
            "Seen only after another bug, which may be their cause:",
            [each for each in bugs if each not in in_full and each.follows],
        ),
        _listed("Wording:", [each for each in wording if each not in in_full]),
        [f"To let the wording pass, add: {to_accept}"] * any(each.wording for each in wording),
    ]


def tally(verdict: Verdict) -> str:
    kinds = Counter(each.kind for each in verdict.differences)
    counts = ", ".join(f"{kinds[kind]} {kind}" for kind in DifferenceKind if kinds[kind])
    return f"different: {counted(len(verdict.differences), 'difference')} ({counts})"


def _headline(verdict: Verdict) -> str:
    if verdict.differences:
        return tally(verdict)
    if verdict.doubts:
        return "unproved: the outputs agree as far as they go"
    same = f"same: the port prints what the listing does ({counted(verdict.rows, 'row')})"
    return same + f", but {describe_gaps(verdict.gaps)}" * bool(verdict.gaps)


def remarks(verdict: Verdict) -> Iterator[str]:
    yield from verdict.doubts
    yield f"{counted(verdict.scripts, 'script')} {describe_reach(verdict.lines, verdict.reached)}"
    for script in verdict.unread[:_MOST_REMARKS]:
        yield f"the listing left {counted(len(script.keys), 'key')} unread: {_cut(json.dumps(script.keys))}"
    for error in verdict.errors[:_MOST_REMARKS]:
        yield f"the listing stopped with {describe_error(error, verdict.mendable)}"
    yield from verdict.notes


def _in_full(difference: Difference, source: str) -> Iterator[str]:
    yield f"{difference.kind}, from line {difference.line}: {difference.reason}"
    yield f"    {source}"
    yield from _excerpt("the listing prints", difference.excerpts[0])
    yield from _excerpt("the port prints", difference.excerpts[1])
    if errors := textwrap.dedent(difference.errors).strip("\n").splitlines():
        last = max(
            (number for number, row in enumerate(errors, 1) if difference.port in row), default=len(errors)
        )
        yield "  and on stderr"
        yield from (f"  | {escapes.printable(row[:_ERROR_WIDTH])}" for row in errors[:last][-_ERROR_ROWS:])
    yield from (f"  {escapes.printable(sentence)}" for sentence in difference.cause)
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
        + " -> ".join(_quoted(each.listing, each.port))
        for each in differences[:_MOST_ROWS]
    ]
    more = len(differences) - len(rows)
    return [title, *rows, *[f"  and {more} more, which --json lists"] * bool(more)] if rows else []


def _quoted(*texts: str) -> list[str]:
    """Quote the two sides' words, from shortly before they part."""
    ours, theirs = (" ".join(text.split()) for text in texts)
    left = agreement(ours.upper(), theirs.upper()) - _QUOTED_WIDTH // 2
    cut = [f"...{text[left:]}" if left > 0 else text for text in (ours, theirs)]
    return [f'"{_cut(text, _QUOTED_WIDTH)}"' if text else "nothing" for text in cut]


def _cut(text: str, width: int = _WIDTH) -> str:
    return text if len(text) <= width else text[: width - 3] + "..."
