"""Goes through one trial, and finds each place where the port's output departs from the listing's."""

import re
from collections.abc import Iterable, Iterator

from emu.porting.compare import rulings
from emu.porting.compare.alignment import Alignment, Pair
from emu.porting.compare.excerpts import agreement, excerpt
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message
from emu.porting.compare.phrasebook import Phrasebook, likeness
from emu.porting.compare.pictures import distortions
from emu.porting.compare.rulings import Ruling
from emu.porting.compare.templates import is_same, skip_space, squeezed, words_of
from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import CRASH, FLOW, VALUE, WORDING, Difference, Tolerance, Wording

# After so many in one script, the two sides are taken to be playing different games.
_MOST_FLOWS, _MOST_BUGS = 3, 50
_ANIMATION = "(an animation)"  # stands for its frames in accepted wording
_UNLIKE = 0.5  # the share of their words below which two messages are quite different
_ROUNDING = 50  # units of the ninth digit


class Judge:
    def __init__(self, trial: Trial, book: Phrasebook, echoes: bool, tolerance: Tolerance) -> None:
        self._trial, self._book, self._tolerance = trial, book, tolerance
        self.tolerated = 0  # numbers that agreed only within the tolerance
        self._messages = [message for message in trial.messages if echoes or not message.is_echo]
        self._pairs: list[Pair] = []
        self._bugs: list[Difference] = []
        self._wording: dict[Wording, Difference] = {}
        self._wrong_values: set[tuple[str, str]] = set()
        self._is_in_step = True

    def differences(self) -> list[Difference]:
        """List the trial's bugs and then its new wording. This also teaches the phrasebook."""
        trial, unprinted = self._trial, None
        if trial.frames_left_out:
            entry = Wording(trial.frames_left_out[0].line, _ANIMATION, "")
            if not self._book.is_accepted(entry[:2], ""):
                self._report_wording(
                    Pair(None, 0, 0, 0, "", {}), "the port leaves out the title's animation", entry
                )
                self._wording[entry] = self._wording[entry]._replace(line=entry.line, listing=_ANIMATION)
        pairs = Alignment(self._messages, trial.listing.text, trial.text, self._book.known, trial.is_open)
        for pair, passage in _with_passages(pairs):
            if self._is_past_the_end(pair):
                unprinted = pair
                break
            self._pairs.append(pair)
            self._judge(pair, passage)
            if not self._is_in_step:
                break
        self._book.count_extra_rows(self._pairs, self._is_in_step and not (unprinted or trial.is_open))
        self._judge_pictures()
        if ruling := rulings.on_ending(trial, self._is_in_step, unprinted is not None):
            end = len(trial.text.rstrip())
            self._report_ending(unprinted or Pair(None, len(self._messages), end, end, "", {}), ruling)
        return [*self._bugs, *(each for each in self._wording.values() if not self._is_noise(each))]

    def _is_past_the_end(self, pair: Pair) -> bool:
        """Say whether the port stopped before a message, and not because it leaves that one out."""
        is_last = not self._trial.text[pair.end :].strip()
        if is_last and self._trial.port.has_timed_out and "\n" not in self._trial.text[pair.end :]:
            return True  # its last words may have been cut off
        if not pair.message or pair.template or not is_last:
            return False
        is_last_mark = pair.message.template == "?" and pair.place == len(self._messages) - 1
        return not (is_last_mark or "" in self._book.known(*pair.message.key))

    def _is_noise(self, wording: Difference) -> bool:
        """Say whether what looks like new wording is more likely the effect of an earlier flow bug."""
        turn = len(wording.script.keys)
        is_late = any(bug.kind is FLOW and len(bug.script.keys) <= turn > 0 for bug in self._bugs)
        ours, theirs = words_of(wording.listing), words_of(wording.port)
        return Heuristic.NOISE(is_late and ours != theirs and likeness(ours, theirs) < _UNLIKE)

    def _judge(self, pair: Pair, passage: list[Pair]) -> None:
        message, book = pair.message, self._book
        key = message.key if message else (self._line_at(pair.place, 0), "")
        is_verbatim = message is not None and is_same(message.template, pair.template)
        book.count(key, key[1] if is_verbatim else pair.template)
        if is_verbatim or book.is_accepted(key, pair.template):
            ruling = None
        elif not message:
            ruling = rulings.on_extra_row(pair, passage, self._messages, book)
        elif pair.template:
            ruling = rulings.on_other_words(message, pair, book)
        else:
            ruling = rulings.on_omission(message, passage, self._messages, book)
        if ruling and ruling.kind is not WORDING:
            self._report_bug(pair, ruling)
            return
        if message:
            self._judge_values(message, pair, is_reworded=ruling is not None)
        if ruling and len(pair.found) == len(message.values if message else ()):
            book.learn(key, pair.template)
            self._report_wording(pair, ruling.reason, Wording(*key, pair.template))

    def _judge_values(self, message: Message, pair: Pair, is_reworded: bool) -> None:
        for hole, value in enumerate(message.values):
            found = self._trial.text[slice(*pair.found.get(hole, (0, 0)))]
            if value.agrees(found):
                is_respelt = squeezed(found) != squeezed(value.text)
                if is_respelt and not (is_reworded or self._book.is_accepted(message.key)):
                    entry = Wording(*message.key, message.template)
                    self._report_wording(pair, "the port spells the same number otherwise", entry)
            elif value.is_within(found, *self._tolerance):
                self.tolerated += 1
            elif not Heuristic.SAME_WRONG_VALUE((value.text, found) in self._wrong_values):
                self._wrong_values.add((value.text, found))
                reason = f"the port prints {found} for " if found else "the port lacks "
                reason += value.text
                if is_rounding := value.agrees(found, _ROUNDING):
                    reason += ", which is only rounding (emu.porting.Real rounds as Applesoft does)"
                self._report_bug(pair, Ruling(VALUE, reason), hole, is_rounding)
                return

    def _judge_pictures(self) -> None:
        for pair, is_stretched in distortions(self._pairs, self._trial.listing.text, self._trial.text):
            key = self._messages[pair.place].key
            if not is_stretched:
                shape = self._difference(pair, Ruling(VALUE, "the picture has another shape"), 0)
                self._bugs.append(shape._replace(draws=None))
            elif not self._book.is_accepted(key):
                self._report_wording(pair, "the port spaces the picture otherwise", Wording(*key, key[1]))

    def _report_wording(self, pair: Pair, reason: str, entry: Wording) -> None:
        if entry not in self._wording:
            difference = self._difference(pair, Ruling(WORDING, reason))
            self._wording[entry] = difference._replace(wording=entry, follows=False, draws=None)

    def _report_bug(
        self, pair: Pair, ruling: Ruling, hole: int | None = None, is_rounding: bool = False
    ) -> None:
        bug = self._difference(pair, ruling, hole)._replace(is_rounding=is_rounding)
        self._bugs.append(bug)
        asks = bool(pair.message and pair.message.is_question) or bool(re.search(r"\?|[:>]$", bug.port))
        flows = sum(each.kind is FLOW for each in self._bugs)
        is_lost = bug.kind is FLOW and (
            Heuristic.LOST_AT_QUESTION(asks) or Heuristic.LOST_AFTER_FLOWS(flows >= _MOST_FLOWS)
        )
        self._is_in_step = not (is_lost or (bug.draws and not is_rounding) or len(self._bugs) >= _MOST_BUGS)

    def _report_ending(self, pair: Pair, ruling: Ruling) -> None:
        port, bug = self._trial.port, self._difference(pair, ruling)
        if ruling.kind is CRASH:
            # A crash is the port's own fault, unless it was given keys that were meant for other questions.
            is_misled = not self._is_in_step or any(each.kind is FLOW for each in self._bugs)
            script = self._trial.listing.script if bug.follows else bug.script
            words = port.complaint or ruling.reason
            bug = bug._replace(port=words, script=script, errors=port.errors, follows=is_misled, draws=None)
        self._bugs.append(bug)

    def _line_at(self, index: int, otherwise: int) -> int:
        return self._messages[index].line if index < len(self._messages) else otherwise

    def _difference(self, pair: Pair, ruling: Ruling, hole: int | None = None) -> Difference:
        trial, listing = self._trial, self._trial.listing
        near = self._messages[pair.place] if pair.place < len(self._messages) else None
        start = near.start if near else len(listing.text.rstrip())
        ours = listing.text[start : pair.message.end] if pair.message else ""
        theirs = trial.text[pair.start : pair.end]
        agreed = agreement(ours.upper(), theirs.upper()) if hole is None else 0
        places = start + min(agreed, len(ours[:-1])), pair.start + min(agreed, len(theirs[:-1]))
        if pair.message and hole in pair.found:
            places = pair.message.values[hole].start, pair.found[hole][0]
        drawn = near.printing.draws if near else len(listing.draws)
        given = drawn - sum(
            draw.line in trial.skipped for draw in listing.draws[: drawn * bool(trial.skipped)]
        )
        port_drawn = trial.port_draws(pair.end - 1 if theirs else skip_space(trial.text, pair.end))
        before = self._messages[pair.place - 1].printing if pair.place else None
        keys = listing.script.keys[: near.printing.keys if near else None]
        if near and near.printing is before and keys != listing.script.keys and len(keys) in listing.readers:
            keys = listing.script.keys[: min((at for at in listing.readers if at > len(keys)), default=None)]
        return Difference(
            ruling.kind,
            self._line_at(pair.place, listing.last_line),
            ours,
            theirs,
            listing.script._replace(keys=keys),
            ruling.reason,
            (excerpt(listing.text, places[0]), excerpt(trial.text, places[1])),
            follows=any(not bug.is_rounding for bug in self._bugs),
            draws=None if port_drawn in (None, given) else (given, port_drawn or 0),
            drawn=(drawn, port_drawn),
            steps=(before.step if before else -1, near.printing.step if near else len(listing.trail)),
        )


def _with_passages(pairs: Iterable[Pair]) -> Iterator[tuple[Pair, list[Pair]]]:
    """Yield each pair with those that were printed together with it. An extra row goes with those before."""
    passage: list[Pair] = []
    number = None
    for pair in pairs:
        if pair.message and number not in (None, pair.message.printing.passage):
            yield from ((each, passage) for each in passage)
            passage = []
        number = pair.message.printing.passage if pair.message else number
        passage.append(pair)
    yield from ((each, passage) for each in passage)
