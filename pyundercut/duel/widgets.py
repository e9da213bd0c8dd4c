"""Small parts that the menu and the fight share."""

from pygame import Rect

from pyundercut.duel.canvas import Canvas
from pyundercut.duel.mouse import Button
from pyundercut.duel.theme import EDGE, MUTED, NIGHT, PANEL, WHITE, Point, blend

KEY_CAPS = {"return": "Enter", "escape": "Esc"}


def key_cap(canvas: Canvas, at: Point, key: str) -> None:
    label = KEY_CAPS.get(key, key.upper())
    box = Rect(0, 0, 17 + 9 * len(label), 26)
    box.center = round(at[0]), round(at[1])
    canvas.panel(box, NIGHT, EDGE, radius=6)
    canvas.text(at, 14, label, MUTED, bold=True)


def button_face(canvas: Canvas, button: Button, pointer: Point) -> None:
    if button.box.collidepoint(pointer):
        canvas.panel(button.box, blend(PANEL, WHITE, 0.08), MUTED, radius=12)
    else:
        canvas.panel(button.box, radius=12)


def labelled_button(canvas: Canvas, button: Button, label: str, pointer: Point) -> None:
    box = button.box
    button_face(canvas, button, pointer)
    canvas.text((box.left + 18, box.centery), 10 + box.height / 5, label, bold=True, align=0)
    key_cap(canvas, (box.right - 42, box.centery), button.key)
