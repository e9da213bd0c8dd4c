"""Draws what a round did. Each effect depends only on its age, so nothing is kept between frames."""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random

from pyundercut.duel.astronomers import BLOW, CHANDRASEKHAR, EDDINGTON, HAWKING, Astronomer, Outcome
from pyundercut.duel.canvas import Canvas
from pyundercut.duel.fight import Round
from pyundercut.duel.theme import BAD, GOOD, MIDDLE, PLAYER, RIVAL_COLOURS, WHITE, Colour, Point, ease

PLAYER_HOME, RIVAL_HOME = (190, 330), (1090, 330)
ABOVE, BELOW = -1, 1  # where the numbers for a blow, and for a rule's effect, drift off

EFFECT_DELAY = 0.4  # the blow is seen to land before the astronomer's rule acts
LIFETIME = 2.0


def draw_effects(canvas: Canvas, astronomer: Astronomer, played: Round, age: float) -> None:
    if age > LIFETIME:
        return
    colour = RIVAL_COLOURS[astronomer]
    blow = played.before.player - played.struck.player
    if blow > BLOW:
        for doubling in range((blow // BLOW).bit_length()):
            _ring(canvas, PLAYER_HOME, 110 * 2**doubling, colour, age - 0.12 * doubling)
        _banner(canvas, f"Inflation: {blow // BLOW} times the cost", colour, age)
    if played.outcome is Outcome.WIN:
        _burst(canvas, RIVAL_HOME, 190, PLAYER, age)
        _number(canvas, RIVAL_HOME, ABOVE, -BLOW, WHITE, age)
    elif played.outcome is Outcome.LOSS:
        _burst(canvas, PLAYER_HOME, 190, colour, age)
        _number(canvas, PLAYER_HOME, ABOVE, -blow, BAD, age)
    if played.after != played.struck:
        _draw_rule(canvas, astronomer, played, age - EFFECT_DELAY)
    if played.after.decided:
        fallen, dust = (RIVAL_HOME, colour) if played.after.rival <= 0 else (PLAYER_HOME, PLAYER)
        _burst(canvas, fallen, 520, dust, (age - EFFECT_DELAY) / 2, sparks=140)


def _draw_rule(canvas: Canvas, astronomer: Astronomer, played: Round, age: float) -> None:
    colour = RIVAL_COLOURS[astronomer]
    lost = played.struck.player - played.after.player
    if astronomer is EDDINGTON:
        _stream(canvas, RIVAL_HOME, PLAYER_HOME, 120, colour, age)
        _banner(canvas, "Eddington limit", colour, age)
    elif astronomer is HAWKING:
        _stream(canvas, PLAYER_HOME, RIVAL_HOME, min(6 + lost, 120), colour, age)
    elif astronomer is CHANDRASEKHAR:
        canvas.wash(colour, 0.4 * _fading(age, 0.6))
        for wave, tint in enumerate((WHITE, colour, colour)):
            _ring(canvas, RIVAL_HOME, 1000 - 250 * wave, tint, age - 0.1 * wave)
        _burst(canvas, RIVAL_HOME, 600, colour, age, sparks=120)
        _number(canvas, RIVAL_HOME, BELOW, played.after.rival - played.struck.rival, GOOD, age)
        _banner(canvas, "Supernova!", colour, age)
    if lost:
        _number(canvas, PLAYER_HOME, BELOW, -lost, colour, age)


def shaken(at: Point, age: float) -> Point:
    """Return where something stands that was struck `age` seconds ago."""
    reach = 18 * _fading(age, 0.45)
    return (at[0] + reach * sin(60 * age), at[1] + reach * cos(47 * age) / 2) if reach else at


def around(centre: Point, radius: float, turns: float) -> Point:
    """Return a point of a circle, counted clockwise from its top."""
    return centre[0] + radius * sin(tau * turns), centre[1] - radius * cos(tau * turns)


def _fading(age: float, span: float) -> float:
    """Return 1 at birth, and 0 before it and after `span`."""
    return 1 - (age / span) ** 2 if 0 <= age < span else 0


def _scatter(count: int) -> Iterator[tuple[float, float, int]]:
    """Return two numbers from 0 to 1 and a size for each spark, the same in every frame."""
    rng = Random(count)
    return ((rng.random(), rng.random(), rng.choice((16, 24, 38))) for _ in range(count))


def _burst(canvas: Canvas, at: Point, reach: float, colour: Colour, age: float, sparks: int = 44) -> None:
    canvas.spark(at, 380, colour, _fading(age, 0.22))
    for direction, speed, size in _scatter(sparks):
        distance = reach * (0.25 + 0.75 * speed) * ease(age, 0, 0.7)
        canvas.spark(around(at, distance, direction), size, colour, _fading(age, 0.4 + 0.35 * speed))


def _ring(canvas: Canvas, at: Point, reach: float, colour: Colour, age: float) -> None:
    sparks = int(reach / 4) + 20
    for place in range(sparks):
        canvas.spark(around(at, reach * ease(age, 0, 0.9), place / sparks), 38, colour, _fading(age, 0.9))


def _stream(canvas: Canvas, start: Point, end: Point, sparks: int, colour: Colour, age: float) -> None:
    for delay, bow, size in _scatter(sparks):
        way = (age - 0.4 * delay) / 0.6
        if 0 < way < 1:
            swell = sin(tau * way / 2)
            at = start[0] + (end[0] - start[0]) * way, start[1] + (bow - 0.5) * (60 + 300 * swell)
            canvas.spark(at, size, colour, 3 * swell)


def _number(canvas: Canvas, at: Point, side: int, change: int, colour: Colour, age: float) -> None:
    place = at[0], at[1] + side * (120 + 45 * ease(age, 0, 1.2))
    canvas.text(place, 48, f"{change:+}", colour, bold=True, opacity=2 * _fading(age, 1.4))


def _banner(canvas: Canvas, words: str, colour: Colour, age: float) -> None:
    canvas.text(
        (MIDDLE, 176 - 12 * ease(age, 0, 0.3)), 40, words, colour, bold=True, opacity=3 * _fading(age, 1.6)
    )
