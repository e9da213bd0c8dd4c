"""Writes the outcome of a proof for people."""

from collections.abc import Callable, Iterator
from pathlib import Path

from emu.listing.program import naming
from emu.porting.compare.report import differences, joined, remarks, tally
from emu.porting.describing import describe_gaps
from emu.porting.gaps import Gap
from emu.porting.prove.proving import Outcome
from emu.text import counted

_MOST_ROWS = 20  # of a list


def report(outcome: Outcome, source: Callable[[int], str], path: Path) -> str:
    """`source` gives the text of one of the listing's lines, and `path` is the proof's."""
    verdict = outcome.verdict
    bugs = [each for each in verdict.differences if not each.wording]
    is_only_absurd = bool(bugs) and all(each.script.absurd for each in bugs)
    return joined(
        [
            [_headline(outcome), *remarks(verdict), *_strength(outcome)],
            *differences(verdict, source, "--accept-wording"),
            [f"Each bug needs an absurd answer. To allow those, add [absurd] and a reason to {path}."]
            * is_only_absurd,
            list(_gaps(verdict.gaps, path)) if verdict.gaps and not bugs else [],
            _listed(f"Taken on trust from {path}:", outcome.declared),
            _listed(f"These entries in {path} no longer apply:", outcome.stale),
        ]
    )


def _headline(outcome: Outcome) -> str:
    verdict = outcome.verdict
    if verdict.differences:
        return tally(verdict)
    if verdict.gaps:
        return f"unproved: no difference was found, but {describe_gaps(verdict.gaps)}"
    if verdict.doubts:
        return "unproved: the outputs agree as far as they go"
    return (
        f"proved: the port prints what the listing does ({counted(verdict.rows, 'row')}), and no gap is left"
    )


def _strength(outcome: Outcome) -> Iterator[str]:
    if (search := outcome.search) and search.mutants:
        share = 100 * search.caught // search.mutants
        yield f"strength: the scripts catch {search.caught} of {counted(search.mutants, 'mutant')} ({share}%)"


def _gaps(gaps: list[Gap], path: Path) -> Iterator[str]:
    causes: dict[tuple[int, str], list[int]] = {}
    for gap in gaps:
        causes.setdefault((gap.behind, gap.condition), []).extend([gap.line] * (gap.kind == "line"))
    rows = [
        f"line {line}: {condition}" + f", so {naming('line', lines)} never ran" * bool(lines)
        for (line, condition), lines in sorted(causes.items())
    ]
    yield from _listed("Gaps:", rows)
    yield f"Close each by playing that game with --play, or add [[gap]] with its line and a reason to {path}."


def _listed(title: str, rows: list[str]) -> list[str]:
    more = [f"and {len(rows) - _MOST_ROWS} more, which --json lists"] * (len(rows) > _MOST_ROWS)
    return [title, *(f"  {row}" for row in (*rows[:_MOST_ROWS], *more))] if rows else []
