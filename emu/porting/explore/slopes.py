"""Varies one number in a game, and follows the slope of a later comparison to where its two sides meet."""

from math import ceil, copysign

from emu.porting.explore.clues import spelt
from emu.porting.explore.finder import Finder
from emu.porting.explore.probes import Probe, Reading
from emu.porting.explore.turns import Answer, Turn

_STEPS = 4
_LONGEST_STEP = 1e9
_TURN_SECONDS = 60


def home_in(finder: Finder, turn: Turn, reading: Reading, limit: float) -> bool:
    """Try to turn a comparison of a game's last turn. Say whether there was a number to vary."""
    random, history = finder.random, list(turn.history())
    if len(history) < 2 or isinstance(reading.left, str):
        return False
    back = random.randrange(min(len(history) - 1, random.choice((2, 6, len(history)))))
    start, (first, *rest) = history[back + 1], [each.answer for each in history[back::-1]]
    clues = finder.clues(start.question)
    if any(clues.is_text) or not clues.is_a_line or not (numbers := list(map(float, clues.items(first)))):
        return False
    index = random.randrange(len(numbers))
    known, gap = numbers[index], reading.left - reading.right
    numbers[index] += random.choice((1, -1)) * random.choice((1, 1 + known // 2)) + random.choice((0, 0, 30))
    for _ in range(_STEPS):
        if (first := clues.answer(list(map(spelt, numbers)), start.text)).oddness >= limit:
            break
        new_gap = _gap_after(finder, start, [first, *rest], reading.probe)
        if new_gap is None:  # it went too far
            numbers[index] = (numbers[index] + known) // 2
        elif new_gap in (gap, 0) or numbers[index] == known:
            break
        else:
            step = new_gap * (numbers[index] - known) / (gap - new_gap)
            known, gap = numbers[index], new_gap
            beyond = random.random() < 0.3
            numbers[index] += copysign(ceil(min(_LONGEST_STEP, abs(step))) + beyond, step)
    return True


def _gap_after(finder: Finder, turn: Turn, answers: list[Answer], probe: Probe) -> float | None:
    """Play some answers, and return the least gap between a comparison's sides in the last turn."""
    for answer in answers:
        if not turn.question:
            return None
        turn = finder.play(turn, answer, _TURN_SECONDS)
    gaps = (each.left - each.right for each in finder.player.trace.readings if each.probe is probe)
    return min(gaps, key=abs, default=None)
