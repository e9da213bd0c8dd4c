"""Gives the sixteen colours of a picture on each kind of monitor, numbered as COLOR= numbers them."""

Rgb = tuple[int, int, int]

BLACK, VIOLET, BLUE, ORANGE, GREEN, WHITE = 0, 3, 6, 9, 12, 15
FULL_COLOUR = "full"

_TELEVISION = (
    (0, 0, 0),
    (196, 28, 88),  # magenta
    (72, 56, 200),  # dark blue
    (228, 68, 248),
    (0, 128, 80),  # dark green
    (128, 128, 128),
    (32, 160, 252),
    (192, 184, 255),  # light blue
    (120, 92, 8),  # brown
    (252, 112, 32),
    (144, 144, 144),
    (255, 160, 200),  # pink
    (40, 216, 48),
    (216, 220, 96),  # yellow
    (112, 248, 200),  # aquamarine
    (255, 255, 255),
)


def _shades(phosphor: Rgb) -> tuple[Rgb, ...]:
    """Return a one-colour monitor's shades. A colour is a pattern of four dots, and more lit is brighter."""
    red, green, blue = phosphor
    levels = ((colour.bit_count() / 4) ** 0.8 for colour in range(16))
    return tuple((round(red * level), round(green * level), round(blue * level)) for level in levels)


PALETTES: dict[str, tuple[Rgb, ...]] = {
    FULL_COLOUR: _TELEVISION,
    "white": _shades((255, 255, 255)),
    "green": _shades((64, 255, 96)),
    "amber": _shades((255, 184, 32)),
}


def colour_after(name: str) -> str:
    """Name the next palette, for a control that goes round them all."""
    names = list(PALETTES)
    return names[(names.index(name) + 1) % len(names)]
