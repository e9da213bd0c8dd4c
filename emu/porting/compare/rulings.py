"""Says what kind of difference it is when a port's words are not the listing's, or its ending is not.

Wording is what a port does every time. Whatever it does only sometimes is a branch that the listing lacks.
"""

from collections.abc import Sequence
from typing import NamedTuple

from emu.engine import Status
from emu.porting.compare.alignment import Pair
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message
from emu.porting.compare.phrasebook import Phrasebook, is_a_variant
from emu.porting.compare.templates import is_same, numerals, squeezed, words_of
from emu.porting.compare.trial import Trial
from emu.porting.compare.verdict import CRASH, FLOW, VALUE, WORDING, DifferenceKind


class Ruling(NamedTuple):
    kind: DifferenceKind
    reason: str


_ANOTHER_MESSAGE = Ruling(FLOW, "the port prints another of the listing's messages")
_ADDED = Ruling(WORDING, "the port adds a row")


def on_other_words(message: Message, pair: Pair, book: Phrasebook) -> Ruling:
    """Rule on a message for which the port has other words."""
    own, port = message.template, pair.template
    if book.is_another_message(own, port, message.named) or book.stands_for_another(own, port):
        return _ANOTHER_MESSAGE
    usual = book.usual(message.key)
    is_usual = usual is None or is_same(usual, port)
    if Heuristic.UNUSUAL_WORDS(usual is not None and not (is_usual or is_a_variant(usual, port))):
        return Ruling(FLOW, "the port prints something else here")
    ours, theirs = numerals(usual if usual and not is_usual else own), numerals(port)
    is_a_hint = message.is_question or words_of(own) != words_of(port)
    is_other = theirs - ours and (ours - theirs or not Heuristic.HINT(is_usual and is_a_hint))
    if Heuristic.OTHER_NUMERAL(is_other) or Heuristic.LOST_NUMERAL(ours - theirs and not words_of(own)):
        return Ruling(VALUE, "the port prints another number")
    has_its_marks = not set(squeezed(own)).isdisjoint(squeezed(port))
    if Heuristic.OTHER_DRAWING(message.is_drawn and has_its_marks and len(own) != len(port)):
        return Ruling(VALUE, "the port draws something else")
    return Ruling(WORDING, "the port has other words")


def on_omission(
    message: Message, passage: Sequence[Pair], messages: Sequence[Message], book: Phrasebook
) -> Ruling:
    """Rule on a message that the port leaves out. A question may never go, nor all that a branch prints."""
    printing = message.printing
    is_before_play = not (printing.keys or printing.draws) and any(each.is_question for each in messages)
    is_first = not printing.keys and printing.passage == messages[0].printing.passage
    may_go = not (message.is_question or book.usual(message.key)) and (
        Heuristic.ROW_LEFT_OUT(any(pair.message and pair.template for pair in passage))
        or Heuristic.TITLE_LEFT_OUT(is_before_play)
        or Heuristic.FIRST_PASSAGE(is_first)
    )
    if may_go or message.template == "?":
        return Ruling(WORDING, "the port leaves it out")
    return Ruling(FLOW, f"the port does not {'ask' if message.is_question else 'print'} this")


def on_extra_row(
    pair: Pair, passage: Sequence[Pair], messages: Sequence[Message], book: Phrasebook
) -> Ruling:
    """Rule on a row that the port prints and the listing does not."""
    row = pair.template
    if book.is_another_message("", row) or book.stands_for_another("", row):
        return _ANOTHER_MESSAGE
    if Heuristic.BARE_NUMBER(numerals(row) and not row.strip("0123456789 .,-")):
        return Ruling(VALUE, "the port prints a number that the listing does not")
    if book.is_learning:
        return _ADDED
    before, after = (messages[at] if 0 <= at < len(messages) else None for at in (pair.place - 1, pair.place))
    is_rewritten = any(
        each.message and words_of(each.template) != words_of(each.message.template) for each in passage
    )
    times = book.times_always(before and before.key, after and after.key, row)
    if (
        Heuristic.HABITUAL_ROW(times > 1)
        or Heuristic.TITLE_ROW(times and after and not after.printing.keys)
        or Heuristic.REWRITTEN_ROW(times and after and is_rewritten)
    ):
        return _ADDED
    return Ruling(FLOW, "the port prints more" if after else "the port goes on where the listing ends")


def on_ending(trial: Trial, is_in_step: bool, is_short: bool) -> Ruling | None:
    """Rule on how the port ended. `is_short` means that its output stops before the listing's does."""
    port, stop = trial.port, trial.listing.stop
    wants_input, was_stopped = port.ran_out_of_input or port.reads_on, port.has_timed_out or port.has_flooded
    if port.signal:
        return Ruling(CRASH, f"the port died of {port.signal}")
    if port.status and not (wants_input or was_stopped):
        # A port may fail as it likes at the listing's last question, unless it would have failed anyway.
        fails_unasked = stop is Status.WAITING and port.reads_on is False
        is_own_fault = is_short or stop is Status.END or (fails_unasked and port.errors)
        if is_own_fault or Heuristic.CRASH_WHEN_LOST(not is_in_step and "Error" in port.complaint):
            return Ruling(CRASH, f"the port exited with status {port.status}")
    if is_short and not was_stopped:
        deed = "wants more input" if wants_input else "ends"
        return Ruling(FLOW, f"the port {deed} where the listing goes on")
    if is_in_step and wants_input and stop in (Status.END, Status.BREAK):
        return Ruling(FLOW, "the port wants more input where the listing ends")
    return None
