"""Gives each INPUT a word, a fraction, a negative number and an empty line, which ports often get wrong."""

from collections.abc import Iterator

from emu.engine import Wait
from emu.porting.explore.finder import Finder
from emu.porting.explore.turns import ABSURD, Answer, Question, Turn

_WORD, _FRACTION, _NEGATIVE = "ZEBRA", "{}.5", "-{}"


class Awkwardness:
    """Keeps the awkward answers that each question has yet to be given."""

    def __init__(self, finder: Finder, games: list[Turn]) -> None:
        self._left: dict[Question | None, list[Answer]] = {}
        self._askers: list[Turn] = []  # the plainest turn to ask each question
        asking = (turn for game in games for turn in game.history() if turn.question)
        for turn in sorted(asking, key=lambda each: each.rank):
            if turn.question and turn.question.wait is Wait.INPUT and turn.question not in self._left:
                clues = finder.clues(turn.question)
                places = range(1, len(clues.is_text) + 1)
                numbers = ([form.format(place) for place in places] for form in (_FRACTION, _NEGATIVE))
                word = Answer(",".join([_WORD] * len(places)) + "\n", ABSURD)
                answers = [clues.answer(items, turn.text) for items in numbers]
                self._left[turn.question] = [word, Answer("\n", ABSURD), *answers]
                self._askers.append(turn)

    def starts(self) -> Iterator[Turn]:
        """Yield turns to play on from, for as long as any question has answers left."""
        for turn in self._askers:
            while self._left[turn.question]:
                yield turn

    def next_answer(self, turn: Turn) -> Answer | None:
        left = self._left.get(turn.question)
        return left.pop(0) if left else None
