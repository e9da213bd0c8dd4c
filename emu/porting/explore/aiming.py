"""Chooses random numbers, so that a comparison which depends on them comes out equal, or just beside that."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nsmallest
from itertools import combinations, islice
from math import inf
from typing import NamedTuple

from emu.applesoft.functions import POWER_ON_SEED, rnd
from emu.applesoft.model import Program, Site
from emu.applesoft.walk import Identity, constant
from emu.porting.explore.finder import Finder
from emu.porting.explore.probes import Probe, Reading
from emu.porting.explore.turns import Chosen, Turn
from emu.porting.randomness import stream

# A chosen number ends in 3, so that it never lies on an edge where Applesoft and doubles round apart.
LOWEST, HIGHEST = 0.0000003, 0.9999993
_BESIDE = 0.00001

_TURNS_BACK, _DRAWS_TRIED, _HALVINGS = 6, 6, 10
_WEIGHT_OF_A_SOURCE = 30  # of a draw that the comparison is worked out from, where another has 1
_SEEDS, _SEEDS_TRIED, _DRAWS_OF_A_SEED = 30_000, 12, 12
_WORK_OF_SIFTING = 4000


def off_the_edge(number: float) -> float:
    return min(max(float(f"{abs(number):.6f}3"), LOWEST), HIGHEST)


class Try(NamedTuple):
    """A game that was played again with a change, and how close its last turn came."""

    turn: Turn
    reading: Reading | None

    @staticmethod
    def of(finder: Finder, turn: Turn, later: list[Turn], chosen: Chosen, probe: Probe) -> "Try":
        """Play on from the changed turn, with the later answers, wherever the question is the same."""
        for like in later:
            if like.before and turn.question == like.before.question:
                turn = finder.replay(turn, like, chosen)
        readings = (each for each in finder.player.trace.readings if each.probe is probe)
        return Try(turn, min(readings, key=lambda each: each.distance, default=None))

    @property
    def distance(self) -> float:
        return self.reading.distance if self.reading else inf

    @property
    def gap(self) -> float:
        """By how much the left side is greater, or 0 if that is not known."""
        is_known = self.reading and not isinstance(self.reading.left, str)
        return self.reading.left - self.reading.right if self.reading and is_known else 0


class Aimer:
    def __init__(self, finder: Finder) -> None:
        self._finder, self._player = finder, finder.player
        self._sources = cache(lambda site: _sources(site, finder.program))
        self._hunted: set[object] = set()  # the goals that a seed has been sought for

    def aim(self, turn: Turn, probe: Probe) -> Turn | None:
        """Change some of the draws that led to a turn, one after another, and keep each change that helps."""
        if not self._finder.may_choose and not 0 < turn.draws.stop - 1 <= _DRAWS_OF_A_SEED:
            return None
        random, sources = self._finder.random, self._sources(probe.site)
        weights = {
            place: (_WEIGHT_OF_A_SOURCE if address in sources else 1) / (1 + back) ** 2
            for back, each in enumerate(islice(turn.history(), _TURNS_BACK))
            for place, address in zip(each.draws, each.drawers, strict=True)
        }
        places = sorted(weights, key=lambda place: random.expovariate(weights[place]))[:_DRAWS_TRIED]
        own = [
            place
            for place, address in zip(turn.draws, turn.drawers, strict=True)
            if address == probe.site.address
        ]
        places = list(dict.fromkeys(own[:1] + places))
        best = self._tried(turn, probe, {}) if places else None
        for place in places:
            if best and (best.distance or place == places[0]):
                best = min(
                    [best, *self._tries(best.turn, probe, place)][::-1], key=lambda each: each.distance
                )
        if best and not self._finder.may_choose:
            self._find_a_seed(best.turn, sources)
            return turn
        return best.turn if best else None

    def _tries(self, turn: Turn, probe: Probe, place: int) -> Iterator[Try]:
        """Try a draw's two ends and one between, and close in on where the comparison changes sides."""
        numbers = LOWEST, off_the_edge(self._finder.random.random()), HIGHEST
        tries = [(number, self._tried(turn, probe, {place: number})) for number in numbers]
        yield from (each for _, each in tries)
        crossings = [(a, b) for a, b in combinations(tries, 2) if a[1].gap * b[1].gap < 0]
        if not crossings:
            return
        (low, below), (high, above) = crossings[0]
        for _ in range(_HALVINGS):
            slope = (above.gap - below.gap) / (high - low)
            middle = low - below.gap / slope
            yield (tried := self._tried(turn, probe, {place: off_the_edge(middle)}))
            if abs(tried.gap) < _BESIDE * abs(slope):
                around = _around(middle, abs(slope), tried.reading) if tried.reading else ()
                yield from (self._tried(turn, probe, {place: number}) for number in around)
                break
            if tried.gap * below.gap > 0:
                low, below = middle, tried
            else:
                high, above = middle, tried

    def _tried(self, turn: Turn, probe: Probe, changes: Chosen) -> Try:
        """Play a game again, with the same answers, from the turn with the first of the changes."""
        first, again = min(changes, default=inf), [turn]
        while again[-1].before and again[-1].draws.start > first:
            again.append(again[-1].before)
        chosen = {**turn.chosen, **changes}
        played = self._finder.replay(again[-1].before, again.pop(), chosen)
        return Try.of(self._finder, played, again[::-1], chosen, probe)

    def _find_a_seed(self, turn: Turn, sources: set[int]) -> None:
        """If chosen draws have done something new, try the seeds whose own draws are most like them."""
        game = list(turn.history())[::-1]
        if not (new := set(turn.goals) - self._finder.leads.best.keys() - self._hunted):
            return
        self._hunted |= new
        drawers = [address for each in game for address in each.drawers][:_DRAWS_OF_A_SEED]
        own = enumerate(zip(drawers, stream(turn.seed), strict=False), 1)
        numbers = {place: number for place, (address, number) in own if address in sources}
        misses = [
            [abs(it - n) for it in _draws_of_seeds(at)] for at, n in (numbers | dict(turn.chosen)).items()
        ]
        worst = [max(each) for each in zip(*misses, strict=True)]
        self._player.work += _WORK_OF_SIFTING * len(misses)
        for seed in nsmallest(_SEEDS_TRIED, range(1, len(worst)), key=worst.__getitem__):
            played = self._finder.noted(self._player.begin(seed))
            for each in game[1:]:
                played = self._finder.replay(played, each, {}) if played.question else played


def _around(number: float, slope: float, reading: Reading) -> Iterator[float]:
    """Yield numbers on each side of one that makes a comparison equal, and that one if it is safe."""
    step = _BESIDE if reading.left % 1 or reading.right % 1 else 1 / slope
    yield from (off_the_edge(max(number + sign * step, 0)) for sign in (-1, 1))
    # The draw itself is compared with a constant, which each side reads just as it reads the draw.
    constants = {round(constant(node) or 0, 9) for node in reading.probe.site.nodes()}
    if abs(slope - 1) < _BESIDE and 0 < (edge := round(number, 5)) < 1 and edge in constants:
        yield edge


def _sources(site: Site, program: Program) -> set[int]:
    """Find the addresses of the statements that a statement's values may be worked out from."""
    setters: defaultdict[Identity, list[Site]] = defaultdict(list)
    for each in program.values():
        for use in each.uses():
            setters[use.identity] += [each] * (use.role == "set")
    found = [site]
    for each in found:
        found += dict.fromkeys(it for use in each.uses() for it in setters.pop(use.identity, ()))
    return {each.address for each in found}


@cache
def _draws_of_seeds(place: int) -> list[float]:
    """List the numbers that each seed gives for one of its draws."""
    if not place:
        return [rnd(POWER_ON_SEED, -float(seed)) for seed in range(_SEEDS)]
    return [rnd(number, 1.0) for number in _draws_of_seeds(place - 1)]
