"""Everything that shines: the stars, sparks, and an emblem for each astronomer's idea.

An emblem is a formula for the light at each point (x, y) of a square from -1 to 1. It moves with `turn`, an
angle, and repeats after a full one.
"""

from collections.abc import Callable
from functools import cache
from math import tau

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pyundercut.duel.astronomers import CHANDRASEKHAR, EDDINGTON, GUTH, HAWKING, SUNYAEV, Astronomer
from pyundercut.duel.theme import HEIGHT, NIGHT, PLAYER, RIVAL_COLOURS, WHITE, WIDTH, Colour

Field = NDArray[np.floating]
Scene = tuple[Field, Field]  # red, green and blue light, and how much of the sky behind is hidden

FRAMES = 60
FINEST = 340  # pixels across; a glow loses little by being enlarged


def _grid(size: int) -> tuple[Field, Field]:
    steps = np.linspace(-1, 1, size, dtype=np.float32)
    return steps[None, :], steps[:, None]


def _polar(x: Field, y: Field) -> tuple[Field, Field]:
    return np.hypot(x, y) + 1e-4, np.arctan2(y, x)


def _bell(distance: Field, width: float | Field) -> Field:
    power: Field = np.minimum(np.square(distance / width), 20)  # numbers near underflow are slow
    return np.exp(-power)


def _inside(distance: Field, radius: float, softness: float = 0.012) -> Field:
    return np.clip((radius - distance) / softness + 0.5, 0, 1)


def _lit(brightness: Field, colour: Colour) -> Field:
    return brightness[..., None] * np.square(np.array(colour, np.float32) / 255)


def _accretion_disk(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    along, across = 0.94 * x - 0.34 * y, 0.34 * x + 0.94 * y
    orbit, angle = _polar(along, across / 0.34)
    radius = np.hypot(x, y)
    streaks = (
        1 + 0.3 * np.sin(2 * angle + 17 * np.log(orbit) + 2 * turn) + 0.18 * np.sin(60 * orbit + angle + turn)
    )
    disk = 11 * np.exp(-3.3 * orbit) * streaks * (1 - 0.45 * np.cos(angle)) * (1 - _inside(orbit, 0.3, 0.06))
    disk *= _inside(orbit, 0.86, 0.25)
    hole = _inside(radius, 0.2)
    # The far side of the disk is seen bent over the top of the hole.
    lensed = 5 * _bell(radius - 0.21, 0.02) + 2.5 * _bell(radius - 0.26, 0.06) * np.clip(
        0.4 - 4 * across, 0.2, 2
    )
    jet = _bell(along, 0.012 + 0.05 * np.abs(across)) * (1.2 + 0.4 * np.sin(16 * np.abs(across) - 3 * turn))
    behind = _lit(lensed + disk * (across < 0) + 0.35 * _bell(radius, 0.55), colour)
    behind += _lit(jet * (1 - np.abs(across)), (170, 200, 255))
    return behind * (1 - hole[..., None]) + _lit(disk * (across >= 0), colour), hole


def _radiant_star(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    radius, angle = _polar(x, y)
    body = _inside(radius, 0.34)
    surface = body * (1.8 + 9 * np.sqrt(np.clip(1 - np.square(radius / 0.34), 0, 1)) ** 3)
    rays = 1 + 0.4 * np.sin(9 * angle + turn) * np.sin(14 * angle - turn) + 0.3 * np.cos(24 * angle)
    corona = 2.2 * np.exp(-8.5 * np.abs(radius - 0.34) / rays) * (1 - body)
    shells = np.maximum(np.sin(26 * radius - 2 * turn + 0.5 * np.sin(7 * angle)), 0) ** 8
    wind = 0.45 * shells * _bell(radius - 0.66, 0.2)
    return _lit(surface + corona, colour) + _lit(wind + 0.5 * corona, (255, 150, 60)), body


def _supernova(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    radius, angle = _polar(x, y)
    light = _lit(14 * _bell(radius, 0.075) + 1.2 * np.exp(-6 * radius), (170, 200, 255))
    spikes = _bell(x, 0.012) + _bell(y, 0.012)
    light += _lit(spikes * (5 + 1.5 * np.sin(2 * turn)) * np.exp(-6 * radius), WHITE)
    for lobes, reach, tint in ((5, 0.72, colour), (7, 0.64, (255, 150, 110)), (4, 0.54, (130, 150, 255))):
        ripple = 0.04 * np.sin(lobes * angle + turn) + 0.018 * np.sin((2 * lobes + 3) * angle - 2 * turn)
        beyond = radius - reach - ripple
        shell = np.exp(np.where(beyond > 0, -70 * beyond, 13 * beyond))
        light += _lit(shell * (0.9 + 0.5 * np.sin(3 * angle + lobes - turn)), tint)
    return light, _inside(radius, 0.05)


def _inflation(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    radius, angle = _polar(x, y)
    doublings = np.log2(radius) - turn / tau
    rings = _bell(np.sin(tau * doublings) * radius, 0.07)
    spokes = _bell(np.sin(6 * angle) * radius, 0.04)
    galaxies = _bell(np.hypot(np.sin(tau * doublings) / 9, np.sin(6 * angle) / 6), 0.045)
    space = (0.9 * rings + 0.5 * spokes + 0.3) * _inside(radius, 0.82, 0.3)
    light = _lit(space + 3 * np.exp(-5 * radius), colour) + _lit(
        5 * galaxies * _inside(radius, 0.8, 0.3), (255, 210, 240)
    )
    return light + _lit(12 * _bell(radius, 0.08), WHITE), _inside(radius, 0.05)


def _evaporating_hole(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    radius, angle = _polar(x, y)
    hole = _inside(radius, 0.36)
    halo = 7 * _bell(radius - 0.37, 0.016) + 1.8 * np.exp(-11 * np.abs(radius - 0.36))
    halo *= 1 + 0.35 * np.sin(2 * angle + turn)
    # Each of 36 slices holds one escaping particle, and the golden ratio keeps them out of step.
    slices = (angle / tau + 0.5) * 36
    flight = (np.square(np.floor(slices) % 36) * 0.618 + turn / tau) % 1
    ahead, aside = radius - 0.37 - 0.58 * flight, (slices % 1 - 0.5) * radius * tau / 36
    particles = 7 * (1 - flight) * _bell(aside, 0.011) * _bell(ahead, np.where(ahead > 0, 0.012, 0.05))
    return (_lit(halo + particles, colour) + _lit(0.12 * (halo + particles), WHITE)) * (
        1 - hole[..., None]
    ), hole


def _home_planet(x: Field, y: Field, turn: float, colour: Colour) -> Scene:
    radius = np.hypot(x, y)
    body = _inside(radius, 0.5)
    depth = np.sqrt(np.clip(0.25 - np.square(radius), 1e-6, 1))
    east, north = np.arctan2(x, depth) + turn, np.arcsin(np.clip(2 * y, -1, 1))
    terrain = np.sin(3 * east + 2 * np.sin(3 * north)) + np.sin(4 * north + 1.5 * np.sin(2 * east))
    land = np.clip(12 * (terrain + 0.25 * np.sin(9 * east) * np.sin(11 * north) - 0.5), 0, 1)
    cloud = np.clip(np.sin(10 * north + 2 * np.sin(4 * east)) * np.sin(3 * east + 5 * north) - 0.35, 0, 1)
    day = body * np.clip(0.35 + 1.6 * x - 0.9 * y + 1.3 * depth, 0.04, 2)
    ground = (
        _lit(day * (1 - land), (50, 120, 235))
        + _lit(day * land, (110, 190, 110))
        + _lit(2 * day * cloud, WHITE)
    )
    return ground + _lit(np.exp(-22 * np.abs(radius - 0.5)) * (1 + 1.2 * x - 0.6 * y).clip(0.2), colour), body


_EMBLEMS: dict[Astronomer | None, Callable[[Field, Field, float, Colour], Scene]] = {
    SUNYAEV: _accretion_disk,
    EDDINGTON: _radiant_star,
    CHANDRASEKHAR: _supernova,
    GUTH: _inflation,
    HAWKING: _evaporating_hole,
    None: _home_planet,
}


def emblem(size: int, astronomer: Astronomer | None, frame: int) -> Image.Image:
    """Draw one of the FRAMES pictures of an astronomer's emblem, or of the player's planet."""
    x, y = _grid(min(size, FINEST))
    colour = RIVAL_COLOURS[astronomer] if astronomer else PLAYER
    light, solid = _EMBLEMS[astronomer](x, y, tau * frame / FRAMES, colour)
    exposed = (1 - np.exp(-1.5 * light)) * _inside(np.hypot(x, y), 0.93, 0.14)[..., None]
    opacity = np.maximum(np.maximum(exposed[..., 0], exposed[..., 1]), np.maximum(exposed[..., 2], solid))
    pixels = np.dstack([exposed / (opacity[..., None] + 1e-6), opacity])
    return _image(255 * pixels).resize((size, size), Image.Resampling.BILINEAR)


def spark(size: int, colour: Colour) -> Image.Image:
    """Draw a point of light with a white heart."""
    radius = np.hypot(*_grid(size))
    heart = _bell(radius, 0.2)[..., None]
    opacity = np.clip(_bell(radius, 0.25) + 0.6 * np.square(np.clip(1 - radius, 0, 1)), 0, 1)
    return _image(np.dstack([heart * 255 + (1 - heart) * colour, 255 * opacity]))


@cache
def backdrop(colour: Colour) -> Image.Image:
    """Draw stars, behind clouds of the player's colour on the left and of `colour` on the right."""
    rng = np.random.default_rng(1)
    clouds = np.zeros((HEIGHT, WIDTH), np.float32)
    for cells in (3, 6, 12, 24, 48, 96):
        noise = Image.fromarray(rng.random((cells, 2 * cells), np.float32))
        clouds += np.asarray(noise.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)) * (1.5 / cells) ** 0.9
    side = np.linspace(0, 1, WIDTH, dtype=np.float32)[None, :, None]
    tint = np.square(1 - side) * PLAYER + np.square(side) * colour + (30, 10, 70)
    pixels = NIGHT + 0.26 * clouds[..., None] ** 3 * tint + rng.random((HEIGHT, WIDTH, 1))
    stars = 700
    pixels[rng.integers(HEIGHT, size=stars), rng.integers(WIDTH, size=stars)] += (
        20 + 200 * rng.random((stars, 1)) ** 5
    )
    return _image(pixels)


def _image(pixels: Field) -> Image.Image:
    return Image.fromarray(np.clip(pixels, 0, 255).astype(np.uint8))
