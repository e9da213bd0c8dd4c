"""Runs a machine a statement at a time, and remembers enough to go back to any moment.

History is a list of stretches. Each starts from a snapshot and holds no input, so running it again does
the same again. An input ends one stretch and begins the next.
"""

import sys
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, repeat, starmap

from emu.engine import Status
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.machine import Machine, Snapshot

MEMORY_LIMIT = 64 << 20

_LONGEST_WORK = CYCLES_PER_SECOND // 4  # in one stretch, which is all that a rewind has to run again
_LONGEST_WAIT = CYCLES_PER_SECOND  # history keeps no more of a wait for a key
_STATEMENT_SIZE = 10
_BACK_IN_THE_PRESENT = "The Apple is back in the present, since going on from there could spoil the disk."


@dataclass(slots=True)
class _Stretch:
    snapshot: Snapshot  # with its RAM compressed
    size: int  # the bytes that its snapshot does not share with the one before
    offset: int  # the length of all history before it
    first: int  # the index of its first statement
    end: int
    waits_from: int | None  # only an input ends a wait, so it lasts to the end

    @property
    def start(self) -> int:
        return self.snapshot.bus.cycles

    @property
    def length(self) -> int:
        return self.end - self.start

    def reach(self, cycle: int) -> None:
        self.end = cycle if self.waits_from is None else min(cycle, self.waits_from + _LONGEST_WAIT)


class Timeline:
    """Keeps up to `limit` bytes of history, and forgets the oldest first. The last stretch is the present."""

    def __init__(self, machine: Machine, limit: int = MEMORY_LIMIT) -> None:
        self._machine = machine
        self._bus = machine.bus
        self._limit = limit
        self._stretches: list[_Stretch] = []
        self._snapshots_size = 0
        self._starts = array("q")  # the cycle at which each statement began
        self._lines = array("H")
        self._at = 0  # which stretch the machine is in
        self._passed = 0  # how many statements have begun
        self._add_stretch(waiting=False)

    @property
    def replaying(self) -> bool:
        return self._at < len(self._stretches) - 1

    @property
    def waiting(self) -> bool:
        """Say whether the machine wants a key."""
        since = self._stretches[self._at].waits_from
        return since is not None and since <= self._bus.cycles

    @property
    def last_start(self) -> int | None:
        """Return the cycle at which the latest statement began."""
        return self._starts[self._passed - 1] if self._passed else None

    @property
    def at_statement(self) -> bool:
        """Say whether a statement is just about to begin."""
        return self.last_start == self._bus.cycles

    @property
    def previous_line(self) -> int | None:
        """Return the line of the statement before the latest."""
        return self._lines[self._passed - 2] if self._passed > 1 else None

    @property
    def length(self) -> int:
        """Return how many cycles of history are kept."""
        last = self._stretches[-1]
        return last.offset + last.length - self._stretches[0].offset

    @property
    def moment(self) -> int:
        """Return where the machine is in its history, from 0 to `length`."""
        stretch = self._stretches[self._at]
        return stretch.offset + min(self._bus.cycles, stretch.end) - stretch.start - self._stretches[0].offset

    def recent_lines(self, cycles: int) -> set[int]:
        """Return the lines that ran in so many cycles before the latest statement."""
        oldest = bisect_left(self._starts, (self.last_start or 0) - cycles, hi=self._passed)
        return set(self._lines[oldest : self._passed])

    def go(self, cycles: int) -> tuple[int, bool]:
        """Run for so long or to the next statement. Return the cycles spent, and whether one was reached."""
        bus, spent, arrived = self._bus, 0, False
        while spent < cycles and not arrived:
            before = bus.cycles
            deadline = before + cycles - spent
            if not self.replaying:
                arrived = self._record(deadline)
            elif self._passed < self._stretches[self._at + 1].first:
                arrived = self._step(deadline)
            elif before < (end := self._stretches[self._at].end):
                arrived = self._step(min(deadline, end))
            else:
                self._enter(self._at + 1)
                continue
            spent += bus.cycles - before
        self._bus.transcript.take_output()
        return spent, arrived

    def apply(self, action: Callable[[Machine], None]) -> None:
        """Give the machine an input. In the past, that replaces all that came after, but for the disks."""
        if self.replaying and not self._machine.take_disks_from(self._stretches[-1].snapshot):
            self._enter(len(self._stretches) - 1)
            self._bus.transcript.note(_BACK_IN_THE_PRESENT)
        waiting, stretch = self.waiting, self._stretches[self._at]
        if self.replaying:
            self._snapshots_size -= sum(later.size for later in self._stretches[self._at + 1 :])
            del self._stretches[self._at + 1 :], self._starts[self._passed :], self._lines[self._passed :]
            stretch.waits_from = stretch.waits_from if waiting else None
            stretch.reach(self._bus.cycles)
        try:
            action(self._machine)
        finally:
            self._add_stretch(waiting and not self._bus.keyboard.has_key)

    def back_a_statement(self) -> None:
        """Go to where the statement before this began, or this one if it is under way."""
        self._keep_the_present()
        wanted = self._passed - self.at_statement  # how many will have begun
        if wanted < 1:
            self._enter(0)
            return
        self._enter(bisect_left(self._stretches, wanted, key=lambda stretch: stretch.first) - 1)
        self._replay(self._starts[wanted - 1] + 1, wanted)

    def shift(self, cycles: int) -> None:
        """Go back or on by so many cycles, as far as history reaches."""
        self._keep_the_present()
        self._seek(self.moment + cycles)

    def seek(self, fraction: float) -> None:
        """Go to the oldest moment for 0, the present for 1, or between."""
        self._keep_the_present()
        self._seek(round(fraction * self.length))

    def _seek(self, moment: int) -> None:
        offset = self._stretches[0].offset + min(moment, self.length)
        if moment <= 0 < self.length:
            self._enter(0)
            return
        self._enter(max(bisect_right(self._stretches, offset, key=lambda stretch: stretch.offset) - 1, 0))
        stretch = self._stretches[self._at]
        self._replay(stretch.start + offset - stretch.offset, len(self._starts) + 1)

    def _replay(self, cycle: int, statements: int) -> None:
        """Within one stretch, run unheard until the cycle comes or so many statements have begun."""
        while self._bus.cycles < cycle and self._passed < statements:
            self._step(cycle)
        self._bus.clicks.clear()
        self._bus.transcript.take_output()
        self._bus.transcript.take_notes()

    def _step(self, deadline: int) -> bool:
        """Run one step, and say whether a statement of the program is about to begin."""
        engine = self._machine.engine
        status = engine.step(deadline)
        if not self.replaying:
            self._note_waiting(status is Status.WAITING)
        if status is Status.WAITING:
            engine.idle(deadline)
        elif status is Status.RUNNING and self._bus.cycles < deadline and (position := engine.position()):
            self._passed += 1
            if not self.replaying:
                self._starts.append(self._bus.cycles)
                self._lines.append(position.line)
            return True
        return False

    def _note_waiting(self, waiting: bool) -> None:
        stretch = self._stretches[-1]
        if not waiting:
            stretch.waits_from = None
        elif stretch.waits_from is None:
            stretch.waits_from = self._bus.cycles

    def _record(self, deadline: int) -> bool:
        stretch = self._stretches[-1]
        arrived = self._step(deadline if self.waiting else min(deadline, stretch.start + _LONGEST_WORK))
        stretch.reach(self._bus.cycles)
        if stretch.waits_from is None and stretch.length >= _LONGEST_WORK:
            self._add_stretch(waiting=False)
        return arrived

    def _enter(self, index: int) -> None:
        stretch = self._stretches[index]
        self._machine.restore(_with_ram(stretch.snapshot, zlib.decompress))
        self._at, self._passed = index, stretch.first

    def _keep_the_present(self) -> None:
        if not self.replaying:
            self._add_stretch(self.waiting)

    def _add_stretch(self, waiting: bool) -> None:
        self._drop_an_empty_stretch()
        snapshot = _with_ram(self._machine.snapshot(), lambda ram: zlib.compress(ram, 1))
        offset = self._stretches[-1].offset + self._stretches[-1].length if self._stretches else 0
        now = self._bus.cycles
        size = _size(snapshot, self._stretches[-1].snapshot if self._stretches else None)
        stretch = _Stretch(snapshot, size, offset, self._passed, now, now if waiting else None)
        self._stretches.append(stretch)
        self._snapshots_size += stretch.size
        if self._snapshots_size + _STATEMENT_SIZE * self._passed > self._limit:
            self._forget_the_oldest()
        self._at = len(self._stretches) - 1

    def _drop_an_empty_stretch(self) -> None:
        """Drop the last stretch if nothing ran in it, so that moving the paddles uses no memory."""
        if len(self._stretches) < 2:
            return
        before, last = self._stretches[-2:]
        same_wait = before.waits_from is not None and last.waits_from == last.start
        if last.first == self._passed and (same_wait or not last.length):
            before.reach(before.end + last.length)
            self._snapshots_size -= self._stretches.pop().size

    def _forget_the_oldest(self) -> None:
        """Forget an eighth of history at a time, so that the rest need seldom be renumbered."""
        stretches, count = self._stretches, 0
        while count < len(stretches) - 1 and (
            self._snapshots_size + _STATEMENT_SIZE * (self._passed - stretches[count].first)
            > self._limit * 7 // 8
        ):
            self._snapshots_size -= stretches[count].size
            count += 1
        forgotten = stretches[count].first
        del stretches[:count], self._starts[:forgotten], self._lines[:forgotten]
        self._passed -= forgotten
        inherited = _size(stretches[0].snapshot) - stretches[0].size  # what it shared with those forgotten
        stretches[0].size += inherited
        self._snapshots_size += inherited
        for stretch in stretches:
            stretch.first -= forgotten


def _with_ram(snapshot: Snapshot, convert: Callable[[bytes], bytes]) -> Snapshot:
    return snapshot._replace(bus=snapshot.bus._replace(ram=convert(snapshot.bus.ram)))


def _size(value: object, earlier: object = None) -> int:
    """Count a value's bytes, except for the parts that are the very same objects in an earlier value.

    So a disk's image is counted once, however many snapshots hold it.
    """
    if value is earlier:
        return 0
    if isinstance(value, tuple):
        pairs = zip(value, chain(earlier if isinstance(earlier, tuple) else (), repeat(None)), strict=False)
        return sys.getsizeof(value) + sum(starmap(_size, pairs))
    return sys.getsizeof(value)
