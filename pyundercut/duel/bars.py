"""Draws the two health bars, and on them what the astronomer's rule is about to do."""

from pygame import Rect

from pyundercut.duel.astronomers import BLOW, FULL_HEALTH
from pyundercut.duel.canvas import Canvas
from pyundercut.duel.commentary import threat
from pyundercut.duel.effects import EFFECT_DELAY
from pyundercut.duel.fight import Fight
from pyundercut.duel.theme import BAD, EDGE, MUTED, NIGHT, PLAYER, RIVAL_COLOURS, WHITE, Colour, blend, ease

TOP, BOTTOM = 64, 90


class Bar:
    """Empties towards the edge of the stage."""

    def __init__(self, canvas: Canvas, outer: int, inner: int) -> None:
        self._canvas, self._outer, self._inner = canvas, outer, inner
        self._align = float(outer > inner)

    def draw(self, name: str, colour: Colour, steps: tuple[int, int, int], age: float) -> None:
        """Draw the bar. `steps` is the health before the last round, after its blow and after its effect."""
        canvas = self._canvas
        before, struck, after = steps
        frame = Rect(min(self._outer, self._inner), TOP, abs(self._inner - self._outer), BOTTOM - TOP)
        canvas.panel(frame.inflate(10, 10), NIGHT, EDGE, radius=7)

        def level(lag: float) -> float:
            effect = ease(age - lag, EFFECT_DELAY, EFFECT_DELAY + 0.3)
            return before + (struck - before) * ease(age - lag, 0, 0.12) + (after - struck) * effect

        self._fill(level(0.35), WHITE)
        self._fill(level(0), colour)
        self._fill(level(0), blend(colour, WHITE, 0.3), TOP + 8)
        for health in range(BLOW, FULL_HEALTH, BLOW):
            canvas.block(self._x(health) - 1, self._x(health) + 1, TOP, BOTTOM, NIGHT)
        health = max(after if age >= EFFECT_DELAY else struck, 0)
        canvas.text((self._outer, 36), 28, name, bold=True, align=self._align)
        warning = BAD if health <= 2 * BLOW else colour
        canvas.text((self._inner, 36), 28, str(health), warning, bold=True, align=1 - self._align)

    def mark(self, health: int | None, colour: Colour) -> None:
        if health is not None and health < FULL_HEALTH:
            self._canvas.block(self._x(health) - 2, self._x(health) + 2, TOP - 8, BOTTOM + 8, colour)
            self._canvas.spark((self._x(health), BOTTOM + 8), 30, colour)

    def caption(self, words: str, colour: Colour) -> None:
        self._canvas.text((self._outer, BOTTOM + 28), 18, words, colour, align=self._align)

    def _fill(self, health: float, colour: Colour, bottom: int = BOTTOM) -> None:
        self._canvas.block(self._outer, self._x(health), TOP, bottom, colour)

    def _x(self, health: float) -> float:
        return self._outer + (self._inner - self._outer) * max(health, 0) / FULL_HEALTH


def draw_bars(canvas: Canvas, fight: Fight, age: float) -> None:
    """Draw both health bars. `age` is the time since the last round ended."""
    astronomer, health = fight.astronomer, fight.health
    colour = RIVAL_COLOURS[astronomer]
    last = fight.rounds[-1] if fight.rounds else None
    before, struck = (last.before, last.struck) if last else (health, health)
    mine, his = Bar(canvas, 45, 570), Bar(canvas, 1235, 710)
    mine.draw("You", PLAYER, (before.player, struck.player, health.player), age)
    his.draw(astronomer.name, colour, (before.rival, struck.rival, health.rival), age)
    his.caption(astronomer.rule, MUTED)
    coming = threat(fight)
    mine.caption(coming.words, colour)
    mine.mark(coming.player, colour)
    his.mark(coming.rival, WHITE)
