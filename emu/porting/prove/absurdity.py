"""Finds the answers that no person would give, and excuses a port that treats them in its own way."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from emu.applesoft.tokens import Line
from emu.engine import Wait
from emu.porting.compare.comparison import Comparison, compare
from emu.porting.compare.verdict import Wording
from emu.porting.explore.clues import NUMERAL, Clues
from emu.porting.explore.turns import ABSURD, ODD, Question
from emu.porting.gaps import reach_of
from emu.porting.runner import ListingRun, run_listing
from emu.porting.subject import Subject

_PRINTINGS_READ = 30  # before a question, for what it offers


def marked(run: ListingRun, subject: Subject) -> ListingRun:
    """Judge a run's answers afresh, since a change to the listing may have given them to other questions."""
    odd_at = absurd_at = None
    for start, end in pairwise([*run.readers, len(run.script.keys) - len(run.unread)]):
        if (site := subject.program.get(run.readers[start])) and site.verb == "INPUT":
            asked = bisect_right(run.printings, start, key=lambda each: each.keys) - 1
            shown = "".join(each.text for each in run.printings[max(asked - _PRINTINGS_READ, 0) : asked])
            oddness = _oddness(_clues(subject.listing.lines, site.address), run.script.keys[start:end], shown)
            odd_at = start if odd_at is None and oddness >= ODD else odd_at
            if oddness >= ABSURD:
                absurd_at = start
                break
    return run._replace(script=run.script._replace(odd_at=odd_at, absurd_at=absurd_at))


@lru_cache(maxsize=256)
def _clues(lines: tuple[Line, ...], address: int) -> Clues:
    return Clues(Question(address, Wait.INPUT), reach_of(lines).program)


def _oddness(clues: Clues, keys: str, screen: str) -> int:
    items = keys.upper().strip().replace("\n", ",").split(",")
    if len(items) != len(clues.is_text):
        return ABSURD
    for item, is_text in zip(items, clues.is_text, strict=True):
        is_unoffered = len(clues.choices) > 1 and not item.startswith(tuple(filter(None, clues.choices)))
        if item not in clues.choices and (is_unoffered if is_text else not NUMERAL.fullmatch(item.strip())):
            return ABSURD
    return clues.answer([item.strip() for item in items], screen).oddness


def excused(
    comparison: Comparison, accepted: Sequence[Wording], jobs: int | None
) -> tuple[Comparison, list[ListingRun]]:
    """End each script at its absurd answer if the port differs in it.

    Also returns the listing's runs of those scripts as far as the next question, which need not be compared.
    """
    subject, trials = comparison.subject, comparison.trials
    differing = [
        trial
        for trial, found in zip(trials, comparison.by_trial(accepted), strict=True)
        if trial.listing.script.absurd and (found or trial.port.has_timed_out or trial.port.has_flooded)
    ]
    cut, runs = [], []
    for run in (trial.listing for trial in differing):
        script, start = run.script, run.script.absurd_at or 0
        end = min((at for at in run.readers if at > start), default=None)
        cut.append(script._replace(keys=script.keys[:start]))
        runs.append(run_listing(subject, script._replace(keys=script.keys[:end])))
    again = compare(subject, comparison.port, list(dict.fromkeys(cut)), jobs).trials
    kept = [trial for trial in trials if trial not in differing]
    return Comparison(subject, comparison.port, kept + again, comparison.tolerance), runs
