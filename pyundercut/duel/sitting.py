"""What the keys do: choosing an astronomer, fighting him, and going on afterwards."""

from random import Random

from pyundercut.duel.astronomers import ASTRONOMERS, Astronomer
from pyundercut.duel.fight import ANSWER_SECONDS, LONGEST_LIMIT, SHORTEST_LIMIT, Fight, Phase
from pyundercut.players.yi import Yi

HOLD_KEYS = ("space", "mouse")
HAND_KEYS = {
    key: hand
    for hand, keys in enumerate((("1", "r", "left"), ("2", "p", "down", "up"), ("3", "s", "right")))
    for key in keys
}
ASTRONOMER_KEYS = {str(number): astronomer for number, astronomer in enumerate(ASTRONOMERS, 1)}
MENU_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1}
LIMIT_STEPS = {"-": -0.1, "+": 0.1, "=": 0.1}

FINALE_SECONDS = 1.3  # the last blow plays out before the result covers it


class Sitting:
    """Any number of fights. It is at the menu while `fight` is None."""

    def __init__(self, limit: float = ANSWER_SECONDS, seed: int | None = None) -> None:
        self.limit = limit
        self.selected = ASTRONOMERS[0]
        self.fight: Fight | None = None
        self.fights: list[Fight] = []
        self.finished = False
        self._rng = Random(seed)
        self._held_key = ""

    def start(self, astronomer: Astronomer) -> None:
        self.selected = astronomer
        self.fight = Fight(astronomer, Yi(self._rng), self.limit)
        self.fights.append(self.fight)

    def has_beaten(self, astronomer: Astronomer) -> bool:
        return any(fight.won and fight.astronomer is astronomer for fight in self.fights)

    def shows_result(self, now: float) -> bool:
        if self.fight is None or self.fight.phase is not Phase.OVER:
            return False
        return now >= self.fight.rounds[-1].ended + FINALE_SECONDS

    def press(self, key: str, now: float) -> None:
        self.tick(now)
        if self.fight is None:
            self._press_at_menu(key)
        elif key == "escape":
            self.fight = None
        elif key in HAND_KEYS:
            self.fight.answer(HAND_KEYS[key], now)
        elif key in HOLD_KEYS and self.fight.phase is Phase.READY:
            self._held_key = key
            self.fight.hold()
        elif key in ("return", "n") and self.shows_result(now):
            self.start(self._neighbour(1) if key == "n" else self.selected)

    def let_go(self, key: str, now: float) -> None:
        if self.fight and key == self._held_key:
            self.fight.release(now)

    def tick(self, now: float) -> None:
        if self.fight:
            self.fight.tick(now)

    def _press_at_menu(self, key: str) -> None:
        if key in ASTRONOMER_KEYS or key in ("return", "space"):
            self.start(ASTRONOMER_KEYS.get(key, self.selected))
        elif key in MENU_STEPS:
            self.selected = self._neighbour(MENU_STEPS[key])
        elif key in LIMIT_STEPS:
            self.limit = round(min(max(self.limit + LIMIT_STEPS[key], SHORTEST_LIMIT), LONGEST_LIMIT), 3)
        elif key == "escape":
            self.finished = True

    def _neighbour(self, step: int) -> Astronomer:
        return ASTRONOMERS[(ASTRONOMERS.index(self.selected) + step) % len(ASTRONOMERS)]
