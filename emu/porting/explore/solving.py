"""Works out a number to answer with, so that a comparison in that turn or a later one comes out equal."""

from dataclasses import replace
from itertools import islice
from math import ceil, floor

from emu.porting.explore.aiming import Try
from emu.porting.explore.clues import NUMERAL, spelt
from emu.porting.explore.finder import Finder
from emu.porting.explore.probes import Probe
from emu.porting.explore.turns import Turn

_TURNS_BACK, _NUMBERS_TRIED, _STEPS = 8, 3, 4
_DECIMALS, _SHARE, _LEAP = 3, 0.8, 100


def solve(finder: Finder, turn: Turn, probe: Probe, limit: float) -> Turn | None:
    """Vary some numbers that led to a turn, and follow the slope. No answer is as odd as `limit`."""
    numbers = [
        (back, index)
        for back, each in enumerate(islice(turn.history(), _TURNS_BACK))
        if each.before and not each.was_refused and finder.clues(each.before.question).is_a_line
        for index, item in enumerate(each.answer.keys.strip().split(","))
        if NUMERAL.fullmatch(item)
    ]
    numbers.sort(key=lambda each: finder.random.expovariate(1 / (1 + each[0])))
    for back, index in numbers[:_NUMBERS_TRIED]:
        if tries := _Slope(
            finder, list(islice(turn.history(), back + 1))[::-1], index, probe, limit
        ).follow():
            return min(tries, key=lambda each: each.distance).turn
    return None


class _Slope:
    def __init__(self, finder: Finder, turns: list[Turn], index: int, probe: Probe, limit: float) -> None:
        """The number is an item of the first turn's answer, and the comparison is made in the last turn."""
        self._finder, self._turns, self._index, self._probe, self._limit = finder, turns, index, probe, limit
        self._items = turns[0].answer.keys.strip().split(",")
        self._tries: dict[float, Try] = {}

    def follow(self) -> list[Try]:
        """Return the tries, if the number has any effect on the comparison."""
        one = float(self._items[self._index])
        others = (floor(one * _SHARE), one + 1, one - 1, one + _LEAP)  # INT may hide a small step
        other = next((each for each in others if self._gap(each) not in (None, self._gap(one))), one)
        for step in range(_STEPS):
            near, far = self._gap(one), self._gap(other)
            if near is None or far is None or near == far:
                return list(self._tries.values()) * bool(step)
            root = one - near * (other - one) / (far - near)
            for number in (floor(root) - 1, floor(root), ceil(root), ceil(root) + 1, round(root, _DECIMALS)):
                self._gap(number)
            one, *rest = sorted(self._tries, key=lambda number: self._tries[number].distance)
            other = max(filter(self._gap, rest), key=lambda number: abs(number - one), default=one)
            if not self._gap(one):
                break
        return list(self._tries.values())

    def _gap(self, number: float) -> float | None:
        finder, (first, *later) = self._finder, self._turns
        if number not in self._tries and (before := first.before):
            items = [*self._items[: self._index], spelt(number), *self._items[self._index + 1 :]]
            if (answer := finder.clues(before.question).answer(items, before.text)).oddness >= self._limit:
                return None
            turn = finder.replay(before, replace(first, answer=answer), self._turns[-1].chosen)
            self._tries[number] = Try.of(finder, turn, later, self._turns[-1].chosen, self._probe)
        return self._tries[number].gap if self._tries[number].reading else None
