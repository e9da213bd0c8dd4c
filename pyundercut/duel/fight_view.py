"""Draws a fight: the two hands, what to do next, and at last the result."""

from math import inf, sin

from pygame import Rect

from pyundercut.duel import commentary, drawings
from pyundercut.duel.astronomers import Outcome
from pyundercut.duel.bars import draw_bars
from pyundercut.duel.canvas import Canvas
from pyundercut.duel.effects import EFFECT_DELAY, PLAYER_HOME, RIVAL_HOME, around, draw_effects, shaken
from pyundercut.duel.fight import Fight, Phase, Round
from pyundercut.duel.mouse import AGAIN, HANDS, LEAVE, MENU, NEXT
from pyundercut.duel.sitting import FINALE_SECONDS, Sitting
from pyundercut.duel.theme import (
    BAD,
    EDGE,
    GOOD,
    MIDDLE,
    MUTED,
    NIGHT,
    OUTCOME_COLOURS,
    PANEL,
    PLAYER,
    RIVAL_COLOURS,
    WHITE,
    Colour,
    Point,
    blend,
    ease,
)
from pyundercut.duel.widgets import button_face, key_cap, labelled_button
from pyundercut.games import RPS, SHAPE_LETTERS, Move

PLAYER_HAND, RIVAL_HAND = (490, 330), (790, 330)
HAND_SIZE = 250
CLOCK_SPARKS = 48
ROUNDS_SHOWN = 7


def draw_fight(canvas: Canvas, sitting: Sitting, fight: Fight, pointer: Point, now: float) -> None:
    last = fight.rounds[-1] if fight.rounds else None
    age = now - last.ended if last else inf
    canvas.backdrop(RIVAL_COLOURS[fight.astronomer])
    _draw_homes(canvas, fight, last, age, now)
    draw_bars(canvas, fight, age)
    canvas.text((MIDDLE, 36), 15, "ROUND", MUTED)
    canvas.text((MIDDLE, 74), 40, str(fight.round_number), bold=True)
    _draw_history(canvas, fight)
    if sitting.shows_result(now):
        _draw_result(canvas, fight, pointer, age)
        return
    if fight.settled:
        _draw_clash(canvas, fight, fight.settled, age)
    else:
        _draw_waiting_hands(canvas, fight, now)
    _draw_prompt(canvas, fight, now)
    _draw_buttons(canvas, fight, pointer)
    if last:
        draw_effects(canvas, fight.astronomer, last, age)


def _draw_homes(canvas: Canvas, fight: Fight, last: Round | None, age: float, now: float) -> None:
    """Draw the player's planet and the astronomer's emblem, which shake when hit and fade if beaten."""
    sides = (
        (PLAYER_HOME, None, fight.health.player, Outcome.LOSS),
        (RIVAL_HOME, fight.astronomer, fight.health.rival, Outcome.WIN),
    )
    for home, owner, health, hurt_by in sides:
        at = shaken(home, age) if last and last.outcome is hurt_by else home
        canvas.emblem(at, 340, owner, now, 1 - ease(age, EFFECT_DELAY, FINALE_SECONDS) * (health <= 0))


def _draw_hand(canvas: Canvas, at: Point, hand: Move, colour: Colour, opacity: float = 1) -> None:
    canvas.picture(at, HAND_SIZE, drawings.fighting_hand, hand, colour, at[0] > MIDDLE, opacity=opacity)


def _draw_waiting_hands(canvas: Canvas, fight: Fight, now: float) -> None:
    colour, holding = RIVAL_COLOURS[fight.astronomer], fight.phase is Phase.HOLDING
    pump = 44 * abs(sin(8 * now)) - 22 if holding else 0
    _draw_hand(canvas, (PLAYER_HAND[0] - 20, PLAYER_HAND[1] - pump), 0, PLAYER, 1 if holding else 0.3)
    if fight.shown_hand is None:
        for place in range(12):
            turns = place / 12 + now * (0.8 if holding else 0.06)
            canvas.spark(around(RIVAL_HAND, 96 if holding else 112, turns), 38 if holding else 24, colour)
        canvas.picture(
            RIVAL_HAND, 150, drawings.panel, 1, 0.5, blend(NIGHT, colour, 0.3 if holding else 0.12), colour
        )
        canvas.text(RIVAL_HAND, 84, "?", WHITE if holding else colour, bold=True)
        return
    _draw_hand(canvas, RIVAL_HAND, fight.shown_hand, colour)
    left = (fight.deadline - now) / fight.limit
    for place in range(CLOCK_SPARKS):
        lit = 1 - place / CLOCK_SPARKS <= left
        at = around(RIVAL_HAND, 138, place / CLOCK_SPARKS)
        canvas.spark(at, 38 if lit else 16, GOOD if left > 0.35 else BAD, 1 if lit else 0.3)


def _draw_clash(canvas: Canvas, fight: Fight, played: Round, age: float) -> None:
    """Draw the clash. The winning hand lunges, and the losing one is pushed back and dims."""
    push = played.outcome * (56 * ease(age, 0, 0.08) - 40 * ease(age, 0.12, 0.5))
    dim = 1 - 0.55 * ease(age, 0.1, 0.4)
    his_place = RIVAL_HAND[0] + push, RIVAL_HAND[1]
    colour = RIVAL_COLOURS[fight.astronomer]
    _draw_hand(canvas, his_place, played.rival_hand, colour, dim if played.outcome is Outcome.WIN else 1)
    if played.hand is None:
        canvas.text(PLAYER_HAND, 30, "no hand", BAD, bold=True)
    else:
        my_place = PLAYER_HAND[0] + push, PLAYER_HAND[1]
        _draw_hand(canvas, my_place, played.hand, PLAYER, dim if played.outcome is Outcome.LOSS else 1)
        canvas.text((PLAYER_HAND[0], 452), 16, f"answered in {played.ended - played.revealed:.2f} s", MUTED)


def _draw_prompt(canvas: Canvas, fight: Fight, now: float) -> None:
    words, mood = commentary.headline(fight, now)
    canvas.text((MIDDLE, 510), 38, words, WHITE if mood is None else OUTCOME_COLOURS[mood], bold=True)
    if fight.phase is Phase.READY:
        canvas.text((MIDDLE, 558), 20, "Hold down Space, or the mouse button", MUTED)
    elif fight.phase is Phase.HOLDING:
        canvas.text((MIDDLE, 558), 20, f"Let go, then answer within {fight.limit:g} s", MUTED)


def _draw_buttons(canvas: Canvas, fight: Fight, pointer: Point) -> None:
    labelled_button(canvas, LEAVE, "Leave", pointer)
    live, played = fight.phase is Phase.ANSWERING, fight.settled
    for hand, button in enumerate(HANDS):
        box = button.box
        if live:
            canvas.panel(box, blend(PANEL, GOOD, 0.22), GOOD, radius=12)
        elif played and played.hand == hand:
            canvas.panel(box, PANEL, OUTCOME_COLOURS[played.outcome], radius=12)
        else:
            button_face(canvas, button, pointer)
        canvas.picture(
            (box.left + 46, box.centery), 84, drawings.hand, hand, PLAYER, opacity=1 if live else 0.7
        )
        canvas.text(
            (box.left + 132, box.top + 32), 20, RPS.label(hand).title(), WHITE if live else MUTED, bold=True
        )
        key_cap(canvas, (box.left + 116, box.top + 68), button.key)
        key_cap(canvas, (box.left + 148, box.top + 68), SHAPE_LETTERS[hand])


def _draw_history(canvas: Canvas, fight: Fight) -> None:
    """Draw the last few rounds, his hand above the player's, for those who would read him in turn."""
    for place, played in enumerate(fight.rounds[-ROUNDS_SHOWN:]):
        box = Rect(960 + 40 * place, 608, 37, 88)
        tint = OUTCOME_COLOURS[played.outcome]
        canvas.panel(box, blend(PANEL, tint, 0.16), blend(EDGE, tint, 0.5), radius=8)
        colour = RIVAL_COLOURS[fight.astronomer]
        canvas.picture((box.centerx, box.top + 23), 38, drawings.hand, played.rival_hand, colour)
        if played.hand is not None:
            canvas.picture((box.centerx, box.top + 63), 38, drawings.hand, played.hand, PLAYER)


def _draw_result(canvas: Canvas, fight: Fight, pointer: Point, age: float) -> None:
    astronomer, colour = fight.astronomer, GOOD if fight.won else BAD
    draw_effects(canvas, astronomer, fight.rounds[-1], age)
    canvas.wash(NIGHT, 0.35 * ease(age, FINALE_SECONDS, FINALE_SECONDS + 0.4))
    canvas.panel(Rect(MIDDLE - 316, 196, 632, 342), PANEL, colour, radius=22)
    canvas.text((MIDDLE, 270), 72, "Victory" if fight.won else "Defeat", colour, bold=True)
    canvas.text((MIDDLE, 348), 28, commentary.verdict(fight))
    canvas.text((MIDDLE, 394), 20, commentary.tally(fight), MUTED)
    for button, label in ((AGAIN, "Again"), (NEXT, "Next"), (MENU, "Menu")):
        labelled_button(canvas, button, label, pointer)
