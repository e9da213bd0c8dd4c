"""Where the buttons are on the stage, and what the mouse does with them."""

from typing import NamedTuple

from pygame import Rect

from pyundercut.duel.fight import Phase
from pyundercut.duel.sitting import ASTRONOMER_KEYS, Sitting
from pyundercut.duel.theme import MIDDLE, Point

# A shorter press is a click and no hold. Otherwise a late answer would start the next round, and lose it too.
HOLD_SECONDS = 0.2


class Button(NamedTuple):
    key: str  # a click does what this key does
    box: Rect


CARDS = [Button(key, Rect(46 + 240 * place, 124, 228, 318)) for place, key in enumerate(ASTRONOMER_KEYS)]
SHORTER, LONGER = Button("-", Rect(1004, 612, 44, 44)), Button("+", Rect(1166, 612, 44, 44))
HANDS = [Button(str(hand + 1), Rect(MIDDLE - 286 + 194 * hand, 596, 184, 100)) for hand in range(3)]
LEAVE = Button("escape", Rect(40, 656, 150, 40))
AGAIN, NEXT, MENU = (
    Button(key, Rect(MIDDLE - 286 + 194 * place, 452, 184, 56))
    for place, key in enumerate(("return", "n", "escape"))
)


class Mouse:
    """A hold may begin on a hand's button, so that the pointer is already there for the answer."""

    def __init__(self, sitting: Sitting) -> None:
        self.at: Point = (0, 0)
        self._sitting = sitting
        self._down_since: float | None = None  # while a press may yet become a hold

    def move(self, at: Point) -> None:
        self.at = at
        if self._sitting.fight is None:
            self._sitting.selected = ASTRONOMER_KEYS.get(self._key_under(CARDS), self._sitting.selected)

    def press(self, at: Point, now: float) -> None:
        self._sitting.tick(now)
        self.move(at)
        fight, key = self._sitting.fight, self._key_under(self._buttons(now))
        if fight and fight.phase is Phase.READY and key != LEAVE.key:
            self._down_since = now
        elif key:
            self._sitting.press(key, now)

    def let_go(self, now: float) -> None:
        if self._sitting.fight and self._down_since is not None:
            self._sitting.fight.mistimed = self._down_since
        self.cancel()
        self._sitting.let_go("mouse", now)

    def cancel(self) -> None:
        self._down_since = None

    def tick(self, now: float) -> None:
        if self._down_since is not None and now >= self._down_since + HOLD_SECONDS:
            self.cancel()
            self._sitting.press("mouse", now)

    def _buttons(self, now: float) -> list[Button]:
        if self._sitting.fight is None:
            return [*CARDS, SHORTER, LONGER]
        return [AGAIN, NEXT, MENU] if self._sitting.shows_result(now) else [LEAVE, *HANDS]

    def _key_under(self, buttons: list[Button]) -> str:
        return next((button.key for button in buttons if button.box.collidepoint(self.at)), "")
