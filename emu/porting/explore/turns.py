"""Defines a turn, which is an answer and all that runs until the next question."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from emu.engine import Status, Wait
from emu.machine import Snapshot
from emu.porting.explore.probes import Probe, Reading

# How odd an answer is. A plain one has 0, and one that the listing refuses adds 1 to its script.
ODD = 100  # a careful person would not give it
ABSURD = 100_000  # no person would

Chosen = Mapping[int, float]  # numbers for RND to give, by their places


class Answer(NamedTuple):
    keys: str  # none, to a program that polls the keyboard, means that no more will come
    oddness: int = 0


class Question(NamedTuple):
    address: int
    wait: Wait | None  # None where the program only polls the keyboard


# A step from one address to the next; a probe and one of its outcomes; or a question, and the address of
# another that was given a different answer.
Goal = tuple[int | Probe | Question, int]


@dataclass(eq=False, slots=True)
class Turn:
    """An answer and its results. With the turns before it, it is a game that can be played on from."""

    before: "Turn | None"  # None for what runs before the first question
    seed: int
    answer: Answer
    oddness: int = 0  # of all the answers so far
    length: int = 0  # of all the keys so far
    chosen: Chosen = field(default_factory=dict)  # in all the game so far
    draws: range = range(1, 1)  # the places of those that this turn made
    drawers: Sequence[int] = ()  # the address of the statement that made each
    seconds: float = 0  # that it took
    said: tuple[str, int] = ("", 0)  # the start of what it printed and a hash of it all, without the spaces
    stop: Status = Status.WAITING
    question: Question | None = None  # the next, if one can be answered
    error: tuple[int, str] | None = None  # its line and its message
    text: str = ""  # the last that was printed
    was_refused: bool = False  # the same question is back, and nothing else has changed
    goals: tuple[Goal, ...] = ()
    snapshot: Snapshot | None = None
    state: int = 0  # the same for turns from which a game would go on alike
    is_packed: bool = False
    rank: tuple[int, ...] = ()  # of two turns that meet a goal, the lower makes the better script

    @property
    def grade(self) -> tuple[bool, bool, bool]:
        """The game's faults as a script, worst first. A port need not fail or hang where the listing does."""
        return self.stop in (Status.ERROR, Status.RUNNING), self.oddness >= ABSURD, self.oddness >= ODD

    def history(self) -> Iterator["Turn"]:
        """Yield this turn and those before it, the latest first."""
        turn: Turn | None = self
        while turn:
            yield turn
            turn = turn.before

    def answers_to(self, question: Question | None) -> bool:
        """Say whether this turn gave an answer to a question, and the listing took it."""
        return self.before is not None and self.before.question == question and not self.was_refused

    def answers(self) -> list[Answer]:
        return [turn.answer for turn in self.history()][-2::-1]

    def keep(self) -> None:
        """Compress the snapshots of this turn and those before it, so that thousands can be kept."""
        for turn in self.history():
            if turn.is_packed:
                break
            turn.is_packed = True
            turn.snapshot = turn.snapshot and with_ram(turn.snapshot, partial(zlib.compress, level=1))


@dataclass
class Trace:
    """What was seen during a turn, which is not kept with it."""

    steps: Counter[tuple[int, int]] = field(default_factory=Counter)  # from one address to the next
    readings: list[Reading] = field(default_factory=list)


def with_ram(snapshot: Snapshot, change: Callable[[bytes], bytes]) -> Snapshot:
    return snapshot._replace(bus=snapshot.bus._replace(ram=change(snapshot.bus.ram)))
