"""Chooses among named heuristics, called passes, and counts how often each one finds something new."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

_Given = TypeVar("_Given")
_Made = TypeVar("_Made")

# Each pass's name, its weight in the draw, and its function, which returns None where it does not apply.
Table = Mapping[str, tuple[int, Callable[[_Given], _Made | None]]]


@dataclass
class Experiment:
    """The settings and counts of a search that is being measured."""

    without: Collection[str] = ()  # the passes that are switched off
    seed: int = 0  # of the search's own choices
    goals: int = 0  # that were met
    turns: Counter[str] = field(default_factory=Counter)  # that each pass had a hand in
    wins: Counter[str] = field(default_factory=Counter)  # those of its turns that met a new goal


class Chooser:
    """Draws passes from tables, and lists those that were used, so that they can be given the credit."""

    def __init__(self, random: Random, without: Collection[str]) -> None:
        self.used: list[str] = []
        self._random, self._without = random, without

    def use(self, name: str) -> bool:
        """List a pass as used, unless it is switched off. Say whether it is on."""
        if is_on := name not in self._without:
            self.used.append(name)
        return is_on

    def draw(self, table: Table[_Given, _Made], given: _Given) -> _Made | None:
        """Run passes, drawn by weight, until one applies. Return what it made."""
        names, listed = list(table), len(self.used)
        while names:
            (name,) = self._random.choices(names, [table[each][0] for each in names])
            if self.use(name) and (made := table[name][1](given)) is not None:
                return made
            names.remove(name)
            del self.used[listed:]
        return None
