"""Holds the result of a comparison as data. `report` turns it into words."""

import json
from enum import StrEnum
from typing import NamedTuple

from emu.porting.compare.excerpts import Excerpt
from emu.porting.script import RunError, Script


class DifferenceKind(StrEnum):
    CRASH = "crash"
    VALUE = "value"
    FLOW = "flow"
    WORDING = "wording"


CRASH, VALUE, FLOW, WORDING = DifferenceKind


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
    mendable: list[int] | None = None  # the lines of the errors that `repair` mends, if that was looked into

    @property
    def word(self) -> str:
        return "different" if self.differences else "unproved" if self.doubts else "same"

    def to_json(self) -> str:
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
            "unread": [{"seed": each.seed, "keys": each.keys} for each in self.unread],
        }
        del fields["mendable"]
        return json.dumps({"verdict": self.word} | fields) + "\n"


_DIFFERENCE_FIELDS = ("kind", "line", "listing", "port", "reason", "follows", "draws")
