"""Finds a short script that still shows a bug, by running both sides on shorter and shorter ones."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from emu.porting.compare.trial import Trial, try_port
from emu.porting.compare.verdict import WORDING, Difference
from emu.porting.port import Port
from emu.porting.runner import ListingRun, run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject

_LISTING_RUNS_PER_TRY = 3  # most shorter scripts can be ruled out with no need to run the port
_ALONE = " (it takes other scripts to tell this from wording)"

Answers = list[
    tuple[int, int, str]
]  # for each, where it was in the first script's keys, its reader and its keys


class Shrinker:
    def __init__(self, subject: Subject, port: Port, judge: Callable[[Trial], list[Difference]]) -> None:
        """`judge` finds the differences of a trial by itself, as a replay would."""
        self._subject, self._port, self._judge = subject, port, judge

    def shrunk(self, bug: Difference, trial: Trial, tries: int) -> tuple[Difference, Trial]:
        """Return the bug as a script of its own shows it, after at most so many tries at a shorter one."""
        script, answers = trial.listing.script, _answers(trial.listing)
        needed = sum(start < len(bug.script.keys) for start, _, _ in answers)
        for count in dict.fromkeys([needed, min(needed + 1, len(answers)), len(answers)]):
            shown = trial if count == len(answers) else self._tried(_script(script, answers[:count]))
            if found := self._again(bug, shown, is_strict=shown is not trial):
                break
        else:
            return bug._replace(script=script, reason=bug.reason + _ALONE), trial
        bug, runs = found._replace(follows=found.follows or bug.follows), _LISTING_RUNS_PER_TRY * tries
        shorter = _shorter(answers[:count], _drawn_only(script, shown.listing))
        while tries > 0 and runs > 0 and (smaller := next(shorter, None)):
            run, runs = run_listing(self._subject, _script(*smaller)), runs - 1
            is_alike = [each[1:] for each in _answers(run)] == [each[1:] for each in smaller[1]]
            if is_alike and bug.line in run.reached:
                trial, tries = try_port(self._port, run), tries - 1
                if found := self._again(bug, trial, is_strict=True):
                    bug, shown, shorter = found._replace(follows=bug.follows), trial, _shorter(*smaller[::-1])
        return bug._replace(script=_drawn_only(shown.listing.script, shown.listing)), shown

    def _tried(self, script: Script) -> Trial:
        return try_port(self._port, run_listing(self._subject, script))

    def _again(self, bug: Difference, trial: Trial, is_strict: bool) -> Difference | None:
        """Find the bug in a trial. Unless `is_strict`, any bug in its line will do."""
        bugs = [each for each in self._judge(trial) if each.kind is not WORDING]
        same = [each for each in bugs if each.identity == bug.identity]
        if is_strict:
            same = [it for it in same if it.follows <= bug.follows and it.is_rounding <= bug.is_rounding]
        return next(iter(same or [each for each in bugs if each.line == bug.line and not is_strict]), None)


def _answers(run: ListingRun) -> Answers:
    starts = sorted({*run.readers, len(run.script.keys) - len(run.unread), len(run.script.keys)})
    return [(start, run.readers.get(start, 0), run.script.keys[start:end]) for start, end in pairwise(starts)]


def _drawn_only(script: Script, run: ListingRun) -> Script:
    return script._replace(chosen=tuple(each for each in script.chosen if each[0] <= len(run.draws)))


def _script(script: Script, answers: Answers) -> Script:
    def moved(mark: int | None) -> int | None:
        return None if mark is None else sum(len(keys) for start, _, keys in answers if start < mark)

    keys = "".join(keys for _, _, keys in answers)
    return script._replace(
        keys=keys, odd_at=moved(script.odd_at), absurd_at=moved(script.absurd_at), stop=None
    )


def _shorter(answers: Answers, script: Script) -> Iterator[tuple[Script, Answers]]:
    """Leave out runs of answers, and then of chosen numbers: long runs first."""
    yield from ((script, answers[:start] + answers[end:]) for start, end in _stretches(len(answers)))
    chosen = script.chosen
    yield from (
        (script._replace(chosen=chosen[:a] + chosen[b:]), answers) for a, b in _stretches(len(chosen))
    )


def _stretches(length: int) -> Iterator[tuple[int, int]]:
    sizes = dict.fromkeys([length - 1, *(length >> halvings for halvings in range(length.bit_length()))])
    for size in filter(None, sizes):
        yield from ((start, start + size) for start in range(0, length - size + 1, max(size // 2, 1)))
