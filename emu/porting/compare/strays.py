"""Finds a random number that only one side draws. Left alone, it would make all that follows differ."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import Difference
from emu.porting.port import Port

Bugs = list[tuple[Trial, Difference | None]]  # each trial's first


class Stray(NamedTuple):
    reason: str
    port: Port  # run so that the two sides stay in step
    bug: Difference  # that it causes
    trial: Trial
    is_alone: bool  # in some trial, no other place could account for the difference

    def is_borne_out(self, before: Bugs, after: Bugs) -> bool:
        """Say whether allowing for it has mended most of the trials that were out of step.

        If another place would mend the counts as well, the two sides must also agree for longer.
        """
        first = {trial.listing.script: bug for trial, bug in after}
        pairs = [(old, first[trial.listing.script]) for trial, old in before if old and old.draws]
        mended = sum(
            not new or (new.steps > old.steps or (self.is_alone and not new.draws)) for old, new in pairs
        )
        return 2 * mended >= len(pairs)


def strays(port: Port, bugs: Bugs) -> Iterator[Stray]:
    """Yield the places that would account for the difference in most trials, likeliest first."""
    votes, examples = Counter[str | int](), dict[str | int, tuple[Difference, Trial]]()
    alone: set[str | int] = set()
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
            if len(fitting := [place for place, count in counts.items() if count == excess]) == 1:
                alone.update(fitting)
            for place, count in counts.items():
                votes[place] += 1 if count == excess else -1
                if count == excess and bug and bug.draws:
                    examples.setdefault(place, (bug, trial))
    for place, count in votes.most_common():
        if count > 0 and place in examples:
            if isinstance(place, str):
                reason = f"the port draws a random number at {place}, and the listing does not"
                yield Stray(
                    reason, port._replace(spared=(*port.spared, place)), *examples[place], place in alone
                )
            else:
                reason = f"the port lacks the random number that line {place} draws"
                yield Stray(
                    reason, port._replace(skipped=(*port.skipped, place)), *examples[place], place in alone
                )
