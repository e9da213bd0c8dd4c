"""Turns a comparison into the verdict that a porter reads: in step, with short scripts, and with causes."""

from collections.abc import Sequence
from itertools import islice
from time import monotonic

from emu.host.progress import Progress
from emu.porting.compare.causes import cause_of
from emu.porting.compare.comparison import Comparison, compare
from emu.porting.compare.shrinking import Shrinker
from emu.porting.compare.strays import strays
from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import BUGS_IN_FULL, FLOW, WORDING, Difference, Verdict, Wording

_MOST_STRAYS, _GUESSES_AT_A_STRAY = 3, 3
_TRIES = 12  # at a shorter script, for each of the bugs that are shown in full
_SECONDS_OF_SHRINKING = 30  # after which a slow port's other bugs keep their whole scripts


def conclude(
    comparison: Comparison, accepted: Sequence[Wording], exact: bool = False, jobs: int | None = None
) -> Verdict:
    found: list[Difference] = []
    while len(found) < _MOST_STRAYS and (mended := _without_a_stray(comparison, accepted, jobs)):
        comparison, stray = mended
        found.append(stray)
    verdict, strays_found = comparison.verdict(accepted, exact), len(found)
    bugs = [each for each in verdict.differences if each.kind is not WORDING]
    subject, port, deadline = comparison.subject, comparison.port, monotonic() + _SECONDS_OF_SHRINKING

    def judge(trial: Trial) -> list[Difference]:
        return Comparison(subject, port, [trial], comparison.tolerance).differences(accepted)

    with Progress("bugs looked into", len(bugs)) as progress:
        for number, bug in enumerate(bugs):
            trial = comparison.trials[bug.trial]
            if trial.port.has_timed_out or monotonic() > deadline:
                bug = bug._replace(script=trial.listing.script)
            else:
                bug, trial = Shrinker(subject, port, judge).shrunk(
                    bug, trial, _TRIES * (number < BUGS_IN_FULL)
                )
            found.append(bug._replace(cause=cause_of(subject, trial, bug)) if number < BUGS_IN_FULL else bug)
            progress.advance()
    found[strays_found:] = sorted(found[strays_found:], key=lambda each: each.rank[:-1])
    distinct = {(each.identity, each.reason): each for each in found}.values()
    return verdict._replace(differences=[*distinct, *verdict.differences[len(bugs) :]])


def _without_a_stray(
    comparison: Comparison, accepted: Sequence[Wording], jobs: int | None
) -> tuple[Comparison, Difference] | None:
    """Compare again without a draw that only one side makes, if that puts more trials in step."""
    subject, bugs = comparison.subject, comparison.first_bugs(accepted)
    scripts = [trial.listing.script for trial in comparison.trials]
    for stray in islice(strays(comparison.port, bugs), _GUESSES_AT_A_STRAY):
        reason, port, bug, trial, _ = stray
        again = compare(subject, port, scripts, jobs, comparison.tolerance)
        if stray.is_borne_out(bugs, again.first_bugs(accepted)):
            cause = (
                *cause_of(subject, trial, bug)[-2:],
                "the other differences were found as if this were mended",
            )
            return again, bug._replace(kind=FLOW, reason=reason, script=trial.listing.script, cause=cause)
    return None
