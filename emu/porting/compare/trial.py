"""Runs the listing and the port on one script."""

import re
from bisect import bisect_right
from functools import cached_property

from emu.engine import Status
from emu.porting.compare.animation import frames_in
from emu.porting.compare.heuristics import Heuristic
from emu.porting.compare.messages import Message, is_unfinished, messages_of
from emu.porting.compare.templates import squeezed
from emu.porting.port import Port, PortRun
from emu.porting.runner import ListingRun, run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject

# A port may clear the screen, use colour or ring the bell, where the listing prints nothing.
_UNSEEN = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bc|[\0-\x08\x0b-\x1a\x1c-\x1f\x7f\ufeff]")
_MINUS = re.compile(r"[\u2010-\u2015\u207b\u208b\u2212\u2796\ufe58\ufe63\uff0d](?=\.?\d)")
_ENOUGH_OF_A_FLOOD = 5000  # characters
_TAIL = 1000  # characters of the port's output in which its last question is looked for
_ANOTHER_ANSWER = "1\n"


class Trial:
    """What the listing and the port each did on one script."""

    def __init__(self, listing: ListingRun, port: PortRun, skipped: tuple[int, ...] = ()) -> None:
        """The port was not given the random numbers of the `skipped` lines."""
        self.listing, self.port, self.skipped = listing, port, skipped
        text = _MINUS.sub("-", _UNSEEN.sub("", re.sub(r"\r(?!\r*\n)", "\n", port.text)))
        if port.has_flooded:
            text = text[: 2 * len(listing.text) + _ENOUGH_OF_A_FLOOD]
        last_words = r"\s*".join(map(re.escape, listing.ending.split()))
        ending = re.search(rf"{last_words}\s*\Z", text, re.I) if last_words else None
        # What a person would see of the port's output, less any copy of Applesoft's error or BREAK.
        self.text = text[: ending.start()] if ending else text
        # If the listing failed or was stopped, what the port does next cannot be judged.
        self.is_cut_short = listing.stop in (Status.ERROR, Status.RUNNING) and not ending
        may_add_a_row = bool(listing.error) and any(
            is_unfinished(it, listing) and it.text.removesuffix(listing.ending) for it in listing.printings
        )
        self.is_open = self.is_cut_short or bool(port.reads_on) or may_add_a_row  # the port may print more

    @property
    def messages(self) -> list[Message]:
        return self._sorted_messages[0]

    @property
    def frames_left_out(self) -> list[Message]:
        return self._sorted_messages[1]

    @cached_property
    def _sorted_messages(self) -> tuple[list[Message], list[Message]]:
        frames = frames_in(self.listing, messages := messages_of(self.listing))
        title = squeezed(self.listing.text[: max((each.end for each in frames), default=0)])
        if not Heuristic.ANIMATION(not squeezed(self.text).startswith(title)):
            return messages, []
        starts = {each.start for each in frames}
        return [each for each in messages if each.start not in starts], frames

    @property
    def rows(self) -> int:
        """How many of the listing's rows have something to compare."""
        text = self.listing.text
        return len({text.count("\n", 0, each.start) for each in self.messages if not each.is_echo})

    @property
    def total_draws(self) -> tuple[int, int] | None:
        """How many random numbers each side drew in a whole game, if they shared them and disagree."""
        ours, theirs = len(_numbers(self.listing, self.skipped)), len(self.port.draws or ())
        is_whole = self.listing.stop is Status.END
        return (ours, theirs) if is_whole and theirs and ours != theirs else None

    def port_draws(self, position: int) -> int | None:
        """Count the random numbers that the port had drawn when it printed the character at a position."""
        if not self.port.draws:  # it may take its numbers some other way
            return None
        for unseen in _UNSEEN.finditer(self.port.text):
            if unseen.start() > position:
                break
            position += len(unseen[0])
        printed = len(self.port.text[:position].encode())
        return bisect_right(self.port.draws, printed, key=lambda draw: draw.printed)


def run_trial(subject: Subject, port: Port, script: Script) -> Trial:
    return try_port(port, run_listing(subject, script))


def try_port(port: Port, listing: ListingRun) -> Trial:
    script, size = listing.script, (len(listing.text), _numbers(listing, port.skipped))
    run = port.run(script, *size)
    if listing.stop is Status.WAITING and _may_have_read_on(listing, run):
        # Only another run can tell what it does at the end of its input from what it would do anyway.
        again = port.run(script._replace(keys=script.keys + _ANOTHER_ANSWER), *size)
        run = run._replace(reads_on=(again.text, again.complaint) != (run.text, run.complaint))
    return Trial(listing, run, port.skipped)


def _numbers(listing: ListingRun, skipped: tuple[int, ...]) -> list[float]:
    return [draw.number for draw in listing.draws if draw.line not in skipped]


def _may_have_read_on(listing: ListingRun, run: PortRun) -> bool:
    if run.ran_out_of_input or run.signal or run.has_timed_out:
        return False
    if run.has_flooded:  # it was cut off anywhere, perhaps just after the question
        return True
    last_row = squeezed(listing.text.rstrip().rpartition("\n")[2])
    is_at_the_question = squeezed(_UNSEEN.sub("", run.text[-_TAIL:])).endswith(last_row)
    is_asked_in_silence = listing.text.endswith("\n")
    return not is_at_the_question or (is_asked_in_silence and bool(run.status and run.errors))
