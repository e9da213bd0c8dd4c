"""Compares a port with a listing on a set of scripts."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from emu.engine import Status
from emu.host.parallel import ordered_map
from emu.host.progress import Progress
from emu.porting.compare.echo import port_echoes
from emu.porting.compare.excerpts import agreement, excerpt
from emu.porting.compare.judging import Judge
from emu.porting.compare.phrasebook import Phrasebook
from emu.porting.compare.templates import squeezed
from emu.porting.compare.trial import Trial, run_trial, try_port
from emu.porting.compare.verdict import NO_TOLERANCE, WORDING, Difference, Tolerance, Verdict, Wording
from emu.porting.gaps import gaps_left
from emu.porting.port import Port
from emu.porting.randomness import how_to_share
from emu.porting.runner import run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject

CUT_SHORT = "the listing did not finish, so the outputs could be compared only in part"

_ROUNDS_OF_ACCEPTING = 4
_PROMPT = re.compile(r"\?|[:>] ?$", re.MULTILINE)


def compare(
    subject: Subject,
    port: Port,
    scripts: Sequence[Script],
    jobs: int | None = None,
    tolerance: Tolerance = NO_TOLERANCE,
) -> "Comparison":
    if len(scripts) == 1:
        with Progress("emulated seconds") as progress:
            listing = run_listing(subject, scripts[0], progress.advance)
        return Comparison(subject, port, [try_port(port, listing)], tolerance)
    trials = []
    with Progress("scripts", len(scripts)) as progress:
        for trial in ordered_map(partial(run_trial, subject, port), scripts, jobs):
            trials.append(trial)
            progress.advance()
    return Comparison(subject, port, trials, tolerance)


class _Judgement(NamedTuple):
    differences: list[list[Difference]]  # for each trial
    unused: list[Wording]
    tolerated: int


class Comparison:
    """Holds what the two sides printed, which can then be judged with any accepted wording."""

    def __init__(
        self, subject: Subject, port: Port, trials: Iterable[Trial], tolerance: Tolerance = NO_TOLERANCE
    ) -> None:
        self.subject, self.port, self.tolerance = subject, port, tolerance
        self.trials = sorted(trials, key=lambda each: (each.listing.script.is_odd, len(each.listing.text)))
        self._judged = lru_cache(maxsize=1)(self._judge)

    def new_wording(self, accepted: Sequence[Wording]) -> list[Wording]:
        """List the entries that would accept all the differences that are only wording."""
        new: list[Wording] = []
        for _ in range(_ROUNDS_OF_ACCEPTING):  # an entry can change how its neighbours are paired
            found = [each.wording for each in self.differences([*accepted, *new]) if each.wording]
            if not found:
                break
            new += found
        return new

    def differences(self, accepted: Sequence[Wording]) -> list[Difference]:
        return _distinct(each for found in self.by_trial(accepted) for each in found)

    def by_trial(self, accepted: Sequence[Wording]) -> list[list[Difference]]:
        return self._judged(tuple(accepted)).differences

    def first_bugs(self, accepted: Sequence[Wording]) -> list[tuple[Trial, Difference | None]]:
        found = zip(self.trials, self.by_trial(accepted), strict=True)
        return [(trial, its[0] if its and its[0].kind is not WORDING else None) for trial, its in found]

    def verdict(self, accepted: Sequence[Wording] = (), exact: bool = False) -> Verdict:
        runs = [trial.listing for trial in self.trials]
        differences = self.differences(accepted)
        if exact and not differences:
            differences = _distinct(filter(None, map(_exact_difference, self.trials)))
        errors = list({run.error[:2]: run.error for run in runs[::-1] if run.error}.values())
        return Verdict(
            differences,
            self._doubts(),
            len(runs),
            sum(trial.rows for trial in self.trials),
            self.subject.program.code_lines,
            sorted({line for run in runs for line in run.reached}),
            sorted(errors, key=lambda error: error.line),
            [run.script._replace(keys=run.unread) for run in runs if run.unread],
            list(dict.fromkeys([*self._notes(differences), *(note for run in runs for note in run.notes)])),
            gaps_left(self.subject.listing.lines, runs),
            *self._judged(tuple(accepted))[1:],
        )

    def _judge(self, accepted: tuple[Wording, ...]) -> _Judgement:
        """Find the differences in two passes: one to learn the port's habits, and one to judge by them."""
        messages = (message for trial in self.trials for message in trial.messages)
        animated = {frame.line for trial in self.trials for frame in trial.frames_left_out}
        sites = (site for site in self.subject.program.values() if site.line not in animated)
        book = Phrasebook(sites, messages, accepted)
        echoes = port_echoes(self.trials, book.known)
        for is_last in (False, True):
            judges = [Judge(trial, book, echoes, self.tolerance) for trial in self.trials]
            found = [[it._replace(trial=at) for it in judge.differences()] for at, judge in enumerate(judges)]
            if is_last or not any(found):
                break
            book.stop_learning()
        unused = [
            it for it in accepted if (it.line, squeezed(it.listing), squeezed(it.port)) not in book.used
        ]
        return _Judgement(found, unused, sum(judge.tolerated for judge in judges))

    def _doubts(self) -> list[str]:
        trials, doubts = self.trials, []
        if not any(not each.is_echo and each.template != "?" for trial in trials for each in trial.messages):
            doubts.append("the listing printed nothing, so nothing was compared")
        if any(trial.port.has_timed_out for trial in trials):
            doubts.append(f"the port timed out after {self.port.timeout:g} seconds (--timeout)")
        if any(each.port.has_flooded and not each.is_open for each in trials):
            doubts.append("the port printed far more than the listing does, and was stopped")
        errors = (trial.listing.error for trial in trials if trial.is_cut_short)
        if any(error and error.message == "?SYNTAX ERROR" for error in errors):
            doubts.append("the listing is damaged, so what lies beyond its syntax error was not compared")
        elif all(trial.is_cut_short for trial in trials):
            doubts.append(CUT_SHORT)
        return doubts

    def _notes(self, differences: list[Difference]) -> Iterable[str]:
        runs = [trial.listing for trial in self.trials]
        if any(run.stop is Status.RUNNING for run in runs):
            limit = self.subject.max_seconds
            yield f"the listing still ran after {limit:g} emulated seconds (--max-seconds)"
        if len(runs) == 1 and runs[0].stop is Status.WAITING:
            yield "the listing stopped because it wants a key and none is left"
        trials, has_bugs = self.trials, any(each.kind is not WORDING for each in differences)
        if has_bugs and any(run.draws for run in runs):
            if not self.port.share_rnd:
                yield "the listing uses RND; if the port has random numbers of its own, try --share-rnd"
            elif all(trial.port.draws is None for trial in trials):
                yield how_to_share(self.port.command)
        if any(
            "does not ask" in each.reason
            and _PROMPT.search(trials[each.trial].port.errors.partition("Traceback")[0])
            for each in differences
        ):
            yield "the port seems to print its questions on stderr, and only stdout is compared"
        counts = (each.draws for each in differences) if has_bugs else (each.total_draws for each in trials)
        if count := next(filter(None, counts), None):
            ours, theirs = count
            yield f"the listing and the port draw different counts of random numbers ({ours} and {theirs})"


def _distinct(differences: Iterable[Difference]) -> list[Difference]:
    """Keep the best example of each difference."""
    kept: dict[object, Difference] = {}
    for each in sorted(differences, key=lambda each: each.rank):
        kept.setdefault(each.identity, each)
    bugs = [each for each in kept.values() if each.kind is not WORDING]
    return bugs + sorted((each for each in kept.values() if each.kind is WORDING), key=lambda each: each.line)


def _exact_difference(trial: Trial) -> Difference | None:
    """Find the first character that differs, leaving out only the spaces at the ends of rows."""
    run = trial.listing
    ours, theirs = (
        re.sub(r" +$", "", text.replace("\r\n", "\n"), flags=re.MULTILINE).rstrip("\n")
        for text in (run.text, trial.port.text)
    )
    agreed = agreement(ours, theirs)
    if ours == theirs or (agreed == len(ours) and trial.is_open):
        return None
    row = ours.count("\n", 0, agreed)
    later = (each.line for each in trial.messages if run.text.count("\n", 0, each.start) >= row)
    line = next(later, run.last_line)
    excerpts = excerpt(ours, agreed), excerpt(theirs, agreed)
    reason = "the spacing, case or echo differs (--exact)"
    return Difference(WORDING, line, excerpts[0].rows[-1], excerpts[1].rows[-1], run.script, reason, excerpts)
