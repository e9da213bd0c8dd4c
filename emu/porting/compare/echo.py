"""Tells whether a port prints the lines that it reads, as INPUT does. It may print all of them, or none."""

from collections.abc import Sequence

from emu.porting.compare.alignment import Alignment, Known
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.templates import squeezed
from emu.porting.compare.trial import Trial

_TRIALS, _MESSAGES_AFTER = 5, 10  # that are looked at; the messages are counted from the first echo


def port_echoes(trials: Sequence[Trial], known: Known) -> bool:
    """Say whether the port prints its answers, going by the first answer of a few trials."""
    asking = [trial for trial in trials if any(each.is_echo for each in trial.messages)][:_TRIALS]
    with_echo = [_fit(trial, known, echoes=True) for trial in asking]
    if 2 * sum(is_echoed for is_echoed, _ in with_echo) <= len(asking):
        return False
    without = sum(_fit(trial, known, echoes=False)[1] for trial in asking)
    return not Heuristic.ECHO_NOT_NEEDED(without <= sum(misfit for _, misfit in with_echo))


def _fit(trial: Trial, known: Known, echoes: bool) -> tuple[bool, int]:
    """Say whether the first echo is found, and by how many characters the messages near it are out."""
    messages = trial.messages
    first = next(index for index, message in enumerate(messages) if message.is_echo)
    last = messages[: first + _MESSAGES_AFTER][-1]
    compared = [message for message in messages if echoes or not message.is_echo]
    is_echoed, misfit = False, 0
    for pair in Alignment(compared, trial.listing.text, trial.text, known, trial.is_open):
        message, theirs = pair.message, squeezed(trial.text[pair.start : pair.end])
        if message and message.start > last.start:
            break
        ours = squeezed(trial.listing.text[message.start : message.end]) if message else ""
        is_echoed |= message is messages[first] and ours == theirs
        misfit += (ours != theirs) + abs(len(ours) - len(theirs))
    return is_echoed, misfit
