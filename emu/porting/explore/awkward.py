"""Gives each INPUT the answers that ports most often get wrong, whatever the listing makes of them."""

from collections.abc import Callable, Iterator

from emu.engine import Wait
from emu.porting.explore.clues import Clues
from emu.porting.explore.finder import Finder
from emu.porting.explore.turns import ABSURD, Answer, Question, Turn

_WORD, _FRACTION, _NEGATIVE = "ZEBRA", "{}.5", "-{}"
_YES_AND_NO = ("YES", "Y", "NO", "N")

Awkward = Callable[[Clues, str], list[Answer]]  # it is given the text on the screen


def other_spellings(clues: Clues, screen: str) -> list[Answer]:
    """Say YES where the listing looks for Y, and Y where it looks for YES."""
    is_yes_or_no = clues.is_text == [True] and set(_YES_AND_NO).intersection(clues.choices)
    return [
        clues.answer([word], screen) for word in _YES_AND_NO if is_yes_or_no and word not in clues.choices
    ]


def nonsense(clues: Clues, screen: str) -> list[Answer]:
    """Give a word, an empty line, a fraction and a negative number."""
    places = range(1, len(clues.is_text) + 1)
    numbers = ([form.format(place) for place in places] for form in (_FRACTION, _NEGATIVE))
    word = Answer(",".join([_WORD] * len(places)) + "\n", ABSURD)
    return [word, Answer("\n", ABSURD), *(clues.answer(items, screen) for items in numbers)]


class Awkwardness:
    """Keeps the awkward answers that each question has yet to be given."""

    def __init__(self, finder: Finder, games: list[Turn], awkward: Awkward) -> None:
        self._left: dict[Question | None, list[Answer]] = {}
        self._askers: list[Turn] = []  # the plainest turn to ask each question
        for turn in sorted((turn for game in games for turn in game.history()), key=lambda each: each.rank):
            if turn.question and turn.question.wait is Wait.INPUT and turn.question not in self._left:
                self._left[turn.question] = awkward(finder.clues(turn.question), turn.text)
                self._askers.append(turn)

    def starts(self) -> Iterator[Turn]:
        """Yield turns to play on from, for as long as any question has answers left."""
        for turn in self._askers:
            while self._left[turn.question]:
                yield turn

    def next_answer(self, turn: Turn) -> Answer | None:
        left = self._left.get(turn.question)
        return left.pop(0) if left else None
