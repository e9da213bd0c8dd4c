"""The duel's colours and easing, and the size of the stage on which everything is laid out."""

from pyundercut.duel.astronomers import CHANDRASEKHAR, EDDINGTON, GUTH, HAWKING, SUNYAEV, Outcome

Colour = tuple[int, int, int]
Point = tuple[float, float]

WIDTH, HEIGHT = 1280, 720
MIDDLE = WIDTH // 2

NIGHT = (7, 8, 20)
PANEL = (20, 23, 46)
EDGE = (58, 64, 104)
MUTED = (160, 168, 204)
WHITE = (244, 246, 255)
PLAYER = (84, 168, 255)
DUSK = (190, 110, 220)
GOOD = (96, 226, 150)
BAD = (255, 92, 104)

OUTCOME_COLOURS = {Outcome.WIN: GOOD, Outcome.DRAW: MUTED, Outcome.LOSS: BAD}
RIVAL_COLOURS = {
    SUNYAEV: (255, 146, 66),
    EDDINGTON: (255, 210, 84),
    CHANDRASEKHAR: (255, 112, 170),
    GUTH: (176, 132, 255),
    HAWKING: (70, 226, 214),
}


def blend(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from the first to the second."""
    red, green, blue = (
        round(start + (end - start) * share) for start, end in zip(first, second, strict=True)
    )
    return red, green, blue


def ease(age: float, start: float, end: float) -> float:
    """Go from 0 to 1 between two ages, quickly at first."""
    return 1 - (1 - min(max((age - start) / (end - start), 0), 1)) ** 2
