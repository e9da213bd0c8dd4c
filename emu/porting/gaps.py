"""Lists what some runs of a listing have left untried, and the condition that stood in the way of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from emu.applesoft.model import Program, Site, Way
from emu.applesoft.reach import Reach
from emu.applesoft.tokens import Line
from emu.porting.runner import ListingRun


class Gap(NamedTuple):
    line: int
    kind: str  # "line" if it never ran, "branch" for a way that an IF or ON never went, or "statement"
    behind: int  # the line where the runs turned away
    condition: str  # what never happened there


@lru_cache(maxsize=2)
def reach_of(lines: tuple[Line, ...]) -> Reach:
    return Reach(Program(lines))


def gaps_left(listing: tuple[Line, ...], runs: Sequence[ListingRun]) -> list[Gap]:
    reach, ran = reach_of(listing), set[int]().union(*(run.trail for run in runs))
    taken = set[Way]().union(*(run.ways for run in runs))
    program, exits = reach.program, defaultdict[int, list[int]](list)
    for source, target in sorted(reach.ways):
        exits[source].append(target)
    gaps, seen, lines = list[Gap](), set(ran), set(program.lines_at(ran))
    for site, target in _frontier(program, sorted(reach.ways - taken), ran):
        condition = _condition(site, target)
        behind = [target] if target in program and target not in seen else []
        seen.update(behind)
        for address in behind:
            behind += (more := [at for at in exits[address] if at in program and at not in seen])
            seen.update(more)
        new = [line for line in program.lines_at(behind) if line not in lines]
        lines.update(new)
        if site.is_decision or (behind and not new and program[target].actions):
            gaps.append(Gap(site.line, "branch" if site.is_decision else "statement", site.line, condition))
        gaps += [Gap(line, "line", site.line, condition) for line in new]
    return sorted(gaps)


def _frontier(program: Program, untaken: Iterable[Way], ran: set[int]) -> Iterator[tuple[Site, int]]:
    """Yield each way out of what has run. The decisions come first, since they explain more."""
    leaving = [(program[source], target) for source, target in untaken if source in ran and source in program]
    yield from ((site, target) for site, target in leaving if site.is_decision)
    yield from ((site, target) for site, target in leaving if not site.is_decision and target not in ran)


def _condition(site: Site, target: int) -> str:
    if not site.is_decision:
        return {"NEXT": "the loop never ended", "GOSUB": "the subroutine never returned"}.get(
            site.verb, "no script went on from here"
        )
    test = site.spelling(site.actions[0].arguments[0])
    if site.verb == "IF":
        return f"{test} was never {'true' if target == (site.onward or 0) else 'false'}"
    numbers = [str(number) for number, address in enumerate(site.jumps, 1) if address == target]
    return f"{test} was never {' or '.join(numbers) or f'outside 1 to {len(site.jumps)}'}"
