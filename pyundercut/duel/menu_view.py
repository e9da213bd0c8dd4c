"""Draws the choice of astronomers."""

from textwrap import wrap

from pygame import Rect

from pyundercut.duel.astronomers import ASTRONOMERS, Astronomer
from pyundercut.duel.canvas import Canvas
from pyundercut.duel.commentary import INTRODUCTION, standing
from pyundercut.duel.mouse import CARDS, LONGER, SHORTER, Button
from pyundercut.duel.sitting import Sitting
from pyundercut.duel.theme import DUSK, EDGE, GOOD, MIDDLE, MUTED, PANEL, RIVAL_COLOURS, WHITE, Point, blend
from pyundercut.duel.widgets import button_face, key_cap

STEPS = (
    ("Hold", "Space, or the mouse button. His hand is already chosen."),
    ("Let go", "That shows his hand, and starts the clock."),
    ("Answer", "At once: 1, 2 or 3, or a click. Too late loses the round."),
)
KEYS = "Arrows and Enter choose        M sound        F11 full screen        Esc or Ctrl-Q leave"


def draw_menu(canvas: Canvas, sitting: Sitting, pointer: Point, now: float) -> None:
    canvas.backdrop(DUSK)
    canvas.text((MIDDLE, 48), 44, "Choose your astronomer", bold=True)
    canvas.text((MIDDLE, 94), 18, INTRODUCTION, MUTED)
    for astronomer, card in zip(ASTRONOMERS, CARDS, strict=True):
        _draw_card(canvas, sitting, astronomer, card, now)
    chosen = sitting.selected
    canvas.text((MIDDLE, 480), 28, chosen.rule, RIVAL_COLOURS[chosen], bold=True)
    canvas.text((MIDDLE, 522), 20, chosen.physics)
    canvas.panel(Rect(46, 560, 1188, 116))
    _draw_steps(canvas)
    _draw_limit(canvas, sitting.limit, pointer)
    canvas.text((MIDDLE, 698), 15, KEYS, MUTED)


def _draw_card(canvas: Canvas, sitting: Sitting, astronomer: Astronomer, card: Button, now: float) -> None:
    box, colour, selected = card.box, RIVAL_COLOURS[astronomer], astronomer is sitting.selected
    canvas.panel(box, blend(PANEL, colour, 0.1 * selected), colour if selected else EDGE, radius=18)
    canvas.emblem((box.centerx, box.top + 114), 212, astronomer, now * selected, 1 if selected else 0.65)
    key_cap(canvas, (box.left + 26, box.top + 26), card.key)
    canvas.text((box.centerx, box.top + 234), 26, astronomer.name, WHITE if selected else MUTED, bold=True)
    canvas.text((box.centerx, box.top + 264), 18, astronomer.idea, colour)
    beaten = sitting.has_beaten(astronomer)
    words = standing(sitting, astronomer)
    canvas.text((box.centerx, box.top + 294), 15, words, GOOD if beaten else MUTED, bold=beaten)


def _draw_steps(canvas: Canvas) -> None:
    for place, (title, detail) in enumerate(STEPS):
        left = 76 + 306 * place
        canvas.text((left, 588), 22, title, bold=True, align=0)
        for row, line in enumerate(wrap(detail, 32)):
            canvas.text((left, 622 + 24 * row), 17, line, MUTED, align=0)


def _draw_limit(canvas: Canvas, limit: float, pointer: Point) -> None:
    middle = (SHORTER.box.left + LONGER.box.right) / 2
    canvas.text((middle, 588), 17, "Time to answer", MUTED)
    canvas.text((middle, SHORTER.box.centery), 26, f"{limit:g} s", bold=True)
    for button in (SHORTER, LONGER):
        button_face(canvas, button, pointer)
        canvas.text(button.box.center, 26, button.key, bold=True)
