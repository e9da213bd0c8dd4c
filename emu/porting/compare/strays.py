"""Finds a random number that only one side draws. Left alone, it would make all that follows differ."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import Difference
from emu.porting.port import Port


class Stray(NamedTuple):
    reason: str
    port: Port  # run so that the two sides stay in step
    bug: Difference  # that it causes
    trial: Trial


def out_of_step(bugs: list[tuple[Trial, Difference | None]]) -> int:
    """Count the trials whose first bug comes with different counts of draws."""
    return sum(bool(bug and bug.draws) for _, bug in bugs)


def strays(port: Port, bugs: list[tuple[Trial, Difference | None]]) -> Iterator[Stray]:
    """Yield the places that would account for the difference in most trials, likeliest first."""
    votes, examples = Counter[str | int](), dict[str | int, tuple[Difference, Trial]]()
    for trial, bug in bugs:
        if trial.port.draws is None:
            continue
        ours, theirs = bug.drawn if bug else (len(trial.listing.draws), len(trial.port.draws))
        lines = Counter[str | int](
            draw.line for draw in trial.listing.draws[:ours] if draw.line not in port.skipped
        )
        places = Counter[str | int](draw.place for draw in trial.port.draws[:theirs])
        surplus = places.total() - lines.total()
        for counts, excess in ((places, surplus), (lines, -surplus)):
            for place, count in counts.items():
                votes[place] += 1 if count == excess else -1
                if count == excess and bug and bug.draws:
                    examples.setdefault(place, (bug, trial))
    for place, count in votes.most_common():
        if count > 0 and place in examples:
            if isinstance(place, str):
                reason = f"the port draws a random number at {place}, and the listing does not"
                yield Stray(reason, port._replace(spared=(*port.spared, place)), *examples[place])
            else:
                reason = f"the port lacks the random number that line {place} draws"
                yield Stray(reason, port._replace(skipped=(*port.skipped, place)), *examples[place])
