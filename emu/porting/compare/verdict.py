"""Holds the result of a comparison as data. `report` turns it into words."""

import re
from enum import StrEnum
from typing import NamedTuple

from emu.porting.compare.excerpts import Excerpt
from emu.porting.gaps import Gap
from emu.porting.script import RunError, Script


class DifferenceKind(StrEnum):
    CRASH = "crash"
    VALUE = "value"
    FLOW = "flow"
    WORDING = "wording"


CRASH, VALUE, FLOW, WORDING = DifferenceKind


BUGS_IN_FULL = 5  # in a report


class Tolerance(NamedTuple):
    """How far a port's number may be from the listing's: by a share of it, or by an amount."""

    relative: float = 0
    absolute: float = 0


NO_TOLERANCE = Tolerance()


class Wording(NamedTuple):
    """One of a line's messages, and the port's words for it. Either may be empty."""

    line: int
    listing: str
    port: str


class Difference(NamedTuple):
    kind: DifferenceKind
    line: int
    listing: str
    port: str
    script: Script  # cut short after the keys that it needs
    reason: str
    excerpts: tuple[Excerpt, Excerpt]  # of the listing's output and the port's
    wording: Wording | None = None  # the entry that would accept it
    follows: bool = False  # it was only seen after another bug, which may be its cause
    is_rounding: bool = False
    draws: tuple[int, int] | None = None  # of random numbers by then, if the listing and the port disagree
    errors: str = ""  # the end of the port's stderr, after a crash
    drawn: tuple[int, int | None] = (0, None)  # the same counts in any case; the port's may be unknown
    steps: tuple[int, int] = (0, 0)  # of the listing's trail: the last that agreed, and the one that differs
    trial: int = 0  # its index in the comparison
    cause: tuple[str, ...] = ()  # sentences about what led to it

    @property
    def identity(self) -> object:
        """The same for all the examples of one difference."""
        return self.wording or (
            self.kind,
            re.sub(r"\d+|'.*'", "", self.port) if self.kind is CRASH else self.line,
        )

    @property
    def rank(self) -> tuple[int, ...]:
        """What a porter should look at first has the lowest rank."""
        return (
            self.kind is WORDING,
            self.follows,
            self.script.absurd,
            self.is_rounding,
            self.script.is_odd,
            len(self.script.keys),
        )


class Verdict(NamedTuple):
    differences: list[Difference]
    doubts: list[str]  # why agreement proves nothing
    scripts: int
    rows: int  # of the listing's output that were compared
    lines: list[int]  # that hold code
    reached: list[int]
    errors: list[RunError]  # of the listing itself
    unread: list[Script]  # each with the keys that the listing left
    notes: list[str]
    gaps: list[Gap]
    unused: list[Wording]  # the accepted entries that no script needed
    tolerated: int  # how many numbers needed the tolerance
    mendable: list[int] | None = None  # the lines of the errors that `repair` mends, if that was looked into

    @property
    def word(self) -> str:
        return "different" if self.differences else "unproved" if self.doubts else "same"

    def for_json(self) -> dict[str, object]:
        mendable = self.mendable or ()
        fields = self._asdict() | {
            "differences": [
                {name: getattr(each, name) for name in _DIFFERENCE_FIELDS} | each.script.for_json()
                for each in self.differences
            ],
            "errors": [
                {"line": line, "message": message, "mendable": line in mendable} | script.for_json()
                for line, message, script in self.errors
            ],
            "gaps": [each._asdict() for each in self.gaps],
            "unread": [{"seed": each.seed, "keys": each.keys} for each in self.unread],
        }
        del fields["mendable"], fields["unused"], fields["tolerated"]
        return {"verdict": self.word} | fields


_DIFFERENCE_FIELDS = ("kind", "line", "listing", "port", "reason", "follows", "draws", "cause")
